"""What a call syntax is, and the pieces that several share."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.shapes import Member, arguments, property_names
from tensai_tui.engine.syntaxes.values import JSON, alphabetical, escaped


class Syntax(NamedTuple):
    name: str
    opener: str
    #: A call can only end with this; `parse` says whether it does.
    closer: str
    #: The calls in a text that runs from the opener to a closer. Raises ValueError if it has none.
    parse: Callable[[str, Sequence[ToolSpec]], list[Call]]
    #: Every valid text, from the opener to the closer, for these tools.
    grammar: Callable[[Sequence[ToolSpec]], g.Rule]
    #: Its other marks, which untrusted text must not forge.
    markers: tuple[str, ...] = ()
    #: For a prompt whose template does not write calls itself.
    write: Callable[[Sequence[Call]], str] | None = None
    #: What goes before and after a result in such a prompt.
    around_result: tuple[str, str] = ("", "")
    #: Whether another opener may follow the closer.
    repeats: bool = True
    #: The opener is ordinary text, and only counts at the start of a reply.
    bare: bool = False
    #: What starts a reply in words, where the syntax makes the model say which it is.
    words: str = ""


def any_call(
    tools: Sequence[ToolSpec],
    head: Callable[[str], str],
    argument: Callable[[Member], g.Rule],
    separator: str,
    *,
    sort: bool = False,
) -> g.Rule:
    """For any of the tools: the `head` for its name, then its arguments."""
    calls = []
    for tool in tools:
        members = alphabetical(arguments(tool)) if sort else arguments(tool)
        items = [(argument(each), each.required) for each in members]
        calls.append(g.sequence(head(tool.name), g.in_order(items, separator)))
    return g.either(*calls)


def json_arguments(tools: Sequence[ToolSpec], head: Callable[[str], str]) -> g.Rule:
    """`head`, then the object of the arguments."""

    def member(argument: Member) -> g.Rule:
        value = JSON.value(argument.shapes, filled=argument.required)
        return g.sequence(f'"{escaped(argument.name)}": ', value)

    return g.sequence(any_call(tools, lambda name: head(name) + "{", member, ", "), "}")


def any_json_call(tools: Sequence[ToolSpec], key: str = "arguments") -> g.Rule:
    """An object with a tool's name and, under `key`, its arguments."""
    opened = json_arguments(tools, lambda name: f'{{"name": "{escaped(name)}", "{key}": ')
    return g.sequence(opened, "}")


def name_pattern(tools: Sequence[ToolSpec], usual: str) -> str:
    """A group for the name of a tool or a property: `usual`, or a stranger one of these tools."""
    names = {n for t in tools for n in (t.name, *property_names(t.parameters))}
    odd = sorted((name for name in names if not name.isidentifier()), key=len, reverse=True)
    return f"({'|'.join([*map(re.escape, odd), usual])})"


def load_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def json_call(value: Any) -> Call:
    """The call in an object with a name and its arguments, however the family calls those."""
    if not isinstance(value, dict) or not isinstance(value.get("name"), str):
        raise ValueError("not a call")
    given = value.get("arguments", value.get("parameters")) or {}
    if isinstance(given, str):
        given = load_json(given)
    if not isinstance(given, dict):
        raise ValueError("the arguments are not an object")
    return Call(value["name"], given)


def typed_call(name: str, raw: Sequence[tuple[str, str]], tools: Sequence[ToolSpec]) -> Call:
    """A call whose values were written with no quotes: the tool's schema gives their types."""
    known = {each.name: each for tool in tools if tool.name == name for each in arguments(tool)}
    return Call(
        name, {key: _typed(text, known[key]) if key in known else text for key, text in raw}
    )


def _typed(text: str, argument: Member) -> Any:
    if all(shape.kind == "string" for shape in argument.shapes):
        return text
    value = literal(text)
    if not isinstance(value, str) and any(shape.holds(value) for shape in argument.shapes):
        return value
    return text if any(shape.holds(text) for shape in argument.shapes) else value


def literal(text: str) -> Any:
    """A JSON or Python literal, or else the text itself."""
    try:
        return load_json(text)
    except ValueError:
        pass
    try:
        with warnings.catch_warnings(action="ignore"):
            return json.loads(json.dumps(ast.literal_eval(text.strip())))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text

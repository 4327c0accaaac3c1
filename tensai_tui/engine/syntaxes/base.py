"""What a call syntax is, and the pieces that several share."""

import ast
import json
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec

Schema = dict[str, Any]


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
    #: Whether another opener may follow the closer.
    repeats: bool = True
    #: The opener is ordinary text, and only counts at the start of a reply.
    bare: bool = False
    #: What starts a reply in words, where the syntax makes the model say which it is.
    words: str = ""


class Argument(NamedTuple):
    name: str
    schema: Schema
    required: bool


class Quoting(NamedTuple):
    """How a syntax writes a string: any of these (quote, rule for one character) pairs."""

    styles: tuple[tuple[str, g.Rule], ...]
    comma: str = ", "

    def value(self, argument: Argument) -> g.Rule:
        kind = argument.schema.get("type")
        if kind == "number":
            return NUMBER
        if kind == "array":
            item = self.value(Argument("", {}, required=True))
            return g.sequence("[", g.optional(g.separated(item, self.comma)), "]")
        choices = argument.schema.get("enum")
        return g.either(
            *(
                g.sequence(quote, g.either(*choices), quote)
                if choices
                else g.sequence(quote, g.repeated(letter, at_least_once=argument.required), quote)
                for quote, letter in self.styles
            )
        )


CONTROLS = "".join(map(chr, range(32)))
_DIGITS = g.repeated(g.one_of("0123456789"), at_least_once=True)
_WHOLE = g.either("0", g.sequence(g.one_of("123456789"), g.optional(_DIGITS)))
NUMBER = g.sequence(g.optional("-"), _WHOLE, g.optional(".", _DIGITS))
_HEX = g.one_of("0123456789abcdefABCDEF")
_D = g.one_of("dD")
# Half a surrogate pair is no text: it could be neither stored nor shown.
_CODE = g.either(
    g.sequence(g.one_of("0123456789abcefABCEF"), _HEX),
    g.sequence(_D, g.one_of("01234567")),
    g.sequence(_D, g.one_of("89abAB"), _HEX, _HEX, "\\u", _D, g.one_of("cdefCDEF")),
)
JSON_ESCAPE = g.sequence("\\", g.either(g.one_of('"\\/bfnrt'), g.sequence("u", _CODE, _HEX, _HEX)))
JSON = Quoting((('"', g.either(g.none_of('"\\' + CONTROLS), JSON_ESCAPE)),))
# A list between tags is written as JSON by some templates, and as Python by others.
_IN_TAGS = Quoting(
    (
        ('"', g.either(g.none_of('"\\<' + CONTROLS), JSON_ESCAPE)),
        ("'", g.none_of("'\\<" + CONTROLS)),
    )
)


def any_call(
    tools: Sequence[ToolSpec],
    head: str,
    argument: Callable[[Argument], g.Rule],
    separator: str,
    *,
    sort: bool = False,
) -> g.Rule:
    """For any of the tools: `head` with NAME replaced, then its arguments."""
    calls = []
    for tool in tools:
        required = tool.parameters["required"]
        schemas = tool.parameters["properties"]
        names = sorted(schemas) if sort else schemas
        arguments = [Argument(name, schemas[name], name in required) for name in names]
        items = [(argument(each), each.required) for each in arguments]
        calls.append(g.sequence(head.replace("NAME", tool.name), g.in_order(items, separator)))
    return g.either(*calls)


def any_json_call(tools: Sequence[ToolSpec], head: str) -> g.Rule:
    """`head`, which opens the object of the arguments, then that object's members and end."""

    def member(argument: Argument) -> g.Rule:
        return g.sequence(f'"{argument.name}": ', JSON.value(argument))

    return g.sequence(any_call(tools, head, member, ", "), "}")


def load_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def json_call(value: Any) -> Call:
    """The call in an object with a name and its arguments, however the family calls those."""
    if not isinstance(value, dict) or not isinstance(value.get("name"), str):
        raise ValueError("not a call")
    arguments = value.get("arguments", value.get("parameters")) or {}
    if isinstance(arguments, str):
        arguments = load_json(arguments)
    if not isinstance(arguments, dict):
        raise ValueError("the arguments are not an object")
    return Call(value["name"], arguments)


def is_free_text(argument: Argument) -> bool:
    return argument.schema.get("type") == "string" and "enum" not in argument.schema


def raw_value(argument: Argument) -> g.Rule:
    """A value between tags, with no quotes. It ends at the first `</`."""
    if not is_free_text(argument):
        choices = argument.schema.get("enum")
        return g.either(*choices) if choices else _IN_TAGS.value(argument)
    angles = g.sequence(g.repeated("<", at_least_once=True), g.none_of("/<"))
    text = g.repeated(g.either(g.none_of("<"), angles))
    return g.sequence(g.either(g.none_of("<\n"), angles), text) if argument.required else text


def typed_call(name: str, raw: Sequence[tuple[str, str]], tools: Sequence[ToolSpec]) -> Call:
    """A call whose values were written with no quotes: the tool's schema gives their types."""
    schemas: Schema = next((t.parameters["properties"] for t in tools if t.name == name), {})
    is_text = {key: schemas.get(key, {}).get("type", "string") == "string" for key, _text in raw}
    return Call(name, {key: text if is_text[key] else literal(text) for key, text in raw})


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

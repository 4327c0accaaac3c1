"""How a prompt tells a local model of its tools, in a prefix that hardly grows with them.

The prefix gives built-in tools a few words each. The user's own have only their names there, and
are described after a message that may need them.
"""

from collections.abc import Callable, Sequence

from tensai_tui.engine.protocol import ToolSpec
from tensai_tui.engine.shapes import Member, arguments
from tensai_tui.text import shorten

# In characters.
_ADDED_NAMES, _DESCRIPTION, _DETAIL, _ARGUMENTS = 160, 200, 60, 400


def signatures(tools: Sequence[ToolSpec]) -> str:
    """Names and arguments only, on one line: a line end would be a token for each."""
    built_in = [f"{t.name}({', '.join(map(_name, arguments(t)))})" for t in tools if not t.added]
    return ", ".join([*built_in, *_added_names(tools)])


def descriptions(tools: Sequence[ToolSpec]) -> str:
    """A line each, with the choices of its arguments."""
    built_in = [_line(tool, _with_choices) for tool in tools if not tool.added]
    return "\n".join([*built_in, *_added_names(tools)])


def description(tool: ToolSpec) -> str:
    """All that a model is told of an added tool."""
    return _line(tool, _detailed)


def _line(tool: ToolSpec, write: Callable[[Member], str]) -> str:
    """Of bounded length, however much the tool's author wrote."""
    needed_first = sorted(arguments(tool), key=lambda argument: not argument.required)
    details = shorten(", ".join(map(write, needed_first)), _ARGUMENTS)
    return f"{tool.name}({details}) {shorten(tool.description, _DESCRIPTION)}"


def _added_names(tools: Sequence[ToolSpec]) -> list[str]:
    names = ", ".join(tool.name for tool in tools if tool.added)
    if len(names) > _ADDED_NAMES:
        names = names[: names.rfind(" ", 0, _ADDED_NAMES) + 1] + "…"
    return [names] if names else []


def _name(argument: Member) -> str:
    return argument.name + ("" if argument.required else "?")


def _with_choices(argument: Member, otherwise: str = "") -> str:
    choices = "|".join(str(choice) for shape in argument.shapes for choice in shape.choices)
    detail = shorten(choices, 2 * _DETAIL) or otherwise
    return f"{_name(argument)}: {detail}" if detail else _name(argument)


def _detailed(argument: Member) -> str:
    about = str(argument.shapes[0].schema.get("description", ""))
    return _with_choices(argument, otherwise=shorten(about, _DETAIL))

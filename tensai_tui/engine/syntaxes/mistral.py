"""Ministral: `[TOOL_CALLS]f[ARGS]{…}`."""

from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.syntaxes.base import Syntax, json_arguments, json_call, load_json

_OPENER, _ARGUMENTS = "[TOOL_CALLS]", "[ARGS]"


def _parse(text: str, _tools: Sequence[ToolSpec]) -> list[Call]:
    name, _marker, arguments = text.removeprefix(_OPENER).partition(_ARGUMENTS)
    return [json_call({"name": name.strip(), "arguments": load_json(arguments)})]


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    return g.sequence(_OPENER, json_arguments(tools, lambda name: name + _ARGUMENTS))


SYNTAX = Syntax("mistral", _OPENER, "}", _parse, _grammar, markers=(_ARGUMENTS,))

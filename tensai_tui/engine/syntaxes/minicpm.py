"""MiniCPM5: `<function name="f"><param name="k">v</param></function>`, with CDATA where needed."""

import re
from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.syntaxes.base import (
    Argument,
    Syntax,
    any_call,
    raw_value,
    typed_call,
)

_OPENER, _CLOSER = '<function name="', "</function>"
_CALL = re.compile(rf'{_OPENER}([^"]+)">(.*){_CLOSER}', re.DOTALL)
_PARAMETER = re.compile(r'<param name="([^"]+)">(?:<!\[CDATA\[(.*?)\]\]>|(.*?))</param>', re.DOTALL)


def _parse(text: str, tools: Sequence[ToolSpec]) -> list[Call]:
    call = _CALL.fullmatch(text)
    if not call or _PARAMETER.sub("", call[2]).strip():
        raise ValueError("not a call")
    raw = [(name, wrapped or plain) for name, wrapped, plain in _PARAMETER.findall(call[2])]
    return [typed_call(call[1], raw, tools)]


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    def parameter(argument: Argument) -> g.Rule:
        # A CDATA section has no `</` in its own marks, so it is a raw value like any other.
        return g.sequence(f'<param name="{argument.name}">', raw_value(argument), "</param>")

    return g.sequence(_OPENER, any_call(tools, 'NAME">', parameter, ""), _CLOSER)


SYNTAX = Syntax("minicpm", _OPENER, _CLOSER, _parse, _grammar, ("<param ", "</param>"))

"""MiniCPM5: `<function name="f"><param name="k">v</param></function>`, with CDATA where needed."""

import re
from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.shapes import Member
from tensai_tui.engine.syntaxes.base import Syntax, any_call, name_pattern, typed_call
from tensai_tui.engine.syntaxes.values import raw_value

_OPENER, _CLOSER = '<function name="', "</function>"


def _parse(text: str, tools: Sequence[ToolSpec]) -> list[Call]:
    name = name_pattern(tools, '[^"]+')
    parameter = re.compile(rf'(?s)<param name="{name}">(?:<!\[CDATA\[(.*?)\]\]>|(.*?))</param>')
    call = re.fullmatch(rf'(?s){_OPENER}{name}">(.*){_CLOSER}', text)
    if not call or parameter.sub("", call[2]).strip():
        raise ValueError("not a call")
    raw = [(key, wrapped or plain) for key, wrapped, plain in parameter.findall(call[2])]
    return [typed_call(call[1], raw, tools)]


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    def parameter(argument: Member) -> g.Rule:
        # A CDATA section has no `</` in its own marks, so it is a raw value like any other.
        return g.sequence(f'<param name="{argument.name}">', raw_value(argument), "</param>")

    return g.sequence(_OPENER, any_call(tools, '{}">'.format, parameter, ""), _CLOSER)


SYNTAX = Syntax("minicpm", _OPENER, _CLOSER, _parse, _grammar, ("<param ", "</param>"))

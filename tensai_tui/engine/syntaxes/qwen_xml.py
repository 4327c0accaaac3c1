"""Qwen3.5 and LFM3: `<tool_call><function=f><parameter=k>v</parameter></function></tool_call>`."""

import re
from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.shapes import Member
from tensai_tui.engine.syntaxes.base import Syntax, any_call, name_pattern, typed_call
from tensai_tui.engine.syntaxes.hermes import CLOSER, OPENER
from tensai_tui.engine.syntaxes.values import is_free_text, raw_value


def _parse(text: str, tools: Sequence[ToolSpec]) -> list[Call]:
    name = name_pattern(tools, r"[^>\n]+")
    parameter = re.compile(rf"(?s)<parameter={name}>\n?(.*?)\n?</parameter>")
    call = re.fullmatch(rf"(?s){OPENER}\s*<function={name}>(.*)</function>\s*{CLOSER}", text)
    if not call or parameter.sub("", call[2]).strip():
        raise ValueError("not a call")
    return [typed_call(call[1], parameter.findall(call[2]), tools)]


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    def parameter(argument: Member) -> g.Rule:
        # Text takes its own last newline, so a model that leaves it out can still close.
        end = "</parameter>\n" if is_free_text(argument) else "\n</parameter>\n"
        return g.sequence(f"<parameter={argument.name}>\n", raw_value(argument), end)

    call = any_call(tools, "<function={}>\n".format, parameter, "")
    return g.sequence(OPENER, "\n", call, "</function>\n", CLOSER)


_MARKERS = ("<function=", "</function>", "<parameter=", "</parameter>")
SYNTAX = Syntax("qwen_xml", OPENER, CLOSER, _parse, _grammar, _MARKERS)

"""Qwen3.5 and LFM3: `<tool_call><function=f><parameter=k>v</parameter></function></tool_call>`."""

import re
from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.syntaxes.base import (
    Argument,
    Syntax,
    any_call,
    is_free_text,
    raw_value,
    typed_call,
)
from tensai_tui.engine.syntaxes.hermes import CLOSER, OPENER

_CALL = re.compile(rf"{OPENER}\s*<function=([^>\n]+)>(.*)</function>\s*{CLOSER}", re.DOTALL)
_PARAMETER = re.compile(r"<parameter=([^>\n]+)>\n?(.*?)\n?</parameter>", re.DOTALL)


def _parse(text: str, tools: Sequence[ToolSpec]) -> list[Call]:
    call = _CALL.fullmatch(text)
    if not call or _PARAMETER.sub("", call[2]).strip():
        raise ValueError("not a call")
    return [typed_call(call[1], _PARAMETER.findall(call[2]), tools)]


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    def parameter(argument: Argument) -> g.Rule:
        # Text takes its own last newline, so a model that leaves it out can still close.
        end = "</parameter>\n" if is_free_text(argument) else "\n</parameter>\n"
        return g.sequence(f"<parameter={argument.name}>\n", raw_value(argument), end)

    call = any_call(tools, "<function=NAME>\n", parameter, "")
    return g.sequence(OPENER, "\n", call, "</function>\n", CLOSER)


_MARKERS = ("<function=", "</function>", "<parameter=", "</parameter>")
SYNTAX = Syntax("qwen_xml", OPENER, CLOSER, _parse, _grammar, _MARKERS)

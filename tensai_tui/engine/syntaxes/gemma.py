"""Gemma 4: `<|tool_call>call:f{k:<|"|>v<|"|>,n:2}<tool_call|>`. Strings have no escapes."""

import json
import re
from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.syntaxes.base import (
    Argument,
    Quoting,
    Syntax,
    any_call,
    json_call,
    load_json,
)

_OPENER, _CLOSER, _QUOTE = "<|tool_call>", "<tool_call|>", '<|"|>'
_CALL = re.compile(rf"{re.escape(_OPENER)}call:([^{{]+)(\{{.*\}}){re.escape(_CLOSER)}", re.DOTALL)
_LETTER = g.either(g.none_of("<"), g.sequence(g.repeated("<", at_least_once=True), g.none_of("|<")))
_QUOTING = Quoting(((_QUOTE, _LETTER),), comma=",")


def _parse(text: str, _tools: Sequence[ToolSpec]) -> list[Call]:
    if not (call := _CALL.fullmatch(text)):
        raise ValueError("not a call")
    # Every other part is a string; the rest is JSON but for its bare keys.
    as_json = "".join(
        json.dumps(part) if index % 2 else re.sub(r"\b(\w+):", r'"\1":', part)
        for index, part in enumerate(call[2].split(_QUOTE))
    )
    return [json_call({"name": call[1], "arguments": load_json(as_json)})]


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    def member(argument: Argument) -> g.Rule:
        return g.sequence(f"{argument.name}:", _QUOTING.value(argument))

    return g.sequence(_OPENER, any_call(tools, "call:NAME{", member, ",", sort=True), "}", _CLOSER)


SYNTAX = Syntax("gemma", _OPENER, _CLOSER, _parse, _grammar, markers=(_QUOTE,))

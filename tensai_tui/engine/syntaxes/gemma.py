"""Gemma 4: `<|tool_call>call:f{k:<|"|>v<|"|>,n:2}<tool_call|>`. Strings have no escapes."""

import json
import re
from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.shapes import Member
from tensai_tui.engine.syntaxes.base import Syntax, any_call, json_call, load_json, name_pattern
from tensai_tui.engine.syntaxes.values import Notation, Quotes

_OPENER, _CLOSER, _QUOTE = "<|tool_call>", "<tool_call|>", '<|"|>'
_LETTER = g.either(g.none_of("<"), g.sequence(g.repeated("<", at_least_once=True), g.none_of("|<")))
# Its template writes null, and only null, as Python does.
_NONE = re.compile(r"(?<=[:,[])None(?=[],}])")
_SPELLINGS = (json.dumps, lambda value: "None" if value is None else json.dumps(value))
_NOTATION = Notation((Quotes(_QUOTE, _LETTER, str),), _SPELLINGS, ",", ":", bare_keys=True)


def _parse(text: str, tools: Sequence[ToolSpec]) -> list[Call]:
    name, key = name_pattern(tools, "[^{]+"), name_pattern(tools, r'[^][{},:"\s]+')
    whole = rf"(?s){re.escape(_OPENER)}call:{name}(\{{.*\}}){re.escape(_CLOSER)}"
    if not (call := re.fullmatch(whole, text)):
        raise ValueError("not a call")
    keys = re.compile(rf"(?<=[{{,])\s*?{key}:")

    def as_json(part: str) -> str:
        return _NONE.sub("null", keys.sub(lambda found: f"{json.dumps(found[1])}:", part))

    # Every other part is a string; the rest is JSON but for its bare keys.
    parts = enumerate(call[2].split(_QUOTE))
    members = "".join(json.dumps(part) if index % 2 else as_json(part) for index, part in parts)
    return [json_call({"name": call[1], "arguments": load_json(members)})]


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    def member(argument: Member) -> g.Rule:
        value = _NOTATION.value(argument.shapes, filled=argument.required)
        return g.sequence(f"{argument.name}:", value)

    call = any_call(tools, "call:{}{{".format, member, ",", sort=True)
    return g.sequence(_OPENER, call, "}", _CLOSER)


SYNTAX = Syntax("gemma", _OPENER, _CLOSER, _parse, _grammar, markers=(_QUOTE,))

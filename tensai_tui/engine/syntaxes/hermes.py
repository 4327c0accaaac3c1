"""Qwen2.5, Qwen3, Granite 4, SmolLM3: `<tool_call>{"name": "f", "arguments": {…}}</tool_call>`."""

import json
from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.syntaxes.base import Syntax, any_json_call, json_call, load_json

OPENER, CLOSER = "<tool_call>", "</tool_call>"


def parse(text: str, _tools: Sequence[ToolSpec]) -> list[Call]:
    value = load_json(text.removeprefix(OPENER).removesuffix(CLOSER))
    return [json_call(each) for each in (value if isinstance(value, list) else [value])]


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    return g.sequence(OPENER, "\n", any_json_call(tools), "\n", CLOSER)


def _write(calls: Sequence[Call]) -> str:
    written = (json.dumps(call._asdict(), ensure_ascii=False) for call in calls)
    return "\n".join(f"{OPENER}\n{call}\n{CLOSER}" for call in written)


SYNTAX = Syntax(
    "hermes",
    OPENER,
    CLOSER,
    parse,
    _grammar,
    write=_write,
    around_result=("<tool_response>\n", "\n</tool_response>"),
)

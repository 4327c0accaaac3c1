"""SmolLM2, as its publisher has it: `<tool_call>[{"name": …, "arguments": …}]</tool_call>`."""

import json
from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.syntaxes.base import Syntax, any_json_call
from tensai_tui.engine.syntaxes.hermes import CLOSER, OPENER, parse


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    return g.sequence(OPENER, "[", g.separated(any_json_call(tools), ", "), "]", CLOSER)


def _write(calls: Sequence[Call]) -> str:
    return OPENER + json.dumps([call._asdict() for call in calls], ensure_ascii=False) + CLOSER


SYNTAX = Syntax("listed", OPENER, CLOSER, parse, _grammar, write=_write, repeats=False)

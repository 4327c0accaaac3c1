"""Llama 3.2: a reply that is nothing but `{"name": "f", "parameters": {…}}`."""

from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.syntaxes.base import Syntax, any_json_call, json_call, load_json


def _parse(text: str, _tools: Sequence[ToolSpec]) -> list[Call]:
    return [json_call(load_json(text))]


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    return any_json_call(tools, "parameters")


SYNTAX = Syntax("llama", '{"name":', "}", _parse, _grammar, repeats=False, bare=True)

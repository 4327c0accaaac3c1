"""tensai's own: every reply starts with `[f(k="v"), g()]`, or with `[reply]` and then words.

A small model asked "call or answer?" nearly always calls. Asked to pick one label from a list that
includes answering, it chooses well. The syntax is also less than half the tokens of JSON.
"""

from collections.abc import Sequence

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import WORDS, Call, ToolSpec
from tensai_tui.engine.syntaxes.base import Syntax
from tensai_tui.engine.syntaxes.pythonic import list_grammar, parse_list, write_list
from tensai_tui.engine.syntaxes.values import JSON

_LABEL = f"[{WORDS}]\n"


def _parse(text: str, tools: Sequence[ToolSpec]) -> list[Call]:
    return [] if text == _LABEL.strip() else parse_list(text, tools)


def _grammar(tools: Sequence[ToolSpec]) -> g.Rule:
    return list_grammar(tools, JSON)


SYNTAX = Syntax(
    "labelled", "[", "]", _parse, _grammar, write=write_list, repeats=False, bare=True, words=_LABEL
)

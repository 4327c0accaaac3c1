"""What code does about a clause whose likeliest label is not a tool (R21, R22)."""

from typing import Literal

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.cues import cues_of
from tensai_tui.agent.reading.tagged import Guess
from tensai_tui.store.reading import CANNOT, HELP, WORDS, Clause
from tensai_tui.tools import Context, Level


def without_tool(clause: Clause, guess: Guess, ctx: Context) -> Literal["act", "aside", "model"]:
    if clause.tool == WORDS:
        return "aside" if clause.act == "tells" and guess.whole >= learnt.SURE else "model"
    if clause.tool == HELP:
        return "act" if guess.whole >= learnt.SURE else "model"
    is_talk = not {"remark", "text", "creative", "advice", "draft"}.isdisjoint(cues_of(clause.text))
    # A search, or a tool of the user's own, may yet do it.
    may_be_found = clause.others or ctx.settings[f"tools.{Level.INTERNET}"]
    is_sure = clause.tool == CANNOT and clause.act == "asks" and guess.whole >= learnt.SURE
    return "act" if is_sure and not (is_talk or may_be_found) else "model"

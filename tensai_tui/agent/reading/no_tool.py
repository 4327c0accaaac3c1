"""What code does about a clause whose likeliest label is not a tool (R21)."""

from typing import Literal

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.tagged import Guess
from tensai_tui.store.reading import HELP, WORDS, Clause
from tensai_tui.tools import Context


def without_tool(clause: Clause, guess: Guess, ctx: Context) -> Literal["act", "aside", "model"]:
    """What no tool does is left to `truth/reach.py`, since the chat may hold the answer."""
    if guess.whole < learnt.SURE:
        return "model"
    if clause.tool == WORDS and clause.act == "tells":
        return "aside"
    return "act" if clause.tool == HELP else "model"

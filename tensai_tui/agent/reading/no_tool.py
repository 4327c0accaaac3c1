"""What code does about a clause whose likeliest label is not a tool (R21)."""

from typing import Literal

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.tagged import Guess
from tensai_tui.language.job_words import topic_of
from tensai_tui.store.reading import HELP, SURE, WORDS, Clause
from tensai_tui.text import fold
from tensai_tui.tools import Context


def without_tool(clause: Clause, guess: Guess, ctx: Context) -> Literal["act", "aside", "model"]:
    """What no tool does is left to `truth/reach.py`, since the chat may hold the answer."""
    if clause.tool == HELP:  # A model could only invent what tensai does.
        is_named = topic_of(ctx.language, fold(clause.text))
        return "act" if clause.certainty >= (learnt.FAIRLY_SURE if is_named else SURE) else "model"
    is_aside = (clause.tool, clause.act) == (WORDS, "tells") and guess.whole >= learnt.SURE
    return "aside" if is_aside else "model"

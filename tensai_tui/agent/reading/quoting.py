"""A request that points at what has just been written: "text that to Ana"."""

import re
from collections.abc import Sequence

from tensai_tui.agent.reading import plain
from tensai_tui.agent.reading.checking import checked
from tensai_tui.agent.reading.cues import says
from tensai_tui.agent.reading.tagged import guesses, language_told
from tensai_tui.language.lexicon import reading_in
from tensai_tui.store import Message
from tensai_tui.store.messages import last_turn
from tensai_tui.store.reading import Clause, Reading
from tensai_tui.tools import Context
from tensai_tui.tools.toolbox import Toolbox

_FAIRLY_SURE, _LONGEST = 0.6, 80
# "Here is a short note:", in any language, and the quotation marks that may follow it.
_INTRODUCTION = re.compile(r'\A(?:\S+ ){3,15}\S*:\s*(?:["“«] ?([^"”»]+?) ?["”»]\Z|\n\s*)')


def with_reply(
    text: str,
    request: plain.Plain | None,
    earlier: Sequence[Message],
    language: str,
    toolbox: Toolbox,
    ctx: Context,
) -> Reading | None:
    """The call with that reply as its text. A weak model would reword it, or only say "Done"."""
    reply = _written(earlier, toolbox) if len(text) <= _LONGEST else ""
    if not (reply and says("<that_reply>", text)):
        return None
    told = request.language if request else language_told(text, language)
    ctx.language = language = told or language
    with reading_in(language):
        clauses = request.clauses if request else _read(text, toolbox, ctx)
    if len(clauses) != 1 or (clause := clauses[0]).tool not in ctx.enabled:
        return None
    given = clause.arguments or {}
    argument = toolbox[clause.tool].phrasing.quotes(given)
    is_asked = clause.act == "asks" and clause.certainty >= _FAIRLY_SURE and not clause.unheeded
    if not (argument and is_asked) or argument in given:
        return None
    return Reading(language, (clause._replace(arguments=given | {argument: reply}),))


def _written(earlier: Sequence[Message], toolbox: Toolbox) -> str:
    """The model's words in the last turn, or else the text that its call was given."""
    for message in reversed(last_turn(earlier)):
        if message.is_by_model and message.content:
            return _INTRODUCTION.sub(r"\1", message.content.strip())
        if (card := message.card).name in toolbox:
            text = card.arguments.get(toolbox[card.name].phrasing.quotes(card.arguments))
            return text if isinstance(text, str) else ""
    return ""


def _read(text: str, toolbox: Toolbox, ctx: Context) -> list[Clause]:
    """One with a word that nothing accounts for is never sure: "text half of that to Ana"."""
    clauses = []
    for guess in guesses(text):
        clause = guess.clause
        if tool := toolbox.get(clause.tool):
            clause = (found := checked(guess, tool, ctx)).clause
            if found.strange_before or found.strange_after:
                clause = clause._replace(certainty=min(clause.certainty, _FAIRLY_SURE))
        clauses.append(clause)
    return clauses

"""Questions that read as knowledge, but that no model can know: "any concerts this weekend?"."""

import re
from collections.abc import Sequence

from tensai_tui.agent.reading.cues import says
from tensai_tui.agent.reading.tagged import chance_of
from tensai_tui.language.lexicon import is_a
from tensai_tui.store import Message
from tensai_tui.store.reading import CANNOT, SURE, WORDS, Clause
from tensai_tui.text import fold
from tensai_tui.tools.roles import RATES, SEARCH, SUMS

#: With this much doubt of the reader's, one sign in the wording is enough.
_SOME_DOUBT, _MUCH_DOUBT = 0.1, 0.6
#: After a model's words, a message is so many times likelier to go on with them: "add emojis".
_TALK_GOES_ON = 5
_BEFORE_A_NAME = re.compile(r"\b(\w+) (?=[A-ZÀ-Ý])")


def in_context(clause: Clause, earlier: Sequence[Message]) -> Clause:
    """`clause`, put beyond words if it asks about here and now, or about the user's own circle."""
    if "rate" in clause.cues and clause.tool in (WORDS, CANNOT, *SUMS):
        return _needing(RATES, clause)
    is_sure = clause.tool != WORDS and clause.certainty >= SURE
    if is_sure or clause.act in ("tells", "forbids") or "about_me" in clause.cues:
        return clause
    doubt = clause.beyond_words
    is_talking = bool(earlier) and earlier[-1].role == "assistant" and not earlier[-1].reply.by
    if is_talking:
        doubt /= doubt + (1 - doubt) * _TALK_GOES_ON
    if not (tool := _source(clause, doubt, is_talking=is_talking)):
        return clause._replace(rivals=max(clause.rivals - clause.beyond_words + doubt, 0))
    if clause.tool in (WORDS, CANNOT, SEARCH):
        return _needing(tool, clause)
    return _needing(clause.tool, clause._replace(others=clause.others or (tool,)))


def _needing(tool: str, clause: Clause) -> Clause:
    """Its certainty stays short of what authorises a tool (R24)."""
    certainty = clause.certainty if tool == clause.tool else SURE / 2
    return clause._replace(
        act="asks",
        tool=tool,
        certainty=certainty,
        rivals=1 - certainty,
        arguments=clause.arguments if tool == clause.tool else None,
        others=tuple(name for name in clause.others if name not in (tool, WORDS)),
        cues=tuple(each for each in clause.cues if each not in ("opinion", "remark")),
    )


def _source(clause: Clause, doubt: float, *, is_talking: bool) -> str:
    """Where its answer is, if not in words. `doubt` is the chance that it is no talk."""
    text = clause.text
    if doubt < _SOME_DOUBT and ("opinion" in clause.cues or says("<bygone>", text)):
        return ""
    # "This song" may be the one that the model just named.
    if says("<out_of_sight>", text) or (says("<this_tune>", text) and not is_talking):
        return CANNOT
    if says("<around_me>|<whats_on>", text):
        return SEARCH
    if _is_news(clause) or (clause.tool == SEARCH and doubt >= _MUCH_DOUBT):
        # What is the user's own is not on the web, and must not be sent there.
        return CANNOT if clause.tool == CANNOT or "personal" in clause.cues else SEARCH
    # Knowledge is asked for in a question.
    is_question = says(r"^\w+,? <question_start>", text) or {"question", "remark"} & {*clause.cues}
    is_doubted = clause.tool == CANNOT and doubt >= _MUCH_DOUBT
    return CANNOT if is_doubted and ("personal" in clause.cues or not is_question) else ""


def _is_news(clause: Clause) -> bool:
    """It takes two signs: "concerts in Leeds" and "who won yesterday", not "who won at Ypres"."""
    text = clause.text
    if {"opinion", "advice"} & {*clause.cues}:
        return False
    is_outing, is_timely = says("<outing>", text), says("<these_days>", text)
    for_the_web = chance_of(SEARCH, text)
    if says("<outcome>", text) and (is_timely or for_the_web >= 2 * _SOME_DOUBT):
        return True
    is_placed = any(is_a("at_place", fold(word)) for word in _BEFORE_A_NAME.findall(text))
    return sum([is_outing, is_timely, is_placed or for_the_web >= _SOME_DOUBT]) > 1

"""The clauses of a message that no template matches, by the trained reader."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.learnt.results import QUALIFIER
from tensai_tui.agent.reading.slips import corrections, is_known
from tensai_tui.store.reading import CANNOT, REWORK, SURE, SURE_OF_TOOL, WORDS, Act, Clause, Span
from tensai_tui.tools.roles import SEARCH

#: The reader's label for what goes on with the last call.
AGAIN = "again"
#: Its label for what only the web knows, though no search was asked for: "any gigs tonight?".
_CURRENT = "current"
_SERVED_BY = {"write": WORDS, _CURRENT: SEARCH}
_RUNNER_UP = 0.3
#: In a language that the reader has not learnt, less than this share of the letters are in words
#: that it knows. It is then believed only where it is all but sure of a tool.
_KNOWN_SHARE = 0.4


class Guess(NamedTuple):
    clause: Clause
    #: Where the clause is in its message.
    start: int = 0
    #: The values that its words mean but do not spell, such as "off".
    choices: dict[str, str] = {}  # noqa: RUF012
    #: The chance that its tool, act, spans and choices are all right.
    whole: float = 0.0

    def said(self, span: Span) -> str:
        return self.clause.text[span.start - self.start : span.end - self.start]

    @property
    def qualifiers(self) -> list[str]:
        return [self.said(span) for span in self.clause.spans if span.argument == QUALIFIER]


def guesses(text: str) -> list[Guess]:
    """Nothing is known of another language, nor with a damaged reader (see `tensai doctor`)."""
    try:
        tagged = learnt.tag(text)
        found = [] if _is_foreign(text, tagged) else [_guess(text, each) for each in tagged]
    except learnt.DamagedReader:
        found = []
    return found or [Guess(Clause(text, "asks", WORDS, 0.0))]


def tool_of(text: str) -> str:
    """The one that a short text is most likely about."""
    return guesses(text)[-1].clause.tool


def language_told(text: str, likely: str) -> str:
    """The language of `text`, if it leaves no doubt and the reader has learnt the `likely` one."""
    try:
        chances = learnt.language_chances(text) if len(text.split()) > 2 else {}
    except learnt.DamagedReader:
        return ""
    sure = (code for code, chance in chances.items() if chance > 0.98)
    return next(sure, "") if likely in chances else ""


def _is_foreign(text: str, clauses: Sequence[learnt.Tagged]) -> bool:
    best = [each.labels[0] for each in clauses]
    if any(name not in (CANNOT, _CURRENT) and chance >= SURE_OF_TOOL for name, chance in best):
        return False
    read = text[: clauses[-1].end] if clauses else ""
    # A name says nothing of the language around it.
    said = [w for at, w in enumerate(re.findall(r"[^\W\d_]+", read)) if not (at and w.istitle())]
    known = [word for word in said if is_known(word) or corrections(word.lower())]
    return len("".join(known)) < _KNOWN_SHARE * len("".join(said))


def _guess(text: str, tagged: learnt.Tagged) -> Guess:
    (tool, chance), *others = ((_SERVED_BY.get(name, name), odds) for name, odds in tagged.labels)
    act: Act = tagged.act  # type: ignore[assignment]
    in_words = sum(odds for name, odds in others if name in (WORDS, REWORK))
    runner_up = [name for name, odds in others[:1] if odds >= chance * _RUNNER_UP and name != tool]
    spans = tuple(Span(mark.name, mark.start, mark.end) for mark in tagged.marks)
    if tagged.labels[0][0] == _CURRENT:  # It stays short of what authorises a search (R24).
        chance, spans = min(chance, SURE / 2), (Span("query", tagged.start, tagged.end),)
    clause = Clause(
        text[tagged.start : tagged.end],
        act,
        tool,
        round(chance * (1 if tool == WORDS else tagged.act_chance), 3),
        spans,
        others=tuple(runner_up),
        rivals=round(max(1 - chance - in_words, 0), 3),
    )
    choices = {argument: value for argument, (value, _chance) in tagged.choices.items()}
    return Guess(clause, tagged.start, choices, tagged.certainty)

"""The clauses of a message that no template matches, by the trained reader."""

from typing import NamedTuple

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.learnt.results import QUALIFIER
from tensai_tui.store.reading import REWORK, WORDS, Act, Clause, Span

#: The reader's labels for what goes on with the last call, and for creative writing.
AGAIN, _WRITE = "again", "write"
_RUNNER_UP = 0.3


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
    """With a damaged reader nothing is known of `text`. `tensai doctor` says why."""
    try:
        found = [_guess(text, each) for each in learnt.tag(text)]
    except learnt.DamagedReader:
        found = []
    return found or [Guess(Clause(text, "asks", WORDS, 0.0))]


def tool_of(text: str) -> str:
    """The one that a short text is most likely about."""
    return guesses(text)[-1].clause.tool


def chance_of(label: str, text: str) -> float:
    """That a clause is about `label`. Only the reader's best three count."""
    try:
        return max((dict(each.labels).get(label, 0) for each in learnt.tag(text)), default=0)
    except learnt.DamagedReader:
        return 0


def language_told(text: str, likely: str) -> str:
    """The language of `text`, if it leaves no doubt and the reader has learnt the `likely` one."""
    try:
        chances = learnt.language_chances(text) if len(text.split()) > 2 else {}
    except learnt.DamagedReader:
        return ""
    sure = (code for code, chance in chances.items() if chance > 0.98)
    return next(sure, "") if likely in chances else ""


def _guess(text: str, tagged: learnt.Tagged) -> Guess:
    (tool, chance), *others = ((WORDS if n == _WRITE else n, odds) for n, odds in tagged.labels)
    act: Act = tagged.act  # type: ignore[assignment]
    in_words = sum(odds for name, odds in others if name in (WORDS, REWORK))
    clause = Clause(
        text[tagged.start : tagged.end],
        act,
        tool,
        round(chance * (1 if tool == WORDS else tagged.act_chance), 3),
        tuple(Span(mark.name, mark.start, mark.end) for mark in tagged.marks),
        others=tuple(name for name, odds in others[:1] if odds >= chance * _RUNNER_UP),
        rivals=round(max(1 - chance - in_words, 0), 3),
    )
    choices = {argument: value for argument, (value, _chance) in tagged.choices.items()}
    return Guess(clause, tagged.start, choices, tagged.certainty)

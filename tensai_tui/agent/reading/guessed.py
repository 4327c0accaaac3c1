"""The clauses of a message that no template matches, by the classifier."""

from typing import NamedTuple

from tensai_tui.agent.reading.classifier import classify
from tensai_tui.agent.reading.cues import says
from tensai_tui.agent.reading.features import READ_CHARACTERS
from tensai_tui.language.lexicon import grammar
from tensai_tui.store.reading import SURE, WORDS, Act, Clause
from tensai_tui.text import fold

_RUNNER_UP = 0.3
# A comma alone says less than "and" that another request follows.
_SURE_AFTER_A_MARK = 0.85
_JOINS = r"(?i)([,.;!?]? <next_request> |[,.;!?] )"
_MOST_CLAUSES = 12


class Part(NamedTuple):
    text: str
    label: str
    chance: float


def clauses_of(message: str, previous: str = "") -> list[Clause]:
    found = []
    for text, label, chance in _parts(message, previous):
        second, odds = classify(text, previous)[1]
        others = (second,) * (odds >= chance * _RUNNER_UP)
        found.append(Clause(text, _act(text), label, chance, others=others))
        previous = label
    return found


def _act(text: str) -> Act:
    if says("<negation>|^(?:no|non)$", text) and not says("<do_not_forget>", text):
        return "forbids"
    return "wonders" if says("<wants_advice>", text) else "asks"


def _parts(message: str, previous: str = "") -> list[Part]:
    """`previous` is the label that "make it 15" or "yes please" would go on with."""
    current, *rest = _cut(message)
    parts: list[Part] = []
    for join, clause in zip(rest[::2], rest[1::2], strict=True):
        first = Part(current, *classify(current, previous)[0])
        second = Part(clause, *classify(clause, first.label)[0])
        least = SURE if any(map(str.isalpha, join)) else _SURE_AFTER_A_MARK
        is_scene = grammar(r"<scene> ").match(fold(current))
        is_apart = not is_scene and _stands_alone(first, SURE / 2) and _stands_alone(second, least)
        if is_apart and {first.label, second.label} != {WORDS}:
            parts.append(first)
            current, previous = clause, first.label
        else:
            current += join + clause
    return [*parts, Part(current, *classify(current, previous)[0])]


def _cut(message: str) -> list[str]:
    """Clauses, with what joins them in between."""
    return grammar(_JOINS).split(message[:READ_CHARACTERS], _MOST_CLAUSES)


def _stands_alone(part: Part, least: float) -> bool:
    if " " not in part.text.strip():  # A single word after "and" is the end of a list.
        return False
    if grammar(r"<question_start>\b").match(fold(part.text).lstrip()):
        return True
    return part.label != WORDS and part.chance >= least

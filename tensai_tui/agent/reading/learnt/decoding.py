"""From the network's scores to clauses. Training measures every network through this."""

import math
from itertools import pairwise
from typing import NamedTuple

from tensai_tui.agent.reading.learnt.network import Floats, mean, softmax
from tensai_tui.agent.reading.learnt.numpy_core import np
from tensai_tui.agent.reading.learnt.results import Mark, Tagged
from tensai_tui.agent.reading.learnt.tokeniser import Word


class Scheme(NamedTuple):
    """What the scores stand for.

    A word has a score for starting a clause, one for no mark, then two for each of `names`: it
    begins such a mark, or goes on with one. Its other scores are averaged over the clause:
    `labels`, `acts`, `languages`, then the values of `choices`.
    """

    labels: list[str]
    acts: list[str]
    languages: list[str]
    names: list[str]
    #: For a label, the tags that its words may have.
    tags: dict[str, list[int]]
    #: For a label and an argument, the place of each value's score. "" is for none of them.
    choices: dict[str, dict[str, dict[str, int]]]

    @property
    def word_scores(self) -> int:
        return 2 + 2 * len(self.names)


class Calibration(NamedTuple):
    """Certainty is a logistic function of two log-odds that the network itself gives."""

    #: The weight of those of the whole clause, and of those of its label alone.
    whole: float = 1.0
    label: float = 0.0
    shift: float = 0.0


def decode(
    words: list[Word], scores: Floats, scheme: Scheme, calibration: Calibration
) -> tuple[list[Tagged], dict[str, float]]:
    """The clauses, and the chance of each language. `scores` has one row a word."""
    starts = [0, *(at for at in range(1, len(words)) if scores[at, 0] > 0), len(words)]
    # The first word starts a clause whatever its score.
    cuts = np.concatenate([[1], 1 / (1 + np.exp(-np.absolute(scores[1:, 0])))])
    clauses = [
        _clause(words[a:b], scores[a:b], _product(cuts[a : b + 1]), scheme, calibration)
        for a, b in pairwise(starts)
    ]
    first = scheme.word_scores + len(scheme.labels) + len(scheme.acts)
    languages = softmax(mean(scores[:, first : first + len(scheme.languages)], 0)[0])
    return clauses, dict(zip(scheme.languages, languages.tolist(), strict=True))


def _clause(
    words: list[Word], scores: Floats, cut: float, scheme: Scheme, calibration: Calibration
) -> Tagged:
    pooled = mean(scores[:, scheme.word_scores :], 0)[0]
    count = len(scheme.labels)
    chances = softmax(pooled[:count])
    labels = tuple((scheme.labels[at], float(chances[at])) for at in (-chances).argsort()[:3])
    label, label_chance = labels[0]
    act, act_chance = _best(scheme.acts, pooled[count : count + len(scheme.acts)])
    marks, marks_chance = _marks(words, scores[:, 1:], scheme.tags[label], scheme.names)
    choices = {
        argument: _best(list(places), pooled[list(places.values())])
        for argument, places in scheme.choices.get(label, {}).items()
    }
    joint = cut * label_chance * marks_chance * math.prod(each[1] for each in choices.values())
    # Talk is answered in words whatever its act.
    joint *= 1 if label == "reply" else act_chance
    odds = calibration.whole * log_odds(joint) + calibration.label * log_odds(label_chance)
    made = {argument: choice for argument, choice in choices.items() if choice[0]}
    certainty = min(1 / (1 + math.exp(-odds - calibration.shift)), label_chance)
    return Tagged(words[0].start, words[-1].end, act, act_chance, labels, marks, made, certainty)


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))


def _best(names: list[str], scores: Floats) -> tuple[str, float]:
    chances = softmax(scores)
    best = int(chances.argmax())
    return names[best], float(chances[best])


def _product(chances: Floats) -> float:
    return float(np.multiply.reduce(chances))


def _marks(
    words: list[Word], scores: Floats, tags: list[int], names: list[str]
) -> tuple[tuple[Mark, ...], float]:
    """The marks, and the chance that every word has its right tag."""
    chances = softmax(scores[:, tags])
    highest = np.maximum.reduce(chances, 1)
    marks: list[Mark] = []
    last = ""
    for word, best, chance in zip(words, chances.argmax(1), highest.tolist(), strict=True):
        number, goes_on = divmod(tags[best] - 1, 2)
        name = names[number] if tags[best] else ""
        if name and goes_on and name == last:
            marks[-1] = marks[-1]._replace(end=word.end, chance=min(chance, marks[-1].chance))
        elif name:
            marks.append(Mark(name, word.start, word.end, chance))
        last = name
    return tuple(marks), _product(highest)

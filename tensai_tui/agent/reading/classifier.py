"""Guessing from a message's words which tool it needs, with a linear classifier.

A label is a tool's name, `WORDS`, `AGAIN` or `CANNOT`. training/train_hints.py makes the weights.
"""

import math
import re
from bisect import bisect_right
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tensai_tui.agent.reading.features import READ_CHARACTERS, features
from tensai_tui.store.reading import WORDS
from tensai_tui.text import fold

#: More of the last request.
AGAIN = "again"
#: A line about the training, a line of labels, then one sorted line a feature.
WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")

_LONG_WORD = r"\b[^\W\d_]{4,16}\b"
# In bytes, and more than a line and a feature.
_BLOCK = 2048
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Guess(NamedTuple):
    label: str
    chance: float


class _Weights:
    """Every `tensai ask` opens the file, so only the lines that a message needs are parsed."""

    def __init__(self) -> None:
        self._data = data = WEIGHTS_FILE.read_bytes()
        labels = data.index(b"\n") + 1
        body = data.index(b"\n", labels)
        self.labels = data[labels:body].decode().split()
        # Where each block of lines starts, at a line end, and the first line of each.
        self._starts = [data.rindex(b"\n", 0, at + 1) for at in range(body, len(data) - 1, _BLOCK)]
        self._firsts = [data[at : data.index(b"\t", at) + 1] for at in self._starts]

    def row(self, feature: str) -> bytes:
        """Its `label's index:weight in tenths` entries. Empty for a feature that is unknown."""
        data, key = self._data, f"\n{feature}\t".encode()
        start = self._starts[bisect_right(self._firsts, key) - 1]
        found = data.find(key, start, start + 2 * _BLOCK)
        return data[found + len(key) : data.index(b"\n", found + 1)] if found >= 0 else b""


_weights = cache(_Weights)


def is_known(word: str) -> bool:
    return bool(_weights().row(word))


@lru_cache(maxsize=1024)
def corrections(word: str) -> list[str]:
    """The known words one slip away from an unknown one, since a terminal has no autocorrect."""
    # Names are left alone.
    if not (re.fullmatch(_LONG_WORD, word) and word.islower()) or is_known(folded := fold(word)):
        return []
    cuts = [(folded[:at], folded[at:]) for at in range(1, len(folded))]
    guesses = [head + tail[1:2] + tail[0] + tail[2:] for head, tail in cuts]
    guesses += [head + letter + tail for head, tail in cuts for letter in _LETTERS]
    guesses += [head + tail[1:] for head, tail in cuts]
    return list(filter(is_known, guesses))


def _without_slips(message: str) -> str:
    return re.sub(_LONG_WORD, lambda word: next(iter(corrections(word[0])), word[0]), message)


@lru_cache(maxsize=512)
def _chances(message: str) -> dict[str, float]:
    weights = _weights()
    scores = [0.0] * len(weights.labels)
    for name, value in features(_without_slips(message)).items():
        for entry in weights.row(name).split():
            label, tenths = entry.split(b":")
            scores[int(label)] += value * int(tenths) / 10
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return {label: odd / total for label, odd in zip(weights.labels, odds, strict=True)}


def classify(message: str, previous: str = "") -> list[Guess]:
    """Every label but `AGAIN`, likeliest first, from the start of `message`.

    `previous` is the label that "make it 15" or "yes please" would go on with.
    """
    chances = dict(_chances(message[:READ_CHARACTERS]))
    again = chances.pop(AGAIN)
    if previous:
        chances[previous] = chances.get(previous, 0.0) + again
    else:
        chances[WORDS] += again / 4  # There is nothing to go on with.
    total = sum(chances.values()) or 1.0
    guesses = (Guess(label, chance / total) for label, chance in chances.items())
    return sorted(guesses, key=lambda guess: -guess.chance)

"""Guessing from a message's words which tools it may need. The model still chooses.

The guess is a linear classifier. Its weights are a text file, one feature a line, which
scripts/train_hints.py makes from a list of phrases.
"""

import math
import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase

from tensai_tui.text import fold

#: Labels that are not tools: an answer in words, more of the last request, and what no tool does.
WORDS, AGAIN, CANNOT = "reply", "again", "cannot"
#: Stands for a tool that is not offered. Without it, the model invents tomorrow's weather.
SWITCHED_OFF = "reply that this is switched off"
#: Without it, the model says that it has turned the Wi-Fi on.
NO_SUCH_TOOL = "reply that you cannot do this"
BIAS = "^"

_READ_CHARACTERS = 300
# A runner-up is mentioned when it has this share of the best guess's probability.
_RUNNER_UP = 0.3
_SURE = 0.6
_JOINS = r",? (?:and then|and also|and|then|also|et puis|et aussi|et|puis|ensuite) "
_LONG_WORD = r"\b[^\W\d_]{4,16}\b"
_NOT = (
    r"\b(?:don'?t|do not|didn'?t|no need|pas (?:besoin|la peine)|inutile"
    r"|ne?(?=[ '].*\b(?:pas|rien)\b))\b"
)
_DAYS = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
_SHAPES = {
    "remember": r"\b(?:(?:don'?t|do not) forget|(?:n')?oubliez? pas)\b",
    "_mail": r"[\w.+-]+@[\w-]+\.[\w.]+",
    "_link": r"https?://\S+|\b[\w.-]+\.(?:com|org|net|io|fr|uk|eu|be|ca|ch|de|gov|edu|dev)\b\S*",
    "_clock": r"\b\d{1,2}(?:(?:[:.]\d\d)? ?[ap]m\b|[:h]\d\d\b)",
    "_number": r"\d+(?:[.,]\d+)?",
    "_day": rf"\b(?:{_DAYS})s?\b",
}


def features(message: str) -> dict[str, float]:
    """Words, pairs of words, and pieces of words, which carry over to typos and inflections."""
    text = fold(message[:_READ_CHARACTERS])
    for name, pattern in _SHAPES.items():
        text = re.sub(pattern, f" {name} ", text)
    words = re.findall(r'\w+|[%*+/×÷°=:"]', re.sub(_NOT, "_not", re.sub("[«»“”]", '"', text)))
    found = dict.fromkeys(words, 1.0)
    # The first words say what is asked; later ones may be the text of a message.
    found |= {f"^{word}": 1.0 for word in words[:3]}
    found |= {f"{first} {second}": 0.7 for first, second in pairwise(["<", *words, ">"])}
    for word in (f"<{word}>" for word in words if not word.startswith("_")):
        found |= {f"~{word[start : start + 4]}": 0.5 for start in range(len(word) - 3)}
    scale = sum(weight**2 for weight in found.values()) ** -0.25
    return {name: weight * scale for name, weight in found.items()} | {BIAS: 0.5}


@lru_cache(maxsize=1)
def _weights(file: str) -> tuple[list[str], dict[str, str]]:
    _checksum, labels, *lines = Path(file).read_text(encoding="utf-8").splitlines()
    return labels.split(), dict(line.split("\t") for line in lines)


def _corrected(word: str, known: Collection[str]) -> str:
    """A known word one slip away, since a terminal has no autocorrect. Else `word` itself."""
    if (folded := fold(word)) in known or not word.islower():  # Names are left alone.
        return word
    cuts = [(folded[:at], folded[at:]) for at in range(1, len(folded))]
    guesses = [head + tail[1:2] + tail[0] + tail[2:] for head, tail in cuts]
    guesses += [head + letter + tail for head, tail in cuts for letter in ascii_lowercase]
    guesses += [head + tail[1:] for head, tail in cuts]
    return next((guess for guess in guesses if guess in known), word)


@lru_cache(maxsize=512)
def chances(file: str, message: str) -> dict[str, float]:
    labels, weights = _weights(file)
    scores = [0.0] * len(labels)
    message = re.sub(_LONG_WORD, lambda word: _corrected(word[0], weights), message)
    for name, value in features(message).items():
        for entry in weights.get(name, "").split():
            label, tenths = entry.split(":")
            scores[int(label)] += value * int(tenths) / 10
    odds = [math.exp(score - max(scores)) for score in scores]
    return {label: odd / sum(odds) for label, odd in zip(labels, odds, strict=True)}


def _ranked(file: str, message: str, previous: str) -> list[tuple[str, float]]:
    likelihood = dict(chances(file, message))
    again = likelihood.pop(AGAIN)
    if previous:
        likelihood[previous] = likelihood.get(previous, 0.0) + again
    else:
        likelihood[WORDS] += again / 4  # There is nothing to go on with.
    total = sum(likelihood.values()) or 1.0
    return sorted(
        ((label, p / total) for label, p in likelihood.items()), key=lambda pair: -pair[1]
    )


def best_label(file: str, message: str) -> str:
    return _ranked(file, message[-_READ_CHARACTERS:], "")[0][0]


def likely_steps(
    file: str, message: str, offered: Collection[str], previous: str = ""
) -> list[list[str]]:
    """For each thing that the message asks, one or two labels that may answer it.

    `previous` is the label that "make it 15" or "yes please" would go on with.
    """
    message = message[:_READ_CHARACTERS]
    for join in re.finditer(_JOINS, message, re.IGNORECASE):
        left, right = message[: join.start()], message[join.end() :]
        first, chance = _ranked(file, left, previous)[0]
        second, next_chance = _ranked(file, right, first)[0]
        # A single word after "and" is the end of a list.
        is_request = " " in right.strip() and min(chance, next_chance) >= _SURE
        steps = [[label] for label in (first, second) if label != CANNOT]
        if is_request and steps and all(label in offered for (label,) in steps):
            return steps
    ranked = _ranked(file, message, previous)
    if ranked[0][0] not in (*offered, WORDS) and ranked[0][1] >= _SURE:
        return [[NO_SUCH_TOOL if ranked[0][0] == CANNOT else SWITCHED_OFF]]
    if ranked[0][0] == WORDS:
        return [[WORDS]]  # A tool named second gets called, and is hardly ever the one wanted.
    close = [label for label, chance in ranked[:2] if chance >= ranked[0][1] * _RUNNER_UP]
    return [list(dict.fromkeys(label if label in offered else WORDS for label in close))]

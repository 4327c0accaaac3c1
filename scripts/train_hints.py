"""Train the classifier behind the tool hints, after a change to its phrases or its features.

.venv/bin/python scripts/train_hints.py
"""

import re
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from tensai_tui.agent.prompt import HINT_WEIGHTS
from tensai_tui.engine.hints import features

PHRASES = Path(__file__).with_name("hint_phrases.txt")
DECAY = 2e-5
STEPS = 300
SMALLEST_WEIGHT = 0.25


def read_phrases():
    """(label, phrase) pairs. The file has `[label]` headings, and phrases separated by |."""
    return [
        (label, phrase.strip())
        for label, body in re.findall(r"^\[(\w+)\]\n([^[]*)", PHRASES.read_text("utf-8"), re.M)
        for phrase in re.split(r"[|\n]", body)
        if phrase.strip()
    ]


def checksum(phrases):
    """Changes with the phrases and with the features, so that a test notices stale weights."""
    seen = [(label, sorted(features(phrase))) for label, phrase in phrases]
    return f"{zlib.crc32(ascii(seen).encode()):08x}"


def train(phrases):
    """Multinomial logistic regression, by Adam on the whole set."""
    labels = sorted({label for label, _phrase in phrases})
    vectors = [features(phrase) for _label, phrase in phrases]
    counts = Counter(name for vector in vectors for name in vector)
    names = sorted(name for name, count in counts.items() if count > 1 or name.isalpha())
    column = {name: index for index, name in enumerate(names)}
    inputs = np.zeros((len(phrases), len(names)), np.float32)
    for row, vector in enumerate(vectors):
        for name in vector.keys() & column:
            inputs[row, column[name]] = vector[name]
    targets = np.equal.outer([label for label, _phrase in phrases], labels).astype(np.float32)
    weights, mean, spread = np.zeros((3, len(names), len(labels)), np.float32)
    for step in range(STEPS):
        odds = np.exp(inputs @ weights)
        errors = odds / odds.sum(axis=1, keepdims=True) - targets
        slope = inputs.T @ errors / len(phrases) + DECAY * weights
        mean += 0.1 * (slope - mean)
        spread += 0.01 * (slope**2 - spread)
        weights -= 0.1 * (1 - step / STEPS) * mean / (np.sqrt(spread) + 1e-6)
    return labels, dict(zip(names, weights, strict=True))


def as_text(phrases):
    labels, weights = train(phrases)
    lines = [checksum(phrases), " ".join(labels)]
    for name, row in weights.items():
        if kept := np.flatnonzero(abs(row) >= SMALLEST_WEIGHT).tolist():
            lines.append(name + "\t" + " ".join(f"{i}:{round(row[i] * 10)}" for i in kept))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    HINT_WEIGHTS.write_text(as_text(read_phrases()), "utf-8")

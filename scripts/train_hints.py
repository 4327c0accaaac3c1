"""Train the classifier behind the tool hints, after a change to its phrases or its features.

.venv/bin/python scripts/train_hints.py

The phrases are in the package's `*.phrases.txt` files, beside the tools that they ask for. A file
has `[label]` headings, each followed by phrases separated by | or by line ends. After a heading,
`negatable` also teaches that "don't" before one of its phrases asks for nothing.
"""

import random
import re
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

import tensai_tui
from tensai_tui.agent.routing.classifier import AGAIN, CANNOT, WEIGHTS_FILE
from tensai_tui.agent.routing.features import features
from tensai_tui.engine.protocol import WORDS
from tensai_tui.language.detect import language_of

PACKAGE = Path(tensai_tui.__file__).parent
SECTION = re.compile(r"^\[(\w+)\]( negatable)?\n([^[]*)", re.MULTILINE)
DECAY = 2e-5
# A third of the phrases need no tool; at full weight that would be every unsure guess.
WORDS_SHARE = 0.6
STEPS = 200
SMALLEST_WEIGHT = 0.25
REMARK = r"(?:I|I'm|my|je|j'ai|mon|ma) "
# fmt: off
FRAMES = {
    "en": [
        "don't {text}", "do not {text}", "no need to {text}", "please don't {text}",
        "you don't have to {text}", "I didn't ask you to {text}", "don't bother to {text}",
        "no need for {rest}", "is it a bad idea to {text}", "is it rude to {text}",
        'translate "{text}" into German', 'how do you say "{text}" in Dutch',
        'fix the spelling: "{text}"', "rephrase this: {text}", "correct the grammar: {text}",
        "shorten this: {text}", "translate to Spanish: {text}",
    ],
    "fr": [
        "ne {verb} pas {rest}", "n'{verb} pas {rest}", "{verb} pas {rest}", "ne {verb} rien {rest}",
        "pas besoin de {rest}", "pas la peine de {text}", "inutile de {text}",
        'traduis "{text}" en anglais', 'comment dit-on "{text}" en italien',
        "corrige les fautes : {text}", "reformule : {text}", "traduis en allemand : {text}",
    ],
}
# fmt: on


def read_sections():
    """(label, negatable, text), in the order of the last training, with new labels at the end.

    The order decides which variations are drawn, so moving a file must not change it.
    """
    files = sorted(PACKAGE.rglob("*.phrases.txt"))
    sections = [each for file in files for each in SECTION.findall(file.read_text("utf-8"))]
    _checksum, *order = WEIGHTS_FILE.read_text("utf-8").partition("\n")[0].split()
    return sorted(sections, key=lambda section: [*order, section[0]].index(section[0]))


def read_phrases():
    """(label, phrase) pairs."""
    return [
        (label, phrase.strip())
        for label, _negatable, body in read_sections()
        for phrase in re.split(r"[|\n]", body)
        if phrase.strip()
    ]


def with_variations(phrases):
    """Teaches what a list of requests cannot: a request that is refused or quoted is no request,
    and one that follows a remark still is."""
    pick = random.Random(0)
    varied = list(phrases)
    negatable = {label for label, is_negatable, _body in read_sections() if is_negatable}
    for language, frames in FRAMES.items():
        own = [pair for pair in phrases if language_of([pair[1]]) == language]
        remarks = [text for label, text in own if label == WORDS and re.match(REMARK, text)]
        requests = [(label, text) for label, text in own if label not in (WORDS, AGAIN, CANNOT)]
        actions = [text for label, text in requests if label in negatable]
        for text in pick.sample(actions, len(actions) // 2):
            verb, _space, rest = text.partition(" ")
            varied.append((WORDS, pick.choice(frames).format(text=text, verb=verb, rest=rest)))
        for label, text in pick.sample(requests, len(requests) // 8):
            varied.append((label, f"{pick.choice(remarks)}, {text}"))
    return varied


def checksum(phrases):
    """Changes with the phrases and with the features, so that a test notices stale weights."""
    seen = [(label, sorted(features(phrase))) for label, phrase in phrases]
    return f"{zlib.crc32(ascii(seen).encode()):08x}"


def sparse_product(rows, columns, values, matrix):
    return np.stack([np.bincount(rows, values * each[columns]) for each in matrix.T], axis=1)


def train(phrases):
    """Multinomial logistic regression, by Adam on the whole set."""
    labels = sorted({label for label, _phrase in phrases})
    vectors = [features(phrase) for _label, phrase in phrases]
    counts = Counter(name for vector in vectors for name in vector)
    names = sorted(name for name, count in counts.items() if count > 1 or name.isalpha())
    column = {name: index for index, name in enumerate(names)}
    cells = [
        (row, column[name], value)
        for row, vector in enumerate(vectors)
        for name, value in vector.items()
        if name in column
    ]
    rows, columns, values = map(np.array, zip(*cells, strict=True))
    answers = np.array([label for label, _phrase in phrases])
    targets = np.equal.outer(answers, labels).astype(float)
    shares = np.where(answers == WORDS, WORDS_SHARE, 1)[:, None] / len(phrases)
    weights, mean, spread = np.zeros((3, len(names), len(labels)))
    for step in range(STEPS):
        odds = np.exp(sparse_product(rows, columns, values, weights))
        errors = (odds / odds.sum(axis=1, keepdims=True) - targets) * shares
        slope = sparse_product(columns, rows, values, errors) + DECAY * weights
        mean += 0.1 * (slope - mean)
        spread += 0.01 * (slope**2 - spread)
        weights -= 0.1 * (1 - step / STEPS) * mean / (np.sqrt(spread) + 1e-6)
    return labels, dict(zip(names, weights, strict=True))


def as_text(phrases):
    labels, weights = train(with_variations(phrases))
    order = dict.fromkeys(label for label, _phrase in phrases)
    lines = [" ".join([checksum(phrases), *order]), " ".join(labels)]
    for name, row in weights.items():
        if kept := np.flatnonzero(abs(row) >= SMALLEST_WEIGHT).tolist():
            lines.append(name + "\t" + " ".join(f"{i}:{round(row[i] * 10)}" for i in kept))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    WEIGHTS_FILE.write_text(as_text(read_phrases()), "utf-8")

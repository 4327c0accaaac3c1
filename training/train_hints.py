"""Train the classifier that guesses which tool a message wants.

    python training/train_hints.py FOLDER            write the weights
    python training/train_hints.py FOLDER --measure  try them on the odd rows of the -dev files

It learns from the package's `*.phrases.txt` files, and from clinc-train.tsv and hwu-train.tsv in
FOLDER (benchmarks/label_requests.py credits them). It needs `pip install '.[train]'`.

A phrases file has `[label]` headings, each followed by phrases separated by | or by line ends.
After a heading, `negatable` also teaches that "don't" before one of its phrases asks for nothing.
A line `intents: …` names the public sets' intents that the label answers. An intent under several
labels may be any of them, and the training works out which from the other rows.
"""

import argparse
import random
import re
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

import tensai_tui
from tensai_tui.agent.reading.classifier import AGAIN, WEIGHTS_FILE, classify
from tensai_tui.agent.reading.features import features
from tensai_tui.language.detect import language_of
from tensai_tui.store.reading import CANNOT, WORDS
from tensai_tui.tools import Level
from tensai_tui.tools.toolbox import load_toolbox

PACKAGE = Path(tensai_tui.__file__).parent
SECTION = re.compile(r"^\[(\w+)\]( negatable)?\n((?:intents:.*\n)*)([^[]*)", re.MULTILINE)
SOURCES = ("clinc", "hwu")
DECAY = 1.2e-6
# The public rows are four times as many, all in English, and their intents are sometimes wrong.
PUBLIC_SHARE = 0.6
# Three in four of them need no tool; at full weight that would be every unsure guess.
NO_TOOL_SHARE = 0.1
STEPS = 150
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


class Row(NamedTuple):
    #: Any of these is right.
    labels: tuple[str, ...]
    text: str
    share: float = 1.0


def read_sections():
    """(label, negatable, intents, phrases), sorted so that moving a file changes nothing."""
    files = PACKAGE.rglob("*.phrases.txt")
    return sorted(each for file in files for each in SECTION.findall(file.read_text("utf-8")))


def read_phrases():
    """(label, phrase) pairs."""
    return [
        (label, phrase.strip())
        for label, _negatable, _intents, body in read_sections()
        for phrase in re.split(r"[|\n]", body)
        if phrase.strip()
    ]


def labels_by_intent():
    labels = defaultdict(tuple)
    for label, _negatable, intents, _body in read_sections():
        for intent in intents.replace("intents:", "").split():
            labels[intent] += (label,)
    return dict(labels)


def read_public(file, rows=slice(None)):
    labels = labels_by_intent()
    lines = [line.split("\t") for line in file.read_text("utf-8-sig").splitlines()[rows]]
    known = [(labels[intent], text) for intent, text, *_slots in lines if intent in labels]
    return [
        Row(allowed, text, NO_TOOL_SHARE if {WORDS, CANNOT} & {*allowed} else PUBLIC_SHARE)
        for allowed, text in known
    ]


def variations(phrases):
    """Teaches what a list of requests cannot: a request that is refused or quoted is no request,
    and one that follows a remark still is."""
    pick = random.Random(0)
    negatable = {label for label, is_negatable, *_rest in read_sections() if is_negatable}
    for language, frames in FRAMES.items():
        own = [pair for pair in phrases if language_of([pair[1]]) == language]
        remarks = [text for label, text in own if label == WORDS and re.match(REMARK, text)]
        requests = [(label, text) for label, text in own if label not in (WORDS, AGAIN, CANNOT)]
        actions = [text for label, text in requests if label in negatable]
        for text in actions * 2:
            verb, _space, rest = text.partition(" ")
            yield WORDS, pick.choice(frames).format(text=text, verb=verb, rest=rest)
        for label, text in pick.sample(requests, len(requests) // 8):
            yield label, f"{pick.choice(remarks)}, {text}"


def checksum(phrases):
    """Changes with the phrases and with the features, so that a test notices stale weights."""
    seen = [(label, sorted(features(phrase))) for label, phrase in phrases]
    return f"{zlib.crc32(ascii([seen, labels_by_intent()]).encode()):08x}"


def train(rows):
    """Multinomial logistic regression, by Adam on the whole set."""
    from scipy.sparse import csr_array

    labels = sorted({label for row in rows for label in row.labels})
    vectors = [features(row.text) for row in rows]
    counts = Counter(name for vector in vectors for name in vector)
    names = sorted(name for name, count in counts.items() if count > 1 or name.isalpha())
    column = {name: index for index, name in enumerate(names)}
    cells = [
        (index, column[name], value)
        for index, vector in enumerate(vectors)
        for name, value in vector.items()
        if name in column
    ]
    indices, columns, values = zip(*cells, strict=True)
    seen = csr_array((np.float32(values), (indices, columns)))
    allowed = np.array([[label in row.labels for label in labels] for row in rows])
    shares = np.float32([[row.share] for row in rows]) / len(rows)
    weights, mean, spread = np.zeros((3, len(names), len(labels)), np.float32)
    for step in range(STEPS):
        odds = np.exp(seen @ weights)
        chances, targets = (each / each.sum(1, keepdims=True) for each in (odds, odds * allowed))
        slope = seen.T @ ((chances - targets) * shares) + DECAY * weights
        mean += 0.1 * (slope - mean)
        spread += 0.01 * (slope**2 - spread)
        weights -= 0.1 * (1 - step / STEPS) * mean / (np.sqrt(spread) + 1e-6)
    return labels, dict(zip(names, weights, strict=True))


def as_text(phrases, public):
    own = [Row((label,), text) for label, text in (*phrases, *variations(phrases))]
    labels, weights = train(own + public)
    lines = [checksum(phrases), " ".join(labels)]
    for name, row in weights.items():
        if kept := np.flatnonzero(abs(row) >= SMALLEST_WEIGHT).tolist():
            lines.append(name + "\t" + " ".join(f"{i}:{round(row[i] * 10)}" for i in kept))
    return "\n".join(lines) + "\n"


def measure(name, rows):
    tools = load_toolbox()
    actions = {each.name for each in tools.values() if each.action or each.level == Level.PHONE}
    guesses = [(set(row.labels), classify(row.text)[0].label) for row in rows]
    right = [guess in labels for labels, guess in guesses if labels <= tools.keys()]
    hinted = [guess in actions for labels, guess in guesses if labels.isdisjoint(tools)]
    refused = [guess == CANNOT for labels, guess in guesses if labels == {CANNOT}]
    for what, found in (
        ("the right tool, of requests that have one", right),
        ("an action, of requests that need no tool", hinted),
        ('"cannot", of requests that no tool can do', refused),
    ):
        print(f"{name}: {what}: {sum(found)} of {len(found)} ({np.mean(found):.1%})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--measure", nargs="?", const="odd", choices=("odd", "even"))
    args = parser.parse_args()
    if args.measure:
        rows = slice(args.measure == "even", None, 2)
        for name in SOURCES:
            measure(name, read_public(args.folder / f"{name}-dev.tsv", rows))
    else:
        public = [row for name in SOURCES for row in read_public(args.folder / f"{name}-train.tsv")]
        WEIGHTS_FILE.write_text(as_text(read_phrases(), public), "utf-8")


if __name__ == "__main__":
    main()

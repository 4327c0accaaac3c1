"""Telling the model, after each request, which tools it may need. The model still chooses."""

from collections.abc import Collection

from tensai_tui.agent.reading.classifier import CANNOT, classify
from tensai_tui.agent.reading.features import READ_CHARACTERS
from tensai_tui.agent.reading.parts import SURE, parts_of
from tensai_tui.engine.protocol import WORDS
from tensai_tui.language.lexicon import grammar
from tensai_tui.text import fold

#: Without it, the model says that it has turned the Wi-Fi on.
NO_SUCH_TOOL = "reply that you cannot do this"

# A runner-up is mentioned when it has this share of the best guess's probability.
_RUNNER_UP = 0.3

#: For each thing that a message asks, one or two labels that may answer it.
Steps = list[list[str]]


def _wants_advice(message: str) -> bool:
    return bool(grammar(r"\b<wants_advice>\b").search(fold(message[:READ_CHARACTERS])))


def likely_steps(message: str, offered: Collection[str], previous: str = "") -> Steps:
    """`previous` is the label that "make it 15" or "yes please" would go on with."""
    parts = parts_of(message, previous)
    if len(parts) > 1 and (steps := [[part.label] for part in parts if part.label in offered]):
        return steps
    best, runner_up = classify(message, previous)[:2]
    if best.label == CANNOT and best.chance >= SURE and not _wants_advice(message):
        return [[NO_SUCH_TOOL]]
    if best.label not in offered and best.chance >= SURE:
        return [[WORDS]]  # Code says which switch is off, unless words can answer.
    if best.label == WORDS:
        return [[WORDS]]  # A tool named second gets called, and is hardly ever the one wanted.
    close = [label for label, chance in (best, runner_up) if chance >= best.chance * _RUNNER_UP]
    return [list(dict.fromkeys(label if label in offered else WORDS for label in close))]

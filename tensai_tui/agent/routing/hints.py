"""Telling the model, after each request, which tools it may need. The model still chooses."""

from collections.abc import Collection

from tensai_tui.agent.routing.classifier import CANNOT, classify
from tensai_tui.agent.routing.features import READ_CHARACTERS
from tensai_tui.engine.protocol import WORDS
from tensai_tui.language.lexicon import grammar

#: Stands for a tool that is not offered. Without it, the model invents tomorrow's weather.
SWITCHED_OFF = "reply that this is switched off"
#: Without it, the model says that it has turned the Wi-Fi on.
NO_SUCH_TOOL = "reply that you cannot do this"

# A runner-up is mentioned when it has this share of the best guess's probability.
_RUNNER_UP = 0.3
_SURE = 0.6
_JOINS = "(?i),? <next_request> "

#: For each thing that a message asks, one or two labels that may answer it.
Steps = list[list[str]]


def likely_steps(message: str, offered: Collection[str], previous: str = "") -> Steps:
    """`previous` is the label that "make it 15" or "yes please" would go on with."""
    message = message[:READ_CHARACTERS]
    for join in grammar(_JOINS).finditer(message):
        left, right = message[: join.start()], message[join.end() :]
        first, chance = classify(left, previous)[0]
        second, next_chance = classify(right, first)[0]
        # A single word after "and" is the end of a list.
        is_request = " " in right.strip() and min(chance, next_chance) >= _SURE
        steps = [[label] for label in (first, second) if label != CANNOT]
        if is_request and steps and all(label in offered for (label,) in steps):
            return steps
    best, runner_up = classify(message, previous)[:2]
    if best.label not in (*offered, WORDS) and best.chance >= _SURE:
        return [[NO_SUCH_TOOL if best.label == CANNOT else SWITCHED_OFF]]
    if best.label == WORDS:
        return [[WORDS]]  # A tool named second gets called, and is hardly ever the one wanted.
    close = [label for label, chance in (best, runner_up) if chance >= best.chance * _RUNNER_UP]
    return [list(dict.fromkeys(label if label in offered else WORDS for label in close))]

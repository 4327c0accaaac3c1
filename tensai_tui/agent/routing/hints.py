"""Telling the model, after each request, which tools it may need. The model still chooses."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from tensai_tui.agent.routing.classifier import CANNOT, classify
from tensai_tui.agent.routing.features import READ_CHARACTERS
from tensai_tui.engine.protocol import WORDS, Message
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


def label_hint(steps: Steps) -> str:
    """The hint of the generic tool prompt, whose examples show what it means."""
    return f"\n(likely: {' and '.join(' or '.join(labels) for labels in steps or [[WORDS]])})"


def with_label_hints(messages: Sequence[Message], offered: Collection[str]) -> list[Message]:
    """For the generic tool prompt: a hint after each request and each step's last result."""
    return list(_with_hints(messages, offered, lambda _role, steps: label_hint(steps)))


def with_sentence_hints(messages: Sequence[Message], offered: Collection[str]) -> list[Message]:
    """For a model's own template. With no example of a hint, it gets a sentence about a tool."""

    def sentence(role: str, steps: Steps) -> str:
        if role != "user" or steps[0][0] not in offered:
            return ""
        named = (" or ".join(name if name in offered else "none" for name in s) for s in steps)
        return f"\n(Probably needs the tool {' and '.join(named)}.)"

    return list(_with_hints(messages, offered, sentence))


def _with_hints(
    messages: Sequence[Message], offered: Collection[str], word: Callable[[str, Steps], str]
) -> Iterator[Message]:
    """A hint depends only on what precedes it, so earlier turns never change in the cache."""
    steps: Steps = []
    previous, called = "", False
    for index, message in enumerate(messages):
        if message.role == "user":
            steps, called = likely_steps(message.content, offered, previous), False
            message = message._replace(tool_note=word(message.role, steps))
        elif message.role == "tool":
            previous, called = message.name, True
            if steps:
                steps.remove(next((labels for labels in steps if previous in labels), steps[0]))
            if index + 1 == len(messages) or messages[index + 1].role != "tool":
                message = message._replace(tool_note=word(message.role, steps))
        elif not called:
            previous = _offer(message.content)
        yield message


def _offer(reply: str) -> str:
    """The label of what a reply ends by offering: "Shall I start a timer?"."""
    if not reply.rstrip().endswith("?"):
        return WORDS
    return classify(re.split(r"[.!] ", reply)[-1][-READ_CHARACTERS:])[0].label

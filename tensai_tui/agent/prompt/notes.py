"""The notes that follow each request in a prompt: which tools it may need, and what they do."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from tensai_tui.agent.prompt.hints import NO_SUCH_TOOL, Steps, likely_steps
from tensai_tui.agent.reading.classifier import classify, is_taught
from tensai_tui.agent.reading.features import READ_CHARACTERS
from tensai_tui.agent.reading.parts import SURE
from tensai_tui.agent.reading.resemblance import is_named, resembling
from tensai_tui.agent.reading.rules import asks_for_creative_writing
from tensai_tui.agent.reading.wish import says
from tensai_tui.engine.listing import description
from tensai_tui.engine.protocol import WORDS, Message, ToolSpec
from tensai_tui.tools import Tool

_SURE_BESIDE_A_FILE = 0.85


def tool_spec(tool: Tool) -> ToolSpec:
    added = not is_taught(tool.name)
    formal = tool.model.inferred if added else ()
    return ToolSpec(**tool.schema(), composed=tool.model.composed, added=added, formal=formal)


def label_hint(steps: Steps) -> str:
    """The hint of the generic tool prompt, whose examples show what it means."""
    return f"\n(likely: {' and '.join(' or '.join(labels) for labels in steps or [[WORDS]])})"


def sentence_hint(steps: Steps) -> str:
    """For a model's own template. With no example of a hint, it gets a sentence about a tool."""
    if not steps or steps[0][0] == WORDS:
        return ""
    if steps[0][0] == NO_SUCH_TOOL:
        return "\n(Probably no tool can do this.)"
    named = (" or ".join("none" if name == WORDS else name for name in step) for step in steps)
    return f"\n(Probably needs the tool {' and '.join(named)}.)"


def with_notes(
    messages: Sequence[Message], offered: Mapping[str, Tool], hint: Callable[[Steps], str]
) -> tuple[list[Message], str]:
    """The messages with their notes, and the `Request.likely` of the reply to the last one."""
    noted: list[Message] = []
    labels = [WORDS]
    for message, steps in _with_steps(messages, offered):
        if steps is not None and message.role != "assistant":
            message = message._replace(tool_note=_descriptions(steps, offered) + hint(steps))
            labels = [name if name in offered else WORDS for name in (steps or [[WORDS]])[0]]
        noted.append(message)
    return noted, "" if WORDS in labels[1:] else labels[0]


def _descriptions(steps: Steps, offered: Mapping[str, Tool]) -> str:
    named = dict.fromkeys(label for labels in steps for label in labels if label in offered)
    specs = (tool_spec(offered[name]) for name in named)
    return "".join(f"\nTool: {description(spec)}" for spec in specs if spec.added)


def _with_steps(
    messages: Sequence[Message], offered: Mapping[str, Tool]
) -> Iterator[tuple[Message, Steps | None]]:
    """What remains to do after each request, and after each step's last result.

    It depends only on what precedes, so earlier turns never change in the cache.
    """
    steps: Steps = []
    previous, called, has_file = "", False, False
    for index, message in enumerate(messages):
        is_noted = message.role == "user"
        if message.role == "user":
            steps, called = _request_steps(message.content, offered, previous), False
            has_file |= bool(message.before)
            if has_file and _may_be_about_a_file(message.content, steps):
                steps = [[WORDS]]
        elif message.role == "tool":
            previous, called = message.name, True
            if steps:
                steps.remove(next((labels for labels in steps if previous in labels), steps[0]))
            is_noted = index + 1 == len(messages) or messages[index + 1].role != "tool"
        elif not called:
            previous = _offer(message.content)
        yield message, list(steps) if is_noted else None


def _request_steps(message: str, offered: Mapping[str, Tool], previous: str) -> Steps:
    *steps, last = likely_steps(message, offered, previous)
    if added := resembling(message, offered.values()):
        last = _with_added(message, added, offered)
    return [*steps, last]


def _with_added(message: str, added: list[str], offered: Mapping[str, Tool]) -> list[str]:
    """The classifier has never heard of these tools, so its "words" or "cannot" tells little."""
    label, chance = classify(message)[0]
    named = [name for name in added if is_named(message, offered[name])]
    if label in offered and chance >= SURE and not named:
        return [label, *added]
    is_question = label not in offered and says("^<question_start>", message)
    if (
        is_question
        or says("<wants_advice>|^<about_me>", message)
        or asks_for_creative_writing(message)
    ):
        return [*added, WORDS]
    return named or added


def _may_be_about_a_file(message: str, steps: Steps) -> bool:
    """The classifier sees no file: to it, "What is the rent?" asks for one's bank account."""
    is_question = message.rstrip().endswith("?") or says("^<question_start>", message)
    if not is_question or len(steps) > 1:
        return False
    if (label := steps[0][0]) == NO_SUCH_TOOL or says("<wants_advice>", message):
        return True
    best = classify(message)[0]
    return best.label == label and best.chance < _SURE_BESIDE_A_FILE


def _offer(reply: str) -> str:
    """The label of what a reply ends by offering: "Shall I start a timer?"."""
    if not reply.rstrip().endswith("?"):
        return WORDS
    return classify(re.split(r"[.!] ", reply)[-1][-READ_CHARACTERS:])[0].label

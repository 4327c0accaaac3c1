"""The notes that follow each request in a prompt: which tools it may need, and what they do."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from tensai_tui.agent.prompt.hints import NO_SUCH_TOOL, Steps, likely_steps
from tensai_tui.engine.listing import description
from tensai_tui.engine.protocol import WORDS, Message, ToolSpec
from tensai_tui.store.reading import Reading
from tensai_tui.tools import Tool

HINT_START = "(likely:"


def tool_spec(tool: Tool) -> ToolSpec:
    added = bool(tool.origin.entry)
    formal = tool.model.inferred if added else ()
    return ToolSpec(**tool.schema(), composed=tool.model.composed, added=added, formal=formal)


def label_hint(steps: Steps) -> str:
    """The hint of the generic tool prompt, whose examples show what it means."""
    return f"\n{HINT_START} {' and '.join(' or '.join(labels) for labels in steps or [[WORDS]])})"


def sentence_hint(steps: Steps) -> str:
    """For a model's own template. With no example of a hint, it gets a sentence about a tool."""
    if not steps or steps[0][0] == WORDS:
        return ""
    if steps[0][0] == NO_SUCH_TOOL:
        return "\n(Probably no tool can do this.)"
    named = (" or ".join("none" if name == WORDS else name for name in step) for step in steps)
    return f"\n(Probably needs the tool {' and '.join(named)}.)"


def with_notes(
    messages: Sequence[Message],
    readings: Iterable[Reading],
    offered: Mapping[str, Tool],
    hint: Callable[[Steps], str],
) -> tuple[list[Message], str]:
    """The messages with their notes, and the `Request.likely` of the reply to the last one.

    `readings` are those of the user's messages, in order.
    """
    noted: list[Message] = []
    labels = [WORDS]
    for message, steps in _with_steps(messages, readings, offered):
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
    messages: Sequence[Message], readings: Iterable[Reading], offered: Mapping[str, Tool]
) -> Iterator[tuple[Message, Steps | None]]:
    """What remains to do after each request, and after each step's last result.

    It depends only on what precedes, so earlier turns never change in the cache.
    """
    steps: Steps = []
    has_file, waiting = False, iter(readings)
    for index, message in enumerate(messages):
        is_noted = message.role == "user"
        if message.role == "user":
            has_file |= bool(message.before)
            steps = likely_steps(next(waiting), offered, beside_a_file=has_file)
        elif message.role == "tool":
            if steps:
                steps.remove(next((each for each in steps if message.name in each), steps[0]))
            is_noted = index + 1 == len(messages) or messages[index + 1].role != "tool"
        yield message, list(steps) if is_noted else None

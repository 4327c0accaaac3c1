"""Exchanges that show a local model how to call. Each tool declares its own."""

from collections.abc import Collection, Iterator

from tensai_tui.agent.prompt.hints import Steps
from tensai_tui.agent.prompt.notes import label_hint, sentence_hint
from tensai_tui.engine.protocol import (
    WORDS,
    AssistantMessage,
    Message,
    PastCall,
    ToolMessage,
    UserMessage,
)
from tensai_tui.tools import Example, Level
from tensai_tui.tools.toolbox import Toolbox

_IN_WORDS = Example(20, "Who wrote Hamlet?", WORDS, reply="William Shakespeare.")


def examples(toolbox: Toolbox, offered: Collection[str]) -> Iterator[Message]:
    """For the generic tool prompt, which must also teach when not to call."""
    for example, likely, calls in _offered(toolbox, offered):
        yield UserMessage(example.prompt, tool_note=label_hint(likely))
        if calls:
            yield AssistantMessage(calls=calls)
        if example.result:
            yield ToolMessage(example.result, tool_note=label_hint([]))
        if example.reply:
            yield AssistantMessage(example.reply)


def call_examples(toolbox: Toolbox, offered: Collection[str]) -> Iterator[Message]:
    """For a model's own template: they keep it from filling every optional argument.

    Shown a reply in words too, it takes to answering in words where it should call.
    """
    # Native calls are long: those of the Internet level would take the prefix past its size.
    offline = [
        name for name in offered if name in toolbox and toolbox[name].level != Level.INTERNET
    ]
    for example, likely, calls in _offered(toolbox, offline):
        if calls and (hint := sentence_hint(likely)):
            yield UserMessage(example.prompt, tool_note=hint)
            yield AssistantMessage(calls=calls)
    yield UserMessage("(Those were examples. A new chat starts.)")


def _offered(
    toolbox: Toolbox, offered: Collection[str]
) -> Iterator[tuple[Example, Steps, tuple[PastCall, ...]]]:
    """Those that name no other tool than the offered ones (R2), with their hints and calls."""
    declared = [example for tool in toolbox.values() for example in tool.model.examples]
    for example in sorted([_IN_WORDS, *declared]):
        likely = [step.split(" or ") for step in example.likely.split(" and ")]
        if {label for step in likely for label in step} <= {*offered, WORDS}:
            yield example, likely, tuple(PastCall(*call) for call in example.calls.items())

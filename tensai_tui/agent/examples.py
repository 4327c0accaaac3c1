"""Exchanges that show the generic tool prompt at work. Each tool declares its own."""

from collections.abc import Collection, Iterator

from tensai_tui.agent.notes import label_hint
from tensai_tui.engine.protocol import (
    WORDS,
    AssistantMessage,
    Message,
    PastCall,
    ToolMessage,
    UserMessage,
)
from tensai_tui.tools import Example
from tensai_tui.tools.toolbox import Toolbox

_IN_WORDS = Example(20, "Who wrote Hamlet?", WORDS, reply="William Shakespeare.")


def examples(toolbox: Toolbox, offered: Collection[str]) -> Iterator[Message]:
    """Those that name no other tool than the offered ones (R2)."""
    declared = [example for tool in toolbox.values() for example in tool.examples]
    for example in sorted([_IN_WORDS, *declared]):
        likely = [step.split(" or ") for step in example.likely.split(" and ")]
        if not {label for step in likely for label in step} <= {*offered, WORDS}:
            continue
        yield UserMessage(example.prompt, tool_note=label_hint(likely))
        if calls := tuple(PastCall(name, given) for name, given in example.calls.items()):
            yield AssistantMessage(calls=calls)
        if example.result:
            yield ToolMessage(example.result, tool_note=label_hint([]))
        if example.reply:
            yield AssistantMessage(example.reply)

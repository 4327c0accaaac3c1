"""tensai's own tool prompt, for a model whose template has none (R1)."""

import json
import re
from collections.abc import Iterator, Sequence

from tensai_tui.engine import hints
from tensai_tui.engine.protocol import Message, Request
from tensai_tui.engine.syntaxes import labelled, listed
from tensai_tui.engine.syntaxes.base import Schema, Syntax

_RULES = "Start with the calls needed, or with [reply] if none is. Copy values as written.\nTools:"
_BASELINE = (
    "You have access to the following tools:\n<tools>{tools}</tools>\n\nTo call tools, write "
    '<tool_call>[{{"name": "tool_name", "arguments": {{"argument": "value"}}}}]</tool_call> '
    "and nothing else. If no tool is needed, answer in words."
)


def syntax(request: Request) -> Syntax:
    return labelled.SYNTAX if request.guided else listed.SYNTAX


def tool_text(request: Request) -> str:
    if not request.guided:
        return _BASELINE.format(tools=json.dumps(request.tools))
    return "\n".join([_RULES, *map(_line, request.tools)])


def _line(tool: Schema) -> str:
    required = tool["parameters"]["required"]
    names = (name + ("" if name in required else "?") for name in tool["parameters"]["properties"])
    return f"{tool['name']}({', '.join(names)}) {tool['description'].rstrip('.')}"


def result(output: str) -> str:
    return f"Result: {output}"


def hint(steps: Sequence[Sequence[str]]) -> str:
    return f"\n(likely: {' and '.join(' or '.join(labels) for labels in steps or [[hints.WORDS]])})"


def with_hints(request: Request) -> Iterator[Message]:
    """The messages, with what probably comes next after each request and each last result.

    A hint depends only on what precedes it, so earlier turns never change in the cache.
    """
    if not (weights := request.hint_weights):
        yield from request.messages
        return
    offered = {tool["name"] for tool in request.tools}
    steps: list[list[str]] = []
    previous, called = "", ""
    for message, following in zip(request.messages, [*request.messages[1:], {}], strict=True):
        if message["role"] == "user":
            steps = hints.likely_steps(weights, message["content"], offered, previous)
            called = ""
            # The date misleads a small model more than it helps: it copies it into arguments.
            yield message | {"date": "", "likely": steps}
        elif message["role"] == "tool":
            previous = called = message["name"]
            done = next((labels for labels in steps if called in labels), steps[0] if steps else [])
            steps = [*steps]
            if done:
                steps.remove(done)
            yield message if following.get("role") == "tool" else message | {"likely": steps}
        else:
            if not called and message["content"].rstrip().endswith("?"):
                # It may have offered something: "Shall I start a timer?"
                previous = hints.best_label(weights, re.split(r"[.!] ", message["content"])[-1])
            elif not called:
                previous = hints.WORDS
            yield message

"""tensai's own tool prompt, for a model whose template has none (R1)."""

import json

from tensai_tui.engine.listing import signatures
from tensai_tui.engine.protocol import Request
from tensai_tui.engine.syntaxes import labelled, listed
from tensai_tui.engine.syntaxes.base import Syntax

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
        return _BASELINE.format(tools=json.dumps([tool.schema() for tool in request.tools]))
    return f"{_RULES} {signatures(request.tools)}"


def result(output: str) -> str:
    return f"Result: {output}"

"""tensai's own tool prompt, for a model whose template has none (R1)."""

import json
from collections.abc import Sequence

from tensai_tui.engine.protocol import Request
from tensai_tui.engine.syntaxes import labelled, listed
from tensai_tui.engine.syntaxes.base import Schema, Syntax


def syntax(request: Request) -> Syntax:
    return labelled.SYNTAX if request.guided else listed.SYNTAX


def _line(tool: Schema) -> str:
    required = tool["parameters"]["required"]
    names = (name + ("" if name in required else "?") for name in tool["parameters"]["properties"])
    return f"{tool['name']}({', '.join(names)}): {tool['description'].rstrip('.')}"


def tool_list(tools: Sequence[Schema]) -> str:
    return "Tools:\n" + "\n".join(map(_line, tools))


def full_tool_list(tools: Sequence[Schema]) -> str:
    """The baseline of `tensai eval`: every schema in full, as tool prompts usually have them."""
    return (
        f"You have access to the following tools:\n<tools>{json.dumps(tools)}</tools>\n\n"
        'To call tools, write <tool_call>[{"name": "tool_name", "arguments": {"argument": '
        '"value"}}]</tool_call> and nothing else. If no tool is needed, answer in words.'
    )


def result(output: str) -> str:
    return f"<tool_response>{output}</tool_response>"

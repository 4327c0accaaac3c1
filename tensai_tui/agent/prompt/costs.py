"""About how many prompt tokens the user's own tools take. It needs no model."""

import json
from collections.abc import Iterable

from tensai_tui.agent.prompt.notes import tool_spec
from tensai_tui.engine.listing import description, signatures
from tensai_tui.text import estimate_tokens
from tensai_tui.tools import Tool


def names_cost(tools: Iterable[Tool]) -> int:
    """In the part of a local model's prompt that every chat shares."""
    return estimate_tokens(signatures([tool_spec(tool) for tool in tools]))


def hint_cost(tool: Tool) -> int:
    """For a local model, after each message that may need it."""
    return estimate_tokens(description(tool_spec(tool)))


def schema_cost(tool: Tool) -> int:
    """For a remote model, in every request."""
    return estimate_tokens(json.dumps(tool.schema(), ensure_ascii=False))

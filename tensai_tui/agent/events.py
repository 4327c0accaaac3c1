"""A turn is one stream of these. Each is stored before it is sent; front ends only draw them."""

from typing import Literal, NamedTuple

from tensai_tui.engine.protocol import Progress, Text, Thinking
from tensai_tui.errors import TensaiError
from tensai_tui.tools.results import ToolCall, ToolResult

__all__ = [
    "Done", "Event", "Failed", "Notice", "Progress", "Said", "Text", "Thinking", "ToolCall",
    "ToolResult",
]  # fmt: skip

Reason = Literal["stop", "length", "cancelled", "error"]


class Said(Text):
    """A whole reply that code wrote. The cards before it may already have said it."""


class Notice(NamedTuple):
    """Something tensai says about the chat. The model never sees it."""

    code: str
    text: str


class Failed(NamedTuple):
    """The turn cannot go on. `Done` follows."""

    error: TensaiError


class Done(NamedTuple):
    """The last event. Token counts and times are summed over the turn's steps."""

    chat: str
    reason: Reason
    tools_offered: int = 0
    prompt_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    write_seconds: float = 0.0
    context_used: int = 0
    context_size: int = 0
    #: Whether the last tool step failed or was refused.
    tool_failed: bool = False
    #: Whether it was a plain request, which no model saw.
    instant: bool = False


Event = Progress | Thinking | Text | ToolCall | ToolResult | Notice | Failed | Done

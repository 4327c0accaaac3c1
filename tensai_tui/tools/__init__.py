"""What tensai can do. Each folder is a subject, and its public modules declare its tools."""

from tensai_tui.tools.declare import (
    Care,
    Checks,
    Example,
    ForModel,
    Level,
    Phrasing,
    Scoring,
    Slash,
    Tool,
    Trial,
    tool,
)
from tensai_tui.tools.plan import Card, Context, Plan, Question, ToolError

__all__ = [
    "Card", "Care", "Checks", "Context", "Example", "ForModel", "Level", "Phrasing", "Plan",
    "Question", "Scoring", "Slash", "Tool", "ToolError", "Trial", "tool",
]  # fmt: skip

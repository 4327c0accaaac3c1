"""What the model can call. Each module of `local`, `phone` and `internet` declares its tools."""

from tensai_tui.tools.context import Context, ToolError
from tensai_tui.tools.declare import Level, Slash, Tool, tool

__all__ = ["Context", "Level", "Slash", "Tool", "ToolError", "tool"]

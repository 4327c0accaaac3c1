"""The user's own tools, which the settings name: scripts, and the tools of MCP servers (R25)."""

"""Every tool, and which of them the switches allow."""

import os
from functools import cache
from importlib import import_module
from pathlib import Path

from tensai_tui.i18n import _
from tensai_tui.settings import Settings
from tensai_tui.tools.declare import Level, Tool


@cache
def all_tools() -> dict[str, Tool]:
    """By name, in a fixed order: the order is part of the cached prompt."""
    return {
        value.name: value
        for level in Level
        for file in sorted((Path(__file__).parent / level).iterdir())
        if file.suffix == ".py" and not file.name.startswith("_")
        for value in vars(import_module(f"tensai_tui.tools.{level}.{file.stem}")).values()
        if isinstance(value, Tool)
    }


def load_settings() -> Settings:
    """The settings, with the tool names in them checked."""
    return Settings(all_tools().keys())


def _on_path(command: str) -> bool:
    return any(os.access(f"{folder}/{command}", os.X_OK) for folder in os.get_exec_path())


def why_off(tool: Tool, settings: Settings, *, user_present: bool = True) -> str:
    """Why `tool` is neither offered nor run; empty if it is."""
    if not settings[f"tools.{tool.level}"]:
        return _("tools.{level} is off").format(level=tool.level)
    if tool.name in settings["tools.disabled"]:
        return _("it is in tools.disabled")
    for command in tool.needs:
        if not _on_path(command):
            return _("the command {command} is not installed").format(command=command)
    if tool.interactive and not user_present:
        return _("there is no terminal to ask on")
    return ""


def enabled_tools(settings: Settings, *, user_present: bool = True) -> list[Tool]:
    tools = all_tools().values()
    return [tool for tool in tools if not why_off(tool, settings, user_present=user_present)]

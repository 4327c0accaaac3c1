"""The tools that there are, and which of them the switches allow."""

import os
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from pathlib import Path

from tensai_tui.errors import did_you_mean
from tensai_tui.i18n import _
from tensai_tui.settings import Settings
from tensai_tui.tools.declare import Level, Tool


class Toolbox(Mapping[str, Tool]):
    """The tools of some sources by name, in a fixed order: it is part of the cached prompt."""

    def __init__(self, *sources: Iterable[Tool]) -> None:
        self._tools: dict[str, Tool] = {}
        for source in sources:
            for tool in source:
                self._tools.setdefault(tool.name, tool)  # No source replaces an earlier one's.

    def __getitem__(self, name: str) -> Tool:
        return self._tools[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tools)

    def __len__(self) -> int:
        return len(self._tools)

    def enabled(self, settings: Settings, *, user_present: bool = True) -> list[Tool]:
        tools = self.values()
        return [tool for tool in tools if not why_off(tool, settings, user_present=user_present)]

    def warnings(self, settings: Settings) -> list[str]:
        """A sentence for each name in the settings that is no tool: a typo, or one that is gone."""
        return [
            _("{key} names {name}, which is not a tool.").format(key=key, name=name)
            + did_you_mean(name, self)
            for key in ("tools.disabled", "tools.ask_first")
            for name in settings[key]
            if name not in self
        ]


def built_in() -> Iterator[Tool]:
    for level in Level:
        for file in sorted((Path(__file__).parent / level).glob("[!_]*.py")):
            module = import_module(f"tensai_tui.tools.{level}.{file.stem}")
            yield from (value for value in vars(module).values() if isinstance(value, Tool))


def load_toolbox() -> Toolbox:
    """Every source's tools."""
    return Toolbox(built_in())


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

"""A row for each tool: on, off, or asking first."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from tensai_tui.i18n import _
from tensai_tui.screens.dialogs import choose
from tensai_tui.screens.options import OptionsPage
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.text import shorten
from tensai_tui.tools.declare import Tool
from tensai_tui.tools.toolbox import level_off, why_off
from tensai_tui.widgets.lines import styled
from tensai_tui.widgets.rows import Row, switch

_MOST_CHARACTERS = 240


class SwitchesPage(OptionsPage):
    def title_of(self, tool: Tool) -> str:
        return _(tool.title)

    def about(self, tool: Tool) -> str:
        """The line under a tool's title, if it has one."""
        return ""

    def switches(self, tools: Iterable[Tool]) -> Iterator[Row]:
        settings = self.app.session.settings
        for tool in tools:
            on = self._state(tool) != "off"
            value = switch(on)
            if on and why_off(tool, settings):
                reason = _("level off") if level_off(tool, settings) else _("not installed")
                value = styled(f"{reason} ●", "muted")
            elif self._state(tool) == "ask":
                value = styled(_("asks first") + " ●", "success")
            toggle = partial(self._set, tool, "off" if on else "")
            title, about, more = self.title_of(tool), self.about(tool), partial(self._more, tool)
            yield Row(title, toggle, value, about, more=more, one_line=bool(about))

    def _state(self, tool: Tool) -> str:
        settings = self.app.session.settings
        if tool.name in settings["tools.disabled"]:
            return "off"
        return "ask" if tool.care.confirms or tool.name in settings["tools.ask_first"] else "on"

    def _set(self, tool: Tool, state: str) -> None:
        """Switch a tool "on", "off", or to "ask". With "" it is on again, and asks if it did."""
        settings = self.app.session.settings
        settings.refresh()
        values = self._asking(tool, wanted=state == "ask") if state in ("on", "ask") else {}
        values["tools.disabled"] = _with(settings["tools.disabled"], tool.name, state == "off")
        settings.update({key: value for key, value in values.items() if value != settings[key]})
        self.reload()

    def _asking(self, tool: Tool, *, wanted: bool) -> dict[str, Any]:
        """The settings that make `tool` ask first or not, and change that for no other."""
        session, own_key = self.app.session, f"{tool.origin.entry}.ask_first"
        listed = _with(session.settings["tools.ask_first"], tool.name, False)
        if tool.origin.entry.startswith("scripts."):
            return {own_key: wanted, "tools.ask_first": listed}
        if not (tool.origin.entry and session.settings[own_key]):
            return {
                "tools.ask_first": _with(session.settings["tools.ask_first"], tool.name, wanted)
            }
        if wanted:
            return {}
        others = [
            each.name for each in session.toolbox.values() if each.origin.entry == tool.origin.entry
        ]
        listed += (name for name in others if name not in (tool.name, *listed))
        return {own_key: False, "tools.ask_first": listed}

    async def _more(self, tool: Tool) -> None:
        states = {"on": _("On"), "ask": _("On, and asks first"), "off": _("Off")}
        if tool.care.confirms and not tool.origin.entry:
            del states["on"]
        level = _("Level: {name}").format(name=_(OPTIONS[f"tools.{tool.level}"].title))
        lines = (_(tool.help), level, tool.signature())
        text = "\n".join(shorten(line, _MOST_CHARACTERS) for line in lines)
        if reason := why_off(tool, self.app.session.settings):
            text += "\n" + _("{name} cannot run: {reason}.").format(name=tool.name, reason=reason)
        if state := await choose(self.app, _(tool.title), states, self._state(tool), text):
            self._set(tool, state)


def _with(names: list[str], name: str, wanted: bool) -> list[str]:
    if wanted == (name in names):
        return list(names)
    return [*names, name] if wanted else [each for each in names if each != name]

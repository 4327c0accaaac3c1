"""Settings > Tools, and its Internet page."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from tensai_tui.i18n import _
from tensai_tui.screens.dialogs import choose, enter
from tensai_tui.screens.options import OptionsPage, label
from tensai_tui.settings.keys import get_key, set_key
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.tools.declare import Level, Tool
from tensai_tui.tools.groups import grouped
from tensai_tui.tools.toolbox import why_off
from tensai_tui.web import notices
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import styled
from tensai_tui.widgets.rows import Heading, Note, Row, switch

_KEYLESS = "duckduckgo"


class ToolsScreen(OptionsPage):
    def heading(self) -> str:
        return _("Tools")

    def rows(self) -> Iterator[Entry]:
        for level in Level:
            yield self.setting(f"tools.{level}", explained=True)
        yield self.setting("tools.instant")
        for heading, tools in grouped(self.app.session.toolbox.values()).items():
            yield Heading(heading)
            yield from self.switches(tools)
        yield Heading(_("Options"))
        yield from self.settings_under("calendar")
        yield from self.warnings()

    def save(self, key: str, value: Any) -> None:
        super().save(key, value)
        if key == "tools.internet" and value:  # The page has it too, but far below (R13).
            self.notify(_(notices.QUERY_WARNING))

    def warnings(self) -> Iterator[Entry]:
        yield Note(_(notices.QUERY_WARNING), "warning")
        yield Note(_(notices.DESTINATIONS))

    def switches(self, tools: Iterable[Tool]) -> Iterator[Row]:
        settings = self.app.session.settings
        for tool in tools:
            on = self._state(tool) != "off"
            value = switch(on)
            if on and why_off(tool, settings):
                reason = _("not installed") if settings[f"tools.{tool.level}"] else _("level off")
                value = styled(f"{reason} ●", "muted")
            elif self._state(tool) == "ask":
                value = styled(_("asks first") + " ●", "success")
            toggle = partial(self._set, tool, "off" if on else "")
            yield Row(_(tool.title), toggle, value, more=partial(self._more, tool))

    def _state(self, tool: Tool) -> str:
        settings = self.app.session.settings
        if tool.name in settings["tools.disabled"]:
            return "off"
        return "ask" if tool.confirms or tool.name in settings["tools.ask_first"] else "on"

    def _set(self, tool: Tool, state: str) -> None:
        """Switch a tool "on", "off", or to "ask". With "" it is on again, and asks if it did."""
        settings = self.app.session.settings
        settings.refresh()
        listed = {"tools.disabled": state == "off"}
        if state in ("on", "ask"):
            listed["tools.ask_first"] = state == "ask"
        settings.update(
            {
                key: [name for name in settings[key] if name != tool.name] + [tool.name] * wanted
                for key, wanted in listed.items()
                if wanted != (tool.name in settings[key])
            }
        )
        self.reload()

    async def _more(self, tool: Tool) -> None:
        states = {"on": _("On"), "ask": _("On, and asks first"), "off": _("Off")}
        if tool.confirms:
            del states["on"]
        level = _("Level: {name}").format(name=_(OPTIONS[f"tools.{tool.level}"].title))
        text = f"{_(tool.help)}\n{level}\n{tool.signature()}"
        if reason := why_off(tool, self.app.session.settings):
            text += "\n" + _("{name} cannot run: {reason}.").format(name=tool.name, reason=reason)
        if state := await choose(self.app, _(tool.title), states, self._state(tool), text):
            self._set(tool, state)


class InternetScreen(ToolsScreen):
    def heading(self) -> str:
        return _("Internet")

    def rows(self) -> Iterator[Entry]:
        yield self.setting("tools.internet")
        yield from self.warnings()
        current = self.app.session.settings["search.provider"]
        yield Heading(_(OPTIONS["search.provider"].title))
        for provider, description in notices.PROVIDERS.items():
            mark = styled("●", "success") if provider == current else styled("○", "muted")
            help = _(description).partition(":")[2].strip()  # It starts with the name.
            help = help[:1].upper() + help[1:]
            yield Row(label(provider), partial(self.save, "search.provider", provider), mark, help)
        if current != _KEYLESS:
            key = (
                styled("••••••••", "muted") if get_key(current) else styled(_("missing"), "warning")
            )
            title = _("{provider} key").format(provider=label(current))
            yield Row(title, partial(self._ask_key, title, current), key)
        yield Heading(_("Tools"))
        tools = self.app.session.toolbox.values()
        yield from self.switches(tool for tool in tools if tool.level is Level.INTERNET)
        yield Heading(_("Options"))
        others = (key for key in OPTIONS if key.startswith(("weather.", "search.")))
        yield from (self.setting(key) for key in others if key != "search.provider")

    async def _ask_key(self, title: str, provider: str) -> None:
        text = _("It stays on this phone, in a private file. Leave it empty to remove it.")
        await enter(self.app, title, text=text, check=partial(set_key, provider), secret=True)

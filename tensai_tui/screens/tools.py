"""Settings > Tools, and its Internet page."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tensai_tui.i18n import _
from tensai_tui.screens.dialogs import enter
from tensai_tui.screens.options import label
from tensai_tui.screens.tool_switches import SwitchesPage
from tensai_tui.settings.keys import get_key, set_key
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.tools.declare import Level
from tensai_tui.tools.groups import grouped
from tensai_tui.web import notices
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import styled
from tensai_tui.widgets.rows import Heading, Note, Row

_KEYLESS = "duckduckgo"


class ToolsScreen(SwitchesPage):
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

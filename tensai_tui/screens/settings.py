"""Settings: the way to every other page of them, and the plain options."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.screen import Screen

from tensai_tui.i18n import _, ngettext
from tensai_tui.screens.instructions import BasePromptScreen, InstructionsScreen
from tensai_tui.screens.memory import MemoryScreen
from tensai_tui.screens.options import ConversationPage
from tensai_tui.screens.tools import InternetScreen, ToolsScreen
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.text import shorten
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.rows import Heading, Note, Row


def _tool_count(count: int) -> str:
    return ngettext("{count} tool", "{count} tools", count).format(count=count)


class SettingsScreen(ConversationPage):
    def heading(self) -> str:
        return _("Settings")

    def rows(self) -> Iterator[Entry]:
        session = self.app.session
        settings = session.settings
        tools, facts = len(session.toolbox.enabled(settings)), len(session.store.facts.all())
        model = session.model or settings["model"]
        yield self._link(_("Model"), self._models, model)
        yield self._link(_("Tools"), ToolsScreen, _tool_count(tools))
        yield self._link(
            _("Internet"), InternetScreen, _("on") if settings["tools.internet"] else _("off")
        )
        own = sum(bool(tool.origin.entry) for tool in session.toolbox.enabled(settings))
        yield self._link(_("Your tools"), self._own_tools, _tool_count(own))
        fact_count = ngettext("{count} fact", "{count} facts", facts).format(count=facts)
        yield self._link(_("Memory"), MemoryScreen, fact_count)
        instructions = shorten(settings["instructions"], 16)
        yield self._link(_("Your instructions"), self._instructions, instructions)
        yield self._link(_("Base prompt"), partial(BasePromptScreen, self.conversation))
        yield self._link(_("Calendar"), self._calendar)
        yield self._link(_("Backup"), self._backup)
        yield Heading(_("Interface"))
        yield from map(self.setting, ("language", "theme", "mouse"))
        yield Heading(_("New chats"))
        yield from self.settings_under("chat")
        yield Heading(_("Documents"))
        yield from self.settings_under("documents")
        yield Heading(_("Voice"))
        yield from (self.setting(key, explained=True) for key in ("voice.listen", "voice.speak"))
        yield Heading(_("Reminders"))
        yield from self.settings_under("reminders", "times")
        yield Heading(_("Messages"))
        yield from self.settings_under("messages")
        yield Heading(_("Engine"))
        yield from self.settings_under("engine")
        yield Note(_("All of this is in {file}, which you can edit.").format(file=settings.file))

    def _link(self, title: str, page: Callable[[], Screen[None]], value: str = "") -> Row:
        return Row(title, lambda: self.app.push_screen(page()), f"{value} ›")

    def _models(self) -> Screen[None]:
        from tensai_tui.screens.models import ModelsScreen

        return ModelsScreen(self.app.session)

    def _own_tools(self) -> Screen[None]:
        from tensai_tui.screens.own_tools import OwnToolsScreen

        return OwnToolsScreen()

    def _calendar(self) -> Screen[None]:
        from tensai_tui.screens.calendars import CalendarScreen

        return CalendarScreen()

    def _backup(self) -> Screen[None]:
        from tensai_tui.screens.backup import BackupScreen

        return BackupScreen(self.app.leave_chat)

    def _instructions(self) -> InstructionsScreen:
        settings, option = self.app.session.settings, OPTIONS["instructions"]
        save = partial(settings.set, option.key)
        return InstructionsScreen(_(option.title), _(option.help), settings[option.key], save)

"""The menu: every slash command, in groups, with a search."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult

from tensai_tui.commands import Command
from tensai_tui.i18n import _
from tensai_tui.screens.page import MenuPage
from tensai_tui.text import words
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.prompt import Field
from tensai_tui.widgets.rows import Heading, Note, Row


class Palette(MenuPage):
    def __init__(self, run: Callable[[Command], object]) -> None:
        super().__init__()
        self._run = run
        self._search = Field("", _("Search for a command"))
        self._wanted: list[str] = []

    def heading(self) -> str:
        return _("Menu")

    def foot(self) -> ComposeResult:
        yield self._search

    def rows(self) -> list[Entry]:
        rows: list[Entry] = []
        for heading, commands in self.app.commands.by_group().items():
            if found := [self._row(each) for each in commands if self._matches(each)]:
                rows += [Heading(heading), *found]
        return rows or [Note(_("No such command"))]

    def on_input_changed(self) -> None:
        if (wanted := words(self._search.value)) != self._wanted:
            self._wanted = wanted
            self.menu.show(self.rows(), select=0)

    def on_key(self, event: events.Key) -> None:
        self.on_input_changed()  # Keys that arrive together outrun the field's change events.

    def _matches(self, command: Command) -> bool:
        own = words(f"{_(command.title)} {command.label} {command.name}")
        return all(any(word.startswith(start) for word in own) for start in self._wanted)

    def _row(self, command: Command) -> Row:
        key = f"^{command.key.upper()}  " if command.key else ""
        return Row(_(command.title), partial(self._run, command), key + command.label)

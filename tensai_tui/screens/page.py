"""What every screen shares: a title, a body, a line for messages, and the keys."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from tensai_tui.i18n import _
from tensai_tui.screens.shell import Shell
from tensai_tui.widgets.attempt import attempt, reported
from tensai_tui.widgets.bars import Bar, Hint, key_lines, title_line
from tensai_tui.widgets.entries import Entries, Entry
from tensai_tui.widgets.lines import styled, tap
from tensai_tui.widgets.rows import Row


def page_keys(hints: list[Hint], way_out: list[Hint], width: int) -> list[Text]:
    always = [Hint("^G", _("Help"), "app.help"), Hint("^Q", _("Quit"), "app.quit")]
    return key_lines(hints, way_out + always, width)


class Page(Screen[None]):
    """Give it a `heading`, a `body` and any `hints`. `self.notify(text)` shows a message."""

    app: Shell
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "back")]

    def heading(self) -> str:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        return []

    def reload(self) -> None:
        """Show things as they are now. Called whenever the page comes to the front."""
        self.update_bars()

    def update_bars(self) -> None:
        for bar in self.query(Bar):
            bar.update()

    def compose(self) -> ComposeResult:
        yield Bar(self.draw_title, id="title")
        yield from self.body()
        yield Bar(self.app.banner.draw, id="banner")
        yield from self.foot()
        yield Bar(lambda width: page_keys(self.hints(), self.way_out(), width), id="keys")

    def foot(self) -> ComposeResult:
        """What goes between the messages and the keys."""
        return []

    def draw_title(self, width: int) -> list[Text]:
        title = styled("‹ ", "primary") + styled(self.heading(), "bold")
        title.stylize(tap(action="back"))
        return [title_line(title, Text(), width)]

    def way_out(self) -> list[Hint]:
        return [Hint(_("Esc"), _("Back"), "back")]

    def on_screen_resume(self) -> None:
        self.app.follow_settings()
        with reported(self):
            self.reload()

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()


class MenuPage(Page):
    """A page that is a list: give it `rows`, and `reload` it when they change."""

    def __init__(self) -> None:
        super().__init__()
        self.menu = Entries(id="menu")

    def rows(self) -> Iterable[Entry]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.menu

    def hints(self) -> list[Hint]:
        has_more = any(isinstance(row, Row) and row.more for row in self.menu.entries)
        return [Hint("Tab", _("More"), "more")] if has_more else []

    def reload(self) -> None:
        self.menu.show(self.rows(), select=self.menu.position, keep_view=True)
        super().reload()

    def on_key(self, event: events.Key) -> None:
        if event.key == "tab":
            self.action_more()
        elif not self.menu.press("enter" if event.key == "space" else event.key):
            return
        event.stop()

    def action_more(self) -> None:
        row = self.menu.selected and self.menu.selected[0]
        if isinstance(row, Row) and row.more:
            attempt(self, row.more)

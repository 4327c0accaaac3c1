"""Textual's command palette, over the slash commands."""

from functools import partial
from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tensai_tui.i18n import _
from tensai_tui.screens import commands
from tensai_tui.screens.page import page_keys
from tensai_tui.text import fold
from tensai_tui.widgets.bars import Bar, Hint

if TYPE_CHECKING:
    from tensai_tui.app import TensaiApp


class Palette(CommandPalette):
    def __init__(self) -> None:
        super().__init__([_Commands], placeholder=_("Search for a command"))

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield Bar(partial(page_keys, [], [Hint(_("Esc"), _("Back"), "escape")]), id="keys")

    def dismiss(self, result: None = None) -> AwaitComplete:
        # Textual can dismiss it twice for one tap, which would close the page beneath.
        return super().dismiss(result) if self.is_active else AwaitComplete()


class _Commands(Provider):
    @property
    def _app(self) -> "TensaiApp":
        return cast("TensaiApp", self.app)

    async def discover(self) -> Hits:
        for command in commands.available(self._app.session.settings):
            yield DiscoveryHit(_label(command), partial(self._run, command), command.name)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(fold(query))
        scores = {
            command: max(matcher.match(fold(_(command.title))), matcher.match(f"/{command.name}"))
            for command in commands.available(self._app.session.settings)
        }
        for command, score in scores.items():
            if score:
                yield Hit(score, _label(command), partial(self._run, command), command.name)
        if not any(scores.values()):  # Textual would say so in English only.
            yield Hit(0, Content.styled(_("No such command"), "$muted"), lambda: None, query)

    async def _run(self, command: commands.Command) -> None:
        app = self._app
        while app.screen is not app.chat:
            await app.pop_screen()
        if command.tool or command.needs_text:
            app.chat.action_begin(f"/{command.name} ")
        else:
            app.chat.action_command(command.name)


def _label(command: commands.Command) -> Content:
    key = f"  ^{command.key.upper()}" if command.key else ""
    return Content.assemble(_(command.title), (f"  /{command.name}{key}", "$muted"))

"""Textual's command palette, over the slash commands."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tensai_tui.commands import Command
from tensai_tui.i18n import _
from tensai_tui.screens.page import page_keys
from tensai_tui.text import fold
from tensai_tui.widgets.bars import Bar, Hint

Groups = dict[str, list[Command]]


class Palette(CommandPalette):
    def __init__(self, groups: Groups, run: Callable[[Command], object]) -> None:
        super().__init__([_provider(groups, run)], placeholder=_("Search for a command"))

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield Bar(partial(page_keys, [], [Hint(_("Esc"), _("Back"), "escape")]), id="keys")

    def dismiss(self, result: None = None) -> AwaitComplete:
        # Textual can dismiss it twice for one tap, which would close the page beneath.
        return super().dismiss(result) if self.is_active else AwaitComplete()


def _provider(groups: Groups, run: Callable[[Command], object]) -> type[Provider]:
    """Textual takes a class, and makes the instance itself."""
    commands = [command for members in groups.values() for command in members]

    class Matches(Provider):
        async def discover(self) -> Hits:
            for heading, members in groups.items():
                for command in members:
                    label = _label(command)
                    if command.tool and command is members[0]:  # The list has no headings.
                        label = Content.assemble((f"\n{heading}\n", "bold $primary"), label)
                    yield DiscoveryHit(label, partial(run, command), command.name)

        async def search(self, query: str) -> Hits:
            match = self.matcher(fold(query)).match
            names = ((_(each.title), each.label, f"/{each.name}") for each in commands)
            scores = [max(match(fold(name)) for name in each) for each in names]
            for command, score in zip(commands, scores, strict=True):
                if score:
                    yield Hit(score, _label(command), partial(run, command), command.name)
            if not any(scores):  # Textual would say so in English only.
                yield Hit(0, Content.styled(_("No such command"), "$muted"), lambda: None, query)

    return Matches


def _label(command: Command) -> Content:
    key = f"  ^{command.key.upper()}" if command.key else ""
    return Content.assemble(_(command.title), (f"  {command.label}{key}", "$muted"))

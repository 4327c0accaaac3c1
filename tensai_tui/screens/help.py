"""The keys, the taps and the commands."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from tensai_tui import __version__
from tensai_tui.commands import OWN, Command
from tensai_tui.i18n import N_, _
from tensai_tui.screens.page import MenuPage
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import fit, hang, styled, wrap
from tensai_tui.widgets.rows import Drawn, Heading, Note

_KEYS = (
    (N_("Enter"), N_("Send")),
    ("^J", N_("New line")),
    (N_("Esc"), N_("Stop the reply, or go back")),
    ("↑ ↓", N_("Earlier messages, from an empty box")),
    ("PgUp PgDn", N_("Scroll")),
    ("Tab", N_("Complete a command, or select a message or card. Enter then opens it.")),
    ("^P", N_("Menu of all commands")),
)
_TAPS = (
    N_("Tap a card or a thought to open it, and a message to copy, edit or retry it."),
    N_(
        "If the keyboard is hidden, tap the box twice. Or swipe in from the left edge and tap "
        "KEYBOARD."
    ),
)
_KEY_COLUMN = 13


class HelpScreen(MenuPage):
    def heading(self) -> str:
        return _("Help")

    def rows(self) -> Iterator[Entry]:
        yield Heading(_("Keys (^ is Ctrl)"))
        for key, meaning in _KEYS:
            yield Drawn(partial(_pair, _(key), _(meaning)))
        for command in OWN:
            if command.key:
                yield Drawn(partial(_pair, f"^{command.key.upper()}", _(command.title)))
        yield Heading(_("Taps"))
        yield from (Note(_(text), "", above=0) for text in _TAPS)
        yield Heading(_("Commands"))
        for command in OWN:
            yield Drawn(partial(_pair, command.label, _(command.title)))
        for heading, commands in self.app.commands.by_group().items():
            if tools := [(command, command.tool) for command in commands if command.tool]:
                yield Heading(heading)
                yield from (Drawn(partial(_example, each, _(tool.help))) for each, tool in tools)
        yield Note(f"tensai {__version__}")


def _pair(key: str, meaning: str, width: int) -> list[Text]:
    return hang(fit(styled(key, "code"), _KEY_COLUMN), styled(meaning), width)


def _example(command: Command, help: str, width: int) -> list[Text]:
    name, space, example = command.typed.partition(" ")
    typed = styled(name, "code") + styled(space + example)
    return wrap(typed, width) + hang(Text("  "), styled(help, "muted"), width)

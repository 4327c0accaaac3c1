"""The terminal UI. `run` is all that the command line needs."""

import gc
from contextlib import suppress
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from tensai_tui import i18n
from tensai_tui.agent.session import Session
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.screens.chat import ChatScreen
from tensai_tui.screens.page import Page
from tensai_tui.termux import system
from tensai_tui.termux.system import use_language
from tensai_tui.widgets.attempt import reported
from tensai_tui.widgets.banner import Banner
from tensai_tui.widgets.entries import Entries
from tensai_tui.widgets.lines import palette
from tensai_tui.widgets.prompt import Editor, Field

# fmt: off
THEMES = (
    Theme(
        "dark", primary="#82aaff", secondary="#e6b986", accent="#82aaff", success="#8fd19e",
        warning="#e9c46a", error="#f28b8b", foreground="#dde1e8", background="#101216",
        surface="#1b1f27", panel="#252b37", variables={"muted": "#8d96a7", "rule": "#3a4252"},
    ),
    Theme(
        "light", primary="#2456c4", secondary="#8f4a0c", accent="#2456c4", success="#1c7439",
        warning="#8a6100", error="#bb2d2d", foreground="#1f232b", background="#fcfcfa",
        surface="#eff0f2", panel="#e0e5ef", variables={"muted": "#5d6573", "rule": "#c3c9d4"},
        dark=False,
    ),
)
# fmt: on
KEYBOARD_SECONDS = 1.5


class TensaiApp(App[None]):
    TITLE = "tensai"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False  # In Termux a long press selects text, and there is no drag.
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+g", "help", priority=True),
        Binding("ctrl+z", "undo", priority=True),
    ]

    def __init__(self, session: Session, *, chat_id: str = "") -> None:
        super().__init__()
        self.session = session
        self.banner = Banner(self)
        self.chat = ChatScreen(session, chat_id)
        self._on_phone = system.is_termux() and not system.over_ssh()
        #: Termux sends one wheel event for each row that the finger moves.
        self.swipe_lines = 1 if self._on_phone else 2
        self.scroll_sensitivity_y = self.swipe_lines
        self.animation_level = "none"
        self._language = session.settings["language"]
        for theme in THEMES:
            self.register_theme(theme)
        self._use_theme()

    def get_default_screen(self) -> Screen[None]:
        return self.chat

    def notify(self, message: str, *, severity: str = "information", **_others: Any) -> None:
        """A line above the keys, where a toast would hide the text. Never read as markup."""
        self.banner.say(message, "primary" if severity == "information" else "error")

    def follow_settings(self) -> None:
        """Pick up a change of the settings, made here or in an editor."""
        settings = self.session.settings
        with reported(self):
            settings.refresh()
        looks = i18n.language(), self.theme
        if settings["language"] != self._language:
            self._language = settings["language"]
            use_language(settings["language"])
        self._use_theme()
        if looks != (i18n.language(), self.theme):
            self.call_later(self._restyle)

    def _use_theme(self) -> None:
        if self.theme != (name := self.session.settings["theme"]):
            self.theme = name
            theme = self.current_theme
            self.palette = palette(theme.to_color_system().generate() | theme.variables)

    def _restyle(self) -> None:
        for screen in self.screen_stack:
            for entries in screen.query(Entries):
                entries.restyle()

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        with reported(self):
            return await super().run_action(*arguments, **options)
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or bool(self.banner.deleted)

    def action_undo(self) -> None:
        self.banner.undo()
        if isinstance(self.screen, Page):
            self.screen.reload()

    def action_help(self) -> None:
        from tensai_tui.screens.help import HelpScreen

        if not isinstance(self.screen, HelpScreen):
            self.push_screen(HelpScreen())

    def action_help_quit(self) -> None:
        self.notify(_("Ctrl+Q quits."))

    def action_command_palette(self) -> None:
        from tensai_tui.screens.palette import Palette

        if isinstance(self.screen, Page):
            self.push_screen(Palette())

    def on_click(self, event: events.Click) -> None:
        """Termux raises its keyboard on a tap only while no program follows taps: step aside."""
        in_a_box = isinstance(event.widget, Editor | Field)
        if in_a_box and self._on_phone and (driver := self._driver):
            driver.write("\x1b[?1000l")
            self.set_timer(KEYBOARD_SECONDS, lambda: driver.write("\x1b[?1000h"))

    def _print_error_renderables(self) -> None:
        """Textual would print every local, chats and keys included. `run` raises the error."""

    def on_unmount(self) -> None:
        for chat_id in self.banner.deleted:
            with suppress(TensaiError):  # Then the next launch completes it.
                self.session.erase_chat(chat_id)


def run(session: Session, *, chat_id: str = "") -> None:
    """Show the UI until the user quits, in the chat `chat_id` or in a new one."""
    app = TensaiApp(session, chat_id=chat_id)
    gc.freeze()  # What is loaded by now stays: spare every later collection the walk.
    app.run(mouse=session.settings["mouse"])
    if app._exception:
        raise app._exception

"""The terminal UI. `run` is all that the command line needs."""

import gc
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tensai_tui.agent.session import Session
from tensai_tui.commands import Command
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.screens.chat import ChatScreen
from tensai_tui.screens.page import Page
from tensai_tui.screens.shell import Shell
from tensai_tui.termux import system
from tensai_tui.widgets.attempt import reported
from tensai_tui.widgets.prompt import Editor, Field

KEYBOARD_SECONDS = 1.5


class TensaiApp(Shell):
    TITLE = "tensai"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False  # In Termux a long press selects text, and there is no drag.
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+g", "help", priority=True),
        Binding("ctrl+z", "undo", priority=True),
    ]

    def __init__(self, session: Session, *, chat_id: str = "") -> None:
        super().__init__(session)
        self.chat = ChatScreen(self, chat_id)
        self._on_phone = system.is_termux() and not system.over_ssh()
        # Termux sends one wheel event for each row that the finger moves.
        self.scroll_sensitivity_y = 1 if self._on_phone else 2
        self.animation_level = "none"

    def get_default_screen(self) -> Screen[None]:
        return self.chat

    def leave_chat(self) -> None:
        self.chat.open_chat()

    def on_ready(self) -> None:
        self.run_worker(self._watch_reminders)  # type: ignore[arg-type]

    async def _watch_reminders(self) -> None:
        from tensai_tui.reminders.keeper import Keeper

        await Keeper(self.session.store).watch(self.banner.remind)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        with reported(self):
            return await super().run_action(*arguments, **options)
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or bool(self.banner.deleted or self.banner.erased)

    async def action_undo(self) -> None:
        if self.banner.erased:
            with reported(self):
                await self.banner.put_back()
        else:
            self.banner.undo()
        if isinstance(self.screen, Page):
            self.screen.reload()

    def action_dismiss_banner(self) -> None:
        self.banner.dismiss()

    def action_help(self) -> None:
        self.chat.action_command("help")

    def action_help_quit(self) -> None:
        self.notify(_("Ctrl+Q quits."))

    def action_command_palette(self) -> None:
        from tensai_tui.screens.palette import Palette

        if isinstance(self.screen, Page) and not isinstance(self.screen, Palette):
            self.push_screen(Palette(self._run_from_menu))

    async def _run_from_menu(self, command: Command) -> None:
        while self.screen is not self.chat:
            await self.pop_screen()
        if command.tool or command.prompt or command.needs_text:
            self.chat.action_begin(f"{command.label} ")
        else:
            self.chat.action_command(command.name)

    def on_click(self, event: events.Click) -> None:
        """Termux raises its keyboard on a tap only while no program follows taps: step aside."""
        if isinstance(event.widget, Editor | Field) and self._on_phone:
            self.write_to_terminal("\x1b[?1000l")
            self.set_timer(KEYBOARD_SECONDS, lambda: self.write_to_terminal("\x1b[?1000h"))

    def on_unmount(self) -> None:
        if self.banner.deleted:
            with suppress(TensaiError):  # Then the next launch completes it.
                self.session.erase_chat(*self.banner.deleted)


def run(session: Session, *, chat_id: str = "", warnings: Sequence[str] = ()) -> None:
    """Show the UI until the user quits, in the chat `chat_id` or in a new one."""
    app = TensaiApp(session, chat_id=chat_id)
    if warnings:
        app.call_later(app.notify, " ".join(warnings), severity="warning")
    gc.freeze()  # What is loaded by now stays: spare every later collection the walk.
    app.run_or_raise(mouse=session.settings["mouse"])

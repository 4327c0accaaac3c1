"""Every use of Textual's private API. Check these when Textual is upgraded."""

import termios
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.drivers.linux_driver import LinuxDriver


class _ThawingDriver(LinuxDriver):
    """After a SIGSTOP, which is how Android freezes an app, Textual would start a second reader
    of the keyboard beside the first."""

    _modes: list[Any] | None = None

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        with suppress(termios.error):
            self._modes = termios.tcgetattr(self.fileno)

    def _sigcont_application(self, *_signal: object) -> None:
        if self._must_signal_resume:  # It was SIGTSTP, and Textual had let go of the terminal.
            super()._sigcont_application()
        else:
            self._loop.call_soon_threadsafe(self._take_terminal_back)

    def _take_terminal_back(self) -> None:
        """A shell may have used it meanwhile."""
        if self._modes and self._writer_thread and not self.exit_event.is_set():
            with suppress(termios.error):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self._modes)
            self._enable_bracketed_paste()
            self._app.refresh()


class BaseApp(App[None]):
    def get_driver_class(self) -> type[Driver]:
        return _ThawingDriver

    def write_to_terminal(self, sequence: str) -> None:
        if self._driver:
            self._driver.write(sequence)

    def run_or_raise(self, *, mouse: bool) -> None:
        self.run(mouse=mouse)
        if self._exception:
            raise self._exception

    def _print_error_renderables(self) -> None:
        """Textual would print every local, chats and keys included."""

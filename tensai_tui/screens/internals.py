"""Every use of Textual's private API. Check these when Textual is upgraded."""

import io
import select
import signal
import termios
import threading
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.drivers.linux_driver import LinuxDriver

#: Time for the last keys to reach the draft.
_LAST_KEYS_SECONDS = 0.5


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


class _Display(io.FileIO):
    """An error would end Textual's writer, and the app would then wait for it for ever."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


class _LeavingDriver(_ThawingDriver):
    """Not every terminal that closes sends SIGHUP, and Textual would go on reading it."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        display = io.BufferedWriter(_Display(2, "w", closefd=False))
        self._file = io.TextIOWrapper(display, "utf-8", "backslashreplace")
        threading.Thread(target=self._leave_at_hang_up, daemon=True).start()
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self._leave)

    def _leave_at_hang_up(self) -> None:
        terminal = select.poll()
        terminal.register(self.fileno, select.POLLHUP)
        terminal.poll()
        self.exit_event.set()
        self._leave()

    def _leave(self, *_signal: object) -> None:
        with suppress(RuntimeError):  # The app has ended already.
            self._loop.call_soon_threadsafe(
                lambda: self._loop.call_later(_LAST_KEYS_SECONDS, self._app.exit)
            )

    def run_input_thread(self) -> None:
        with suppress(OSError):  # The read that is under way as the terminal closes.
            super().run_input_thread()


class BaseApp(App[None]):
    def get_driver_class(self) -> type[Driver]:
        return _LeavingDriver

    def write_to_terminal(self, sequence: str) -> None:
        if self._driver:
            self._driver.write(sequence)

    def run_or_raise(self, *, mouse: bool) -> None:
        self.run(mouse=mouse)
        if self._exception:
            raise self._exception

    def _print_error_renderables(self) -> None:
        """Textual would print every local, chats and keys included."""

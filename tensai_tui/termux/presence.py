"""What Android shows of the engine: its notification, and the wake lock while it answers.

The engine only says what should be true. A thread of its own makes it so, with as few calls as
it can, since each starts a Java VM and may hang.
"""

import asyncio
import os
import threading
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from tensai_tui import paths
from tensai_tui.i18n import _
from tensai_tui.termux import api, system
from tensai_tui.termux.background import own_command
from tensai_tui.termux.process import TermuxError, run
from tensai_tui.text import printable, shorten

PROGRESS_SECONDS = 3.0
#: Longer than the pause between two steps of one reply.
LINGER_SECONDS = 5.0
CLOSE_SECONDS = 4.0

#: A model's name, and the percentage loaded or None once it is ready.
Notice = tuple[str, int | None]


def _trace(name: str) -> Path:
    """Both outlive a killed engine. While this file exists, `name` may still be on."""
    return paths.run_dir() / f"{name}.on"


def _leave_trace(name: str) -> None:
    paths.private_dir(paths.run_dir())
    _trace(name).touch()


def _notification_id() -> str:
    return f"tensai-{zlib.crc32(os.fsencode(paths.run_dir())):08x}"


async def _show(name: str, percent: int | None) -> None:
    if not await api.installed():
        return
    name = shorten(printable(name), 60)
    options = ["--id", _notification_id(), "--alert-once", "--priority", "low"]
    if percent is None:
        options += ["--title", _("tensai is ready"), "--ongoing"]
        options += ["--content", _("{name} is kept in memory.").format(name=name)]
    else:
        options += ["--title", _("tensai is loading a model")]
        options += ["--content", _("{name}: {percent}%").format(name=name, percent=percent)]
    options += ["--button1", _("Unload"), "--button1-action", own_command("engine", "stop")]
    _leave_trace("notification")
    await api.call("termux-notification", *options)


async def _hide() -> None:
    if _trace("notification").exists():
        await api.call("termux-notification-remove", _notification_id())
        _trace("notification").unlink()


async def _lock() -> None:
    _leave_trace("wake-lock")
    await run(["termux-wake-lock"], timeout=api.SECONDS)


async def _unlock() -> None:
    # Termux has a single lock: releasing one that we never took would drop the user's.
    if _trace("wake-lock").exists():
        await run(["termux-wake-unlock"], timeout=api.SECONDS)
        _trace("wake-lock").unlink()


async def _attempt(action: Awaitable[None]) -> bool:
    with suppress(TermuxError, OSError):
        await action
        return True
    return False


class Presence:
    """Any thread may call it, and only `close` waits. Off Termux it does nothing."""

    def __init__(self, notifications: bool, wake_lock: bool) -> None:
        """Also clears, in the background, what a killed engine left."""
        self._notifications, self._wake_lock = notifications, wake_lock
        self._notice: Notice | None = None
        self._busy = False
        self._closed = not system.is_termux()
        if self._closed:
            return
        self._changed = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._serve())
        self._thread = threading.Thread(target=self._run, name="presence", daemon=True)
        self._thread.start()

    def configure(self, notifications: bool, wake_lock: bool) -> None:
        """Follow a change of the settings. What is switched off goes away."""
        if not notifications:
            self.unloaded()
        if not wake_lock:
            self.busy(False)
        self._notifications, self._wake_lock = notifications, wake_lock

    def loading(self, name: str, fraction: float) -> None:
        self._notify((name, int(fraction * 10) * 10))

    def loaded(self, name: str) -> None:
        self._notify((name, None))

    def unloaded(self) -> None:
        """No model is in memory, as after a load that failed."""
        self._notify(None)

    def busy(self, on: bool) -> None:
        if self._wake_lock and not self._closed:
            self._busy = on
            self._in_thread(self._changed.set)

    def close(self) -> None:
        """Remove everything. What is not done within CLOSE_SECONDS is left to the next start."""
        if self._closed:
            return
        self._closed = True
        self._in_thread(self._changed.set)
        self._thread.join(CLOSE_SECONDS)
        self._in_thread(self._task.cancel)  # Which kills a command that hangs.
        self._thread.join(1)

    def _notify(self, notice: Notice | None) -> None:
        if self._notifications and not self._closed and notice != self._notice:
            self._notice = notice
            self._in_thread(self._changed.set)

    def _in_thread(self, function: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(function)

    def _run(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.run_until_complete(self._loop.shutdown_default_executor())
        self._loop.close()

    async def _until(self, condition: Callable[[], bool], seconds: float | None = None) -> bool:
        """Wait for `condition`. False if `seconds` pass or the engine closes first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self._closed:
                    if condition():
                        return True
                    await self._changed.wait()
                    self._changed.clear()
        return False

    async def _serve(self) -> None:
        # Apart, because the wake lock needs no Termux:API and must not wait for it.
        async with asyncio.TaskGroup() as group:
            group.create_task(self._keep_notification())
            group.create_task(self._keep_wake_lock())

    async def _keep_notification(self) -> None:
        shown: Notice | None = None

        def outdated() -> bool:
            return self._notice != shown

        def load_ended() -> bool:
            return self._notice is None or self._notice[1] is None

        if not await _attempt(_hide()) and self._closed:
            return
        while await self._until(outdated):
            shown = self._notice
            answered = await _attempt(_show(*shown) if shown else _hide())
            # A stuck call delays the tools' own, so progress is not worth a second one.
            await self._until(load_ended, PROGRESS_SECONDS if answered else None)
        await _attempt(_hide())

    async def _keep_wake_lock(self) -> None:
        await _attempt(_unlock())
        while await self._until(lambda: self._busy):
            await _attempt(_lock())
            while await self._until(lambda: not self._busy):
                if not await self._until(lambda: self._busy, LINGER_SECONDS):
                    break
            await _attempt(_unlock())


def clear_stale() -> None:
    """Remove what a killed engine left, if anything. Call it when no engine runs."""
    Presence(notifications=False, wake_lock=False).close()

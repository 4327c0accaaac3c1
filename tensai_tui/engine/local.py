"""The Engine that runs on this phone: a client of the background worker, which it starts."""

import asyncio
import fcntl
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from tensai_tui import i18n, paths
from tensai_tui.engine import wire
from tensai_tui.engine.protocol import EngineError, Event, ModelSpec, Request
from tensai_tui.errors import TensaiError, cannot_write
from tensai_tui.i18n import _
from tensai_tui.settings import Settings
from tensai_tui.text import estimate_tokens

_START_SECONDS = 30
_STOP_SECONDS = 10
_ATTEMPTS = 3


class LocalEngine:
    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        self.spec = spec
        self._settings = settings

    def generate(self, request: Request) -> AsyncGenerator[Event, None]:
        return self._events(self._job("generate", request))

    def warm(self, request: Request) -> AsyncGenerator[Event, None]:
        return self._events(self._job("warm", request))

    def warm_later(self, request: Request) -> None:
        """Hand the worker a `warm` that goes on after this process has ended."""
        launch = _Launch()
        while not (connection := launch.connect()):
            time.sleep(launch.PAUSE)
        with connection, suppress(OSError):
            connection.sendall(wire.encode(self._job("warm", request) | {"detached": True}))

    async def count_tokens(self, text: str) -> int:
        question = {"type": "count", "path": self.spec.path, "text": text}
        answer = await asyncio.to_thread(_ask_running_worker, question)
        return int(answer["tokens"]) if answer and answer.get("tokens") else estimate_tokens(text)

    def _job(self, kind: str, request: Request) -> dict[str, Any]:
        background = ("idle_minutes", "notifications", "wake_lock")
        return {
            "type": kind,
            "build": wire.build(),
            "language": i18n.language(),
            "background": {name: self._settings[f"engine.{name}"] for name in background},
            "spec": self.spec,
            "request": request,
        }

    async def _events(self, job: dict[str, Any]) -> AsyncGenerator[Event, None]:
        for _attempt in range(_ATTEMPTS):
            accepted = False
            async with aclosing(_exchange(job)) as messages:
                async for message in messages:
                    if message["type"] == "end":
                        return
                    if message["type"] == "accepted":
                        accepted = True
                    else:
                        yield wire.unpack_event(message)
            # A worker that is leaving, or of another build, hangs up without accepting.
            if accepted:
                break
        problem = _(
            "The engine stopped unexpectedly; Android may have run out of memory. "
            "Try again. Its log is {log}."
        )
        raise EngineError(problem.format(log=log_file()), code="engine_died")


async def _exchange(job: dict[str, Any]) -> AsyncGenerator[dict[str, Any], None]:
    launch = _Launch()
    while not (connection := launch.connect()):
        await asyncio.sleep(launch.PAUSE)
    reader, writer = await asyncio.open_unix_connection(sock=connection, limit=wire.LINE_BYTES)
    try:
        writer.write(wire.encode(job))
        with suppress(ConnectionError):
            while (line := await reader.readline()).endswith(b"\n"):
                yield wire.decode(line)
    finally:
        writer.transport.abort()  # Hanging up is how the worker learns to stop.


def _connect() -> socket.socket | None:
    connection = socket.socket(socket.AF_UNIX)
    try:
        with wire.socket_address() as address:
            connection.connect(address)
    except OSError:
        connection.close()
        return None
    return connection


class _Launch:
    """Connecting to the worker, and starting it if there is none."""

    PAUSE = 0.005

    def __init__(self) -> None:
        self._worker: subprocess.Popen[bytes] | None = None
        self._give_up = time.monotonic() + _START_SECONDS

    def connect(self) -> socket.socket | None:
        """A connection, or None to be called again after a pause."""
        if connection := _connect():
            return connection
        code = self._worker.poll() if self._worker else 0
        # While the lock is held, another worker is starting or finishing its last request.
        if code == 0 and not _lock_holder():
            self._worker = _start_worker()
        elif code or (code is None and time.monotonic() > self._give_up):
            problem = _("The engine did not start. Run tensai doctor; its log is {log}.")
            raise EngineError(problem.format(log=log_file()))
        return None


def _start_worker() -> "subprocess.Popen[bytes]":
    try:
        folder = paths.private_dir(paths.run_dir())
        with log_file().open("ab") as log:
            # It gets none of our descriptors, or ssh would wait for it to end.
            return subprocess.Popen(
                [sys.executable, "-P", "-m", "tensai_tui.engine.worker"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=os.environ | ({"TENSAI_HOME": str(folder.parent)} if _has_home() else {}),
                cwd=folder,
                start_new_session=True,
            )
    except OSError as error:
        raise cannot_write(log_file(), error) from None


def _has_home() -> bool:
    return bool(os.environ.get("TENSAI_HOME"))  # It may be relative to our working folder.


def log_file() -> Path:
    return paths.run_dir() / "engine.log"


def _lock_holder() -> int:
    """The id of the running worker (-1 while it starts), or 0. A kill releases the lock."""
    with suppress(OSError), (paths.run_dir() / "engine.lock").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return int(lock.read() or -1)
    return 0


def _ask_running_worker(question: dict[str, Any]) -> dict[str, Any] | None:
    if not (connection := _connect()):
        return None
    with connection, connection.makefile("rb") as answers, suppress(OSError, TensaiError):
        connection.settimeout(_STOP_SECONDS)
        connection.sendall(wire.encode(question))
        return wire.decode(answers.readline())
    return None


def worker_status() -> dict[str, Any] | None:
    """What the worker holds and does, or None if there is none."""
    return _ask_running_worker({"type": "status"})


def stop_worker() -> bool:
    """End the worker and wait until it is gone. Say whether there was one."""
    if (pid := _lock_holder()) <= 0:
        return False
    for how in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError):
            os.kill(pid, how)
        give_up = time.monotonic() + _STOP_SECONDS
        while time.monotonic() < give_up:
            if _lock_holder() != pid:
                return True
            time.sleep(0.02)
    return True


def drop_state(chat_id: str = "") -> None:
    """Erase a chat's cached state, on disk and in the worker. With no id: all that is personal."""
    from tensai_tui.engine.states import erase_states

    _ask_running_worker({"type": "drop", "chat": chat_id})
    erase_states(chat_id)

"""The Engine that runs on this phone: a client of the background worker, which it starts."""

import fcntl
import os
import signal
import sys
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tensai_tui import i18n, paths
from tensai_tui.engine import wire
from tensai_tui.engine.protocol import EngineError, Event, ModelSpec, Progress, Request
from tensai_tui.errors import TensaiError, cannot_write
from tensai_tui.i18n import _
from tensai_tui.settings import Settings
from tensai_tui.termux.system import is_termux
from tensai_tui.text import estimate_tokens

if TYPE_CHECKING:  # A plain request imports this module, and opens no socket.
    import socket

_STOP_SECONDS = 10
# How long a caller that can do without the worker waits for it.
_BRIEF_SECONDS = 0.3
_PAUSE_SECONDS = 0.02
_ATTEMPTS = 3


class _Sending(NamedTuple):
    connection: "socket.socket"
    unsent: bytes


class LocalEngine:
    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        self.spec = spec
        self._settings = settings

    def generate(self, request: Request) -> AsyncGenerator[Event, None]:
        """The request leaves now if it can, so the worker reads while its caller starts up."""
        job = self._job("generate", request)
        logged = _log_size()
        return _events(job, logged, _send_now(job))

    def warm(self, request: Request) -> AsyncGenerator[Event, None]:
        return _events(self._job("warm", request), _log_size())

    def warm_later(self, request: Request) -> None:
        """Hand the worker a `warm` that goes on after this process has ended."""
        job = self._job("warm", request) | {"detached": True}
        give_up = time.monotonic() + _BRIEF_SECONDS
        while not (connection := _connect_or_start()):
            if time.monotonic() > give_up:
                return
            time.sleep(_PAUSE_SECONDS)
        with connection, suppress(OSError):
            connection.sendall(wire.encode(job))

    async def count_tokens(self, text: str) -> int:
        import asyncio

        question = {"type": "count", "path": self.spec.path, "text": text}
        answer = await asyncio.to_thread(_ask_running_worker, question, _BRIEF_SECONDS)
        return int(answer["tokens"]) if answer and answer.get("tokens") else estimate_tokens(text)

    def _job(self, kind: str, request: Request) -> dict[str, Any]:
        background = ("idle_minutes", "notifications", "wake_lock")
        return {
            "type": kind,
            "build": wire.build(),
            # The worker can ask a phone itself, but it does not have this shell's locale.
            "language": self._settings["language"] if is_termux() else i18n.language(),
            "background": {name: self._settings[f"engine.{name}"] for name in background},
            "spec": self.spec,
            "request": request,
        }


async def _events(
    job: dict[str, Any], logged: int, sending: _Sending | None = None
) -> AsyncGenerator[Event, None]:
    """`logged` is the size of the log before the job was sent."""
    for _attempt in range(_ATTEMPTS):
        accepted = False
        async with aclosing(_exchange(job, sending)) as messages:
            async for message in messages:
                if message["type"] == "end":
                    return
                if message["type"] == "accepted":
                    accepted = True
                else:
                    yield wire.unpack_event(message)
        if death := _death(logged, accepted=accepted):
            raise death
        sending = None  # A worker that is leaving, or of another build, just hangs up.
    problem = _("The engine did not start. Run tensai doctor; its log is {log}.")
    raise EngineError(problem.format(log=log_file()))


def _death(logged: int, *, accepted: bool) -> EngineError | None:
    """Why the worker hung up. None if it may just have been leaving."""
    from tensai_tui.engine import death

    if number := death.recorded_signal(log_file(), logged):
        problem = _("The engine stopped unexpectedly. {cause} Run tensai doctor; its log is {log}.")
        text = problem.format(cause=death.cause(number), log=log_file())
    elif accepted:
        text = _(
            "The engine stopped unexpectedly. It left no trace, which points to SIGKILL: "
            "the system sends that when memory runs short. Close other apps, then try again."
        )
    else:
        return None
    return EngineError(text, code="engine_died")


def _send_now(job: dict[str, Any]) -> _Sending | None:
    """Send as much of `job` as needs no waiting. None if there is no worker to take it yet."""
    if not (connection := _connect_or_start()):
        return None
    connection.setblocking(False)
    line = wire.encode(job)
    with suppress(OSError):  # Reading then finds that the worker has hung up.
        line = line[connection.send(line) :]
    return _Sending(connection, line)


async def _exchange(
    job: dict[str, Any], sending: _Sending | None
) -> AsyncGenerator[dict[str, Any], None]:
    import asyncio
    import socket

    pauses = 0
    while not (sending := sending or _send_now(job)):
        if (pauses := pauses + 1) == round(1 / _PAUSE_SECONDS):
            yield wire.pack_event(Progress("waiting"))
        await asyncio.sleep(_PAUSE_SECONDS)
    connection, unsent = sending
    reader, writer = await asyncio.open_unix_connection(sock=connection, limit=wire.LINE_BYTES)
    try:
        writer.write(unsent)
        with suppress(ConnectionError):
            while (answer := await reader.readline()).endswith(b"\n"):
                yield wire.decode(answer)
    finally:
        # Hanging up is how the worker learns to stop, and `abort` waits for the loop's next turn.
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
        writer.transport.abort()


def _connect() -> "socket.socket | None":
    import socket

    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(_BRIEF_SECONDS)
    try:
        with wire.socket_address() as address:
            connection.connect(address)
    except OSError:
        connection.close()
        return None
    return connection


def _connect_or_start() -> "socket.socket | None":
    """None while another client starts a worker, or while one finishes its last request.

    The client takes the lock and opens the socket, and the worker inherits both. So a request can
    be sent at once, and a worker that dies while starting hangs up on it.
    """
    import socket

    if connection := _connect():
        return connection
    try:
        paths.private_dir(paths.run_dir())
        with _lock_file().open("a") as lock, socket.socket(socket.AF_UNIX) as listener:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if not wire.socket_file().exists() and (pid := _lock_holder()) > 0:
                    with suppress(OSError):
                        os.kill(pid, wire.UNREACHABLE)
                return None
            lock.truncate(0)
            wire.socket_file().unlink(missing_ok=True)
            with wire.socket_address() as address:
                listener.bind(address)
            listener.listen()
            _start_worker(lock.fileno(), listener.fileno())
            return _connect()
    except OSError as error:
        raise cannot_write(error.filename or paths.run_dir(), error) from None


def _start_worker(*descriptors: int) -> None:
    import subprocess

    # TENSAI_HOME may be relative to our working folder.
    home = {"TENSAI_HOME": str(paths.run_dir().parent)} if os.environ.get("TENSAI_HOME") else {}
    with log_file().open("ab") as log:
        # It gets none of our other descriptors, or ssh would wait for it to end.
        subprocess.Popen(
            [sys.executable, "-P", "-m", "tensai_tui.engine.worker", *map(str, descriptors)],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=descriptors,
            env=os.environ | home,
            cwd=paths.run_dir(),
            start_new_session=True,
        )


def _lock_file() -> Path:
    return paths.run_dir() / "engine.lock"


def log_file() -> Path:
    return paths.run_dir() / "engine.log"


def _log_size() -> int:
    try:
        return log_file().stat().st_size
    except OSError:
        return 0


def _lock_holder() -> int:
    """The id of the running worker (-1 while it starts), or 0. A kill releases the lock."""
    with suppress(OSError), _lock_file().open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return int(lock.read() or -1)
    return 0


def _ask_running_worker(question: dict[str, Any], seconds: float) -> dict[str, Any] | None:
    if not (connection := _connect()):
        return None
    with connection, connection.makefile("rb") as answers, suppress(OSError, TensaiError):
        connection.settimeout(seconds)
        connection.sendall(wire.encode(question))
        return wire.decode(answers.readline())
    return None


def worker_status() -> dict[str, Any] | None:
    """What the worker holds and does, or None if there is none."""
    return _ask_running_worker({"type": "status"}, _STOP_SECONDS)


def stop_worker() -> bool:
    """End the worker and wait until it is gone. Say whether there was one."""
    if (pid := _lock_holder_other_than(-1)) <= 0:
        return False
    for how in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError):
            os.kill(pid, how)
        if _lock_holder_other_than(pid) != pid:
            break
    return True


def _lock_holder_other_than(pid: int) -> int:
    give_up = time.monotonic() + _STOP_SECONDS
    while (holder := _lock_holder()) == pid and time.monotonic() < give_up:
        time.sleep(_PAUSE_SECONDS)
    return holder


def drop_state(chat_id: str = "") -> None:
    """Erase a chat's cached state, on disk and in the worker. With no id: all that is personal."""
    from tensai_tui.engine.states import erase_states

    # A worker that is still starting finds the message later, and then erases what it has saved.
    _ask_running_worker({"type": "drop", "chat": chat_id}, _BRIEF_SECONDS)
    erase_states(chat_id)

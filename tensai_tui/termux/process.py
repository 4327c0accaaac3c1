"""Running a command so that it reaches no shell, steals no keystroke and leaves nothing behind."""

import fcntl
import os
import signal
import subprocess
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from tensai_tui import paths, waiting
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.text import shorten


class TermuxError(TensaiError):
    """Android or Termux did not do it. `code` tells the causes apart."""

    code = "termux"


class NoAnswer(TermuxError):
    code = "no_answer"


class Finished(NamedTuple):
    code: int
    stdout: str
    stderr: str

    @property
    def reason(self) -> str:
        """Why it failed: the last line of stderr, or else the exit code."""
        return shorten(self.stderr.strip().rpartition("\n")[2], 200) or str(self.code)


def _start(arguments: Sequence[str], stdin: str | None) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            arguments,
            stdin=subprocess.DEVNULL if stdin is None else subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        problem = _("Cannot run {command}: {reason}.")
        message = problem.format(command=arguments[0], reason=error.strerror)
        raise TermuxError(message, code="cannot_run") from None


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """The whole group: a Termux:API script leaves its client behind, and Android counts those."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def _wait(
    process: "subprocess.Popen[bytes]", stdin: str | None, timeout: float | None
) -> Finished | None:
    with process:
        try:
            streams = process.communicate(
                stdin.encode(errors="replace") if stdin else None, timeout
            )
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.returncode is None:
                _kill(process)
    return Finished(process.returncode, *(stream.decode(errors="replace") for stream in streams))


def _run_here(
    arguments: Sequence[str], stdin: str | None, timeout: float | None
) -> Finished | None:
    """In the main thread. A Ctrl+C that came as the command started would leave it running."""
    held: list[int] = []
    process = None
    try:
        usual = signal.signal(signal.SIGINT, lambda number, _frame: held.append(number))
        try:
            process = _start(arguments, stdin)
        finally:
            signal.signal(signal.SIGINT, usual)
            if held:
                signal.raise_signal(signal.SIGINT)
        return _wait(process, stdin, timeout)
    finally:
        if process and process.returncode is None:
            _kill(process)


def _answered(done: Finished | None, command: str) -> Finished:
    if done is None:
        problem = _("{command} did not answer. Run pkg upgrade, then try again.")
        raise NoAnswer(problem.format(command=command))
    return done


def command_failed(command: str, reason: object) -> TermuxError:
    problem = _("{command} failed: {reason}. Run pkg upgrade, then try again.")
    return TermuxError(problem.format(command=command, reason=shorten(str(reason), 200)))


def run_blocking(arguments: Sequence[str], *, timeout: float) -> Finished:
    """`run`, for code that has no event loop."""
    return _answered(_wait(_start(arguments, None), None, timeout), arguments[0])


async def run(
    arguments: Sequence[str], *, timeout: float | None, stdin: str | None = None
) -> Finished:
    """Run a command to its end. A time-out (`NoAnswer`) or a cancellation kills all of it."""
    if not waiting.has_loop():
        if (done := _run_here(arguments, stdin, waiting.seconds_left(timeout))) is None:
            waiting.seconds_left()  # The time that ran out may be the caller's.
        return _answered(done, arguments[0])
    import asyncio

    process = _start(arguments, stdin)
    ending = asyncio.get_running_loop().run_in_executor(None, _wait, process, stdin, timeout)
    try:
        # Shielded, so that the thread always starts and reaps the process.
        return _answered(await asyncio.shield(ending), arguments[0])
    except asyncio.CancelledError:
        _kill(process)
        raise


@asynccontextmanager
async def alone(name: str) -> AsyncIterator[None]:
    """Wait until no other task or process is at `name`. A kill lets go of it."""
    with (paths.private_dir(paths.run_dir()) / f"{name}.lock").open("w") as lock:
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                await waiting.sleep(0.02)
        yield

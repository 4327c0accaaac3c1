"""Running a command so that it reaches no shell, steals no keystroke and leaves nothing behind."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _


class TermuxError(TensaiError):
    """Android or Termux did not do it. `code` tells the causes apart."""

    code = "termux"


class NoAnswer(TermuxError):
    code = "no_answer"


class Finished(NamedTuple):
    code: int
    stdout: str
    stderr: str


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


def _finish(
    process: "subprocess.Popen[bytes]", command: str, stdin: str | None, timeout: float
) -> Finished:
    with process:
        try:
            streams = process.communicate(stdin.encode(errors="replace") if stdin else None, timeout)
        except subprocess.TimeoutExpired:
            problem = _("{command} did not answer. Run pkg upgrade, then try again.")
            raise NoAnswer(problem.format(command=command)) from None
        finally:
            if process.returncode is None:
                _kill(process)
    return Finished(process.returncode, *(stream.decode(errors="replace") for stream in streams))


def run_blocking(arguments: Sequence[str], *, timeout: float) -> Finished:
    """`run`, for code that has no event loop."""
    return _finish(_start(arguments, None), arguments[0], None, timeout)


async def run(arguments: Sequence[str], *, timeout: float, stdin: str | None = None) -> Finished:
    """Run a command to its end. A time-out (`NoAnswer`) or a cancellation kills all of it."""
    import asyncio

    process = _start(arguments, stdin)
    try:
        # Shielded, so that the thread always starts and reaps the process.
        return await asyncio.shield(
            asyncio.get_running_loop().run_in_executor(
                None, _finish, process, arguments[0], stdin, timeout
            )
        )
    except asyncio.CancelledError:
        _kill(process)
        raise

"""One run of a script: JSON in, text out, and nothing left running afterwards."""

import asyncio
import json
import os
import selectors
import shutil
import signal
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.programs import Program
from tensai_tui.text import without_terminal_codes
from tensai_tui.tools.plan import ToolError

MOST_BYTES = 1_000_000
# A child that it left behind may hold the pipes open for ever, but `tee` needs a moment.
_LAST_WORDS_SECONDS = 0.2
_POLL_SECONDS = 0.05
_REASON_CHARACTERS = 400


async def run_script(name: str, command: Sequence[str], arguments: dict[str, Any]) -> str:
    """What it printed. Cancelling this ends the script and its children."""
    line = (json.dumps(arguments, ensure_ascii=False) + "\n").encode(errors="replace")
    stop = threading.Event()
    running = asyncio.ensure_future(asyncio.to_thread(_run, name, command, line, stop))
    try:
        code, out, err = await asyncio.shield(running)
    except asyncio.CancelledError:
        stop.set()
        with suppress(TensaiError):
            await running  # So that "stopped" is true by the time it is said.
        raise
    if code == 0:
        return out or _("{name} ran, and printed nothing.").format(name=name)
    if code < 0:
        problem = _("{name} was killed ({signal}).")
        problem = problem.format(name=name, signal=signal.strsignal(-code))
    else:
        problem = _("{name} failed with exit code {code}.").format(name=name, code=code)
    said = err or out
    reason = "…" + said[-_REASON_CHARACTERS:] if len(said) > _REASON_CHARACTERS else said
    raise ToolError(f"{problem} {reason}".rstrip())


def _run(
    name: str, command: Sequence[str], line: bytes, stop: threading.Event
) -> tuple[int, str, str]:
    try:
        program = Program(command, os.environ)
    except TensaiError as error:
        raise ToolError(f"{error.message} {_first_line_fault(command[0])}".rstrip()) from None
    with program.process as process:
        try:
            streams = _exchange(program, line, stop)
        finally:
            program.end()
    if sum(map(len, streams)) > MOST_BYTES:
        raise ToolError(_("{name} printed more than 1 MB, and was stopped.").format(name=name))
    out, err = (without_terminal_codes(each.decode("utf-8-sig", "replace")) for each in streams)
    return process.returncode, out.strip("\r\n").rstrip(), err.strip()


def _exchange(program: Program, line: bytes, stop: threading.Event) -> tuple[bytearray, bytearray]:
    """Its stdout and stderr, until it ends, floods them or is told to `stop`."""
    process, out, err = program.process, bytearray(), bytearray()
    stdin, stdout, stderr = cast("list[IO[bytes]]", [process.stdin, process.stdout, process.stderr])
    os.set_blocking(stdin.fileno(), False)
    give_up = float("inf")
    with selectors.DefaultSelector() as pipes:
        pipes.register(stdin, selectors.EVENT_WRITE)
        pipes.register(stdout, selectors.EVENT_READ, out)
        pipes.register(stderr, selectors.EVENT_READ, err)
        while not stop.is_set() and len(out) + len(err) <= MOST_BYTES:
            if process.poll() is not None:
                give_up = min(give_up, time.monotonic() + _LAST_WORDS_SECONDS)
                if not pipes.get_map() or time.monotonic() > give_up:
                    break
            for key, _events in pipes.select(_POLL_SECONDS if pipes.get_map() else 0.005):
                if key.fileobj is stdin:
                    line = _left_after_writing(key.fd, line)
                    if not line:
                        pipes.unregister(stdin)
                        stdin.close()
                elif chunk := os.read(key.fd, MOST_BYTES):
                    key.data.extend(chunk)
                else:
                    pipes.unregister(key.fileobj)
    return out, err


def _left_after_writing(pipe: int, data: bytes) -> bytes:
    try:
        return data[os.write(pipe, data) :]
    except BrokenPipeError:  # A script need not read its arguments.
        return b""


def _first_line_fault(program: str) -> str:
    """The system blames the script itself for whatever is wrong with its "#!" line."""
    file = Path.home() / Path(program).expanduser() if "/" in program else shutil.which(program)
    with suppress(OSError), Path(file or "").open("rb") as script:
        first = script.readline(200)
        if first.startswith(b"\xef\xbb\xbf") or first.endswith(b"\r\n"):
            return _("Save it with Unix line endings and no byte order mark.")
        return _("Its first line must name a program that is installed, as in #!/bin/sh.")
    return ""

"""The programs that read documents and pictures. Without one, only its feature stops."""

import os
import shutil
import time
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.programs import Program, bare_environment
from tensai_tui.termux.system import is_termux

_POLL_SECONDS = 0.1
_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class Missing(TensaiError):
    code = "missing_program"


class Failed(TensaiError):
    """The program refused its input."""

    code = "unreadable"


class TooSlow(TensaiError):
    code = "unreadable"


class Stopped(Exception):
    """The user no longer wants the file."""


class Helper(NamedTuple):
    #: Any one of them will do. The first is preferred.
    programs: tuple[str, ...]
    purpose: str
    termux_package: str
    debian_package: str

    def find(self) -> str:
        return next(filter(shutil.which, self.programs), "")

    def require(self) -> str:
        if program := self.find():
            return program
        raise self.missing()

    def missing(self) -> Missing:
        return missing(_(self.purpose), install_command(self.termux_package, self.debian_package))


PDFTOTEXT = Helper(("pdftotext",), N_("Reading PDFs"), "poppler", "poppler-utils")
PDFTOPPM = Helper(("pdftoppm",), N_("Reading scanned pages"), "poppler", "poppler-utils")
TESSERACT = Helper(("tesseract",), N_("Reading text in pictures"), "tesseract", "tesseract-ocr")
ZBAR = Helper(("zbarimg",), N_("Reading QR and bar codes"), "zbar", "zbar-tools")
HEIF = Helper(
    ("heif-dec", "heif-convert"), N_("Opening HEIC photos"), "libheif-progs", "libheif-examples"
)
ALL = (PDFTOTEXT, PDFTOPPM, TESSERACT, ZBAR, HEIF)


def install_command(termux_package: str, debian_package: str) -> str:
    return f"pkg install {termux_package}" if is_termux() else f"sudo apt install {debian_package}"


def missing(purpose: str, command: str) -> Missing:
    problem = _("{purpose} needs something that is not installed. Run: {command}")
    return Missing(problem.format(purpose=purpose, command=command))


def has_pillow() -> bool:
    return find_spec("PIL") is not None


def require_pillow() -> None:
    if not has_pillow():
        command = "pkg install python-pillow" if is_termux() else "./install.sh"
        raise missing(_("Opening pictures"), command)


@contextmanager
def stoppable() -> Iterator[None]:
    """Leaving this ends the programs that were run from inside it, by `asyncio.to_thread` too."""
    stop = Event()
    token = _stop.set(stop)
    try:
        yield
    finally:
        stop.set()
        _stop.reset(token)


def check_stop() -> None:
    if (stop := _stop.get()) and stop.is_set():
        raise Stopped


def run(
    helper: Helper,
    *arguments: str | Path,
    seconds: float,
    data: bytes = b"",
    fine: Collection[int] = (0,),
) -> bytes:
    """What the program prints, given `data` as its input. `fine` are the exit codes of success."""
    name = helper.require()
    check_stop()
    words = [str(each.absolute()) if isinstance(each, Path) else each for each in arguments]
    # tesseract's threads wait for each other by spinning, which is slower than one alone.
    own = {"OMP_THREAD_LIMIT": "1"} | {
        k: v for k, v in os.environ.items() if k == "TESSDATA_PREFIX"
    }
    program = Program([name, *words], bare_environment() | own, "/")
    output = _output(program, data, time.monotonic() + seconds)
    if output is None:
        problem = _("{program} took more than {seconds} seconds.")
        raise TooSlow(problem.format(program=name, seconds=round(seconds)))
    if program.process.returncode not in fine:
        raise Failed(_("{program} could not read this file.").format(program=name))
    return output


def _output(program: Program, data: bytes, deadline: float) -> bytes | None:
    # A `communicate` that has timed out sends no more of its input, so it is not the one to poll.
    with ThreadPoolExecutor(1) as pool:
        talk = pool.submit(program.process.communicate, data)
        try:
            while not wait([talk], _POLL_SECONDS).done:
                check_stop()
                if time.monotonic() > deadline:
                    return None
            return talk.result()[0]
        finally:
            program.end()

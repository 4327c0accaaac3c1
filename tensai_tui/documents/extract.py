"""The text of a page, a PDF, an office document, a book or a mail, read in a child process.

Their parsers can take minutes on a crafted file, inside calls that no thread can interrupt.
"""

import json
import os
import select
import signal
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from tempfile import TemporaryFile
from typing import NamedTuple

from tensai_tui.documents import helpers
from tensai_tui.documents.blocks import Block
from tensai_tui.documents.kinds import Kind
from tensai_tui.documents.marks import with_notices
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.text import PAGE_BREAK, printable, shorten

SECONDS = 20
_POLL_SECONDS = 0.1

Progress = Callable[[int, int], None]

NOT_UTF8 = N_("{name} is binary, or in an old encoding. If it is text, save it as UTF-8.")
_PROBLEMS = {
    "empty": N_("{name} has no text."),
    "scanned": N_("{name} has no text that could be read: it is probably a scan."),
    "encrypted": N_("{name} is encrypted. Save a copy without its password."),
    "old_office": N_("{name} is in an old Office format. Save it as .docx, .xlsx or .pptx."),
    "complex": N_("{name} is too large or complex once unpacked. Use a part of it."),
    "encoding": NOT_UTF8,
    "damaged": N_("{name} is damaged and cannot be read."),
}
_GAPS = {
    "attachments": N_("The attachments of {name} were not read: {files}"),
    "missing": N_("Parts of {name} are missing or damaged, and were not read: {files}."),
    "hidden": N_("The hidden sheets of {name} were not read: {files}."),
    "formulas": N_("Some formulas of {name} were saved without their result, in: {files}."),
    "pictures": N_("The pictures and embedded objects in {name} were not read."),
    "notes": N_("If {name} has comments or choices in a form, they could not be read."),
    "ocr": N_("These pages of {name} were read by OCR, which makes mistakes: {files}."),
    "scan": N_("These pages of {name} are mostly a picture, which was not read: {files}."),
}


class Unreadable(TensaiError):
    code = "unreadable"


class Extracted(NamedTuple):
    #: With the marks of its blocks and pages, after notices of what was not read.
    text: str
    #: Whether its end is missing.
    is_cut: bool = False
    #: Whether some of it was read by OCR.
    is_scan: bool = False


def extract_text(
    name: str,
    data: bytes,
    kind: Kind,
    *,
    enough: int,
    charset: str = "",
    on_progress: Progress = lambda _done, _total: None,
    reads_scans: bool = True,
) -> Extracted:
    """The text of the document `name`. It may end early, once past `enough` characters.

    `on_progress` hears how many pages are done, and of how many. It may raise to stop the reading.
    """
    lines: list[list[str]] = []
    gaps: dict[str, list[str]] = {gap: [] for gap in _GAPS}
    done, is_cut = 0, False
    with closing(_blocks(name, data, kind, charset)) as blocks:
        for block in blocks:
            if block.role == "gap":
                gap, _space, detail = block.text.partition(" ")
                gaps[gap].append(detail)
            elif is_cut := enough < 0:
                break
            elif block.role == "page":
                on_progress(done := done + bool(lines and lines[-1]), int(block.text))
                lines.append([])
            else:
                lines = lines or [[]]
                lines[-1].append(block.marked)
                enough -= len(block.text)
    pages = ["\n".join(page).strip("\n") for page in lines]
    missing = ""
    if kind == "pdf" and reads_scans and not is_cut:
        missing = _read_scans(data, pages, gaps, on_progress)
    notices = [
        _(_GAPS[gap]).format(name=name, files=shorten(", ".join(dict.fromkeys(details)), 200))
        for gap, details in gaps.items()
        if details
    ] + [missing] * bool(missing)
    if not any(map(str.strip, pages)):
        problem = _(_PROBLEMS["scanned" if kind == "pdf" else "empty"]).format(name=name)
        raise Unreadable(printable(" ".join([problem, *notices])))
    return Extracted(with_notices(notices, PAGE_BREAK.join(pages)), is_cut, bool(gaps["ocr"]))


def _read_scans(
    data: bytes, pages: list[str], gaps: dict[str, list[str]], on_progress: Progress
) -> str:
    """Gives the scanned pages their text. If a program is missing, says how to install it."""
    from tensai_tui.documents.pictures.scans import page_text

    stamped = set(gaps["scan"])
    scans = [n for n, page in enumerate(pages, 1) if not page or str(n) in stamped]
    for done, number in enumerate(scans, len(pages) - len(scans)):
        on_progress(done, len(pages))
        try:
            text = Block("paragraph", page_text(data, number)).marked.strip()
        except helpers.Missing as error:
            return error.message
        except (helpers.Failed, helpers.TooSlow):
            continue
        typed = pages[number - 1]
        if len(text) > len(typed):  # Or else the picture is still unread, as handwriting is.
            known = set(typed.split("\n"))
            new = [line for line in text.split("\n") if not line or line not in known]
            pages[number - 1] = "\n".join([typed, *new]).strip("\n")
            gaps["ocr"].append(str(number))
            if str(number) in stamped:
                gaps["scan"].remove(str(number))
    return ""


def _blocks(name: str, data: bytes, kind: Kind, charset: str) -> Generator[Block, None, None]:
    module = "tensai_tui.documents.formats.parsers"
    with TemporaryFile() as file:  # It has no name, so a kill leaves no copy behind.
        file.write(data)
        file.seek(0)
        child = subprocess.Popen(
            [sys.executable, "-Pm", module, kind, charset, str(SECONDS)],
            stdin=file, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True,
        )  # fmt: skip
    with child:
        try:
            assert child.stdout
            for role, text in map(json.loads, _lines(child.stdout.fileno())):
                if role != "problem":
                    yield Block(role, text)
                elif text == "no_poppler":
                    raise Unreadable(helpers.PDFTOTEXT.missing().message)
                else:
                    raise Unreadable(_(_PROBLEMS[text]).format(name=name))
            child.wait()
        finally:
            with suppress(ProcessLookupError, PermissionError):  # With the programs that it ran.
                os.killpg(child.pid, signal.SIGKILL)
    if child.returncode:
        problem = "complex" if child.returncode < 0 else "damaged"
        raise Unreadable(_(_PROBLEMS[problem]).format(name=name))


def _lines(pipe: int) -> Iterator[bytearray]:
    """Each whole line, as it comes. Stop is heard while nothing does."""
    waiting = bytearray()
    while True:
        helpers.check_stop()
        if select.select([pipe], [], [], _POLL_SECONDS)[0]:
            if not (chunk := os.read(pipe, 1 << 16)):
                return
            waiting += chunk
            if b"\n" in chunk:
                *lines, waiting = waiting.split(b"\n")
                yield from lines

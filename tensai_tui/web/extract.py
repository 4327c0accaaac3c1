"""The text of an HTML page, a PDF or a Word document, read in a child process.

Their parsers can take minutes on a crafted file, inside calls that no thread can interrupt.
"""

import subprocess
import sys
from typing import Literal, NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.text import shorten

SECONDS = 20

#: `article` is a page's main text and `html` all of it.
Kind = Literal["article", "html", "pdf", "docx", "text"]

_PROBLEMS = {
    "empty": N_("{name} has no text."),
    "scanned": N_("{name} has no text: it is probably a scan, which needs OCR first."),
    "encrypted": N_("{name} is encrypted. Save a copy without its password."),
    "no_cipher": N_(
        "{name} is encrypted, and opening it needs a library. "
        "In Termux, run: pkg install python-cryptography"
    ),
    "complex": N_("{name} is too large or complex once unpacked. Use a part of it."),
    "damaged": N_("{name} is damaged and cannot be read."),
}


class Unreadable(TensaiError):
    code = "unreadable"


class Extracted(NamedTuple):
    text: str
    #: A sentence on what could not be read, if anything. The text starts with it.
    notice: str = ""


def extract_text(
    name: str, data: bytes, kind: Kind, *, enough: int, charset: str = ""
) -> Extracted:
    """The text of the document `name`. It may end early, once past `enough` characters."""
    command = [
        sys.executable,
        "-Pm",
        "tensai_tui.web._parsers",
        kind,
        charset,
        str(enough),
        str(SECONDS),
    ]
    child = subprocess.run(command, input=data, capture_output=True, check=False)
    output = child.stdout.decode()
    if child.returncode == 0:
        return _from_pages(name, output.split("\f")) if kind == "pdf" else Extracted(output)
    problem = "complex" if child.returncode < 0 else output or "damaged"
    raise Unreadable(_(_PROBLEMS[problem]).format(name=name))


def _from_pages(name: str, pages: list[str]) -> Extracted:
    blank = [str(number) for number, page in enumerate(pages, 1) if not page]
    text = "\n\n".join(filter(None, pages))
    if not blank:
        return Extracted(text)
    if len(blank) == 1:
        notice = _("Page {pages} of {name} has no text: it may be a scan, and was not read.")
    else:
        notice = _("Pages {pages} of {name} have no text: they may be scans, and were not read.")
    notice = notice.format(pages=shorten(", ".join(blank), 80), name=name)
    return Extracted(f"({notice})\n\n{text}", notice)

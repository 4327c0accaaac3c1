"""The text of a page, a PDF, an office document, a book or a mail, read in a child process.

Their parsers can take minutes on a crafted file, inside calls that no thread can interrupt.
"""

import subprocess
import sys
from collections.abc import Callable
from typing import Literal, NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.text import PAGE_BREAK, shorten

SECONDS = 20

#: `article` is a page's main text and `html` all of it.
Kind = Literal["article", "html", "pdf", "docx", "odt", "epub", "eml", "text"]

_SUFFIXES: dict[str, Kind] = {
    ".pdf": "pdf", ".docx": "docx", ".odt": "odt", ".epub": "epub", ".eml": "eml",
    ".html": "html", ".htm": "html", ".xhtml": "html",
}  # fmt: skip
#: What each kind of ZIP archive holds, for a download that has lost its suffix.
_IN_ARCHIVE: dict[bytes, Kind] = {
    b"word/document": "docx", b"opendocument.text": "odt", b"application/epub+zip": "epub",
}  # fmt: skip

NOT_UTF8 = N_("{name} is binary, or in an old encoding. If it is text, save it as UTF-8.")
_PROBLEMS = {
    "empty": N_("{name} has no text."),
    "scanned": N_("{name} has no text: it is probably a scan, which needs OCR first."),
    "encrypted": N_("{name} is encrypted. Save a copy without its password."),
    "no_cipher": N_(
        "{name} is encrypted, and opening it needs a library. "
        "In Termux, run: pkg install python-cryptography"
    ),
    "complex": N_("{name} is too large or complex once unpacked. Use a part of it."),
    "encoding": NOT_UTF8,
    "damaged": N_("{name} is damaged and cannot be read."),
}


class Unreadable(TensaiError):
    code = "unreadable"


class Extracted(NamedTuple):
    #: With the marks of its headings and pages.
    text: str
    #: A sentence on what was left out, if anything. The text starts with it.
    notice: str = ""


def kind_of(suffix: str, data: bytes) -> Kind | None:
    """None for plain text, and for what no reader knows."""
    if data.startswith(b"%PDF-"):
        return "pdf"
    if suffix in _SUFFIXES or not data.startswith(b"PK\3\4"):
        return _SUFFIXES.get(suffix)
    return next((kind for sign, kind in _IN_ARCHIVE.items() if sign in data), None)


def extract_text(
    name: str,
    data: bytes,
    kind: Kind,
    *,
    enough: int,
    charset: str = "",
    on_progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> Extracted:
    """The text of the document `name`. It may end early, once past `enough` characters.

    `on_progress` hears how many pages are done, and of how many. It may raise to stop the reading.
    """
    on_progress(0, 1)
    command = [
        sys.executable,
        "-Pm",
        "tensai_tui.documents.formats.parsers",
        kind,
        charset,
        str(enough),
        str(SECONDS),
    ]
    child = subprocess.run(command, input=data, capture_output=True, check=False)
    output = child.stdout.decode()
    if child.returncode == 0:
        return _from_mail(name, output) if kind == "eml" else Extracted(output)
    problem = "complex" if child.returncode < 0 else output or "damaged"
    raise Unreadable(_(_PROBLEMS[problem]).format(name=name))


def _from_mail(name: str, output: str) -> Extracted:
    text, _mark, files = output.partition(PAGE_BREAK)
    if not files:
        return Extracted(text)
    notice = _("The attachments of {name} were not read: {files}")
    notice = notice.format(name=name, files=shorten(files, 200))
    return Extracted(f"({notice})\n\n{text}", notice)

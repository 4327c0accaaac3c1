"""A file that the user attaches to a message, as text."""

import re
import stat
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from tensai_tui.errors import UsageError, cannot_read
from tensai_tui.i18n import _
from tensai_tui.text import decoded, printable

MAX_BYTES = 1_000_000

_Document = Literal["pdf", "docx", "html"]


class Attachment(NamedTuple):
    name: str
    text: str


def read_attachment(path: Path, warn: Callable[[str], None]) -> Attachment:
    """Read text, HTML, PDF or Word, which can take seconds. `warn` hears of a part left unread."""
    name = printable(path.name or str(path))
    data = _read(path)
    kind = _kind(path.suffix.lower(), data)
    text = _document_text(name, data, kind, warn) if kind else _plain_text(name, data)
    text = re.sub(r"\x1b\[[\d;]*[mK]", "", text)  # The colours of a saved log.
    text = printable(re.sub(r"\r\n?|\f", "\n", text))
    if not text.strip():
        raise UsageError(_("{name} has no text.").format(name=name))
    return Attachment(name, text)


def _kind(suffix: str, data: bytes) -> _Document | None:
    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        return "pdf"
    if suffix == ".docx" or (data.startswith(b"PK\3\4") and b"word/document" in data):
        return "docx"
    return "html" if suffix in (".html", ".htm", ".xhtml") else None


def _read(path: Path) -> bytes:
    shown = printable(str(path))
    try:
        file = path.expanduser()
        # Opening a pipe would wait for a writer, and a device may never end.
        if not stat.S_ISREG(file.stat().st_mode):
            problem = _("{file} is a folder, a pipe or a device. Attach an ordinary file.")
            raise UsageError(problem.format(file=shown))
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except (OSError, RuntimeError, ValueError) as error:  # The last two: ~nobody, a NUL.
        raise UsageError(cannot_read(shown, error)) from None
    if len(data) > MAX_BYTES:
        raise _too_large(shown)
    return data


def _too_large(name: str) -> UsageError:
    return UsageError(_("{name} holds more than 1 MB. Attach a part of it.").format(name=name))


def _plain_text(name: str, data: bytes) -> str:
    text = decoded(data)
    if text is None or "\0" in text:
        raise UsageError(
            _("{name} is binary, or not in UTF-8, UTF-16 or Windows-1252.").format(name=name)
        )
    return text


def _document_text(name: str, data: bytes, kind: _Document, warn: Callable[[str], None]) -> str:
    from tensai_tui.web.extract import Unreadable, extract_text

    try:
        text, notice = extract_text(name, data, kind, enough=MAX_BYTES)
    except Unreadable as error:
        raise UsageError(error.message) from None
    if len(text) > MAX_BYTES:
        raise _too_large(name)
    if notice:
        warn(notice)
    return text

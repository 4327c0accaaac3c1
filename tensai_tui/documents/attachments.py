"""A file that the user attaches to a message, as text."""

import re
import stat
from collections.abc import Callable
from pathlib import Path

from tensai_tui.documents.extract import NOT_UTF8, Extracted, Progress, Unreadable, extract_text
from tensai_tui.documents.kinds import Kind, kind_of
from tensai_tui.documents.marks import cleaned, unread
from tensai_tui.documents.pictures.formats import SUFFIXES, format_of
from tensai_tui.errors import UsageError, cannot_read
from tensai_tui.i18n import _
from tensai_tui.store.records import Attachment
from tensai_tui.text import decoded, printable, without_terminal_codes

__all__ = ["Attachment", "plain_text", "read_attachment"]

MAX_BYTES, MAX_TEXT_BYTES = 50_000_000, 5_000_000


def read_attachment(
    path: Path, warn: Callable[[str], None], on_progress: Progress = lambda _done, _total: None
) -> Attachment:
    """It can take a while. `warn` hears of a part left unread, and `on_progress` of the pages done.

    It stops when `on_progress` raises, or when the caller leaves `helpers.stoppable`.
    """
    name = printable(path.name or str(path))
    data = _read(path)
    if format_of(data):
        from tensai_tui.documents.pictures.read import read_picture

        on_progress(0, 1)
        picture = read_picture(name, data, warn)
        return picture._replace(text=plain_text(picture.text))
    if path.suffix.lower() in SUFFIXES:
        problem = _("{name} is damaged, or is not a JPEG, PNG, WebP or HEIC picture.")
        raise UsageError(problem.format(name=name))
    if kind := kind_of(path.suffix.lower(), data):
        document = _document(name, data, kind, on_progress)
        text, is_scan = cleaned(_evened(document.text)), document.is_scan
    else:
        text, is_scan = plain_text(_decoded(name, data)), False
    if len(text.encode()) > MAX_TEXT_BYTES:
        raise _too_much_text(name)
    if not text.strip():
        raise UsageError(_("{name} has no text.").format(name=name))
    if notice := unread(name, text):
        warn(notice)
    return Attachment(name, text, is_scan=is_scan)


def plain_text(text: str) -> str:
    """As an attachment holds text that has no pages or marked headings."""
    return printable(_evened(text).replace("\f", "\n"))


def _evened(text: str) -> str:
    return re.sub(r"\r\n?", "\n", without_terminal_codes(text))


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
        raise UsageError(_("{name} is larger than 50 MB. Attach a part of it.").format(name=shown))
    return data


def _too_much_text(name: str) -> UsageError:
    return UsageError(
        _("{name} holds more than 5 MB of text. Attach a part of it.").format(name=name)
    )


def _decoded(name: str, data: bytes) -> str:
    if len(data) > 2 * MAX_TEXT_BYTES + 2:  # Even as UTF-16.
        raise _too_much_text(name)
    text = decoded(data)
    if text is None or "\0" in text:
        raise UsageError(_(NOT_UTF8).format(name=name))
    return text


def _document(name: str, data: bytes, kind: Kind, on_progress: Progress) -> Extracted:
    try:
        document = extract_text(name, data, kind, enough=MAX_TEXT_BYTES, on_progress=on_progress)
    except Unreadable as error:
        raise UsageError(error.message) from None
    if document.is_cut:
        raise _too_much_text(name)
    return document

"""Reading an attachment on the command line."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from tensai_tui.cli import output
from tensai_tui.documents.attachments import Attachment, read_attachment
from tensai_tui.documents.pictures.offer import offer_for
from tensai_tui.i18n import _

_QUIET_SECONDS = 1


def attach(
    path: Path, warn: Callable[[str], None] = output.note, check: Callable[[], None] = lambda: None
) -> Attachment:
    """`check` is called between pages, and may raise to stop."""
    if sys.stdin.isatty() and sys.stderr.isatty() and (offer := offer_for(path)):
        output.note(f"{offer.question} " + _("[y/N]"), end=" ")
        if output.is_yes(sys.stdin.readline()):
            offer.accept()
    label, start = _("Reading {name}…").format(name=path.name), time.monotonic()

    def show(done: int, total: int) -> None:
        check()
        if output.can_redraw(sys.stderr) or time.monotonic() - start > _QUIET_SECONDS:
            output.progress(label, done / total if total > 1 else None)

    try:
        return read_attachment(path, warn, show)
    finally:
        output.end_progress()

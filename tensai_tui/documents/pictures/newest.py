"""The photo or the screenshot that was taken last."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tensai_tui.documents.pictures.formats import SUFFIXES
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.termux.system import is_termux

#: Under the home folder. Makers differ, and other apps save what they receive beside these.
_FOLDERS = {
    "photo": (
        "storage/dcim", "storage/dcim/Camera", "storage/dcim/OpenCamera",
        "storage/dcim/[0-9][0-9][0-9]*", "Pictures", "Pictures/Camera",
    ),
    "screenshot": (
        "storage/pictures/Screenshots", "storage/dcim/Screenshots", "storage/shared/Screenshots",
        "Pictures/Screenshots",
    ),
}  # fmt: skip


def newest(kind: str) -> Path:
    """`kind` is "photo" or "screenshot"."""
    home = Path.home()
    folders = (folder for pattern in _FOLDERS[kind] for folder in home.glob(pattern))
    if found := max((file for folder in folders for file in _dated(folder)), default=None):
        return Path(found[1])
    if is_termux() and not os.access(home / "storage/dcim", os.R_OK):
        raise UsageError(_("To reach your pictures, run: termux-setup-storage"))
    problem = _("No photo was found.") if kind == "photo" else _("No screenshot was found.")
    raise UsageError(problem + " " + _("/attach takes any file."))


def _dated(folder: Path) -> Iterator[tuple[float, str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for each in entries:
            # Android hides what is in the bin, or still being written, behind a dot.
            if each.name.lower().endswith(SUFFIXES) and not each.name.startswith("."):
                with suppress(OSError):
                    if each.is_file() and (status := each.stat()).st_size:
                        yield status.st_mtime, each.path

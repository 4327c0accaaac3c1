"""Choosing a file to attach."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App

from tensai_tui.errors import cannot_read
from tensai_tui.i18n import _
from tensai_tui.paths import DOWNLOADS
from tensai_tui.screens.dialogs import ChoiceDialog
from tensai_tui.text import printable
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.rows import Note, Row

_MOST_FILES = 300


class FileDialog(ChoiceDialog[Path]):
    def __init__(self) -> None:
        super().__init__(_("Attach a file"), "", {})

    def show_choices(self) -> None:
        downloads = Path(DOWNLOADS).expanduser()
        if downloads.is_dir():
            self._open(downloads)
        else:
            self._open(
                Path.home(), _("To see Android's Download folder, run: termux-setup-storage")
            )

    def _open(self, folder: Path, advice: str = "") -> None:
        where = printable(str(folder).replace(str(Path.home()), "~", 1))
        entries = [*self._intro, Note(f"{where}\n{advice}".strip(), above=0), *self._rows(folder)]
        self.menu.show(entries, select=0)

    def _rows(self, folder: Path) -> Iterator[Entry]:
        try:
            files = sorted(
                (file for file in folder.iterdir() if not file.name.startswith(".")), key=_age
            )
        except OSError as error:
            files = []
            yield Note(cannot_read(printable(str(folder)), error), "error", above=0)
        for file in files[:_MOST_FILES]:
            is_folder = os.path.isdir(file)  # noqa: PTH112 - Path.is_dir raises if access is denied.
            action = partial(self._open if is_folder else self.answer, file)
            yield Row(printable(file.name) + "/" * is_folder, action, one_line=True)
        if folder != folder.parent:
            yield Row("../", partial(self._open, folder.parent), _("Parent folder"))
        if files[_MOST_FILES:]:
            yield Note(_("Only the newest are listed. For another, type /attach and its path."))


async def pick_file(app: App[Any]) -> Path | None:
    return await app.push_screen_wait(FileDialog())


def _age(file: Path) -> float:
    """What was just downloaded comes first."""
    with suppress(OSError):
        return -file.stat().st_mtime
    return 0

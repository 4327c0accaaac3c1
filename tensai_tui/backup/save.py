"""Making a backup, and where backups go."""

import os
import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from tensai_tui import paths
from tensai_tui.backup import archive, config
from tensai_tui.errors import TensaiError, cannot_write
from tensai_tui.i18n import _
from tensai_tui.mcp import record
from tensai_tui.settings import Settings, pending
from tensai_tui.settings.file import read_toml
from tensai_tui.store import Store
from tensai_tui.store.database import Database
from tensai_tui.termux import system


def usual_folder() -> Path:
    """Shared storage outlives Termux."""
    downloads = paths.typed(paths.DOWNLOADS)
    return downloads if os.access(downloads, os.W_OK) else Path.home()


def new_file(folder: Path, prefix: str = "tensai") -> Path:
    stem = f"{prefix}-{time.strftime('%Y-%m-%d-%H%M')}"
    files = (folder / f"{stem}{f'-{n}' * (n > 1)}.zip" for n in count(1))
    return next(file for file in files if not os.path.lexists(file))


def aside_folder() -> Path:
    return paths.database_file().with_name("replaced")


def backups_in(folder: Path) -> list[Path]:
    """Newest first."""
    found = (file for file in folder.glob("[!.]*") if os.access(file, os.R_OK))
    named = (file for file in found if file.suffix.lower() == ".zip" or "tensai" in file.name)
    return sorted(filter(archive.is_backup, named), key=lambda file: -file.stat().st_mtime)


def shown(file: Path) -> str:
    return f"~/{file.relative_to(Path.home())}" if Path.home() in file.parents else str(file)


def copy_database(copy: Path) -> None:
    """As of one moment, with what is only in its log so far."""
    with (
        closing(sqlite3.connect(paths.database_file(), timeout=10)) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        source.execute("BEGIN")
        source.execute("PRAGMA user_version")  # Unlike `backup`, this gives up on a lock.
        source.backup(target)


def present_texts(*, with_keys: bool) -> dict[str, bytes]:
    files = {f"mcp/{file.name}": file for file in record.file_of("").parent.glob("[!.]*.json")}
    files[archive.CONFIG] = paths.config_file()
    if with_keys:
        files[archive.KEYS] = paths.keys_file()
    found = {name: file.read_bytes() for name, file in files.items() if file.exists()}
    return {archive.CONFIG: b""} | found


def save(file: Path, *, with_keys: bool = False) -> list[str]:
    """Write a backup, and give what the user should know of it."""
    Store().close()
    try:
        with archive.scratch() as folder:
            with pending.locked("settings"):
                Settings()  # A backup that could not be restored is not made.
                if with_keys:
                    read_toml(paths.keys_file())
                copy_database(copy := folder / archive.DATABASE)
                texts = present_texts(with_keys=with_keys)
            _check(copy)
            withheld: list[str] = []
            if not with_keys:
                text, withheld = config.without_keys(texts[archive.CONFIG].decode("utf-8-sig"))
                texts[archive.CONFIG] = text.encode()
            archive.write(file, copy, texts, withheld)
    except OSError as error:
        raise cannot_write(error.filename or file, error) from None
    except sqlite3.Error as error:
        raise cannot_write(file, OSError(error)) from None
    notes = [
        _("It holds your keys, and is not encrypted. Keep it safe.")
        if with_keys
        else _("It holds no key, no calendar address and no model. It is not encrypted.")
    ]
    if system.is_termux() and not _is_shared(file):
        notes.append(
            _(
                "Uninstalling Termux deletes this file too. Copy it elsewhere, or run "
                "termux-setup-storage and back up again."
            )
        )
    return notes


def _check(copy: Path) -> None:
    try:
        with Database(file=copy) as database:
            database.mend_index()
            if not database.problems():
                return
    except TensaiError as error:
        if error.code != "store_damaged":
            raise
    problem = _("The database is damaged, so no backup was made.") + " " + _("Run: tensai doctor")
    raise TensaiError(problem, code="store_damaged")


def _is_shared(file: Path) -> bool:
    downloads = paths.typed(paths.DOWNLOADS).resolve()
    return any(
        file.resolve().is_relative_to(top) for top in (str(downloads), "/storage", "/sdcard")
    )

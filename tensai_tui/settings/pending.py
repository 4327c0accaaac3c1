"""The files that a restore has yet to write.

A restore happens at one moment: when SQLite commits the new database, which bears a new stamp. The
files that go with it are noted here beforehand. Whoever next reads the settings writes them if the
database has that stamp, and drops them if it has not. So a kill never leaves half of each.
"""

import fcntl
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from tensai_tui import paths
from tensai_tui.errors import cannot_write


def _file() -> Path:
    return paths.database_file().with_name("restoring.json")


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Whoever needs both takes "settings" before "restore"."""
    with (paths.private_dir(paths.run_dir()) / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def following(stamp: int, files: Mapping[Path, str]) -> Iterator[None]:
    """Write `files` if, and only if, the block gives the database `stamp`."""
    import json

    note = {"stamp": stamp, "files": {str(file): text for file, text in files.items()}}
    with locked("restore"):
        paths.write_atomically(_file(), json.dumps(note).encode())
        try:
            yield
        finally:
            _conclude()


def settle() -> None:
    """Wait for a restore that is under way, or conclude one that was killed."""
    try:
        if _file().exists():
            with locked("restore"):
                _conclude()
    except PermissionError:  # Opening the database reports that better.
        return
    except OSError as error:
        raise cannot_write(error.filename or paths.config_file(), error) from None


def _conclude() -> None:
    import json

    if not _file().exists():
        return
    note = json.loads(_file().read_bytes())
    if note["stamp"] == _stamp():
        for file, text in note["files"].items():
            paths.write_atomically(Path(file), text.encode())
    _file().unlink()


def _stamp() -> int:
    import sqlite3

    try:
        with closing(sqlite3.connect(paths.database_file(), timeout=10)) as database:
            return int(database.execute("PRAGMA application_id").fetchone()[0])
    except sqlite3.OperationalError as error:  # It cannot be told now, so the note must stay.
        raise OSError(0, str(error), str(paths.database_file())) from None
    except sqlite3.DatabaseError:  # The damaged one that was to be replaced.
        return 0

"""The connection: opening, migrating, and turning SQLite's failures into sentences."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import quote_from_bytes

from tensai_tui import paths
from tensai_tui.errors import TensaiError, cannot_write
from tensai_tui.i18n import _
from tensai_tui.store.migrations import MIGRATIONS
from tensai_tui.text import printable, shorten

T = TypeVar("T")

_BUSY_SECONDS = 10
_FULL_BYTES = 100_000
#: Damage that comes with no error code of its own.
_DAMAGE = (
    "invalid fts5 file format",
    "vtable constructor failed",
    "no such table: main.search_",
    "Could not decode to UTF-8",
)


def _uri(file: Path) -> str:
    """From Python 3.14, `Path.as_uri` imports an HTTP client, with ssl and email."""
    return f"file://{quote_from_bytes(bytes(file))}"


class StoreError(TensaiError):
    code = "store_failed"


# JSON has no NaN or Infinity, though Python writes them: a call's arguments may hold one.
_DECODER = json.JSONDecoder(parse_constant=str)


def stored_object(text: object) -> dict[str, Any] | None:
    """What a column of JSON holds. None if it is damaged."""
    try:
        value = _DECODER.decode(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


class Database:
    def __init__(self, *, saved: bool = True, file: Path | None = None) -> None:
        """With `saved` false the database lives in memory, and goes with the process."""
        self.file = file or paths.database_file()
        self.saved = saved
        # Since Python 3.12, two threads that run the same query at once garble each other's rows.
        self._one_thread = threading.RLock()
        try:
            if saved and not self.file.exists():
                paths.private_dir(self.file.parent)
                self.file.touch(mode=0o600)
        except OSError as error:
            raise cannot_write(self.file, error) from None
        #: Why nothing can be saved, if the database had to be opened only for reading.
        self._unwritable = ""
        try:
            self._open(_uri(self.file) if saved else ":memory:")
        except StoreError as error:
            if not (problem := self._disk_problem()):
                raise
            try:
                self._open_for_reading()
            except StoreError:
                raise error from None
            self._unwritable = problem

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._one_thread:  # After Ctrl+C a tool's thread may still be reading.
            self._connection.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        # JSON from a server, or a command line, can hold half a character, which SQLite refuses.
        whole = [v.encode(errors="replace").decode() if isinstance(v, str) else v for v in values]
        with self._explained(), self._one_thread:
            return self._connection.execute(sql, whole).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.rows("BEGIN IMMEDIATE")
        with self._explained(), self._connection:
            yield

    def scrub(self) -> None:
        """Leave no copy of deleted text in the write-ahead log."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def problems(self) -> list[str]:
        return [problem for (problem,) in self.rows("PRAGMA integrity_check") if problem != "ok"]

    def with_index(self, work: Callable[[], T]) -> T:
        """Do something that uses the search index, which is rebuilt if it proves damaged."""
        try:
            return work()
        except StoreError as error:
            if error.code != "store_damaged":
                raise
        self._rebuild_index()
        return work()

    def mend_index(self) -> bool:
        """Rebuild the search index if it differs from the messages, and say if it did."""
        try:
            self.rows("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
        except StoreError as error:
            if error.code != "store_damaged":
                return False
            self._rebuild_index()
            return True
        return False

    def _rebuild_index(self) -> None:
        """FTS5 can neither rebuild nor drop an index that it cannot open: give it an empty one."""
        with Database(saved=False) as new, self.transaction():
            parts = "SELECT name, sql FROM sqlite_master WHERE name GLOB 'search_*'"
            for table, definition in new.rows(parts):
                self.rows(f"DROP TABLE IF EXISTS {table}")
                self.rows(definition)
                for row in new.rows(f"SELECT * FROM {table}"):
                    self.rows(f"INSERT INTO {table} VALUES (?, ?)", *row)
            self.rows("INSERT INTO search (search) VALUES ('rebuild')")

    def _open(self, address: str, *pragmas: str) -> None:
        with self._explained():
            # Tools read the store from the thread that resolves their arguments.
            self._connection = sqlite3.connect(
                address,
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
        try:
            self._prepare(pragmas)
        except StoreError:
            self.close()
            raise

    def _open_for_reading(self) -> None:
        """Even a reader needs a file of shared memory, unless it takes itself to be alone."""
        has_log = self.file.with_name(self.file.name + "-wal").exists()
        how = "mode=ro&vfs=unix-none" if has_log else "immutable=1"
        self._open(f"{_uri(self.file)}?{how}", "locking_mode = EXCLUSIVE")

    def _disk_problem(self) -> str:
        """SQLite's own words for these are "disk I/O error" and "unable to open"."""
        if not self.file.exists():
            return ""
        if not (os.access(self.file, os.W_OK) and os.access(self.file.parent, os.W_OK)):
            problem = _("{file} or its folder is read-only. Make it writable.")
        elif (disk := os.statvfs(self.file)).f_bavail * disk.f_frsize < _FULL_BYTES:
            problem = _("The storage is full, so {file} cannot be saved. Free some space.")
        else:
            return ""
        return problem.format(file=self.file)

    def _version(self) -> int:
        version: int = self.rows("PRAGMA user_version")[0][0]
        if version > len(MIGRATIONS):
            problem = _("{file} comes from a newer tensai. Upgrade tensai; the file is untouched.")
            raise StoreError(problem.format(file=self.file), code="store_too_new")
        return version

    def _prepare(self, first: Sequence[str]) -> None:
        # With a write-ahead log, NORMAL loses nothing to a kill and spares a sync a token.
        for pragma in (*first, "foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL"):
            self.rows(f"PRAGMA {pragma}")
        if self._version() == len(MIGRATIONS):
            return
        self._use_write_ahead_log()
        with self.transaction():
            for migration in MIGRATIONS[self._version() :]:
                for statement in migration:
                    self.rows(statement)
            self.rows(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for the lock here, and two first launches can race for it.
        give_up = time.monotonic() + _BUSY_SECONDS
        with self._explained():
            while True:
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                        raise
                    time.sleep(0.02)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            raise self._explanation(error) from None

    def _explanation(self, error: sqlite3.DatabaseError) -> StoreError:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            problem = _("Another program keeps the database {file} locked. Close it and try again.")
            return StoreError(problem.format(file=self.file), code="store_locked")
        if self._unwritable:
            return StoreError(self._unwritable + " " + _("Then start tensai again."))
        if name.startswith("SQLITE_CORRUPT") or str(error).startswith(_DAMAGE):
            problem = _("{file} is damaged ({reason}).") + " " + _("Run: tensai doctor")
            reason = shorten(printable(str(error)), 80)
            return StoreError(problem.format(file=self.file, reason=reason), code="store_damaged")
        is_disk = self.saved and isinstance(error, sqlite3.OperationalError)
        problem = _("Cannot use the database {file}: {reason}.").format(
            file=self.file, reason=error
        )
        return StoreError((is_disk and self._disk_problem()) or problem)

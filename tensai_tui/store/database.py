"""The connection: opening, migrating, and turning SQLite's failures into sentences."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from tensai_tui import paths
from tensai_tui.errors import TensaiError, cannot_write
from tensai_tui.i18n import _
from tensai_tui.store.migrations import MIGRATIONS

_BUSY_SECONDS = 10


class StoreError(TensaiError):
    code = "store_failed"


class Database:
    def __init__(self, *, saved: bool = True) -> None:
        """With `saved` false the database lives in memory, and goes with the process."""
        self.file = paths.database_file()
        self.saved = saved
        try:
            if saved and not self.file.exists():
                paths.private_dir(self.file.parent)
                self.file.touch(mode=0o600)
        except OSError as error:
            raise cannot_write(self.file, error) from None
        with self._explained():
            self._connection = sqlite3.connect(
                self.file if saved else ":memory:", timeout=_BUSY_SECONDS, isolation_level=None
            )
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.rows("BEGIN IMMEDIATE")
        with self._explained(), self._connection:
            yield

    def scrub(self) -> None:
        """Leave no copy of deleted text in the search index or the write-ahead log."""
        self.rows("INSERT INTO search (search) VALUES ('optimize')")
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def problems(self) -> list[str]:
        return [problem for (problem,) in self.rows("PRAGMA integrity_check") if problem != "ok"]

    def _version(self) -> int:
        version: int = self.rows("PRAGMA user_version")[0][0]
        if version > len(MIGRATIONS):
            problem = _("{file} comes from a newer tensai. Upgrade tensai; the file is untouched.")
            raise StoreError(problem.format(file=self.file), code="store_too_new")
        return version

    def _prepare(self) -> None:
        is_current = self._version() == len(MIGRATIONS)
        # With a write-ahead log, NORMAL loses nothing to a kill and spares a sync a token.
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL"):
            self.rows(f"PRAGMA {pragma}")
        if is_current:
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
            if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
                problem = _("The storage is full, so {file} cannot be saved. Free some space.")
            else:
                problem = _("Cannot use the database {file}: {reason}.")
            raise StoreError(problem.format(file=self.file, reason=error)) from None

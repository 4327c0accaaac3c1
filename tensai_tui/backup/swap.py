"""Putting a checked database in the place of the live one, in one transaction.

Its pages go in through SQLite, and the file stays the same file: another tensai that has it open
sees the old data and then the new.
"""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from tensai_tui import paths
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.store.owners import is_running

_BUSY_SECONDS = 10
#: What this phone's Clock was asked to do, which no backup changes.
_OF_THIS_PHONE = ("timers", "alarms")


def is_usable() -> bool:
    """Whether SQLite can still write to the live file."""
    paths.private_dir(paths.database_file().parent)
    if not paths.database_file().exists():
        paths.database_file().touch(mode=0o600)
    try:
        with closing(_live()) as live:
            live.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False
    return True


def _live() -> sqlite3.Connection:
    return sqlite3.connect(paths.database_file(), timeout=_BUSY_SECONDS, isolation_level=None)


def _rows(database: sqlite3.Connection, sql: str) -> list[sqlite3.Row]:
    """None from a table that is damaged or that an older format lacks."""
    with suppress(sqlite3.DatabaseError):
        cursor = database.cursor()
        cursor.row_factory = sqlite3.Row
        return cursor.execute(sql).fetchall()
    return []


def _carry_over(live: sqlite3.Connection, new: sqlite3.Connection) -> None:
    for table in _OF_THIS_PHONE:
        for row in _rows(live, f"SELECT * FROM {table}"):
            columns, marks = ", ".join(row.keys()), ", ".join("?" * len(row))
            with suppress(sqlite3.OperationalError):  # A newer format's.
                new.execute(f"INSERT INTO {table} ({columns}) VALUES ({marks})", tuple(row))
        new.execute(
            f"UPDATE {table} SET chat_id = NULL WHERE chat_id NOT IN (SELECT id FROM chats)"
        )
    # A notification or an open screen may still hold an id, which must not pass to a later row.
    for name, last in _rows(live, "SELECT name, seq FROM sqlite_sequence"):
        sql = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
        if not new.execute(sql, (last, name)).rowcount:
            new.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last))


def _stamped(file: Path, stamp: int) -> sqlite3.Connection:
    new = sqlite3.connect(file, isolation_level=None)
    new.execute(f"PRAGMA application_id = {stamp}")
    new.execute("UPDATE messages SET writer = '0:' WHERE ended = ''")
    for table in _OF_THIS_PHONE:
        new.execute(f"DELETE FROM {table}")
    return new


def _refuse_while_answering() -> None:
    """That reply would be written on over whichever restored message has its id."""
    with closing(_live()) as live:
        writers = _rows(live, "SELECT writer FROM messages WHERE ended = '' AND writer != ''")
    if any(is_running(writer) for (writer,) in writers):
        problem = _("tensai is answering a message. Let it finish or stop it, then try again.")
        raise TensaiError(problem, code="store_locked")


def replace(file: Path, stamp: int, keep_aside: Callable[[], None]) -> None:
    """`keep_aside` runs once nobody else can write, so what it reads is all that is replaced."""
    is_kept = False

    def after_step(status: int, _remaining: int, _total: int) -> None:
        nonlocal is_kept
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            problem = _("Another program keeps the database {file} locked. Close it and try again.")
            raise TensaiError(problem.format(file=paths.database_file()), code="store_locked")
        if not is_kept:
            _refuse_while_answering()
            keep_aside()
            is_kept = True

    with closing(_live()) as live, closing(_stamped(file, stamp)) as new:
        _carry_over(live, new)
        (page_size,) = live.execute("PRAGMA page_size").fetchone()
        if new.execute("PRAGMA page_size").fetchone() != (page_size,):
            new.executescript(f"PRAGMA journal_mode = OFF; PRAGMA page_size = {page_size}; VACUUM")
        (pages,) = new.execute("PRAGMA page_count").fetchone()
        # The first step takes the write lock, and only the last one commits.
        new.backup(live, pages=pages // 2, progress=after_step)
        with suppress(sqlite3.Error):
            live.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def replace_ruin(file: Path, stamp: int, aside: Path) -> None:
    """For a live file that SQLite cannot open. Its log is kept beside `aside`."""
    with closing(_stamped(file, stamp)) as new:
        new.execute("PRAGMA journal_mode = WAL")
    live = paths.database_file()
    if (log := Path(f"{live}-wal")).exists():
        shutil.move(log, aside.with_suffix(".db-wal"))
    Path(f"{live}-shm").unlink(missing_ok=True)
    file.chmod(0o600)
    file.replace(live)

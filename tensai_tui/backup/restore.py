"""Restoring: all is checked on a copy first. `settings.pending` says how a kill is survived."""

import asyncio
import random
import shutil
import sqlite3
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from tensai_tui import paths
from tensai_tui.backup import archive, config, save, swap
from tensai_tui.engine.local import drop_state
from tensai_tui.errors import TensaiError, cannot_write
from tensai_tui.i18n import _
from tensai_tui.mcp import record
from tensai_tui.reminders.keeper import Keeper
from tensai_tui.settings import SettingsError, pending
from tensai_tui.settings.file import flatten, read_toml
from tensai_tui.settings.schema import TOOL_TABLES
from tensai_tui.store import Reminder, Store
from tensai_tui.store.database import Database
from tensai_tui.termux.process import alone


class _Backup(NamedTuple):
    contents: archive.Contents
    database: Path
    settings: config.Tables
    keys: config.Tables


@contextmanager
def _opened(file: Path) -> Iterator[_Backup]:
    """A backup that is whole, with its database in today's format."""
    try:
        with archive.scratch() as folder:
            contents = archive.read(file, database := folder / "new.db")
            _migrate(file, database)
            try:
                settings = config.parsed(contents.texts[archive.CONFIG])
                keys = dict(flatten(tomllib.loads(contents.texts.get(archive.KEYS, ""))))
            except SettingsError as error:
                problem = _("The settings in {file} do not suit this tensai, which may be older.")
                problem = f"{problem.format(file=file)} {error.message}"
                raise TensaiError(problem, code="backup_too_new") from None
            except (ValueError, RecursionError):
                raise archive.damaged(file) from None
            yield _Backup(contents, database, settings, keys)
    except OSError as error:
        raise cannot_write(error.filename or paths.database_file(), error) from None
    except sqlite3.Error as error:
        raise cannot_write(paths.database_file(), OSError(error)) from None


def _layout(database: Database) -> list[Any]:
    return database.rows(
        """SELECT part.type, part.name, field.name FROM sqlite_master AS part
           LEFT JOIN pragma_table_info(part.name) AS field
           WHERE part.name NOT GLOB 'sqlite_*' ORDER BY 1, 2, 3"""
    )


def _migrate(file: Path, copy: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as raw:
            if raw.execute("PRAGMA user_version").fetchone()[0] < 1:
                raise archive.damaged(file)
        with Database(file=copy) as database, Database(saved=False) as fresh:
            if _layout(database) != _layout(fresh):
                raise archive.damaged(file)
            database.mend_index()
            if database.problems():
                raise archive.damaged(file)
    except sqlite3.DatabaseError:
        raise archive.damaged(file) from None
    except TensaiError as error:
        if error.code == "store_too_new":
            raise archive.too_new(file) from None
        if shutil.disk_usage(copy.parent).free < copy.stat().st_size:
            raise
        raise archive.damaged(file) from None


def describe(file: Path) -> str:
    """What restoring `file` would bring, to be agreed to. Fails if it could not be restored."""
    with _opened(file) as backup, Database(file=backup.database) as database:
        counts = {
            table: database.rows(f"SELECT count(*) FROM {table}")[0][0]
            for table in ("chats", "facts", "list_items", "reminders")
        }
    summary = _(
        "Made on {date}. Chats: {chats}. Facts: {facts}. List items and notes: {list_items}. "
        "Reminders: {reminders}."
    )
    date = f"{datetime.fromtimestamp(backup.contents.made).astimezone():%Y-%m-%d %H:%M}"
    lines = [summary.format(date=date, **counts)]
    if backup.keys:
        lines.append(_("It holds keys."))
    if own := [name for table in TOOL_TABLES for name in backup.settings.get(table, {})]:
        warning = _("It adds tools that run programs or reach servers: {names}.")
        lines.append(warning.format(names=", ".join(own)))
    lines.append(_("Your present data and settings are replaced, and kept aside."))
    return " ".join(lines)


def _files_of(backup: _Backup) -> tuple[dict[Path, str], list[str]]:
    """What is written beside the database, and what the user has left to do."""
    present: config.Tables = {}
    own_keys: config.Tables = {}
    with suppress(SettingsError):  # Broken settings are one reason to restore.
        present = config.parsed(read_toml(paths.config_file())[0])
    with suppress(SettingsError):
        own_keys = dict(flatten(read_toml(paths.keys_file())[1]))
    texts = backup.contents.texts
    text, lacking = config.fitted(texts[archive.CONFIG], backup.contents.withheld, present)
    files, settings = {paths.config_file(): text}, config.parsed(text)
    if (keys := config.keys_that_stay(own_keys, present, settings) | backup.keys) != own_keys:
        files[paths.keys_file()] = tomli_w.dumps(keys)
    for server in settings.get("mcp", {}):
        if known := texts.get(f"mcp/{server}.json"):
            files[record.file_of(server)] = known
    notes = []
    if archive.KEYS not in texts:
        notes.append(_("The backup held no key and no calendar address. Add any that you need."))
    if lacking:
        notes.append(_("A key was left out of: {names}.").format(names=", ".join(lacking)))
    name = settings.get("model")
    if name and not config.is_here(model := settings.get("models", {}).get(name, {})):
        command = f"pull {model['source']}" if model.get("source") else "add FILE"
        note = _("The model {name} is not on this phone. Run: tensai models {command}")
        notes.append(note.format(name=name, command=command))
    return files, notes


def _replace(file: Path) -> list[str]:
    with _opened(file) as backup, pending.locked("settings"):
        files, notes = _files_of(backup)
        aside = save.new_file(paths.private_dir(save.aside_folder()), "before-restore")
        stamp, old = random.randrange(1, 2**31), backup.database.with_name("old.db")

        def keep_aside() -> None:
            save.copy_database(old)
            archive.write(aside, old, save.present_texts(with_keys=True))

        # Both are harmless if nothing comes of it, and a kill could prevent them afterwards.
        drop_state()
        Keeper.doubt()
        is_usable = swap.is_usable()
        with pending.following(stamp, files):
            if is_usable:
                swap.replace(backup.database, stamp, keep_aside)
            else:
                archive.write(aside, paths.database_file(), save.present_texts(with_keys=True))
                swap.replace_ruin(backup.database, stamp, aside)
    drop_state()
    return [_("Restored. What it replaced is in {file}").format(file=save.shown(aside)), *notes]


def _reminders() -> list[Reminder]:
    with suppress(TensaiError), Store() as store:
        return store.reminders.all()
    return []


async def restore(file: Path) -> list[str]:
    """Gives where the old data is, then what else the user should know."""
    async with alone("reminders"):
        before = _reminders() if paths.database_file().exists() else []
        notes = await asyncio.to_thread(_replace, file)
    with Store() as store:
        keeper = Keeper(store)
        notes += await keeper.release(before)
        if problem := await keeper.restart():
            notes.append(_("Reminders may not show while tensai is closed.") + " " + problem)
    return notes

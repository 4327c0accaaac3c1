"""Killing tensai while it changes lists and reminders, migrates or restores. No model is used.

Each kill comes at a random moment between the opening of the database and the usual end of the
command. The user then tries again, and must end with the change made exactly once.
"""

import asyncio
import os
import random
import shutil
import sqlite3
import string
import subprocess
import time
from collections import Counter
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from tensai_tui import paths
from tensai_tui.backup.save import save
from tensai_tui.reminders import timing
from tensai_tui.reminders.keeper import Keeper
from tensai_tui.settings import Settings
from tensai_tui.store import Reminder, Store
from tests.support import android
from tests.support.cli import PATIENCE, ROOT, TENSAI, wait_until

CHANGES = ("list_add", "list_remove", "set", "fire", "snooze", "migration", "restore", "undo")
_FORMAT_1 = ROOT / "tests" / "store" / "format-1" / "tensai.db"


class DataHarness:
    def __init__(self, seed, phone):
        self._random, self._phone = random.Random(seed), phone
        #: For each change, how long it took unkilled once it had opened the database.
        self._seconds = {}
        self._change = ""
        self._migrated = None
        #: How often each change had got how far when it was killed.
        self.outcomes = Counter()

    def kill(self, change):
        """The first run of each change is only timed."""
        self._change = change
        if change not in self._seconds:
            getattr(self, f"_{change}")()
        self.outcomes[change, getattr(self, f"_{change}")()] += 1
        with Store() as store:
            assert store.problems() == []

    def _word(self):
        return "".join(self._random.choices(string.ascii_lowercase, k=12))

    def _start(self, *arguments):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen([*TENSAI, *arguments], stdin=subprocess.DEVNULL, **streams)

    def _finish(self, *arguments):
        with self._start(*arguments) as process:
            assert process.wait(PATIENCE) == 0, process.stdout.read()

    def _killed(self, *arguments):
        """Whether the command had reported success."""
        with self._start(*arguments) as process:
            while process.poll() is None and not _has_database(process.pid):
                time.sleep(0.0005)
            opened = time.monotonic()
            if usual := self._seconds.get(self._change):
                # A migration is over early in its command, so those kills crowd at the start.
                time.sleep(
                    usual * self._random.random() ** (3 if self._change == "migration" else 1)
                )
                process.kill()
            printed = process.communicate(timeout=PATIENCE)[0]
            self._seconds.setdefault(self._change, time.monotonic() - opened)
        wait_until(lambda: not _commands_of(self._phone))  # They outlive tensai.
        return "✓" in printed

    def _list_add(self):
        before, new = _items(), [self._word(), self._word()]
        request = ("ask", f"add {new[0]} and {new[1]} to the shopping list")
        told, left = self._killed(*request), _items()
        assert left == before + new or (left == before and not told), "half done, or lost"
        self._finish(*request)
        assert _items() == before + new, "lost, or added twice"
        return "before" if left == before else "after"

    def _list_remove(self):
        with Store() as store:  # Starting afresh keeps the list below its limit.
            store.lists.erase(store.lists.all()["shopping"])
            store.lists.add("shopping", items := [self._word() for _each in range(3)])
        request = ("ask", f"remove {items[0]} and {items[1]} from the shopping list")
        told, left = self._killed(*request), _items()
        assert left == items[2:] or (left == items and not told), "half done, or not done"
        if left == items:
            self._finish(*request)
        assert _items() == items[2:]
        return "before" if left == items else "after"

    def _undo(self):
        with Store() as store:
            store.lists.erase(store.lists.all()["shopping"])
            store.lists.add("shopping", items := [self._word() for _each in range(3)])
        self._finish("ask", f"remove {items[0]} and {items[1]} from the shopping list")
        told, left = self._killed("ask", "-c", "undo"), _items()
        is_back = sorted(left) == sorted(items)
        assert is_back or (left == items[2:] and not told), "half undone, or not undone"
        with self._start("ask", "-c", "undo") as again:  # There may be nothing left to undo.
            again.communicate(timeout=PATIENCE)
        assert sorted(_items()) == sorted(items), "lost, or put back twice"
        return "after" if is_back else "before"

    def _set(self):
        self._start_with()
        request = ("ask", f"remind me in 3 days at 9am to {(text := self._word())}")
        told, left = self._killed(*request), _reminders()
        assert left or not told, "a reminder that was announced is lost"
        assert self._phone.state["jobs"] or not left, "a reminder that nothing will fire"
        self._finish(*request)
        assert [each.text for each in _reminders()] == [text], "lost, or set twice"
        assert len(self._phone.state["jobs"]) == 1
        return "after" if left else "before"

    def _fire(self):
        texts = self._start_with("", "", "RRULE:FREQ=DAILY")
        has_rival = self._change in self._seconds and self._random.random() < 0.3
        rival = self._start("reminders", "fire") if has_rival else None
        self._killed("reminders", "fire")
        posted, recorded = self._phone.state["alerts"], sum(bool(e.fired) for e in _reminders())
        if rival:
            rival.communicate(timeout=PATIENCE)
            assert rival.returncode == 0
        self._finish("reminders", "fire")
        assert sorted(self._phone.state["alerts"]) == sorted(texts), "lost, or sounded twice"
        assert sorted(android.titles(self._phone)) == sorted(texts)
        assert all(each.fired for each in _reminders())
        return "with a rival" if rival else f"{len(posted)} posted, {recorded} recorded"

    def _snooze(self):
        texts = self._start_with("")
        with Store() as store:
            asyncio.run(Keeper(store).fire())
        command = ("reminders", "snooze", str(_reminders()[0].id))
        self._killed(*command)
        (left,) = _reminders()
        assert left.fired or (left.snoozed and self._phone.state["jobs"]), "it will not come back"
        self._finish(*command)
        assert _reminders()[0].snoozed > time.time() and self._phone.state["alerts"] == texts
        return "after" if left.snoozed else "before"

    def _migration(self):
        home = paths.config_file().parent.with_name("format-1")
        shutil.rmtree(home, ignore_errors=True)
        with patch.dict(os.environ, TENSAI_HOME=str(home)):
            shutil.copy(_FORMAT_1, paths.private_dir(paths.database_file().parent))
            self._killed("reminders")
            with closing(sqlite3.connect(paths.database_file())) as killed:
                (version,) = killed.execute("PRAGMA user_version").fetchone()
            with Store() as store:
                assert store.problems() == []
            with closing(sqlite3.connect(paths.database_file())) as migrated:
                content = list(migrated.iterdump())
        self._migrated = self._migrated or content
        assert content == self._migrated, "unlike a migration that was not killed"
        return f"format {version}"

    def _restore(self):
        def fill(word):
            self._start_with()
            Settings().set("instructions", word)
            with Store() as store:
                store.reminders.add(Reminder(0, word, "2099-01-01T09:00:00"))

        def state():
            return [Settings()["instructions"], *(each.text for each in _reminders())]

        file, old, new = paths.config_file().parent.with_name("b.zip"), self._word(), self._word()
        fill(new)
        save(file)
        fill(old)
        self._killed("restore", "--yes", str(file))
        left = state()
        assert left in ([old, old], [new, new]), "half of each"
        self._finish("restore", "--yes", str(file))
        assert state() == [new, new] and self._phone.state["jobs"]
        return "before" if old in left else "after"

    def _start_with(self, *repeats):
        """A phone with no job, and a reminder that is due for each of `repeats`: their texts."""
        self._phone.set(jobs={}, notifications={}, alerts=[])
        due = (timing.present() - timedelta(hours=2)).isoformat()
        with Store() as store:
            store.reminders.erase(each.id for each in store.reminders.all())
            return [store.reminders.add(Reminder(0, self._word(), due, r)).text for r in repeats]


def _items():
    with Store() as store:
        return [item.text for item in store.lists.all()["shopping"]]


def _reminders():
    with Store() as store:
        return store.reminders.all()


def _has_database(pid):
    with suppress(OSError):
        return any(
            link.readlink().name == "tensai.db" for link in Path(f"/proc/{pid}/fd").iterdir()
        )
    return False


def _commands_of(phone):
    return [folder for folder in Path("/proc").glob("[0-9]*") if phone.runs(folder.name)]

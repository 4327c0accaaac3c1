"""What kills, other terminals, clocks and damage do to the store."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from tensai_tui import paths
from tensai_tui.cli.checks import files as checks
from tensai_tui.errors import TensaiError
from tensai_tui.store import Store, database, drafts, export
from tensai_tui.store.database import StoreError
from tensai_tui.store.migrations import MIGRATIONS
from tensai_tui.store.records import Attachment, Called
from tests.support.tools import FakeUser

FORMAT_1 = Path(__file__).parent / "format-1"

#: Migrates once for each statement, and is killed at that one. Prints how each try ended.
KILLED_MIGRATIONS = """
import os, signal, sqlite3
from tensai_tui.store import Store, database, migrations

rows = database.Database.rows
steps = migrations.MIGRATIONS
for fatal in [*sum(steps[1:], ()), f"PRAGMA user_version = {len(steps)}"]:
    def dying(self, sql, *values):
        rows(self, "PRAGMA cache_size = 1")  # So that half the work has reached the files.
        result = rows(self, sql, *values)
        if sql == fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    if not os.fork():
        database.Database.rows = dying
        Store()
        os._exit(0)
    print(os.wait()[1], flush=True)
"""


def install(folder):
    paths.private_dir(paths.database_file().parent)
    shutil.copy(folder / "tensai.db", paths.database_file())


def dump():
    with closing(sqlite3.connect(paths.database_file())) as connection:
        return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]


def talk(store, *texts, kind="talk"):
    chat_id = store.chats.create(texts[0], kind=kind).id
    for text in texts:
        store.messages.add(chat_id, "user", text)
    return chat_id


def test_r19_a_migration_killed_at_any_statement_loses_nothing():
    install(FORMAT_1)
    before = dump()
    endings = subprocess.check_output([sys.executable, "-c", KILLED_MIGRATIONS], text=True)
    assert endings.split() == [str(int(signal.SIGKILL))] * (sum(map(len, MIGRATIONS[1:])) + 1)
    assert dump() == before
    with Store() as store:
        (chat,) = store.chats.recent()
        assert (store.chats.draft(chat.id), chat.kind) == ("Et pour six ?", "talk")
        assert len(store.messages.page(chat.id)) == 5 and store.problems() == []


def test_the_last_chat_is_the_last_used_whatever_the_clock_says(store, monkeypatch):
    first, second = talk(store, "one"), talk(store, "two")
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    store.messages.add(first, "user", "again")
    assert [chat.id for chat in store.chats.recent()] == [first, second]


def test_actions_and_scripts_are_listed_after_conversations(session, engine, tensai):
    store = session.store
    conversation, action = talk(store, "Hi"), talk(store, "timer", kind="actions")
    engine.script(["Fine."])
    script = tensai("ask", "--json", "Sum this up").events[-1]["chat"]
    assert [chat.id for chat in store.chats.listed()] == [conversation, script, action]
    listed = [(each["id"], each["kind"]) for each in tensai("chats", "list", "--json").events]
    assert listed == [(script, "script"), (action, "actions"), (conversation, "talk")]
    store.messages.add(action, "assistant", ended="")  # The model joins in.
    assert store.chats.get(action).kind == "talk"
    assert tensai("chats", "pin", script).code == 0 and store.chats.listed()[0].id == script
    assert tensai("chats", "rename", script, "My", "log", "--json").events[0]["title"] == "My log"
    assert tensai("chats", "rename", script, " ").code == 2


def test_search_does_not_slow_down_with_the_square_of_the_chats(store):
    def steps(chats):
        for _chat in range(chats):
            talk(store, "hello there " * 20, "hello again " * 20)
        statements = []
        store._connection.set_trace_callback(statements.append)
        hits = store.chats.search("hel", -1)
        store._connection.set_trace_callback(None)
        return len(hits), sum("MATCH" in statement for statement in statements)

    assert [steps(5), steps(45)] == [(5, 2), (50, 2)]


async def test_a_message_to_a_chat_deleted_elsewhere_starts_a_new_one(session):
    chat = session.chat(old := talk(session.store, "Hi"))
    with Store() as other:
        other.chats.erase(old)
    with pytest.raises(TensaiError, match="has been deleted"):
        session.store.messages.add(old, "assistant", "Too late")
    chat.send("add rice", FakeUser())
    notice, message = session.store.messages.page(chat.id)
    assert chat.id != old and "deleted" in notice.content and message.content == "add rice"


def test_r19_two_interfaces_keep_their_own_drafts(store, monkeypatch):
    running = {"1:1", "2:2", "3:3"}
    monkeypatch.setattr(drafts, "is_running", running.__contains__)

    def interface(name):
        monkeypatch.setattr(drafts, "this_process", lambda: name)
        return drafts.Drafts(store)

    interface("1:1").save("", "first", [Attachment("a.txt", "A")])
    assert interface("2:2").take("").text == ""
    interface("2:2").save("", "second")
    running -= {"1:1", "2:2"}
    assert interface("3:3").take("") == ("first\nsecond", (Attachment("a.txt", "A"),))
    assert interface("4:4").take("").text == ""


def test_r19_a_draft_that_the_disk_refuses_waits_in_memory(store):
    store.rows("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="full"):
        store.drafts.save("", long := "word " * 5000)
    assert store.drafts.take("").text == long
    store.rows("PRAGMA max_page_count = 1000")
    store.drafts.retry()
    assert not store.drafts.unsaved and store.drafts.get("").text == long


DAMAGE_TO_THE_INDEX = [
    "DELETE FROM search_data",
    "DROP TABLE search_data",
    "UPDATE search_data SET block = x'ffffffffffff' WHERE id > 1",
    "UPDATE search_config SET v = 99",
    "INSERT INTO search (search) VALUES ('delete-all')",
]


@pytest.mark.parametrize("damage", DAMAGE_TO_THE_INDEX)
@pytest.mark.parametrize("then", ["delete", "doctor"])
def test_a_damaged_index_is_rebuilt(tensai, damage, then):
    with Store() as store:
        kept, doomed = talk(store, "xylophone"), talk(store, "zeppelin")
        store.rows(damage)
    if then == "delete":
        assert tensai("chats", "delete", "--yes", doomed).code == 0
    else:
        assert "has been rebuilt" in str(list(checks.database()))
    assert [hit["id"] for hit in tensai("chats", "search", "xylo", "--json").events] == [kept]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE messages SET data = '{'",
        "UPDATE messages SET data = x'ff'",
        "UPDATE messages SET data = '[]'",
        "UPDATE messages SET role = 'tool'",
        "UPDATE chats SET options = 'null'",
    ],
)
def test_a_damaged_row_is_named_and_its_chat_can_be_saved_and_deleted(tensai, store, damage):
    chat_id = talk(store, "xylophone")
    store.rows(damage)
    shown = tensai("chats", "show").out
    assert "xylophone" in shown and "damaged" in shown + tensai("ask", "-c", "add rice").err
    assert chat_id in str(list(checks.database()))
    assert tensai("chats", "delete", "--yes", chat_id).code == 0


@pytest.mark.parametrize(
    "lock", ["BEGIN IMMEDIATE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"]
)
def test_a_locked_database_is_named(tensai, monkeypatch, lock):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
    Store().close()
    with closing(sqlite3.connect(paths.database_file(), isolation_level=None)) as other:
        other.executescript(lock)
        assert "Another program keeps the database" in tensai("memory", "add", "tea").err


def test_a_failed_export_leaves_no_file(tmp_path, monkeypatch):
    def full(*_arguments, **_options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(TensaiError, match="space"):
        export.save(tmp_path / "chat.md", "text")
    assert not (tmp_path / "chat.md").exists()


def test_an_export_is_json_whatever_the_numbers(store):
    chat = store.chats.create()
    store.messages.add(chat.id, "tool", "", Called("t", {"n": float("nan")}))
    data = json.loads(
        export.as_json(chat, store.messages.page(chat.id)), parse_constant=pytest.fail
    )
    assert data["messages"][0]["arguments"] == {"n": "NaN"}

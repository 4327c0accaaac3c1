import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tensai_tui import paths
from tensai_tui.agent.session import Session
from tensai_tui.store import Store, database
from tensai_tui.store.database import StoreError
from tensai_tui.store.migrations import MIGRATIONS
from tensai_tui.tools.plan import Nobody

#: Written by the first release. Never regenerate these: every later release must open them.
FORMAT_1 = Path(__file__).parent / "format-1"


def install_format_1():
    paths.private_dir(paths.database_file().parent)
    shutil.copy(FORMAT_1 / "tensai.db", paths.database_file())
    shutil.copy(FORMAT_1 / "config.toml", paths.config_file())


def test_files_of_format_1_open_whole(engine):
    install_format_1()
    with closing(Session.open()) as session:
        store, settings = session.store, session.settings
        assert store.problems() == [] and store.chats.abandoned() == []
        (chat,) = store.chats.recent()
        assert (chat.title, store.chats.draft(chat.id)) == ("Crêpes", "Et pour six ?")
        assert [(each.role, each.content, each.ended) for each in store.messages.page(chat.id)] == [
            ("user", "Combien de lait ?", "stop"),
            ("assistant", "", "stop"),
            ("tool", "250 × 2 = 500", "stop"),
            ("notice", "A notice.", "stop"),
            ("assistant", "Un demi-litre de", "killed"),
        ]
        assert [hit.chat_id for hit in store.chats.search("litre")] == [chat.id]
        assert [fact.text for fact in store.facts.all()] == ["J'habite à Lyon", "I like tea"]
        request = session.chat(chat.id).request(Nobody())
        assert "Lyon" in request.memory and "tea" not in request.memory
        assert "Tutoie-moi" in request.preface and "Sois bref." in request.system
        assert (request.sampling.top_k, request.max_tokens, request.thinking) == (20, 300, True)
        assert "250 ml" in request.messages[0].before
        assert request.messages[1].calls[0].arguments == {"expression": "250*2"}
        assert settings.model_names() == ["small-1.7b", "desk"]
        assert (settings["tools.ask_first"], settings["engine.threads"]) == (["set_alarm"], 4)
        assert settings["models.desk.url"] == "http://desk.example:8080/v1"


def test_a_later_migration_runs_once_and_keeps_the_data(monkeypatch):
    install_format_1()
    later = ("ALTER TABLE facts ADD COLUMN source TEXT",)
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, later))
    for _launch in range(2):
        with Store() as store:
            assert store.rows("SELECT count(*), count(source) FROM facts") == [(2, 0)]


def test_a_failed_migration_changes_nothing(monkeypatch):
    install_format_1()
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(database, "MIGRATIONS", (*MIGRATIONS, ("DELETE FROM facts", "nonsense")))
        Store()
    with Store() as store:
        assert len(store.facts.all()) == 2


def files():
    return {file.name: file.read_bytes() for file in paths.database_file().parent.iterdir()}


def test_a_newer_database_is_refused_and_untouched():
    install_format_1()
    with closing(sqlite3.connect(paths.database_file())) as connection:
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = files()
    with pytest.raises(StoreError, match="newer tensai"):
        Store()
    assert files() == before


def test_a_file_that_is_no_database_is_refused_and_untouched():
    paths.write_atomically(paths.database_file(), b"My diary. " * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store()
    assert files() == {"tensai.db": b"My diary. " * 100}


def test_first_launches_at_once_all_succeed():
    def launch(number):
        with Store() as store:
            store.facts.add(f"fact {number}")
            return store.problems()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(launch, range(6))) == [[]] * 6


def test_the_files_are_private_whatever_the_folder_is_called(monkeypatch, tmp_path):
    monkeypatch.setenv("TENSAI_HOME", str(tmp_path / "é ?#%41"))
    with Store() as store:
        store.facts.add("tea")
        assert b"tea" in files()["tensai.db-wal"]
        modes = {file.stat().st_mode & 0o777 for file in store.file.parent.iterdir()}
    assert modes == {0o600} and store.file.parent.stat().st_mode & 0o777 == 0o700


def test_half_a_character_does_not_lose_the_message(store):
    chat = store.chats.create()
    store.messages.add(chat.id, "assistant", "a\ud83db")
    assert store.messages.page(chat.id)[0].content == "a?b"

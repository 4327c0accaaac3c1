"""The files of 0.3.0. They are never made again: every later release must open these very ones."""

import shutil
import tomllib
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from tensai_tui import paths
from tensai_tui.agent.session import Session
from tensai_tui.language.schedules import Repeat
from tensai_tui.settings.file import flatten

FORMAT_3 = Path(__file__).parent / "format-3"
PARIS = ZoneInfo("Europe/Paris")


@pytest.fixture
def upgraded(engine):
    paths.private_dir(paths.database_file().parent)
    shutil.copy(FORMAT_3 / "tensai.db", paths.database_file())
    shutil.copy(FORMAT_3 / "config.toml", paths.config_file())
    with closing(Session.open()) as session:
        yield session


def items(store, name):
    return [(each.text, each.done) for each in store.lists.all().get(name, [])]


def test_all_that_was_stored_opens_whole(upgraded):
    store = upgraded.store
    assert store.problems() == store.damaged_chats() == []
    assert [len(store.messages.page(chat.id)) for chat in store.chats.recent()] == [6, 3, 3, 9]
    assert items(store, "shopping") == [("œufs", False), ("milk", True)]
    assert [fact.text for fact in store.facts.all()] == ["I live in Lyon"]
    (rent,) = store.reminders.all()
    january = datetime(2027, 1, 31, 18, tzinfo=PARIS)
    assert Repeat.of(rent.repeat).following(january) == january.replace(month=2, day=28)
    ((ring, _alarm),) = store.alarms.coming(january)
    assert ring == datetime(2027, 2, 1, 6, 30, tzinfo=PARIS)


def test_a_stored_offer_is_answered_and_a_stored_action_undone(upgraded, tensai):
    assert tensai("ask", "-c", "yes").code == 0
    assert ("coffee", False) in items(upgraded.store, "shopping")
    assert [tensai("ask", "-c", "undo").code for _twice in range(2)] == [0, 0]
    assert items(upgraded.store, "packing") == []


def test_every_setting_keeps_its_value(upgraded):
    written = dict(flatten(tomllib.loads((FORMAT_3 / "config.toml").read_text(encoding="utf-8"))))
    assert {key: upgraded.settings[key] for key in written} == written

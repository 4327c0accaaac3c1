"""The files of 0.2.0. They are never made again: every later release must open these very ones."""

import hashlib
import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from tensai_tui import paths
from tensai_tui.agent.session import Session
from tensai_tui.language.schedules import Repeat
from tensai_tui.settings.file import flatten
from tensai_tui.store.records import Attachment
from tensai_tui.tools.plan import Nobody

FORMAT_2 = Path(__file__).parent / "format-2"
#: How the SHA-256 of each released file begins.
FROZEN = {
    "format-1/config.toml": "da622d8f42e52724",
    "format-1/tensai.db": "a8fd32096cc80c68",
    "format-2/config.toml": "074180f5bea8f507",
    "format-2/tensai.db": "1f2354255500bfd6",
    "format-3/config.toml": "557c8b9e6c27b3fe",
    "format-3/tensai.db": "00537e37282b2a80",
}


@pytest.fixture
def upgraded(engine):
    paths.private_dir(paths.database_file().parent)
    shutil.copy(FORMAT_2 / "tensai.db", paths.database_file())
    shutil.copy(FORMAT_2 / "config.toml", paths.config_file())
    with closing(Session.open()) as session:
        yield session


@pytest.mark.parametrize("name", FROZEN)
def test_a_released_file_never_changes(name):
    assert hashlib.sha256((FORMAT_2.parent / name).read_bytes()).hexdigest()[:16] == FROZEN[name]


def test_the_chats_open_whole(upgraded):
    store = upgraded.store
    assert store.problems() == store.damaged_chats() == [] and not store.mend_index()
    chat, action = store.chats.listed()
    assert (chat.title, chat.pinned, action.kind) == ("Crêpes", True, "actions")
    assert store.chats.recent() == [action, chat]
    messages = [*store.messages.page(chat.id), *store.messages.page(action.id)]
    assert [(each.role, each.content) for each in messages] == [
        ("user", "Combien de lait ?"),
        ("assistant", "Un demi-litre."),
        ("user", "timer 5 min"),
        ("tool", "Asked Clock for a timer."),
    ]
    assert messages[-1].card.arguments == {"duration": "5 min"}
    (page,) = store.documents.of(chat.id)
    assert (page.name, page.is_attached) == ("https://example.org/crepes", False)
    assert store.documents.text(page) == "\x01Pâte\nDu lait."
    assert store.drafts.take(chat.id) == ("Et pour six ?", (Attachment("recette.txt", "250 ml"),))
    assert [hit.chat_id for hit in store.chats.search("litre")] == [chat.id]
    assert [fact.text for fact in store.facts.pinned(chat.id)] == ["J'habite à Lyon"]
    request = upgraded.chat(chat.id).request(Nobody())
    assert "Tutoie-moi" in request.preface and "Sois bref." in request.system


def test_the_lists_reminders_and_timers_open_whole(upgraded):
    store = upgraded.store
    lists = {name: [(i.text, i.done) for i in each] for name, each in store.lists.all().items()}
    assert lists == {
        "shopping": [("œufs", False), ("milk", True)],
        "to-do": [],
        "notes": [("the meter reads 4417", False)],
        "packing": [],
    }
    once, weekly = store.reminders.all()
    assert (once.text, once.due) == ("pay the rent", "2027-01-01T09:00")
    assert (weekly.text, weekly.due) == ("bins out", "2027-01-04T19:00")
    assert "Mon" in Repeat.of(weekly.repeat).describe()
    assert store.timers.current(1_800_000_010) == [("tea", 300, 1_800_000_000)]


def test_every_setting_keeps_its_value(upgraded):
    written = dict(flatten(tomllib.loads((FORMAT_2 / "config.toml").read_text(encoding="utf-8"))))
    assert {key: upgraded.settings[key] for key in written} == written
    assert upgraded.settings.prompt("french") == "Translate into French: {input}"
    assert upgraded.settings.names("mcp") == ["clock", "house"]


def test_the_script_is_still_a_tool(upgraded, tensai):
    tools = {tool["name"]: tool for tool in tensai("tools", "list", "--json").events}
    schema = tools["journal"]["parameters"]
    assert (list(schema["properties"]), schema["required"]) == (["entry", "stars"], ["entry"])

import json
import time

import pytest

from tensai_tui import paths
from tensai_tui.screens.chats import relative_date
from tensai_tui.widgets import banner
from tests.support.engine import HANG
from tests.support.ui import launch


def on_disk():
    return b"".join(file.read_bytes() for file in paths.database_file().parent.glob("tensai.db*"))


@pytest.mark.parametrize(
    ("ago", "text"), [(5, "just now"), (600, "10 min ago"), (3 * 86400, "days ago"), (4e7, " 20")]
)
def test_dates_are_relative(ago, text):
    assert text in relative_date(time.time() - ago)


async def test_a_chat_opens_by_key_or_by_tap(session, stored):
    stored("Older", "Hi", "Old answer.")
    stored("Newer", "Hi", "New answer.")
    async with launch(session) as ui:
        await ui.press("ctrl+o")
        await ui.sees("Newer just now ⋯ Older")
        await ui.press("down", "enter")
        await ui.sees("Old answer.")
        await ui.tap("^O Chats")
        await ui.tap("Newer")
        await ui.sees("New answer.")


async def test_search_finds_text_and_titles(session, stored):
    stored("Dinner", "What to cook?", "You could well make crêpes tonight.")
    stored("Crepe pans", "Which one?")
    stored("Trains", "When?")
    async with launch(session, command="chats") as ui:
        await ui.type("CREPE")
        await ui.sees("…well make crêpes tonight.")
        assert ui.shows("Crepe pans") and not ui.shows("Trains")
        await ui.type(' "OR (')
        await ui.sees("No chat has these words.")
        await ui.press("ctrl+u")
        await ui.type("well make\n")
        await ui.sees("› What to cook?")


async def test_a_long_list_is_drawn_a_page_at_a_time(session, stored):
    for number in range(100):
        stored(f"Chat {number}.")
    async with launch(session, command="chats") as ui:
        assert len(ui.app.screen.menu.entries) < 50
        await ui.press(*["pagedown"] * 8)
        await ui.sees("Chat 0.")
        assert len(ui.app.screen.menu.entries) == 100


async def test_rename(session, stored):
    chat_id = stored("Old name", "Hi")
    async with launch(session, chat_id=chat_id, command="chats") as ui:
        await ui.press("ctrl+r")
        await ui.sees("Enter OK")
        await ui.type("New name\n")
        await ui.sees("New name just now")
        await ui.press("escape")
        await ui.sees("New name ──")
        await ui.type("/rename Third\n")
        await ui.sees("Third ──")


async def test_export_as_markdown_or_json_never_overwrites(session, stored, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    stored("Été / plans", "Hi", "Hello.")
    async with launch(session, command="chats") as ui:
        for kind, outcome in [("Markdown", "plans.md"), ("JSON", "plans.json"), ("JSON", "exists")]:
            await ui.press("ctrl+e")
            await ui.tap(kind)
            await ui.sees("Save as")
            await ui.press("enter")
            await ui.sees(outcome)
    assert "Hello." in (tmp_path / "ete-plans.md").read_text()
    assert json.loads((tmp_path / "ete-plans.json").read_text())["title"] == "Été / plans"


async def test_r17_undo_brings_a_deleted_chat_back(session, stored, monkeypatch):
    monkeypatch.setattr(banner, "UNDO_SECONDS", 3600)
    stored("First", "Hi")
    stored("Second", "Hi")
    async with launch(session, command="chats") as ui:
        await ui.press("ctrl+d")
        await ui.tap("⋯")
        await ui.sees("Enter OK")
        await ui.press("down", "down", "enter")
        await ui.sees("No chats yet.")
        assert ui.shows("Chat deleted ^Z Undo")
        await ui.tap("Undo")
        await ui.sees("First")
        await ui.press("ctrl+z")
        await ui.sees("Second")
        await ui.loses("Chat deleted")
    assert len(session.store.chats.recent()) == 2


async def test_r17_after_the_undo_time_the_chat_is_really_gone(session, stored, monkeypatch):
    assert banner.UNDO_SECONDS == 5
    monkeypatch.setattr(banner, "UNDO_SECONDS", 0.05)
    async with launch(session, chat_id=stored("Title", "xylophone")) as ui:
        await ui.type("zeppelin")
        await ui.press("ctrl+o")
        await ui.tap("^D Delete")
        await ui.until(lambda: b"xylophone" not in on_disk())
        await ui.press("escape")
        await ui.sees("Ask anything")
        assert b"zeppelin" not in on_disk() and not ui.shows("Undo")


async def test_r17_quitting_completes_a_deletion_even_in_mid_reply(session, engine, monkeypatch):
    monkeypatch.setattr(banner, "UNDO_SECONDS", 3600)
    engine.script(["A xylophone plays.\n", HANG])
    async with launch(session) as ui:
        await ui.type("Go\n")
        await ui.sees("xylophone")
        await ui.press("ctrl+o")
        await ui.tap("^D Delete")
        await ui.until(lambda: not ui.app.chat.busy)
    assert b"xylophone" not in on_disk()

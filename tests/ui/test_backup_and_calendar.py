from tensai_tui.screens.settings import SettingsScreen
from tensai_tui.settings.calendars import feeds
from tests.support.ui import launch


async def test_r32_backing_up_and_restoring_under_an_open_chat(
    session, stored, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "storage" / "downloads").mkdir(parents=True)
    kept = stored("Kept", "hello", "hi")
    async with launch(session, screen=SettingsScreen(session.chat())) as ui:
        await ui.tap("Backup")
        await ui.tap("Back up now")
        await ui.sees("The backup is saved.")
        ui.app.chat.open_chat(stored("Later", "bye", "bye"))
        await ui.press("down", "down", "enter")
        await ui.sees("Chats: 1.")
        await ui.press("down", "enter")
        await ui.sees("Restored.")
        assert [chat.id for chat in session.store.chats.recent()] == [kept]
        assert not ui.app.chat.conversation.id


async def test_adding_and_removing_a_calendar_address(session):
    async with launch(session, screen=SettingsScreen(session.chat())) as ui:
        await ui.tap("Calendar")
        await ui.tap("Add a private")
        await ui.paste("webcal://cal.example/sesame.ics")
        assert "sesame" not in ui.text
        await ui.press("enter")
        await ui.sees("not fetched yet")
        await ui.tap("cal.example")
        await ui.press("down", "enter")
        await ui.loses("cal.example")
        assert not feeds()

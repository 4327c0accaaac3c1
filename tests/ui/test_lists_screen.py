from tensai_tui.store import Reminder, Store
from tensai_tui.store.records import Attachment
from tensai_tui.widgets import banner
from tests.support.ui import launch


async def test_items_and_reminders_are_ticked_edited_and_deleted(session):
    store = session.store
    store.lists.add("shopping", ["eggs", "milk"])
    store.reminders.add(Reminder(0, "pay the rent", "2099-01-01T09:00"))
    async with launch(session, command="lists") as ui:
        await ui.tap("eggs")
        await ui.sees("✓ eggs")
        await ui.press("ctrl+d")
        await ui.sees("Deleted: eggs")
        await ui.loses("✓ eggs")
        await ui.press("ctrl+e")
        await ui.sees("Enter OK")
        await ui.type("oat milk\n")
        await ui.sees("○ oat milk")
        await ui.tap("Shopping")
        await ui.sees("Enter OK")
        await ui.type("tea and Oat Milk\n")
        await ui.sees("○ tea")
        await ui.tap("pay the rent")
        await ui.tap("Change the time")
        await ui.sees("e.g.")
        await ui.type("tomorrow at 10:15 am\n")
        await ui.sees(", 10:15")
        await ui.tap("pay the rent")
        await ui.tap("Done")
        await ui.sees("Done: pay the rent.")
    assert [item.text for item in store.lists.all()["shopping"]] == ["oat milk", "tea"]
    assert store.reminders.all() == []


async def test_r17_a_deleted_item_or_reminder_can_be_put_back_for_a_while(session, monkeypatch):
    store = session.store
    store.lists.add("shopping", ["eggs", "milk"])
    rent = store.reminders.add(Reminder(0, "pay the rent", "2099-01-01T09:00"))
    async with launch(session, command="lists") as ui:
        await ui.sees("pay the rent")
        await ui.press("ctrl+d")
        await ui.sees("Deleted: pay the rent")
        await ui.tap("Undo")
        await ui.sees("○ pay the rent")
        await ui.tap("eggs")
        await ui.press("ctrl+d", "ctrl+z")
        await ui.sees("✓ eggs")
        monkeypatch.setattr(banner, "UNDO_SECONDS", 0.05)
        await ui.tap("milk")
        await ui.press("ctrl+d")
        await ui.loses("milk")
        await ui.press("ctrl+z")
    assert [item.text for item in store.lists.all()["shopping"]] == ["eggs"]
    assert store.reminders.all() == [rent]


async def test_r29_the_last_card_has_undo(session):
    async with launch(session) as ui:
        await ui.send("add rice to my shopping list")
        await ui.sees("Undo")
        await ui.tap("Undo")
        await ui.sees("Removed from your shopping list: rice.")
    assert session.store.lists.all()["shopping"] == []


async def test_r17_chats_are_pinned_and_deleted_together(session, stored, monkeypatch):
    monkeypatch.setattr(banner, "UNDO_SECONDS", 3600)
    kept = stored("Kept", "Hi")
    for number in range(45):
        session.store.chats.create(f"timer {number}", kind="actions")
    async with launch(session, command="chats") as ui:
        await ui.sees("Conversations Kept just now ⋯ Actions and scripts timer 44")
        await ui.press("ctrl+t")
        await ui.sees("Pinned Kept")
        for then in ("ctrl+z", "escape"):
            await ui.press("down", "ctrl+x", "ctrl+a", "ctrl+d")
            await ui.sees("45 chats deleted")
            await ui.press(then)
    assert session.store.rows("SELECT id FROM chats") == [(kept,)]


async def test_r19_what_is_typed_and_attached_outlives_its_chat(session, engine, stored, tmp_path):
    engine.script(["Fine."])
    (file := tmp_path / "plan.txt").write_text("Plan")
    chat_id = stored("Doomed", "Hi")
    async with launch(session, chat_id=chat_id) as ui:
        await ui.type(f"/attach {file}\n")
        await ui.sees("+ plan.txt")
        with Store() as other:
            assert other.drafts.get(chat_id).files == (Attachment("plan.txt", "Plan"),)
            other.chats.erase(chat_id)
        await ui.type("Read it")
        await ui.until(lambda: session.store.chats.draft("") == "Read it")
    async with launch(session) as ui:
        await ui.sees("+ plan.txt")
        await ui.send("")
    (chat,) = session.store.chats.recent()
    assert session.store.messages.page(chat.id)[0].content == "Read it"
    assert session.store.rows("SELECT * FROM drafts") == []

"""Plain requests as the interface shows them."""

import asyncio
import threading

import pytest

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.session import Session
from tensai_tui.engine.protocol import Progress
from tensai_tui.reminders import timing
from tensai_tui.store import Reminder
from tests.support.engine import call
from tests.support.ui import launch


async def test_r21_the_preview_never_blocks_typing_and_is_never_stale(session, phone, monkeypatch):
    loaded, preview = threading.Event(), Conversation.preview
    monkeypatch.setattr(Conversation, "preview", lambda *all: loaded.wait(30) and preview(*all))
    async with launch(session) as ui:
        await ui.type("timer 10 min")
        await ui.sees("│ timer 10 min")
        await ui.type(" 30 s")
        loaded.set()
        await ui.sees("↵ Timer, 10 minutes 30 seconds")
        loaded.clear()
        await ui.type(" is too long")
        assert not ui.shows("↵")
        loaded.set()
        assert phone.opened == []


async def test_r21_a_plain_request_leaves_the_model_alone(session, engine, phone):
    async with launch(session) as ui:
        await ui.until(lambda: engine.warmed)
        await ui.type("timer 10 min")
        await ui.sees("↵ Timer")
        await ui.pilot.pause(0.05)
        await ui.send("")
        await ui.pilot.pause(0.05)
        assert (len(phone.opened), len(engine.warmed), engine.requests) == (1, 1, [])


async def test_r21_a_plain_request_does_not_wait_for_a_model_that_loads(session, engine, phone):
    async def load_for_ever(request):
        yield Progress("loading", 0.5)
        await asyncio.Event().wait()

    engine.warm = load_for_ever
    async with launch(session) as ui:
        await ui.sees("Loading 50%")
        await ui.send("timer 10 min")
        assert len(phone.opened) == 1 and ui.shows("✓ Timer")


async def test_a_reminder_that_is_overdue_shows_until_it_is_dismissed(session):
    due = timing.present().replace(year=2020, tzinfo=None)
    session.store.reminders.add(Reminder(0, "pay the rent", due.isoformat(timespec="minutes"), ""))
    async with launch(session) as ui:
        await ui.sees("Reminder: pay the rent")
        await ui.send("/calc 1+1")
        await ui.tap("pay the rent")
        await ui.loses("pay the rent")


async def test_r22_the_result_shows_once_and_is_what_is_copied(session, phone):
    async with launch(session) as ui:
        await ui.send("timer 10 min")
        assert ui.text.count("10 minutes") == 1
        ui.app.chat.open_chat(ui.app.chat.conversation.id)
        await ui.send("/copy")
        await ui.until(lambda: "10 minutes" in ui.app.clipboard)
        assert ui.text.count("10 minutes") == 1


async def test_r23_a_choice_is_tapped_and_the_draft_stays(session, phone):
    async with launch(session) as ui:
        await ui.send("/timer 10")
        assert ui.shows("? Timer") and ui.shows("Your answer") and not ui.shows("✗")
        await ui.type("draft")
        await ui.tap(" 10 minutes  ")
        await ui.sees("✓ Timer")
        assert len(phone.opened) == 1 and ui.app.chat.prompt.text == "draft"
        assert not ui.app.chat.transcript.asking


async def test_r23_answering_again_asks_the_model_and_repeats_nothing(session, engine, phone):
    engine.script(call("set_timer", duration="10 min"), "It runs.")
    async with launch(session, size=(50, 40)) as ui:
        await ui.send("timer 10 min")
        await ui.press("ctrl+r")
        await ui.until(lambda: engine.requests and not ui.app.chat.busy)
        assert ui.shows("✓ Timer · done before") and len(phone.opened) == 1
        await ui.send("/timer 5 min")
        await ui.press("ctrl+r")
        await ui.sees("Run it again?")
        assert len(phone.opened) == 2


async def test_r21_with_no_model_plain_requests_work_and_the_rest_is_kept(phone):
    async with launch(Session.open()) as ui:
        await ui.tap("Set a timer")
        await ui.send("")
        assert len(phone.opened) == 1
        await ui.type("Why is the sky blue?\n")
        await ui.sees("That needs a model")
        assert ui.shows("Add eggs") and ui.app.chat.prompt.text == "Why is the sky blue?"
        await ui.tap("Get a model")
        await ui.sees("‹ Models")


@pytest.mark.parametrize("screen", ["", "tools", "chats"])
async def test_no_size_of_terminal_is_fatal(session, stored, screen):
    chat_id = stored("T", "漢字", "- a\n\n```\n漢字\n```")
    async with launch(session, chat_id=chat_id, command=screen) as ui:
        await ui.type("漢 a")
        for size in ((2, 24), (1, 1), (5, 3), (50, 24)):
            await ui.pilot.resize_terminal(*size)
        await ui.sees("^Q Quit")


async def test_a_long_paste_stays_out_of_the_box_and_is_sent_whole(session, engine):
    engine.script("Read.")
    async with launch(session) as ui:
        await ui.type("Sum up ")
        await ui.paste(long := "word " * 3000)
        await ui.type("please")
        assert ui.shows("▤ 15000 characters: word") and ui.shows("Sum up ▤please")
        assert session.store.chats.draft("") == f"Sum up {long}please"
        await ui.send("")
        assert engine.requests[0].messages[0].content == f"Sum up {long}please"

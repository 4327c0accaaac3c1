"""Writing, sending, reading and stopping."""

import asyncio
import subprocess
import sys
from functools import partialmethod

import pytest

from tensai_tui import app
from tensai_tui.agent.session import Session
from tensai_tui.engine.protocol import EngineError, Finished, ModelSpec, Progress, Ready, Thinking
from tensai_tui.screens import talk
from tensai_tui.store.database import StoreError
from tensai_tui.widgets.transcript import Transcript
from tests.support.engine import HANG, call
from tests.support.ui import launch

HOSTILE = "[bold]x[/bold] [@click=app.quit]y[/] [/nope] \x1b]52;c;aGk=\x07\x1b[2J\u202e end"


def said(ui, role="user"):
    chat = ui.app.chat.conversation
    return [each.content for each in chat.store.messages.page(chat.id) if each.role == role]


async def test_enter_sends_and_the_reply_streams_in(session, engine):
    more = asyncio.Event()
    engine.script(["Hello ", "**there**", more, ", friend."])
    async with launch(session) as ui:
        await ui.type("Hi\n")
        await ui.sees("Hello there")
        assert ui.shows("Esc Stop") and not ui.shows("friend")
        more.set()
        await ui.sees("Hello there, friend.")
        await ui.sees("scripted · local+phone ctx 3% 10 t/s")
        assert ui.app.chat.prompt.text == ""


async def test_new_lines_and_pasted_lines_stay_one_message(session, engine):
    engine.script("ok")
    async with launch(session) as ui:
        await ui.type("one")
        await ui.press("ctrl+j")
        await ui.paste("two\rthree\r\nfour\x1b")
        await ui.send("")
        assert said(ui) == ["one\ntwo\nthree\nfour"]


async def test_a_paste_past_the_limit_is_refused_and_the_draft_stays(session):
    async with launch(session) as ui:
        await ui.type("keep")
        await ui.paste("x" * 1_000_001)
        await ui.sees("at most 1 MB")
        assert ui.app.chat.prompt.text == "keep"


async def test_up_and_down_recall_what_was_sent(session, stored):
    async with launch(session, chat_id=stored("T", "first", "a", "/calc 1+1", "b")) as ui:
        for key, text in [("up", "/calc 1+1"), ("up", "first"), ("up", "first")]:
            await ui.press(key)
            assert ui.app.chat.prompt.text == text
        await ui.press("down", "down")
        await ui.type("draft")
        await ui.press("up")
        assert ui.app.chat.prompt.text == "draft"


@pytest.mark.parametrize("key", ["escape", "ctrl+c"])
async def test_stop_keeps_the_partial_reply(session, engine, key):
    engine.script(["Once upon", HANG], "Next.")
    async with launch(session) as ui:
        await ui.type("Go\n")
        await ui.sees("Once upon")
        await ui.type("early\n")
        await ui.sees("Wait for the reply")
        await ui.press(key)
        await ui.sees("Once upon ■ Stopped.")
        await ui.send("")
        assert said(ui) == ["Go", "early"]
        assert said(ui, "assistant") == ["Once upon", "Next."]


async def test_progress_shows_while_the_model_loads_and_reads(session, engine):
    loaded, read = asyncio.Event(), asyncio.Event()
    engine.script([Progress("loading", 0.25), loaded, Progress("reading", 0.5), read, "Hello."])
    async with launch(session) as ui:
        await ui.type("Go\n")
        await ui.sees("Loading " + "━" * 16 + " 25%")
        loaded.set()
        await ui.sees("Reading " + "━" * 16 + " 50%")
        read.set()
        await ui.sees("Hello.")
        await ui.loses("Reading")


async def test_a_message_sent_while_the_model_loads_shows_that_progress(session, engine):
    sent = asyncio.Event()

    async def warm(request):
        await sent.wait()
        yield Progress("loading", 0.6)
        await asyncio.Event().wait()

    engine.warm = warm
    engine.script([HANG, engine.ready])
    async with launch(session) as ui:
        await ui.sees("Waiting for the model")
        await ui.type("Go\n")
        sent.set()
        await ui.sees("Loading " + "━" * 16 + " 60%")
        assert ui.text.count("Loading") == 1


def test_a_bug_is_left_to_the_command_line_to_report(session, monkeypatch, capsys):
    monkeypatch.setattr(app.TensaiApp, "run", partialmethod(app.TensaiApp.run, headless=True))
    monkeypatch.setattr(Transcript, "open", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        app.run(session)
    assert "Traceback" not in "".join(capsys.readouterr())


async def test_thinking_is_folded_until_it_is_opened(session, engine):
    engine.script([Thinking("Let me see now."), "Yes."])
    async with launch(session) as ui:
        await ui.send("Really?")
        assert ui.shows("▸ Thinking · 4 words") and not ui.shows("Let me see")
        await ui.tap("Thinking")
        await ui.sees("Let me see now.")


async def test_an_error_is_shown_and_retry_replaces_it(session, engine):
    engine.script(["Half", EngineError("The engine died.")], "Whole.")
    async with launch(session) as ui:
        await ui.send("Go")
        await ui.sees("Half ■ Cut by an error. ! The engine died.")
        await ui.press("ctrl+r")
        await ui.sees("Whole.")
        assert not ui.shows("Half") and said(ui) == ["Go"]


async def test_an_earlier_message_is_edited_and_resent_and_the_draft_waits(session, engine, stored):
    engine.script("New answer.")
    chat_id = stored("T", "Tea?", "Old answer.", "Later", "Later answer.")
    async with launch(session, chat_id=chat_id) as ui:
        await ui.type("draft")
        await ui.tap("Tea?")
        await ui.tap("Edit and resend")
        await ui.sees("Editing")
        await ui.press("backspace")
        await ui.type(" or coffee?")
        assert session.store.chats.draft(chat_id) == "draft\nTea or coffee?"
        await ui.send("")
        await ui.sees("New answer.")
        assert said(ui) == ["Tea or coffee?"] and not ui.shows("Later")
        assert ui.app.chat.prompt.text == session.store.chats.draft(chat_id) == "draft"


async def test_escape_gives_up_an_edit(session, stored):
    async with launch(session, chat_id=stored("T", "Tea?", "Yes.")) as ui:
        await ui.type("/edit\n")
        await ui.sees("Editing")
        await ui.press("escape")
        await ui.loses("Editing")
        assert ui.app.chat.prompt.text == "" and said(ui) == ["Tea?"]


async def test_a_retry_during_an_edit_leaves_its_text_as_a_new_message(session, engine, stored):
    engine.script("Again.", "Sure.")
    async with launch(session, chat_id=stored("T", "Tea?", "Yes.")) as ui:
        await ui.type("/edit\n Now")
        await ui.press("ctrl+r")
        await ui.until(lambda: ui.shows("Again.") and not ui.app.chat.busy)
        await ui.send("")
        assert said(ui) == ["Tea?", "Tea? Now"]


async def test_retrying_an_earlier_reply_asks_before_later_messages_go(session, engine, stored):
    engine.script("Again.")
    async with launch(session, chat_id=stored("T", "One", "First.", "Two", "Second.")) as ui:
        await ui.tap("First.")
        await ui.tap("Answer again")
        await ui.sees("will be replaced")
        await ui.press("down", "enter")
        await ui.sees("Again.")
        assert said(ui) == ["One"]


async def test_a_reply_or_its_code_is_copied_by_key_or_by_tap(session, stored):
    reply = "Run:\n\n```sh\nls -l\n```"
    async with launch(session, chat_id=stored("T", "How?", reply)) as ui:
        await ui.tap("copy")
        await ui.until(lambda: ui.app.clipboard == "ls -l")
        await ui.press("tab", "enter")
        await ui.sees("Copy code: ls -l")
        await ui.press("enter")
        await ui.until(lambda: ui.app.clipboard == reply)


async def test_a_text_too_long_for_the_terminal_goes_through_termux(session, stored, phone):
    reply = "word " * 1500
    async with launch(session, chat_id=stored("T", "Long", reply)) as ui:
        await ui.type("/copy\n")
        await ui.sees("Copied.")
        assert phone.state["clipboard"] == reply and ui.app.clipboard == ""


async def test_typing_lands_in_the_box_after_a_tap_or_a_selection(session, engine):
    engine.script(call("calculate", expression="1+1"), "Two.")
    async with launch(session) as ui:
        await ui.send("Sum")
        await ui.tap("Calculator")
        await ui.type("a")
        await ui.tap("ctx")
        await ui.type("b")
        await ui.press("tab", "up")
        await ui.type("c")
        assert ui.app.chat.prompt.text == "abc"


async def test_a_tap_on_the_box_lets_termux_raise_its_keyboard(session, phone, monkeypatch):
    monkeypatch.setattr("tensai_tui.app.KEYBOARD_SECONDS", 0.01)
    async with launch(session) as ui:
        written = []
        monkeypatch.setattr(ui.app._driver, "write", written.append)
        await ui.tap("Message")
        await ui.until(lambda: written == ["\x1b[?1000l", "\x1b[?1000h"])


async def test_r19_a_draft_is_stored_as_it_is_typed_and_comes_back(session, stored):
    chat_id = stored("Old", "Hi")
    async with launch(session) as ui:
        await ui.type("for a new chat")
        assert session.store.chats.draft("") == "for a new chat"
        ui.app.chat.open_chat(chat_id)
        await ui.type("for the old one")
        assert session.store.chats.draft(chat_id) == "for the old one"
    async with launch(session, chat_id=chat_id) as ui:
        await ui.sees("for the old one")
        await ui.press("ctrl+n")
        await ui.sees("for a new chat")


async def test_r19_a_reply_cut_by_a_kill_is_kept_and_marked(session, stored):
    chat_id = stored("T", "Go")
    write_and_die = f"""if True:
        import os
        from tensai_tui.store import Store
        Store().messages.add("{chat_id}", "assistant", "Half a sen", ended="")
        os.kill(os.getpid(), 9)"""
    subprocess.run([sys.executable, "-c", write_and_die], check=False)
    async with launch(Session.open(), chat_id=chat_id) as ui:
        await ui.sees("Half a sen ■ Cut: tensai was closed")


async def test_r19_quitting_or_reaching_the_limit_marks_the_reply(session, engine):
    engine.script(["Long", Finished("length")], ["Short", HANG])
    async with launch(session) as ui:
        await ui.send("One")
        await ui.sees("Long ■ Cut at the maximum reply length.")
        await ui.type("Two\n")
        await ui.sees("Short")
        ui.app.exit()
    async with launch(session, chat_id=ui.app.chat.conversation.id) as ui:
        await ui.sees("Short ■ Stopped.")


async def test_r20_the_chat_says_when_old_turns_leave_the_prompt(session, engine, stored):
    engine.script([Ready(tools=True, thinking=False, context=512, dropped_turns=1), "Still here."])
    async with launch(session, chat_id=stored("T", "Oldest", "Noted.")) as ui:
        await ui.send("More")
        await ui.sees("no longer fit in the model's context")
        assert ui.shows("Oldest Noted.") and ui.shows("Still here.")


async def test_a_full_disk_is_reported_and_the_message_stays_in_the_box(session, monkeypatch):
    def full(*arguments):
        raise StoreError("The storage is full.")

    async with launch(session) as ui:
        monkeypatch.setattr(session.store.chats, "create", full)
        monkeypatch.setattr(session.store.drafts, "save", full)
        await ui.type("Precious\n")
        await ui.sees("The storage is full.")
        assert ui.app.chat.prompt.text == "Precious"


async def test_markup_and_escape_codes_stay_text_everywhere(session, engine):
    session.store.facts.add(HOSTILE)
    engine.spec = ModelSpec("[red]m\x1b")
    engine.script([Thinking(HOSTILE), call(HOSTILE, text=HOSTILE)], HOSTILE + " &#x202e;&#13;")
    async with launch(session, size=(100, 50)) as ui:
        await ui.send("[/b] Go")
        await ui.tap("Thinking")
        await ui.tap("✗")
        ui.app.notify(HOSTILE)
        await ui.until(lambda: ui.text.count("[bold]x[/bold] [@click=app.quit]y[/] [/nope]") == 5)
        screens = ui.text
        for command, heading in (("/memory\n", "[/nope]"), ("/chats\n", "[/b] Go")):
            await ui.type(command)
            await ui.sees(heading)
            screens += ui.text
            await ui.press("escape")
        assert not set(screens) & set("\x1b\x07\r\u202e")


async def test_a_long_chat_is_drawn_a_page_at_a_time(session, stored):
    chat_id = stored("T", *(f"Line {number}." for number in range(60)))
    async with launch(session, chat_id=chat_id) as ui:
        await ui.sees("Line 59.")
        assert len(ui.app.chat.transcript.entries) < 40
        await ui.swipe(-3)
        assert ui.shows("Line 56.") and not ui.shows("Line 57.")
        await ui.press(*["pageup"] * 8)
        await ui.sees("Line 0. Line 1.")
        await ui.press("escape")
        await ui.sees("Line 59.")


async def test_a_growing_reply_does_not_pull_back_someone_who_scrolled_up(session, engine):
    more = asyncio.Event()
    engine.script(["".join(f"Row {number}.\n\n" for number in range(30)), more, "End."])
    async with launch(session) as ui:
        await ui.type("Go\n")
        await ui.sees("Row 29.")
        await ui.swipe(-5)
        before = ui.lines[5]
        more.set()
        await ui.until(lambda: not ui.app.chat.busy)
        assert ui.lines[5].rstrip(" ▐") == before.rstrip(" ▐") and not ui.shows("End.")


async def test_a_long_message_is_folded(session, stored):
    async with launch(session, chat_id=stored("T", "line\n" * 30 + "last")) as ui:
        assert not ui.shows("last")
        await ui.tap("Show all")
        await ui.sees("last Show less")


async def test_streamed_text_is_drawn_in_batches(session, engine, monkeypatch):
    monkeypatch.setattr(talk, "DRAW_SECONDS", 3600)
    draws, sync = [], Transcript.sync
    monkeypatch.setattr(Transcript, "sync", lambda *a, **k: draws.append(sync(*a, **k)))
    engine.script(["word "] * 200 + ["end"])
    async with launch(session) as ui:
        await ui.send("Go")
        assert ui.shows("word end") and len(draws) < 10


async def test_the_model_reads_ahead_at_start_and_while_typing_but_not_commands(session, engine):
    async with launch(session) as ui:
        await ui.until(lambda: len(engine.warmed) == 1)
        await ui.type("/calc 1")
        await ui.pilot.pause(0.1)
        await ui.press(*["backspace"] * 7)
        await ui.type("Hello")
        await ui.until(lambda: engine.warmed[-1].messages[-1].content == "Hello")
        assert all("/" not in each.messages[-1].content for each in engine.warmed)
        await ui.press("ctrl+t")
        await ui.tap("Let the model use tools")
        await ui.press("escape")
        await ui.until(lambda: not engine.warmed[-1].tools)


async def test_reading_ahead_shows_its_progress_and_its_error_once(session, engine):
    go_on = asyncio.Event()

    async def warm(request):
        engine.warmed.append(request)
        yield Progress("loading", 0.4)
        await go_on.wait()
        raise EngineError("It does not fit.")

    engine.warm = warm
    async with launch(session) as ui:
        await ui.sees("Loading 40%")
        go_on.set()
        await ui.sees("It does not fit.")
        await ui.press("escape")
        await ui.type("Hi")
        await ui.until(lambda: len(engine.warmed) > 1)
        await ui.loses("Loading")
        assert not ui.shows("It does not fit.")


@pytest.mark.parametrize("host", ["box", "a-rather-long-name.home.example.org"])
async def test_r13_the_status_line_names_a_remote_models_host(session, engine, host):
    engine.spec = ModelSpec("a-model-with-a-long-name", url=f"https://me:secret@{host}:8080/v1")
    async with launch(session, size=(40, 16)) as ui:
        await ui.sees(f"↗ {host}")
        assert not ui.shows("secret")


@pytest.mark.parametrize(
    ("url", "host"), [("http://[fd00::1/v1", "[fd00::1"), ("box:80", "box:80")]
)
async def test_a_mistyped_server_address_is_shown_as_it_is(session, engine, url, host):
    engine.spec = ModelSpec("far", url=url)
    async with launch(session) as ui:
        await ui.sees(f"↗ {host}")


async def test_with_no_model_the_base_prompt_can_be_read():
    async with launch(Session.open()) as ui:
        await ui.press("ctrl+s")
        await ui.tap("Base prompt")
        await ui.sees("You are tensai")

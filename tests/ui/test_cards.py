"""Tool cards, and the cards that wait for an answer."""

import asyncio

import pytest

from tensai_tui.store.records import Called, Replied
from tensai_tui.termux import intents
from tensai_tui.widgets import question
from tests.support.engine import call
from tests.support.ui import launch

FACT = "I am allergic to peanuts, walnuts and, since last spring, to hazelnuts too"


@pytest.fixture
def forgetting(session, engine):
    session.store.facts.add(FACT)
    engine.script(call("forget", fact="peanuts"), "Very well.")


async def test_r4_a_card_shows_its_result_and_opens_to_its_arguments(session, engine):
    engine.script(call("calculate", expression="2^10"))
    async with launch(session) as ui:
        session.settings.set("tools.instant", False)
        await ui.send("What is 2^10?")
        assert ui.text.count("1024") == 1 and not ui.shows("expression")
        await ui.tap("Calculator")
        await ui.sees("2^10 = 1024 expression: 2^10")
        await ui.press("tab", "up", "enter")
        await ui.loses("expression")


@pytest.mark.parametrize("reply", ["", "In short."])
async def test_material_is_folded_only_if_a_model_answers_from_it(session, stored, reply):
    chat_id = stored("T", "News?")
    data = Called("web_search", {"query": "q"}, "ok")
    session.store.messages.add(chat_id, "tool", "word " * 30 + "The end.", data)
    session.store.messages.add(chat_id, "assistant", reply)
    async with launch(session, chat_id=chat_id) as ui:
        assert ui.shows("The end.") == (not reply)


async def test_r9_a_failure_is_open_in_words_for_a_person_with_open_again(session, stored, phone):
    chat_id, intent = stored("T", "Go"), intents.view("https://example.org")
    data = Called("open_link", {}, "error", "No.", intent=intent)
    session.store.messages.add(chat_id, "tool", "No. Use f(x).", data)
    async with launch(session, chat_id=chat_id) as ui:
        assert ui.shows("No. Open again") and not ui.shows("f(x)")
        await ui.tap("Open again")
        await ui.until(lambda: phone.opened)


async def test_r22_a_reply_that_code_wrote_shows_only_what_no_card_does(session, stored):
    chat_id, add = stored("T", "Go"), session.store.messages.add
    add(chat_id, "tool", "2*3*4 = 24", Called("calculate", {}, "ok"))
    add(chat_id, "assistant", "2*3*4 = 24\nI can't do the *rest*.", Replied("code"))
    async with launch(session, chat_id=chat_id) as ui:
        assert ui.text.count("24") == 1 and ui.shows("I can't do the *rest*.")


async def test_r13_a_card_names_each_host_and_what_was_sent(session, stored):
    chat_id = stored("T", "News?")
    sent = [["html.duckduckgo.com", "rail strike"], ["en.wikipedia.org", "strike"]]
    data = Called("web_search", {"query": "q"}, "ok", sent=sent)
    session.store.messages.add(chat_id, "tool", "Found.", data)
    async with launch(session, chat_id=chat_id) as ui:
        await ui.tap("Found.")
        await ui.sees("↗ html.duckduckgo.com rail strike ↗ en.wikipedia.org strike")


@pytest.mark.parametrize(("answer", "left"), [("Deny", 1), ("Allow", 0)])
async def test_r8_forget_asks_with_the_whole_fact(session, forgetting, answer, left):
    async with launch(session) as ui:
        await ui.type("Forget it\n")
        await ui.sees(FACT + " Deny Allow")
        await ui.tap(answer)
        await ui.sees("You refused." if left else "✓ Forget")
        assert len(session.store.facts.all()) == left and not ui.shows("Allow")


async def test_r8_the_keyboard_alone_can_allow(session, forgetting):
    async with launch(session) as ui:
        await ui.type("Forget it\n")
        await ui.sees("Allow")
        await ui.press("tab", "tab", "enter")
        await ui.sees("✓ Forget")
        assert session.store.facts.all() == []


async def test_r8_stop_cancels_a_waiting_question(session, engine, forgetting):
    async with launch(session) as ui:
        await ui.type("Forget it\n")
        await ui.sees("Allow")
        await ui.press("escape")
        await ui.sees("■ Forget ▸ Stopped.")
        assert ui.text.count("Stopped.") == 1 and not ui.shows("Allow")
        assert len(session.store.facts.all()) == len(engine.requests) == 1


async def test_r8_keys_and_taps_meant_for_something_else_do_not_answer(
    session, forgetting, monkeypatch
):
    monkeypatch.setattr(question, "ARMING_SECONDS", 3600)
    async with launch(session) as ui:
        await ui.type("Forget it\n")
        await ui.sees("Allow")
        await ui.press("tab", "right", "enter")
        await ui.tap("Allow")
        ui.app.chat.transcript.question.armed_at = 0
        await ui.type("\nyes\nallow\n")
        await ui.sees("A question is waiting")
        assert ui.shows("Deny Allow") and len(session.store.facts.all()) == 1


async def test_ask_user_takes_an_option_or_typed_text_but_not_text_typed_ahead(session, engine):
    ask, typed = call("ask_user", question="Which?", options=["Tea", "Coffee"]), asyncio.Event()
    engine.script(ask, [typed, ask._replace(arguments={"question": "Size?"})], "Coming.")
    async with launch(session) as ui:
        await ui.type("Order\n")
        await ui.tap("Coffee ")
        await ui.loses("Skip")
        await ui.type("my next")
        typed.set()
        await ui.sees("? Size?")
        await ui.type(" one\n")
        await ui.sees("A question is waiting")
        await ui.press(*["backspace"] * 11)
        await ui.send("Large")
        answers = [each.content for each in engine.requests[-1].messages if each.role == "tool"]
        assert "Coffee" in answers[0] and "Large" in answers[1]


async def test_r8_a_link_tapped_in_a_reply_asks_with_its_real_address(session, stored, phone):
    url = "https://example.org/" + "long/" * 12 + "?q=1"
    reply = f"See [your bank]({url}) or [this](intent:x)."
    async with launch(session, chat_id=stored("T", "Where?", reply)) as ui:
        await ui.tap("your bank")
        await ui.sees(url)
        await ui.press("enter")
        await ui.loses("Allow")
        await ui.tap("this")
        await ui.sees("Only http and https")
        assert phone.opened == []
        await ui.press("tab", "enter")
        await ui.sees("Open https://example.org")
        await ui.press("down", "enter")
        await ui.tap("Allow")
        await ui.sees("Asked Android")
        assert [intent["data"] for intent in phone.opened] == [url]


async def test_r8_a_double_tap_on_a_link_cannot_allow_it(session, stored, phone, monkeypatch):
    monkeypatch.setattr(question, "ARMING_SECONDS", 3600)
    async with launch(session, chat_id=stored("T", "Where?", "[Here](https://example.org)")) as ui:
        await ui.tap("Here")
        await ui.tap("Allow")
        await ui.sees("Open this link?")
        await ui.tap("Deny")
        await ui.loses("Open this link?")
        assert phone.opened == []


async def test_r9_an_actions_card_opens_it_again(session, phone):
    async with launch(session) as ui:
        await ui.send("timer 10 min")
        await ui.tap("✓")
        await ui.tap("Open again")
        await ui.sees("Asked Android to open it.")
        first, second = phone.opened
        assert first == second


async def test_r10_remembering_does_not_ask_but_shows(session, engine):
    engine.script(call("remember", fact="I like tea"), "Noted.")
    session.settings.set("tools.instant", False)
    async with launch(session) as ui:
        await ui.send("Remember that I like tea")
        assert ui.shows("✓ Remember") and len(session.store.facts.all()) == 1

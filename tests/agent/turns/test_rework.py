import pytest

from tensai_tui.agent.rework.job import job_of
from tensai_tui.language.tongues import is_not_in, tongue_of
from tensai_tui.store import Message
from tensai_tui.store.reading import REWORK, Clause, Reading, Span
from tensai_tui.store.records import Sent
from tests.support.engine import call
from tests.support.tools import FakeUser

GERMAN = "Der Zug ist heute nicht pünktlich, und wir sind um acht da."
ENGLISH = "The train is not on time today, and we will be there at eight."
FRENCH = "Le train est en retard et nous serons là à huit heures."


def job(text, *clauses):
    reply = Message(1, "assistant", "LAST", "", None, "stop", 0)
    sent = Sent(reading=Reading("en", clauses))
    return job_of([reply, Message(2, "user", text, "", sent, "stop", 0)])


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("translate good night into German", ("translate", "good night", "German", "")),
        ("Translate to Spanish: I live in French Guiana",
         ("translate", "I live in French Guiana", "Spanish", "")),
        ('can you translate "it\'s 5:30" from English to Italian please?',
         ("translate", "it's 5:30", "Italian", "")),
        ("how do you say thank you in Japanese?", ("translate", "thank you", "Japanese", "")),
        ("traduis en anglais où est l'école", ("translate", "où est l'école", "English", "")),
        ("traduis-le en allemand", ("translate", "LAST", "German", "")),
        ("Hallo Welt\ntranslate this into English", ("translate", "Hallo Welt", "English", "")),
        ("make this more formal: send it now", ("rewrite", "send it now", "", "more formal")),
        ("rends ça plus poli : réponds vite", ("rewrite", "réponds vite", "", "more polite")),
        ("rewrite it like a pirate", ("rewrite", "LAST", "", "like a pirate")),
        ("make it a bit shorter", ("shorten", "LAST", "", "")),
        ("shorten this to 10 words: a b", ("shorten", "a b", "", "to 10 words")),
        ("proofread:\nme has it", ("proofread", "me has it", "", "")),
        ("corrige les fautes : il sont la", ("proofread", "il sont la", "", "")),
    ],
)  # fmt: skip
def test_orders(message, wanted):
    found = job(message)
    assert (found.kind, found.text, found.target, found.manner) == wanted


@pytest.mark.parametrize(
    "message",
    [
        "make it louder",
        "don't translate this",
        "shorten the timer",
        "translate this into Python",
        "translate the second paragraph into French",
        "rewrite it in French and send it to Sam",
        "which app can translate menus into English?",
        "correct",
    ],
)
def test_other_messages_are_no_job(message):
    assert job(message) is None


def test_the_readers_clause_covers_other_wordings():
    text = "I need see you soon in Dutch"
    found = job(text, Clause(text, "asks", REWORK, 0.9, (Span("text", 7, 19),)))
    assert (found.kind, found.text, found.target) == ("translate", "see you soon", "Dutch")


def test_languages():
    assert [tongue_of(each) for each in (GERMAN, ENGLISH, FRENCH, "Taxi", "駅はどこですか")] == [
        "German", "English", "French", "", "Japanese",
    ]  # fmt: skip
    assert is_not_in(ENGLISH, "Russian")
    assert is_not_in("Где вокзал?", "English")
    assert not is_not_in("Toget er ikke til tiden i dag, og vi kan komme til otte", "Danish")
    assert not is_not_in("Bahnhof", "German")


async def test_the_prompt_has_only_the_text_and_no_call_runs(talk, engine, session):
    session.store.facts.add("Je suis allergique aux noix")
    step = [call("set_timer", duration="5 min"), "Could you set a timer, please?"]
    reply = await talk("rends ça plus poli : set the timer for me, and be quick", step)
    (request,) = engine.requests
    assert (request.memory, request.tools, request.chat_id) == ("", (), "")
    assert "in English" in request.messages[0].before
    assert (reply.text, reply.results) == (step[1], [])


@pytest.mark.parametrize("bad", [GERMAN, FRENCH, FRENCH * 3, ""])
async def test_a_bad_attempt_is_tried_again_and_never_shown(talk, bad):
    reply = await talk(f"translate into English: {GERMAN}", bad, f"Here it is:\n\n{ENGLISH}")
    assert reply.text == ENGLISH
    reply = await talk(f"translate into English: {GERMAN}", bad, bad)
    assert reply.text.startswith("This model could not")
    replies = [each.content for each in talk.chat.history() if each.role == "assistant"]
    assert [*filter(None, replies)] == [ENGLISH, reply.text]


async def test_an_introduction_alone_is_no_answer(talk):
    reply = await talk(f"make this shorter: {ENGLISH}", *["Shorter text:"] * 2)
    assert "wrote nothing" in reply.text


async def test_a_translation_keeps_the_day_of_the_week(talk):
    job = "translate into French: the plumber comes on Tuesday"
    wrong, right = "Le plombier vient le mercredi", "Le plombier vient le mardi"
    assert (await talk(job, wrong, right)).text == right
    assert "changed the day" in (await talk(job, wrong, wrong)).text
    both = "Le plombier vient le mardi ou le mercredi"
    assert (await talk(f"{job} or Wed", both)).text == both


async def test_a_copy_of_a_proofread_text_means_no_mistakes(talk):
    assert (await talk(f"proofread: {ENGLISH}", ENGLISH)).text == "The model found no mistakes."
    assert (await talk(f"proofread: {ENGLISH.lower()}", ENGLISH)).text == ENGLISH


async def test_a_text_less_its_first_word_is_a_copy(talk):
    reply = await talk(
        "make this nicer: Jo you left the gate open", *["You left the gate open."] * 2
    )
    assert "gave the text back unchanged" in reply.text


async def test_it_streams_after_the_opening(talk):
    pieces = [f"{word} " for word in (f"{ENGLISH} " * 4).split()]
    reply = await talk("translate into English", pieces, piped=GERMAN)
    assert reply.text == "".join(pieces)
    assert len(reply.pieces) > len(pieces) / 2


async def test_attachments(talk, engine):
    await talk("translate this file into English", ENGLISH, files=[("a.txt", GERMAN)])
    assert engine.requests[0].messages[0].content == GERMAN
    reply = await talk("translate it into English", "unused", files=[("b.txt", GERMAN * 500)])
    assert "too long" in reply.text


async def test_the_clipboard_is_read_through_its_switch(talk, engine, phone, session):
    await talk(f"copy this: {GERMAN}")
    reply = await talk("translate what I just copied into English", ENGLISH)
    assert (reply.statuses, reply.text) == (["ok"], ENGLISH)
    assert engine.requests[0].messages[0].content == GERMAN
    session.settings.set("tools.disabled", ["read_clipboard"])
    reply = await talk("translate my clipboard into English", ENGLISH)
    assert (reply.statuses, len(engine.requests)) == (["denied"], 1)


async def test_a_clipboard_that_was_cut_is_not_passed_off_as_whole(talk, phone):
    await talk.chat.executor(FakeUser()).result("copy_text", {"text": GERMAN * 50})
    assert "too long to go" in (await talk("translate my clipboard", "unused")).text


async def test_a_text_in_an_unclear_language_is_not_turned_into_english(talk):
    reply = await talk("rephrase: la casa de la playa", *["It is the house by the sea."] * 2)
    assert "did not keep to the text's language" in reply.text

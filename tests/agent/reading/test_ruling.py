"""What code does with the trained reader's guesses (R21), and with a model's proposals (R22)."""

import re
import subprocess
import sys

import pytest

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.learnt import Mark, Tagged, shipped
from tensai_tui.language.leftovers import sorted_out
from tensai_tui.measure.rehearsal import NOW
from tensai_tui.store.records import Called
from tests.support.engine import call
from tests.support.tools import FakeUser

# No template matches these, so a test decides what the reader makes of them.
TIMER = "go on and run it, the countdown, 12 minutes"


@pytest.fixture
def reads(monkeypatch):
    """`reads(text, tool, duration="12 minutes")` fixes the reader's answer for that text."""
    known, real = {}, learnt.tag
    monkeypatch.setattr(learnt, "tag", lambda text: known.get(text) or real(text))

    def reads(text, tool, act="asks", certainty=1.0, chance=1.0, choices=None, **values):
        places = {name: (text.index(value), value) for name, value in values.items()}
        marks = tuple(Mark(name, at, at + len(v), 1.0) for name, (at, v) in places.items())
        chosen = {name: (value, 1.0) for name, value in (choices or {}).items()}
        known[text] = [Tagged(0, len(text), act, 1.0, ((tool, chance),), marks, chosen, certainty)]
        return text

    return reads


async def test_r21_a_sure_reading_acts_and_says_so_beforehand(talk, reads, phone):
    reads(TIMER, "set_timer", duration="12 minutes")
    assert talk.chat.preview(TIMER, FakeUser()) == "Timer, 12 minutes"
    reply = await talk(TIMER)
    assert (reply.statuses, reply.done.instant, len(phone.opened)) == (["ok"], True, 1)


@pytest.mark.parametrize(("answer", "timers"), [("yes", 1), ("no", 0)])
async def test_r21_a_fairly_sure_one_is_offered(talk, reads, phone, answer, timers):
    reads(TIMER, "set_timer", certainty=learnt.FAIRLY_SURE, duration="12 minutes")
    reply = await talk(TIMER)
    assert reply.results[0].question.is_offer and "12 minutes" in reply.text and not phone.opened
    assert (await talk(answer)).done.instant and len(phone.opened) == timers


@pytest.mark.parametrize(
    ("items", "arguments"), [("the dry coats", {"items": "the dry coats"}), ("the ingredients", {})]
)
def test_an_item_takes_in_no_verb_and_is_no_pointer(talk, reads, items, arguments):
    text = reads(f"put {items} somewhere on my list", "add_to_list", items=items)
    assert talk.chat.understand(text, FakeUser()).calls[0].arguments == arguments


@pytest.mark.parametrize(
    "text",
    [
        "add a 6 am alarm in place of my 9 pm alarm",
        "wake me at 6 so I make the 7:15",
        "mets une alarme à 6h à la place de celle de 7h",
    ],
)
async def test_r28_another_things_hour_is_not_the_alarms(talk, phone, text):
    reply = await talk(text)
    assert re.findall(r"\d\d:\d\d", reply.text) == ["06:00"] and not phone.opened


async def test_a_remark_gets_an_offer_however_sure(talk, reads, store):
    said = reads("the cupboard has no lentils", "add_to_list", act="tells", items="lentils")
    assert (await talk(said)).results[0].question.is_offer


@pytest.mark.parametrize("span", ["12", "roughly 12 minutes", "minutes"])
def test_a_span_that_does_not_parse_is_moved_by_a_word(talk, reads, span):
    text = "go on and run it, the countdown, for 12 minutes"
    reads(text, "set_timer", duration=span.replace("roughly", "for"))
    assert talk.chat.preview(text, FakeUser()) == "Timer, 12 minutes"


@pytest.mark.parametrize(
    "more", ["unless it rains", "at 2 pm", "on Saturday", "with Zorblax", "but don't start it"]
)
def test_r28_a_word_that_the_reader_passed_over_stops_it(talk, reads, more):
    text = reads(f"{TIMER} {more}", "set_timer", duration="12 minutes")
    answer = talk.chat.understand(text, FakeUser())
    if more.startswith(("unless", "but")):
        assert not answer
    else:
        assert answer.offered and answer.unheeded[0].lower() in more.lower()


@pytest.mark.parametrize(
    ("text", "tool", "values", "certainty", "acts"),
    [
        ("the countdown, run it: 12 minutes", "set_timer", {"duration": "12 minutes"}, 0.81, True),
        ("concoct the countdown: 12 minutes", "set_timer", {"duration": "12 minutes"}, 0.81, False),
        ("concoct the countdown: 12 minutes", "set_timer", {"duration": "12 minutes"}, 0.91, True),
        ("the music, play it: Satie", "play_media", {"query": "Satie"}, 0.91, False),
        ("the forecast, show it: Oslo", "weather", {"place": "Oslo"}, 0.91, False),
        ("the forecast, show it: Friday", "weather", {"day": "Friday"}, 0.91, True),
    ],
)
def test_r21_less_certainty_will_do_where_code_bears_it_out(
    talk, reads, text, tool, values, certainty, acts
):
    talk.chat.session.settings.overrides["tools.internet"] = True
    answer = talk.chat.understand(reads(text, tool, certainty=certainty, **values), FakeUser())
    assert answer.calls[0].name == tool and bool(answer.offered) != acts


@pytest.mark.parametrize(
    ("text", "query"),
    {
        "please, fairs around Ely": "fairs around Ely",
        "look online re: around Ely": "around Ely",
    }.items(),
)
def test_the_web_gets_all_of_a_question(talk, reads, text, query):
    talk.chat.session.settings.overrides["tools.internet"] = True
    answer = talk.chat.understand(reads(text, "web_search", query="around Ely"), FakeUser())
    assert answer.calls[0].arguments == {"query": query}


@pytest.mark.parametrize("name", ["Mindy", "Rose"])
def test_r28_a_name_that_looks_like_a_word_is_left_over(talk, reads, name):
    said = f"do nudge {name} about the rent on Monday"
    reads(said, "set_reminder", when="on Monday")
    assert name in talk.chat.understand(said, FakeUser()).unheeded


def test_a_unit_is_no_place(talk, reads):
    talk.chat.session.settings.overrides["tools.internet"] = True
    said = reads("the outlook, make it celsius", "weather", place="celsius")
    assert talk.chat.understand(said, FakeUser()).calls[0].arguments == {}


def test_r28_a_look_up_is_no_answer_to_a_request_for_a_change(talk, reads):
    text = reads("go and change my time zone to Oslo", "get_time", place="Oslo")
    assert talk.chat.understand(text, FakeUser()).unheeded == ("change",)


def test_no_span_ends_inside_a_time(talk, reads):
    text = reads("rouse me, say, 6:45 sharpish", "set_alarm", time="6", label="45 sharpish")
    assert talk.chat.understand(text, FakeUser()).calls[0].arguments["time"] == "6:45"


async def test_r28_a_video_call_is_named_whoever_read_it(talk, reads, phone):
    reply = await talk(reads("let's have a video call going with Ana", "dial", to="Ana"))
    assert "can't start a video call" in reply.text and not phone.opened
    assert (await talk("yes")).statuses == ["ok"]


@pytest.mark.parametrize("body", ["a day off", "asking for a day off"])
def test_what_a_text_is_for_is_not_its_text(talk, reads, body):
    text = reads("do a mail for Kit asking for a day off", "draft_email", to="Kit", body=body)
    assert not talk.chat.understand(text, FakeUser())


def test_words_that_the_tool_heeds_are_not_left_over(talk, reads):
    text = reads("Oslo's outlook, in Celsius", "weather", place="Oslo", qualifier="in Celsius")
    assert not talk.chat.understand(text, FakeUser()).offered


@pytest.mark.parametrize("act", ["forbids", "wonders"])
def test_r21_only_asking_acts(talk, reads, act):
    assert not talk.chat.understand(
        reads(TIMER, "set_timer", act, duration="12 minutes"), FakeUser()
    )


async def to_model(talk, engine, text, *steps):
    engine.steps = list(steps)
    return await talk.follow(talk.chat.send(text, FakeUser()))


async def test_r21_a_call_that_leaves_words_out_is_offered_with_them_named(
    talk, engine, reads, phone
):
    text = reads(
        f"{TIMER} if it rains", "set_timer", duration="12 minutes", qualifier="if it rains"
    )
    reply = await to_model(talk, engine, text, call("set_timer", duration="12 minutes"))
    assert '"if it rains"' in reply.text and not phone.opened
    assert (await talk("yes")).statuses == ["ok"]


@pytest.mark.parametrize("how", ["proposes", "allowed", "not instant"])
async def test_r21_a_call_that_the_reading_lacks_is_offered(talk, engine, reads, phone, how):
    talk.chat.allowed = {"play_media"} if how == "allowed" else ()
    talk.chat.session.settings.overrides["tools.instant"] = how != "not instant"
    text = reads("Adele bores me stiff", "reply")
    reply = await to_model(talk, engine, text, call("play_media", query="Adele"), "Fine.")
    assert (reply.statuses == ["ok"]) == bool(phone.opened) == (how != "proposes")


async def test_an_offer_is_answered_in_a_chat_with_instructions(talk, engine, reads, phone):
    talk.chat.override(instructions="Be a pirate.")
    await to_model(talk, engine, reads("Adele, eh", "reply"), call("play_media", query="Adele"))
    assert (await talk("yes")).statuses == ["ok"]


@pytest.mark.parametrize("words", ["Right you are, twelve it is.", TIMER, "Timer for 12 minutes"])
async def test_r22_with_no_card_nothing_was_changed(talk, engine, reads, phone, words):
    text = reads(TIMER, "set_timer", certainty=0.1, chance=0.85, duration="12 minutes")
    reply = await to_model(talk, engine, text, words)
    assert reply.text.startswith("Nothing was changed.\n") and words not in reply.text
    assert reply.results[0].question.is_offer and not phone.opened


async def test_r22_a_copy_of_a_card_is_not_shown(talk, engine, reads):
    card = (await talk("set an alarm for 4:45 am")).text
    reply = await to_model(talk, engine, reads("meh, bit early", "reply"), card.replace("04", "05"))
    assert "05:45" not in reply.text


async def test_what_no_tool_does_needs_no_model(talk, reads):
    reply = await talk(reads("fetch a taxi round to the office", "cannot"))
    assert reply.done.instant and reply.text.startswith("I can't book")


@pytest.fixture(params=["missing", "damaged"])
def broken(request, monkeypatch, tmp_path):
    (tmp_path / shipped.FIGURES).write_bytes((shipped.FOLDER / shipped.FIGURES).read_bytes())
    if request.param == "damaged":
        (tmp_path / shipped.WEIGHTS).write_bytes(b"nonsense")
    monkeypatch.setattr(shipped, "FOLDER", tmp_path)
    for kept in (learnt._reader, learnt._read, learnt._known_words):
        kept.cache_clear()


async def test_the_templates_outlive_the_weights(talk, engine, broken):
    from tensai_tui.cli.doctor import CHECKS

    (finding,) = next(check for check in CHECKS if check.name == "reader").findings()
    assert finding.status == "problem" and "weights.bin" in finding.text
    assert (await talk("timer 5 min")).statuses == ["ok"]
    assert (await to_model(talk, engine, TIMER, "Hello.")).text == "Hello."


def test_a_template_imports_no_numpy(phone):
    code = (
        "import sys; from tensai_tui.cli import main; main(['ask', 'timer 5 min']);"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, stdin=subprocess.DEVNULL)
    assert len(phone.opened) == 1


async def test_r29_undo_after_a_question_drops_only_the_question(talk, store):
    await talk("remind me tomorrow at 9am to pay the fee")
    assert (await talk("cancel the pool reminder")).results[0].question
    assert (await talk("oops undo that")).text == "All right. Nothing was done."
    assert len(store.reminders.all()) == 1


async def test_r24_a_stopped_call_is_nothing_to_correct(talk, store):
    await talk("what time is it")
    store.messages.add(talk.chat.id, "user", "hmm")
    stopped = Called("set_timer", {"duration": "5 minutes"})
    store.messages.add(talk.chat.id, "tool", "", stopped, ended="cancelled")
    assert not talk.chat.understand("make it 15", FakeUser())


def test_a_strange_word_after_a_value_is_offered_as_part_of_it(talk, reads):
    text = reads(
        "go on, run it, veggie nuggets 14 min", "set_timer", label="veggie", duration="14 min"
    )
    assert talk.chat.preview(text, FakeUser()) == 'Start a timer for 14 minutes ("veggie nuggets")?'


async def test_the_models_copy_of_its_hint_is_not_shown(talk):
    assert (await talk("Name a fruit", ["A pear.\n(", "lik", "ely: reply)"])).text == "A pear.\n"


def test_a_weight_said_with_is_gives_a_dose(talk):
    said = "Ida is 20 kg and it's 5 mg per kg, what's the dose"
    assert talk.chat.preview(said, FakeUser()).endswith("= 100 mg")


@pytest.mark.parametrize(
    "said", ["Tea or coffee?", "Count to three.", "Ajoute pas de riz sur la liste, on en a"]
)
def test_r21_talk_and_a_bare_pas_get_no_call(talk, said):
    assert not talk.chat.understand(said, FakeUser())


def test_to_give_a_name_is_not_to_place_a_call(talk, reads):
    assert not talk.chat.understand(reads("you may call me Zed", "dial", to="Zed"), FakeUser())


@pytest.mark.parametrize(
    ("text", "when", "meant"),
    [
        ("the fair for June", "9th at 3pm", ("the fair", "June 9th at 3pm")),
        ("let the cat", "in in 10 minutes", ("let the cat in", "in 10 minutes")),
        ("call June", "at 3pm", ("call June", "at 3pm")),
    ],
)
def test_r28_a_time_that_was_cut_a_word_off_is_put_together(text, when, meant):
    assert sorted_out(text, when, NOW) == meant


def test_a_level_that_is_named_outranks_the_readers_choice(talk, reads):
    text = reads("mets le volume au niveau bas", "set_volume", choices={"level": "max"})
    answer = talk.chat.understand(text, FakeUser())
    assert answer.calls[0].arguments == {"level": "down"}


async def test_r22_what_no_tool_is_likely_to_do_gets_no_pretence(talk, engine, reads):
    text = reads("put this tune on endless repeat", "cannot", certainty=0.6, chance=0.65)
    assert (await to_model(talk, engine, text, "Sure, I can do that.")).text.startswith("I can't")


async def test_r30_with_no_calendar_the_rest_of_the_day_is_offered(talk):
    await talk("remind me tomorrow at 9am to pay the fee")
    assert (await talk("what's on my calendar tomorrow")).results[0].question.choices == [
        "Your day"
    ]
    assert "pay the fee" in (await talk("yes")).text


@pytest.mark.parametrize(
    ("said", "shown"),
    {
        "remind me about game night Friday at 7": "game night (",
        "remind me about the coffee morning on Tuesday at 10": "the coffee morning (",
        "add parents evening on Thursday at 6 to my calendar": "parents evening, ",
        "set a reminder for 8pm that tells me to stretch": ", stretch (",
        "demande à maman combien d'heures dure le trajet": "maman : « combien",
    }.items(),
)
def test_r28_a_value_ends_where_it_was_meant_to(talk, said, shown):
    assert shown in talk.chat.preview(said, FakeUser())


def test_r24_to_stop_calling_is_not_to_call(talk, reads):
    assert not talk.chat.understand(reads("deja de llamar a Ana", "dial", to="Ana"), FakeUser())

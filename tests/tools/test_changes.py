"""Changing and undoing in words, from what is typed to what is stored, with no model (R29)."""

from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tensai_tui.agent.reading import plain
from tensai_tui.agent.session import Session
from tensai_tui.reminders import timing
from tensai_tui.store.export import as_data
from tests.support.tools import TOOLBOX, FakeUser

NOW = datetime(2026, 3, 11, 14, tzinfo=ZoneInfo("Europe/Paris"))  # A Wednesday.
DENTIST = "remind me Friday at 3pm to ring the dentist"
BINS = "remind me every Monday at 7pm to put the bins out"
PILLS = "remind me every day at 8am to take my pills"
CAMPING = "start a packing list for Wales: tent, stove, vitamin D"


@pytest.fixture
def say(phone):
    """Sends messages parted by " | " to one chat, opened anew each time. Gives the last reply."""
    with closing(Session.open()) as session:
        session.now = NOW

        async def say(messages, user=None):
            user = user or FakeUser()
            for message in messages.split(" | "):
                chat = session.chat(say.id)
                assert chat.understand(message, user), message
                async for _event in chat.send(message, user).events():
                    say.id = chat.id
            return session.store.messages.page(say.id)[-1].content

        say.id, say.session = "", session
        yield say


def reminders(store):
    return "; ".join(timing.line(each, NOW) for each in store.reminders.all())


@pytest.mark.parametrize(
    ("first", "then", "left"),
    [
        (DENTIST, "move the dentist reminder to 5", "dentist (Fri 13 Mar, 17:00)"),
        (DENTIST, "push my dentist reminder to Monday at 10", "dentist (Mon 16 Mar, 10:00)"),
        (DENTIST, "move the dentist reminder to tomorrow", "dentist (Thu 12 Mar, 15:00)"),
        (DENTIST, "move the dentist reminder to tomorrow morning", "dentist (Thu 12 Mar, 09:00)"),
        (DENTIST, "postpone the dentist reminder by 2 days", "dentist (Sun 15 Mar, 15:00)"),
        (DENTIST, "bring the dentist reminder forward 30 minutes", "(Fri 13 Mar, 14:30)"),
        (DENTIST, "reschedule the dentist reminder | Saturday", "dentist (Sat 14 Mar, 15:00)"),
        (DENTIST, "décale le rappel du dentist à 18h", "dentist (Fri 13 Mar, 18:00)"),
        (DENTIST, "rename the dentist reminder to see Dr Roy", "see Dr Roy (Fri 13 Mar, 15:00)"),
        (DENTIST, "make it two hours later", "dentist (Fri 13 Mar, 17:00)"),
        (DENTIST, "une heure plus tôt", "dentist (Fri 13 Mar, 14:00)"),
        ("remind me Friday to vote", "7pm", "vote (Fri 13 Mar, 19:00)"),
        ("remind me to book seats for Friday", "7pm", "seats for Friday (Fri 13 Mar, 19:00)"),
        ("remind me that the MOT is tomorrow at 10am", "make it 11", "MOT (Thu 12 Mar, 11:00)"),
        ("remind me of the concert Friday at 8", "no, Saturday", "concert (Sat 14 Mar, 20:00)"),
        (DENTIST, "mark the dentist reminder as done", ""),
        (DENTIST, "I rang the dentist, delete that reminder", ""),
        ("remind me on 4 May at 9am to vote", "no, the 15th", "vote (Fri 15 May, 09:00)"),
        (BINS, "skip the bins reminder on Monday", "(Mon 23 Mar, 19:00, every Mon)"),
        (BINS, "move the bins reminder to Tuesday", "(Tue 17 Mar, 19:00, every Tue)"),
        (BINS, "make it 15 minutes earlier", "(Mon 16 Mar, 18:45, every Mon)"),
        (PILLS, "skip the pills reminder on Sunday", "every day, except Sun 15 Mar)"),
        (PILLS, "change the pills reminder to 9:30", "(Thu 12 Mar, 09:30, every day)"),
        (f"{DENTIST} | remind me at 6pm to pay the dentist", "delete both dentist reminders", ""),
        (f"{DENTIST} | {BINS}", "cancel the dentist and the bins reminders", ""),
    ],
)
async def test_r29_a_reminder_is_changed_and_put_back(say, store, first, then, left):
    await say(first)
    before = reminders(store)
    reply = await say(then)
    assert reminders(store).endswith(left) and bool(left) == len(store.reminders.all()), reply
    await say("undo")
    assert reminders(store) == before


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (PILLS, "the pills reminder is done"),
        (BINS, "skip the bins reminder on Friday"),
        (DENTIST, "mark the vet reminder as done"),
        ("remind me at 6pm to take vitamin D pills", "cancel the vitamin A pills reminder"),
    ],
)
async def test_r28_what_does_not_fit_changes_no_reminder(say, store, first, then):
    await say(first)
    before = reminders(store)
    await say(then)
    assert reminders(store) == before != ""


@pytest.mark.parametrize(
    ("messages", "told"),
    [
        ("wake me at 6:30am | make it 20 minutes earlier", "Thu 12 Mar, 06:10"),
        ("wake me at 5:45am | hmm no, 6 is enough", "Thu 12 Mar, 06:00"),
        ("wake me at 6:30am | change my alarm to 7", "07:00: asked Clock to set it. Asked"),
        ("wake me at 6:30am | décale mon réveil de 10 minutes", "06:40"),
        ("wake me at 6am on weekdays | move my 6am alarm to 6:15", "Still set: 06:00"),
        ("change my alarm to 7am", "Nothing was changed"),
        ("wake me at 6am on weekdays | no alarm on Monday, I am off", "Nothing was cancelled"),
        ("wake me at 6am on weekdays | no alarm tomorrow", "cancel the 06:00 alarm"),
        ("wake me at 6:30am | undo", "switch off the 06:30 alarm"),
        ("wake me at 6:30am | cancel my 6:30am alarm | undo", "06:30: asked Clock to set it"),
        ("timer 8 minutes | add 3 minutes to my timer", "Timer for 11 minutes"),
        ("timer 8 minutes | rajoute 3 minutes au minuteur", "11 minutes"),
        ("timer 8 minutes | make it 2 minutes shorter", "Timer for 6 minutes"),
        ("timer 8 minutes | 2 minutes longer | make it 5", "Timer for 5 minutes"),
        ("ajoute du riz aux courses | ajoute du sel aux courses | annule | annule", ": riz"),
        ("timer 8 minutes | scratch that", "can't stop a running timer"),
        ("add yoga to my calendar on 4 May from 2pm to 4pm | an hour later", "15:00"),
        ("add yoga to my calendar on 4 May at 2pm | no, the 15th", "15 May"),
        ("add yoga to my calendar on 4 May at 2pm | undo", "I cannot take this back"),
        ("turn on the torch | undo", "turn the torch off"),
        ("undo", "nothing to undo"),
        ("copy Zx9? to my clipboard", "Zx9?"),
        ("remember that the gate code is 77b!", "77b!"),
        ("note that the safe opens with sesame!", "sesame!"),
        ("text Ana's teacher that we are late", "Who is Ana's teacher?"),
    ],
)
async def test_the_reply_says_what_was_done(say, messages, told):
    assert told in await say(messages)


@pytest.mark.parametrize(
    ("message", "line"),
    {
        "remind me that the MOT is tomorrow at 10am": "the MOT (Thu 12 Mar, 10:00)",
        "remind me to turn the urn on Friday at 5pm": "turn the urn on (Fri 13 Mar, 17:00)",
        "remind me to book seats for Friday": "book seats for Friday (Fri 13 Mar, 09:00)",
        "remind me Thursday to bake for the fair on Friday": "fair on Friday (Thu 12 Mar, 09:00)",
        "remind me at 5pm that today is bin day": "today is bin day (Wed 11 Mar, 17:00)",
        "remind me about the concert on Friday at 8": "the concert (Fri 13 Mar, 20:00)",
        "remind me monthly to pay the dues for the 3rd of each month": "3 Apr, 09:00, every month)",
        "remind me about bath time 7pm tonight": "bath time (Wed 11 Mar, 19:00)",
        "remind me on Friday about the gala in June": "the gala in June (Fri 13 Mar, 09:00)",
        "remind me to get up tomorrow at 6": "get up (Thu 12 Mar, 06:00)",
        "remind me to row at 8am with an alarm": "row (Thu 12 Mar, 08:00)",
        "rappelle-moi mon examen le lundi à 8h": "mon examen (Mon 16 Mar, 08:00)",
    }.items(),
)
async def test_a_reminder_keeps_its_own_words_and_no_others(say, store, message, line):
    await say(message)
    assert reminders(store).endswith(line)


@pytest.mark.parametrize(
    ("then", "due"),
    [
        ("undo", []),
        ("change my alarm to 7:15", ["03-14T07:20"]),
        ("move my alarm to Monday", ["03-16T06:05"]),
        ("move my alarm to tomorrow", []),
        ("make it 7", ["03-14T07:05"]),
        ("change my alarm to 7:15 | undo", ["03-14T06:05"]),
    ],
)
async def test_r9_the_reminder_to_switch_off_follows_its_alarm(say, store, then, due):
    await say(f"wake me on Saturday at 6am | {then}")
    assert [each.due[5:16] for each in store.reminders.all()] == due


@pytest.mark.parametrize(
    ("message", "action"),
    {
        "pause the egg timer": "SHOW_TIMERS",
        "make the egg timer 2 minutes shorter": "SHOW_TIMERS",
        "relance le minuteur": "SHOW_TIMERS",
        "reanuda el temporizador": "SHOW_TIMERS",
        "start the timer in 5 minutes": "SET_TIMER",
        "begin timer in 40 seconds": "SET_TIMER",
    }.items(),
)
async def test_r22_what_clock_does_not_allow_gets_an_offer(say, phone, message, action):
    await say(message)
    assert not phone.opened
    await say("yes")
    assert [each["action"].rpartition(".")[2] for each in phone.opened] == [action]


@pytest.mark.parametrize(
    ("when", "line"),
    {"on 4 May at 6": "Mon 4 May, 06:00", "at 6 every other day": "Thu 12 Mar, 06:00"}.items(),
)
async def test_r9_the_reminder_offered_for_an_alarm_keeps_its_hour(say, store, when, line):
    await say(f"wake me {when} | yes")
    assert reminders(store).startswith(f"Alarm ({line}")


def ticks(store):
    items = store.lists.all().get("packing for Wales", [])
    return " ".join(item.text + "+" * item.done for item in items)


async def test_a_list_is_ticked_used_again_and_undone_step_by_step(say, store):
    steps = [
        (CAMPING, "tent stove vitamin D"),
        ("tick off the tent and the stove", "tent+ stove+ vitamin D"),
        ("untick everything", "tent stove vitamin D"),
        ("cross off the tent", "stove vitamin D"),
        ("delete my packing list for Wales", ""),
    ]
    for message, held in steps:
        reply = await say(message)
        assert ticks(store) == held, reply
    for _message, held in reversed(steps[:-1]):
        await say("undo")
        assert ticks(store) == held
    await say("undo")
    assert "packing for Wales" not in store.lists.all()


@pytest.mark.parametrize("order", ["cross off", "tick off"])
async def test_r28_another_letter_is_another_item(say, store, order):
    assert "?" in await say(f"{CAMPING} | {order} vitamin A")
    assert ticks(store) == "tent stove vitamin D"


async def test_r10_undo_forgets_a_new_fact_and_brings_back_no_forgotten_one(say, store):
    await say("remember that I keep bees | remember that I keep bees | undo")
    assert len(store.facts.all()) == 1
    await say("undo | remember that I like figs | forget that I like figs | undo | undo")
    assert store.facts.all() == []


async def test_r2_undo_does_not_do_the_work_of_a_tool_that_is_off(say, store):
    await say(CAMPING)
    say.session.settings.overrides["tools.disabled"] = ["remove_from_list"]
    assert "Nothing was undone" in await say("undo")
    assert ticks(store) == "tent stove vitamin D"


async def test_a_model_that_undoes_unasked_asks_first(say, run, store):
    await say(CAMPING)
    result = await run("undo", user=FakeUser(allow=False), chat_id=say.id, said=["What is a yurt?"])
    assert (result.status, ticks(store)) == ("denied", "tent stove vitamin D")


async def test_the_way_back_is_not_exported_and_alarms_go_with_their_chat(say, store):
    await say("wake me at 6:30am")
    exported = as_data(store.chats.get(say.id), store.messages.page(say.id))
    assert not any("back" in each for each in exported["messages"])
    assert [f"{at:%a %H:%M}" for at, _alarm in store.alarms.coming(NOW)] == ["Thu 06:30"]
    say.session.erase_chat(say.id)
    assert store.alarms.coming(NOW) == []


def test_r29_undo_goes_on_with_a_chat_of_another_process(tensai, store):
    tensai("ask", "add rice to my shopping list")
    tensai("ask", "-c", "add oats to my shopping list")
    assert "oats" in tensai("ask", "-c", "undo").out
    tensai("chat", "-c", stdin=b"/undo\n")
    assert store.lists.all()["shopping"] == []


@pytest.mark.parametrize(
    ("messages", "told"),
    [
        ("set the volume to 40% | volume to 100% | undo", "now at 40%"),
        ("set the brightness to 30% | set the brightness to 90% | undo", "30%"),
        ("set the brightness to 30% | undo", "automatically"),
        ("copy gate 4 to the clipboard | undo", "Emptied the clipboard"),
    ],
)
async def test_the_device_is_put_back(say, messages, told):
    assert told in await say(messages)


async def test_r28_a_shift_drops_none_of_several_times(say):
    await say("remind me tomorrow at 9am and 4pm to stretch")
    assert not say.session.chat(say.id).understand("an hour later", FakeUser())


def test_speed_is_not_volume():
    assert not plain.understand("slow down your voice", TOOLBOX)

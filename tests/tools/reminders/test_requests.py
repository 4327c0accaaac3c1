"""What people say about reminders, from their words to the effect on the simulated phone."""

from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tensai_tui.agent.events import Text, ToolResult
from tensai_tui.agent.reading import plain
from tensai_tui.agent.session import Session
from tensai_tui.reminders import timing
from tensai_tui.reminders.keeper import Keeper
from tests.support.engine import call
from tests.support.tools import TOOLBOX, FakeUser

WEDNESDAY = datetime(2026, 3, 11, 14, tzinfo=ZoneInfo("Europe/Paris"))
ALARM = "android.intent.extra.alarm."


@pytest.fixture
def say():
    """One chat with no model. Gives the last reply; `say.result` is the last card."""
    with closing(Session.open()) as session:
        session.now, chat = WEDNESDAY, session.chat()

        async def say(*messages, user=None):
            for message in messages:
                events = [event async for event in chat.send(message, user or FakeUser()).events()]
                say.result = next((e for e in events if isinstance(e, ToolResult)), None)
            return "".join(event.text for event in events if isinstance(event, Text))

        yield say


def stored(store):
    return [timing.line(each, WEDNESDAY) for each in store.reminders.all()]


@pytest.mark.parametrize(
    ("messages", "line"),
    [
        ("remind me Friday at 9 to pay the rent", "pay the rent (Fri 13 Mar, 09:00)"),
        ("rappelle-moi vendredi à 9h de payer le loyer", "payer le loyer (Fri 13 Mar, 09:00)"),
        ("remind me to stir in 20 minutes", "stir (Wed 11 Mar, 14:20)"),
        ("dans 20 minutes, fais-moi penser à remuer", "remuer (Wed 11 Mar, 14:20)"),
        ("remind me every Monday to mop | make it 7pm", "mop (Mon 16 Mar, 19:00, every Mon)"),
        (
            "rappelle-moi tous les lundis de courir | non, 19h",
            "courir (Mon 16 Mar, 19:00, every Mon)",
        ),
        ("set a daily reminder at 9pm to floss", "floss (Wed 11 Mar, 21:00, every day)"),
        ("remind me monthly to pay | the 5th | no, noon", "pay (Sun 5 Apr, 12:00, every month)"),
        ("rappel le 5 de chaque mois à 9h pour payer", "payer (Sun 5 Apr, 09:00, every month)"),
        (
            "remind me every other Monday at 8am to mow",
            "mow (Mon 16 Mar, 08:00, every 2 weeks (Mon))",
        ),
        ("remind me to drink every 2 hours", "drink (Wed 11 Mar, 16:00, every 2 hours)"),
        ("remind me tomorrow to ring Bo at 5pm", "ring Bo (Thu 12 Mar, 17:00)"),
        ("remind me at 5 to buy seats for Friday", "buy seats for Friday (Wed 11 Mar, 17:00)"),
        ("remind me to visit room 12 tomorrow | make it 10", "visit room 12 (Thu 12 Mar, 10:00)"),
        ("remind me Friday at 3 to leave", "leave (Fri 13 Mar, 15:00)"),
        ("rappelle-moi demain soir de sortir | non, 8h", "sortir (Thu 12 Mar, 20:00)"),
        ("remind me today at 8am to swim | tomorrow", "swim (Thu 12 Mar, 08:00)"),
        ("remind me next week at 9am to row | Friday", "row (Fri 20 Mar, 09:00)"),
        ("remind me at 9pm to shop and call Ana", "shop and call Ana (Wed 11 Mar, 21:00)"),
        ("remind me at 9pm to nap and turn wifi off", "nap and turn wifi off (Wed 11 Mar, 21:00)"),
        ("remind me to dry the boots Monday after work | 7pm", "dry the boots (Mon 16 Mar, 19:00)"),
        ("remind me to prune in June at 4pm | the 9th", "prune (Tue 9 Jun, 16:00)"),
        ("remind me to ring Ma on Mother's Day at noon | 10 May", "ring Ma (Sun 10 May, 12:00)"),
        (
            "remind me at 7pm to get a hat for the race on Sunday | today",
            "get a hat for the race on Sunday (Wed 11 Mar, 19:00)",
        ),
        (
            "remind me daily at 6pm until Friday to gargle | make it 7",
            "gargle (Wed 11 Mar, 19:00, every day, until Fri 13 Mar)",
        ),
        ("remind me at 5, sorry, 6pm, to ring the farm", "ring the farm (Wed 11 Mar, 18:00)"),
        ("rappelle-moi jeudi 12 à 17h de balayer", "balayer (Thu 12 Mar, 17:00)"),
        ("remind me to pick Bo up at 5", "pick Bo up (Wed 11 Mar, 17:00)"),
        ("remind me to sow | I think tomorrow at 9am", "sow (Thu 12 Mar, 09:00)"),
        ("set a reminder | call Ana | in an hour", "call Ana (Wed 11 Mar, 15:00)"),
        ("remind me at 6pm | feed the cat tomorrow", "feed the cat (Thu 12 Mar, 18:00)"),
        ("remind me at 5 to run | no, tomorrow", "run (Thu 12 Mar, 17:00)"),
        ("remind me Friday at 9pm to run | make it 10", "run (Fri 13 Mar, 22:00)"),
        ("remind me in 20 minutes to run | make it 10", "run (Wed 11 Mar, 14:10)"),
        ("remind me Mondays at 7pm to run | no, Tuesday", "run (Tue 17 Mar, 19:00, every Tue)"),
        ("rappelle-moi à 18h de courir | non, demain", "courir (Thu 12 Mar, 18:00)"),
        ("remind me at 6pm to run | remind me to run at 18:00", "run (Wed 11 Mar, 18:00)"),
    ],
)
async def test_r21_words_give_one_reminder(say, store, messages, line):
    await say(*messages.split(" | "))
    assert stored(store) == [line]


@pytest.mark.parametrize(
    "message",
    [
        "remind me what a gerund is",
        "remind me how to fold a crane tomorrow",
        "remind me of my locker code",
        "don't remind me to floss",
        "remind me to buy stamps when I get to town",
        "remind Bo to ring me at 5",
        "my reminders never work",
        "add a reminder to my calendar",
        "cancel all my reminders except the rent",
        "rappelle-moi le code du portail",
        "rappelle-moi de quoi parle ce film",
    ],
)
def test_r21_these_are_not_about_reminders(message):
    understood = plain.understand(message, TOOLBOX)
    assert not (understood and any("reminder" in call.name for call in understood.calls))


@pytest.mark.parametrize(
    "message",
    [
        "remind me to take bus 12",
        "remind me to row for 20 minutes",
        "remind me to row twice a week at 9",
        "remind me next week at 9am to row",
    ],
)
async def test_r23_a_time_that_is_not_all_there_is_asked_for(say, store, message):
    await say(message)
    assert (say.result.question.argument, stored(store)) == ("when", [])


@pytest.mark.parametrize("when", ["tomorrow at 9am", "2026-03-12T09:00", "in 1 hour"])
async def test_r23_a_model_cannot_make_the_hour_up(engine, say, store, when):
    engine.script(call("set_reminder", text="the ferns", when=when), "Done.")
    await say("The ferns will be thirsty tomorrow, so keep after me about them")
    if say.result.question.is_offer:
        await say("yes")
    assert (say.result.question.argument, stored(store)) == ("when", [])


async def test_r2_the_to_do_list_is_offered_only_while_it_is_on(say, store, settings):
    await say("remind me to oil the gate", "add it to my to-do list")
    assert [item.text for item in store.lists.all()["to-do"]] == ["oil the gate"]
    settings.set("tools.disabled", ["add_to_list"])
    await say("remind me to paint the gate")
    assert (say.result.question.choices, stored(store)) == ([], [])


async def test_a_desktop_says_what_will_fire_it(say):
    assert "tensai reminders fire" in await say("remind me at 6pm to run")


async def test_one_lasting_job_serves_all_and_the_card_says_how_late(phone, say):
    first = await say("remind me Friday at 9am to pay")
    second = await say("rappelle-moi lundi à 9h de payer")
    (job,) = phone.state["jobs"].values()
    assert (job["persisted"], job["battery_not_low"], job["network"]) == (True, False, "any")
    assert "30 minutes late" in first and "retard" not in second
    assert "Termux:API > Notifications" in first and "Termux:API" not in second
    assert phone.opened == []


async def test_clock_rings_for_one_that_is_near_and_follows_its_changes(phone, say):
    phone.set(overlay=True)
    await say("remind me in 20 minutes to stir", "make it 10", "cancel the stir reminder")
    assert [(e["action"].split(".")[-1], e["extras"][ALARM + "MESSAGE"]) for e in phone.opened] == [
        ("SET_ALARM", "tensai: stir (14:20)"),
        ("SET_ALARM", "tensai: stir (14:10)"),
        ("DISMISS_ALARM", "tensai: stir (14:20)"),
        ("DISMISS_ALARM", "tensai: stir (14:10)"),
    ]
    assert phone.state["jobs"] == {}


async def test_cancelling_several_never_takes_the_alarm_of_one_that_is_kept(phone, store):
    keeper = Keeper(store, lambda: WEDNESDAY)
    for text in ("stir", "drain", "serve"):
        await keeper.set(text, timing.Due("2026-03-11T18:00:00"), may_ring=True)
    stir, drain, serve = phone.state["alarms"]
    phone.set(alarms=[stir | {"state": "off"}, drain | {"state": "off"}, serve])
    (remark,) = await keeper.delete([each.id for each in store.reminders.all()[:2]])
    assert "switch them off in Clock" in remark
    assert phone.opened[-1]["action"].endswith("SHOW_ALARMS")
    assert phone.state["alarms"][-1] == serve


async def test_an_alarm_that_two_reminders_share_goes_with_the_last(phone, store):
    keeper = Keeper(store, lambda: WEDNESDAY)
    for end in ("pasta", "rice"):  # Which the label has no room for.
        await keeper.set("stir " * 15 + end, timing.Due("2026-03-11T18:00:00"), may_ring=True)
    first, last = store.reminders.all()
    assert await keeper.delete([first.id]) == []
    assert await keeper.delete([last.id]) == ["Asked Clock to switch off its old alarm."]


@pytest.mark.parametrize("change", [("tools.disabled", ["set_alarm"]), ("reminders.ring", False)])
async def test_r2_clock_is_left_alone_when_switched_off(phone, say, settings, change):
    settings.set(*change)
    assert "Clock" not in await say("remind me in 20 minutes to stir")
    assert phone.opened == []


async def test_r22_a_job_that_android_refused_is_admitted(phone, say, store):
    phone.set(outputs={"termux-job-scheduler": ""})
    assert "no notification will come" in await say("remind me Friday at 9am to pay")
    assert stored(store) == ["pay (Fri 13 Mar, 09:00)"]


THREE = (
    "remind me Friday at 9am to pay the rent",
    "remind me tomorrow at 4pm to pay the plumber",
    "remind me at 6pm to water the ferns",
)


@pytest.mark.parametrize(
    "message", ["what did I ask you to remind me about", "quels sont mes rappels ?"]
)
async def test_they_are_listed_soonest_first(say, message):
    lines = (await say(*THREE, message)).splitlines()[1:]
    assert [line.split()[3] for line in lines] == ["ferns", "plumber", "rent"]


async def test_a_day_lists_only_its_own(say):
    reply = await say(*THREE, "what are my reminders for tomorrow")
    assert reply.splitlines()[1:] == ["- 16:00: pay the plumber"]


@pytest.mark.parametrize(
    ("messages", "left"),
    [
        ("cancel the rent reminder", "plumber ferns"),
        ("delete my 4pm reminder", "rent ferns"),
        ("supprime le rappel de demain", "rent ferns"),
        ("cancel the reminder to pay", "rent plumber ferns"),
        ("cancel the reminder to pay | the second", "plumber ferns"),
        ("cancel the reminder to pay the dentist", "rent plumber ferns"),
        ("cancel the plummer reminder", "rent plumber ferns"),
        ("cancel the plummer reminder | yes", "rent ferns"),
        ("cancel my reminder", "rent plumber ferns"),
        ("supprime tous mes rappels", ""),
    ],
)
async def test_r23_only_the_reminder_that_is_meant_is_cancelled(say, store, messages, left):
    await say(*THREE, *messages.split(" | "))
    assert [each.text.split()[-1] for each in store.reminders.all()] == left.split()


async def test_r8_cancelling_all_names_them_and_asks_first(say, store):
    user = FakeUser(allow=False)
    await say(*THREE, "cancel all my reminders", user=user)
    assert len(stored(store)) == 3 and all(line in user.questions[0] for line in stored(store))


async def test_a_cancelled_reminder_leaves_no_trace(run, store):
    await run("set_reminder", {"text": "collect the zibeline", "when": "in 2 days at 9am"})
    await run("cancel_reminder", {"text": "zibeline"})
    files = list(store.file.parent.iterdir())
    assert files and not any(b"zibeline" in file.read_bytes() for file in files)


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("take a day off", "tomorrow at 9"),
        ("take 2 pills", "in an hour"),
        ("pay the rent", "on the 1st of every month at 9am"),
        ("water the ferns", "every day at 8am"),
        ("sortir le chien", "à 19h"),
    ],
)
def test_the_slash_command_finds_where_the_time_starts(text, when):
    arguments = TOOLBOX["set_reminder"].slash_arguments(f"{text} {when}")
    assert arguments == {"text": text, "when": when}

"""The user's own things: finding them, using them as values, and the day (R30, R2, R23, R24)."""

from datetime import UTC, datetime, timedelta

import pytest

from tensai_tui.agent.reading.plain import understand
from tensai_tui.language.lexicon import reading_in
from tensai_tui.settings.calendars import events_file
from tensai_tui.store import Reminder
from tensai_tui.store.alarms import SetAlarm
from tensai_tui.store.timers import Timer
from tensai_tui.tools.calendar import _event_list
from tensai_tui.tools.executor import resolved
from tensai_tui.tools.mine._letter import _dates
from tensai_tui.tools.plan import Context
from tests.support.tools import TOOLBOX

NOW = datetime(2026, 5, 4, 8, tzinfo=UTC)
NOTHING = "I have nothing about that."
EVENTS = [
    ("Flight to Oslo", "20260504T110000", "Gatwick"),
    ("Budget review", "20260504T160000", "12 Storgata, Oslo"),
    ("Flight home", "20260507T070000", "Gardermoen"),
    ("Call with Ana", "20260508T090000", ""),
]


def write_calendar(file, events):
    body = "".join(
        f"BEGIN:VEVENT\nUID:{at}\nSUMMARY:{title}\nDTSTART:{at}\nDURATION:PT1H\nLOCATION:{place}\nEND:VEVENT\n"
        for title, at, place in events
    )
    file.write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{body}END:VCALENDAR\n")


@pytest.fixture
def calendar(settings, tmp_path):
    write_calendar(file := tmp_path / "mine.ics", EVENTS)
    settings.update({"calendar.paths": [str(file)]})
    return file


@pytest.fixture
def say(run, phone):
    async def say(text):
        found = understand(text, TOOLBOX)
        (call,) = found.calls
        return await run(*call, now=NOW, said=[text], is_plain=True, spoken=found.language)

    return say


@pytest.mark.parametrize(
    ("question", "note"),
    [
        ("where did I park?", "car is on level 3"),
        ("where did I park the car", "parked at B2"),
        ("what's the wifi password", "Wi-Fi code: Tr0ub4dor"),
        ("what's the wifi password", "wifi: hunter2"),
        ("what's my name", "my name is Sam"),
        ("where did I put my passport?", "passports are in the blue box"),
        ("when is my mum's birthday", "Mom was born on 3 May"),
        ("où est-ce que je me suis garé ?", "voiture au niveau 3"),
        ("c'est quoi le mot de passe du wifi ?", "code wifi : Été2024"),
        ("comment je m'appelle ?", "je m'appelle Léa"),
        ("où j'ai mis mes clés ?", "clefs dans le tiroir"),
    ],
)
async def test_a_question_gets_the_stored_words_and_no_others(say, store, question, note):
    store.lists.add("notes", ["bank password is Zq9", note, "buy a lamp"])
    result = await say(question)
    assert result.name == "find_mine"
    assert result.output.splitlines()[1].startswith(f"- {note} (Notes, ")
    assert len(result.output.splitlines()) == 2


async def test_what_is_only_alike_is_not_the_answer(say, store):
    store.lists.add("notes", ["bank password is Zq9", "Tom's address is 3 Mill Lane"])
    for query in ("what's the wifi password", "what's my blood type"):
        assert (await say(query)).output == NOTHING


def test_a_remark_is_found_though_its_offer_was_passed_over(tensai):
    assert "Remember" in tensai("ask", "my locker code is 4471").out
    assert "4471 (This chat" in tensai("ask", "-c", "what is my locker code?").out


async def test_my_name_is_not_my_dogs(say, store):
    store.facts.add("my name is Sam")
    store.facts.add("my dog's name is Rex")
    assert "Rex" not in (await say("what's my name?")).output


async def test_the_message_stands_in_for_a_useless_query(run, store):
    store.lists.add("notes", ["parked at B2"])
    for arguments in ({}, {"query": "my"}):
        assert "B2" in (await run("find_mine", arguments, said=["so where did I park"])).output


@pytest.mark.parametrize("key", ["tools.disabled", "tools.ask_first"])
async def test_r30_each_source_has_its_own_switch(run, phone, store, settings, calendar, key):
    store.lists.add("notes", ["Oslo note"])
    store.facts.add("Oslo fact")
    store.reminders.add(Reminder(0, "Oslo reminder", "2026-05-05T09:00:00"))
    shows = {"read_list": "note", "list_memory": "fact", "list_reminders": "reminder"}
    shows["read_calendar"] = "Gatwick"
    for off in shows:
        settings.update({key: [off]})
        output = (await run("find_mine", {"query": "Oslo"}, now=NOW)).output
        assert {tool for tool, word in shows.items() if word not in output} == {off}


async def test_a_changed_calendar_is_read_again(say, calendar, settings):
    assert "Mon 4 May, 11:00-12:00: Flight to Oslo" in (await say("when's my flight?")).output
    write_calendar(calendar, [("Flight to Rome", "20260601T100000", "")])
    assert "Rome" in (await say("when's my flight?")).output
    calendar.write_text("nonsense")
    assert "may be missing" in (await say("when's my flight?")).output
    settings.update({"calendar.paths": []})
    assert (await say("when's my flight?")).output == NOTHING
    assert not events_file().exists()


async def test_the_calendar_is_worked_out_once_a_month(run, phone, calendar):
    async def search(days):
        output = (await run("find_mine", {"query": "Rome"}, now=NOW + timedelta(days))).output
        return "Flight to Rome" in output, events_file().stat().st_ino

    write_calendar(calendar, [("Flight to Rome", "20270601T100000", "")])
    is_found, first_copy = await search(0)
    assert not is_found  # It is over a year away.
    assert await search(30) == (True, first_copy)
    assert await search(31) != (True, first_copy)


async def test_a_reading_that_was_killed_is_not_blamed_on_the_file_or_kept(say, calendar):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_event_list, "expansion", lambda *_request: (["false"], ""))
        output = (await say("when's my flight?")).output
    assert "may be missing" in output and "mine.ics" not in output
    assert "Flight to Oslo" in (await say("when's my flight?")).output


async def test_an_appointment_may_be_in_a_note(say, store):
    store.lists.add("notes", ["dentist on the 12th at 3"])
    assert "the 12th" in (await say("when is my dentist appointment?")).output


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("directions to my next meeting", "place", "12 Storgata, Oslo"),
        ("how do I get to my next meeting?", "place", "12 Storgata, Oslo"),
        ("emmène-moi à ma prochaine réunion", "place", "12 Storgata, Oslo"),
        ("directions to my dentist", "place", "4 Mill Lane"),
        ("directions to my bank", "place", "my bank"),
        ("take me home", "place", "home"),
        ("remind me 2 hours before my flight home to check in", "due", "2026-05-07T05:00:00"),
        ("remind me to pack the day before my flight on Thursday", "due", "2026-05-06T07:00:00"),
        ("remind me 10 minutes after my budget review to call Ana", "due", "2026-05-04T17:10:00"),
        ("remind me an hour before my next flight", "due", "2026-05-04T10:00:00"),
        ("rappelle-moi 2 heures avant mon prochain vol de partir", "due", "2026-05-04T09:00:00"),
        ("send 0612345678 the shopping list", "body", "Shopping: milk, eggs"),
        ("envoie la liste de courses à 0612345678", "body", "Courses: milk, eggs"),
        ("text 0612345678: the list is on the fridge", "body", "the list is on the fridge"),
    ],
)
async def test_a_thing_gives_its_value(say, store, calendar, text, name, value):
    store.lists.add("shopping", ["milk", "tea", "eggs"])
    store.lists.tick(store.lists.all()["shopping"][1].id, done=True)
    store.lists.add("notes", ["my dentist is at 4 Mill Lane", "mum lives at 9 High Street"])
    result = await say(text)
    assert (result.status, result.values.get(name)) == ("ok", value), result.output


async def test_two_candidates_get_a_question(say, run, calendar):
    result = await say("remind me 2 hours before my flight to check in")
    assert result.question.choices == [
        "Flight to Oslo, Mon 4 May, 11:00",
        "Flight home, Thu 7 May, 07:00",
    ]
    chosen = await run(*result.question.offers[result.question.choices[1]], now=NOW)
    assert chosen.values["due"] == "2026-05-07T05:00:00"


@pytest.mark.parametrize(
    ("text", "off", "reason"),
    [
        ("directions to my next meeting", ["read_calendar"], "switched off"),
        ("send Tom the shopping list", ["read_list"], "switched off"),
        ("send Tom the shopping list", [], "Nothing is left"),
        ("directions to my meeting on Friday", [], "has no address"),
        ("remind me 2 hours before my exam to eat", [], 'nothing about "my exam"'),
    ],
)
async def test_with_no_value_nothing_is_done(say, settings, calendar, text, off, reason):
    settings.update({"tools.disabled": off})
    result = await say(text)
    assert result.question and reason in result.output and not result.intent


def test_another_program_gets_no_thing_through_an_action(settings, store, calendar):
    ctx = Context(settings, store, frozenset(TOOLBOX), now=NOW)
    ctx.takes_answers = False
    plan = resolved(TOOLBOX["open_map"], ctx, {"place": "my next meeting"})
    assert plan.values["place"] == "my next meeting"


async def test_the_day_is_in_order_and_a_failing_source_costs_its_line(
    say, store, settings, calendar
):
    store.reminders.add(Reminder(0, "pay rent", "2026-05-03T09:00:00"))
    store.reminders.add(Reminder(0, "bins", "2026-05-04T19:00:00"))
    store.alarms.add(SetAlarm("pills", "2026-05-04T13:00:00"), "", NOW)
    store.timers.add(Timer("rice", 600, NOW.timestamp()), "")
    settings.update({"tools.internet": True, "tools.disabled": ["get_location"]})
    assert (await say("what's my day look like")).output.splitlines() == [
        "Mon 4 May:",
        "- Sun 3 May, 09:00: pay rent (overdue)",
        "- 08:10: rice (timer of 10 minutes)",
        "- 11:00-12:00: Flight to Oslo (Gatwick)",
        "- 13:00: pills (alarm set by tensai)",
        "- 16:00-17:00: Budget review (12 Storgata, Oslo)",
        "- 19:00: bins (reminder)",
        "No weather: Name a town: the use of your position is switched off.",
    ]


@pytest.mark.parametrize(
    "text",
    ["Remind me of my appointment with the farrier on Saturday", "what's my battery level",
     "what is my best option", "where did Napoleon die", "what's the default password"],
)  # fmt: skip
def test_other_requests_look_nothing_up(text):
    found = understand(text, TOOLBOX)
    assert not found or found.calls[0].name not in ("find_mine", "read_calendar")


def test_a_letters_dates_keep_their_year():
    letter = "Madrid, 12 de junio de 2025. La cita es el 3 de julio de 2028 a las 10:30."
    with reading_in("es"):
        found = [(str(day), clock) for day, clock, _sentence in _dates(letter, NOW.date())]
    assert found == [("2028-07-03", "10:30")]

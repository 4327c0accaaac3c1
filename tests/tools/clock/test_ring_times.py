from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui import i18n
from tensai_tui.errors import TensaiError
from tensai_tui.tools.calendar._event_span import plan_event
from tensai_tui.tools.clock._ring_time import plan_alarms
from tests.support.tools import TOOLBOX

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2026, 12, 25, 14, 0, 20, tzinfo=PARIS)  # A Friday.


def extras(phone):
    (intent,) = phone.opened
    return {name.rpartition(".")[2]: value for name, value in intent["extras"].items()}


async def test_a_timer_reaches_clock(run, phone):
    result = await run("set_timer", {"duration": "1h30", "label": "-n tea; $(x)"})
    assert result.output.startswith("Timer for 1 hour 30 minutes")
    assert extras(phone) == {"LENGTH": 5400, "MESSAGE": "-n tea; $(x)", "SKIP_UI": True}


@pytest.mark.parametrize("duration", ["10", "25 hours", "0 s"])
async def test_a_doubtful_timer_starts_nothing(run, phone, duration):
    assert (await run("set_timer", {"duration": duration})).status == "error"
    assert not phone.calls("am")


@pytest.mark.parametrize(
    ("label", "kept"),
    {"the timer": "", "qu'elle sonne": "", "of squats": "squats", "thé": "thé"}.items(),
)
async def test_a_label_that_tells_nothing_is_dropped(run, phone, label, kept):
    i18n.use("fr" if label[-1] in "eé" else "en")
    assert (await run("set_timer", {"duration": "3 min", "label": label})).values["label"] == kept


async def test_a_timer_for_a_time_of_day_ends_then(run, phone):
    result = await run("set_timer", {"duration": "3pm"}, now=NOW)
    assert result.values["seconds"] == 3580 and "until 15:00" in result.output


async def test_an_alarm_reaches_clock_without_zero_padding(run, phone):
    result = await run("set_alarm", {"time": "08:09"}, now=NOW)
    assert result.output == (
        "Alarm for Sat 26 Dec, 08:09, in 18 hours 9 minutes: asked Clock to set it."
    )
    assert extras(phone) == {"HOUR": 8, "MINUTES": 9, "SKIP_UI": True}


async def test_android_counts_days_from_sunday(run, phone):
    i18n.use("fr")
    result = await run("set_alarm", {"time": "7h30", "days": ["lundi", "dimanche"]}, now=NOW)
    assert extras(phone)["DAYS"] == [2, 1]
    assert "07:30 chaque lun., dim." in result.output
    assert result.values == {"hour": 7, "minute": 30, "days": [0, 6], "label": ""}


async def test_an_alarm_without_am_or_pm_says_how_it_was_read(run, phone):
    result = await run("set_alarm", {"time": "7:30"}, now=NOW)
    assert result.output.endswith("so this is 7:30 am, not 7:30 pm.")


@pytest.mark.parametrize(
    ("arguments", "days", "due"),
    [
        ({"time": "7am", "days": "Monday"}, [2], "2026-12-28T07:05:00"),
        ({"time": "tomorrow 3pm"}, [7], "2026-12-26T15:05:00"),
        ({"time": "6am every day until Monday"}, [2, 7, 1], "2026-12-28T06:05:00"),
    ],
)
async def test_r9_a_later_day_repeats_until_it_is_switched_off(
    run, phone, store, arguments, days, due
):
    result = await run("set_alarm", arguments, now=NOW)
    (reminder,) = store.reminders.all()
    assert (extras(phone)["DAYS"], reminder.due) == (days, due)
    assert "remind you to switch it off" in result.output and "Switch off" in reminder.text


async def test_r2_no_reminder_is_stored_while_reminders_are_off(run, phone, store, settings):
    settings.set("tools.disabled", ["set_reminder"])
    result = await run("set_alarm", {"time": "Monday 7am"}, now=NOW)
    assert "switch it off after it rings" in result.output and not store.reminders.all()


@pytest.mark.parametrize("time", ["7am on 9 March", "next Friday 3pm", "7am every other day"])
async def test_r9_a_reminder_is_offered_for_what_clock_cannot_ring(run, phone, time):
    result = await run("set_alarm", {"time": time}, now=NOW)
    assert result.question.choices == ["Set a reminder"] and not phone.calls("am")


async def test_several_times_are_several_alarms(run, phone):
    await run("set_alarm", {"time": "for 4 and 4:45 pm"}, now=NOW)
    times = [[*each["extras"].values()][:2] for each in phone.opened]
    assert times == [[16, 0], [16, 45]]


def test_before_sleep_tomorrow_is_the_coming_morning():
    (alarm,) = plan_alarms("tomorrow at 9am", "", NOW.replace(hour=0, minute=40), "")
    assert f"{alarm.first:%a %H:%M}" == "Fri 09:00"


async def test_a_missing_clock_app_is_an_error(run, phone):
    phone.set(unhandled=["android.intent.action.SET_ALARM"])
    assert (await run("set_alarm", {"time": "7am"}, now=NOW)).status == "error"


@pytest.mark.parametrize(
    ("time", "days", "sentence", "expected"),
    [
        ("7am tomorrow", "", "", "Sat 07:00"),
        ("7am tomorrow", "tomorrow", "", "Sat 07:00"),
        ("07:00:00", "once", "", "Sat 07:00"),
        ("2026-12-26T07:00:00", "", "", "Sat 07:00"),
        ("7", "Saturday", "", "Sat 07:00"),
        ("7", "today", "", "Fri 19:00"),
        ("7am", "this weekend", "", "Sat 07:00 56"),
        ("0615 hours", "", "", "Sat 06:15"),
        ("7", "this evening", "", "Fri 19:00"),
        ("in 20 minutes", "today", "", "Fri 14:20"),
        ("in 1 minute", "", "", "Fri 14:02"),
        ("7:30 on weekdays", "", "", "Mon 07:30 01234"),
        ("9pm", "daily", "", "Fri 21:00 0123456"),
        ("Monday 7am", "every Monday", "", "Mon 07:00 0"),
        ("midnight", "every Friday", "", "Sat 00:00 5"),
        ("6:45", "", "Set an alarm for 6:45 pm", "Fri 18:45"),
        ("06:45", "", "Set an alarm for 6:45 pm", "Fri 18:45"),
        ("8h", "", "Mets une alarme ce soir à huit heures", "Fri 20:00"),
        ("7:00", "", "alarme à 19h", "Fri 19:00"),
        ("4", "", "wake me at four in the morning", "Sat 04:00"),
        ("7", "", "I fly at 7 pm, wake me at 7", "Sat 07:00"),
        ("7", "", "it is late tonight so please wake me at 7", "Sat 07:00"),
        ("7", "", "Bed early tonight, alarm at 7", "Sat 07:00"),
        ("7am", "Monday", "wake me every Monday at 7am", "Mon 07:00 0"),
        ("7am", "", "I work weekdays, but wake me tomorrow at 7", "Sat 07:00"),
    ],
)
def test_alarms(time, days, sentence, expected):
    (alarm,) = plan_alarms(time, days, NOW, sentence)
    weekdays = "".join(map(str, sorted(alarm.weekdays)))
    assert f"{alarm.first:%a %H:%M} {weekdays}".strip() == expected


@pytest.mark.parametrize(
    ("time", "days", "sentence", "cause"),
    [
        ("4:30", "", "", "4:30 am or 4:30 pm"),
        ("6:45 am", "", "alarm at 6:45 pm", "6:45 pm or 6:45 am"),
        ("19:00", "", "wake me at 7 in the morning", "7:00 am or 7:00 pm"),
        ("04:30", "", "alarm at 4:30", "4:30 am or 4:30 pm"),
        ("9am", "today", "", "has passed"),
        ("tomorrow morning", "", "", "For what time"),
        ("7am", "next month", "", "one day"),
        ("7am tomorrow", "daily", "", "different days"),
        ("7am", "1", "", "not a day or a repeat"),
        ("7am", "", "wake me at 7 on Monday", 'said "monday"'),
        ("7h", "", "réveille-moi à 7h en semaine", 'said "en semaine"'),
        ("7am", "tomorrow", "wake me at 7 every day", 'said "every day"'),
        ("3pm", "", "alarm tomorrow at 3pm", 'said "tomorrow"'),
        ("15:00", "", "alarm tomorrow at 3pm", 'said "tomorrow"'),
        ("7am", "", "alarm on 3 March at 7", 'said "3 march"'),
        ("7h", "", "réveil dans 3 jours à 7h", 'said "dans 3 jours"'),
    ],
)
def test_refused_alarms(time, days, sentence, cause):
    with pytest.raises(TensaiError, match=cause):
        plan_alarms(time, days, NOW, sentence)


def test_alarms_that_clock_would_miss():
    with pytest.raises(TensaiError, match="too soon"):
        plan_alarms("14:01", "", NOW.replace(second=58), "")
    with pytest.raises(TensaiError, match="clocks go forward"):
        plan_alarms("2:30 am", "", datetime(2027, 3, 27, 22, tzinfo=PARIS), "")


@given(st.integers(0, 365 * 1440), st.integers(0, 3), st.integers(4, 23), st.integers(0, 59))
def test_r9_an_alarm_rings_when_asked_or_is_refused(elapsed, ahead, hour, minute):
    now = NOW + timedelta(minutes=elapsed)
    wanted = (now + timedelta(ahead)).replace(hour=hour, minute=minute, second=0)
    arguments = (f"{wanted:%I:%M %p}", f"{wanted:%d %B %Y}", now, "")
    if timedelta(0) < wanted - now:
        assert plan_alarms(*arguments)[0].first == wanted
    else:
        with pytest.raises(TensaiError, match="No alarm was set"):
            plan_alarms(*arguments)


async def test_an_event_opens_in_the_calendar(run, phone):
    arguments = {"title": "Dentist", "when": "Monday at 2pm", "duration": "45 min", "place": "Lyon"}
    result = await run("add_event", arguments, now=NOW)
    start = int(datetime(2026, 12, 28, 14, tzinfo=PARIS).timestamp()) * 1000
    assert extras(phone) == {
        "title": "Dentist",
        "beginTime": start,
        "endTime": start + 2_700_000,
        "eventLocation": "Lyon",
    }
    assert "Mon 28 Dec, 14:00 to 14:45 (Lyon): asked Android to open" in result.output


async def test_an_event_without_a_time_lasts_all_day(run, phone):
    result = await run("add_event", {"title": "Bins", "when": "tous les lundis"}, now=NOW)
    assert (extras(phone)["allDay"], extras(phone)["rrule"]) == (True, "FREQ=WEEKLY;BYDAY=MO")
    assert result.values["start"] == "2026-12-28"


@pytest.mark.parametrize(
    ("when", "duration", "expected"),
    [
        ("demain midi", "", "Sat 26 Dec, 12:00 to 13:00"),
        ("tomorrow at noon for 2 hours", "", "Sat 26 Dec, 12:00 to 14:00"),
        ("in 2 hours", "", "Fri 25 Dec, 16:00 to 17:00"),
        ("ce soir", "2h", "Fri 25 Dec, 18:00 to 20:00 No time was given: 18:00 is a suggestion."),
        ("Monday 2 to 4pm", "", "Mon 28 Dec, 14:00 to 16:00"),
        (
            "Monday at 3",
            "",
            "Mon 28 Dec, 15:00 to 16:00 No am or pm was given, so this is 3:00 pm, not 3:00 am.",
        ),
        ("Monday 11am-1", "", "Mon 28 Dec, 11:00 to 13:00"),
        ("lundi de 14h à 16h30", "", "Mon 28 Dec, 14:00 to 16:30"),
        ("le 28 à 15h", "", "Mon 28 Dec, 15:00 to 16:00"),
        ("Dec 31 from 10pm to 2am", "", "Thu 31 Dec, 22:00 to Fri 1 Jan, 02:00"),
        ("tonight from 12am to 2am", "", "Sat 26 Dec, 00:00 to 02:00"),
        ("3 March", "", "Wed 3 Mar, all day"),
        ("3 March 2027", "all day", "Wed 3 Mar, all day"),
        ("3 March", "3 days", "Wed 3 Mar to Fri 5 Mar, all day"),
        ("du 3 au 5 mars", "", "Wed 3 Mar to Fri 5 Mar, all day"),
        ("2027-03-28 01:30", "1h", "Sun 28 Mar, 01:30 to 03:30"),
        ("yesterday at 9am", "", "Thu 24 Dec, 09:00 to 10:00 That is in the past."),
    ],
)
def test_events(when, duration, expected):
    event = plan_event(when, duration, NOW, "")
    assert event.describe(NOW) + event.caveat == expected


@pytest.mark.parametrize(
    ("when", "cause"),
    {
        "Monday at 7": "7:00 am or 7:00 pm",
        "at 8": "8:00 am or 8:00 pm",
        "2023-10-05T14:00": "today is Fri 25 Dec 2026",
        "next week at 10am": "several days",
        "2027-03-28 02:30": "clocks go forward",
    }.items(),
)
def test_refused_events(when, cause):
    with pytest.raises(TensaiError, match=cause):
        plan_event(when, "", NOW, "")


@pytest.mark.parametrize(
    ("name", "text", "arguments"),
    [
        ("set_timer", "10 minutes for tea", ["10 minutes", "tea"]),
        ("set_alarm", "7h30; en semaine; Travail", ["7h30", "en semaine", "Travail"]),
        ("add_event", "Lunch with Ana tomorrow noon", ["Lunch with Ana", "tomorrow noon"]),
        ("add_event", "Dîner le 3 mars à 20h pendant 2h", ["Dîner", "le 3 mars à 20h", "2h"]),
        ("add_event", "Call Marc on March 3", ["Call Marc", "on March 3"]),
        ("add_event", "Call Marc 3 March", ["Call Marc", "3 March"]),
        ("convert_time", "3pm New York to Tokyo", ["3pm", "New York", "Tokyo"]),
        ("convert_time", "demain 15h à Paris vers Pékin", ["demain 15h", "Paris", "Pékin"]),
        ("convert_time", "9:00 UTC+2 to Los Angeles", ["9:00", "UTC+2", "Los Angeles"]),
        ("convert_units", "70°F in C", ["70", "°F", "C"]),
        ("convert_units", "1,5 sq in to cm2", ["1,5", "sq in", "cm2"]),
        ("convert_units", "trois livres en kg", ["trois", "livres", "kg"]),
    ],
)
def test_slash_commands(name, text, arguments):
    assert list(TOOLBOX[name].slash_arguments(text).values()) == arguments


@pytest.mark.parametrize(
    ("arguments", "said", "start", "end"),
    [
        ({"when": "7 janvier", "duration": "16h"}, "le 7 janvier à 16h", "01-07T16:00", "17:00"),
        ({"when": "Monday", "place": "9 am"}, "Monday from 9 am", "12-28T09:00", "10:00"),
        ({"when": "Monday", "duration": "2pm to 4pm"}, "Monday 2pm to 4pm", "12-28T14:00", "16:00"),
        (
            {"title": "Bal le 9 mai à 21h", "when": "9 mai"},
            "le 9 mai à 21h",
            "05-09T21:00",
            "22:00",
        ),
        ({"when": "20h"}, "la raclette de dimanche à 20h", "12-27T20:00", "21:00"),
        ({"when": "lundi 9h", "duration": "2h"}, "lundi à 9h pendant 2h", "12-28T09:00", "11:00"),
    ],
)
async def test_an_event_gets_back_what_the_model_misplaced(run, phone, arguments, said, start, end):
    result = await run("add_event", {"title": "X"} | arguments, now=NOW, said=[said])
    values = result.values
    assert (values["start"][5:], values["end"][11:], values["place"]) == (start, end, None)


@pytest.mark.parametrize("field", ["title", "place"])
async def test_a_long_title_or_place_is_shortened_not_refused(run, phone, field):
    arguments = {"title": "Fair", "when": "Monday", field: "x" * 5000}
    result = await run("add_event", arguments, now=NOW)
    assert (result.status, result.values[field]) == ("ok", "x" * 199 + "…")


async def test_an_event_that_lost_one_of_two_days_is_refused(run, phone):
    said = ["I am off on Monday, add lunch on Tuesday at 1pm"]
    result = await run("add_event", {"title": "Lunch", "when": "1pm"}, now=NOW, said=said)
    assert (result.status, phone.opened) == ("error", [])

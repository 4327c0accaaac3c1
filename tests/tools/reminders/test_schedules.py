"""From time words to the moments at which a reminder fires (R28, R29)."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tensai_tui.errors import TensaiError
from tensai_tui.language.leftovers import sorted_out
from tensai_tui.language.lexicon import reading_in
from tensai_tui.language.recurrence import Repeat
from tensai_tui.language.timetable import Incomplete, Series
from tensai_tui.reminders.planning import plan_due
from tensai_tui.tools.calendar._event_span import plan_event

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2026, 3, 11, 14, tzinfo=PARIS)  # A Wednesday.


def firings(words):
    """The first three, and dots if it goes on."""
    due, repeat = plan_due(words, NOW)[0]
    first = datetime.fromisoformat(due)
    first = first.astimezone(PARIS) if first.tzinfo else first.replace(tzinfo=PARIS)
    assert not repeat or str(Repeat.of(repeat)) == repeat
    moments = Series(first, Repeat.of(repeat) if repeat else None).moments(4)
    return ", ".join([f"{at:%-d/%-m %H:%M}" for at in moments[:3]] + ["..."] * (len(moments) > 3))


@pytest.mark.parametrize(
    ("words", "expected"),
    {
        "tomorrow": "12/3 09:00",
        "today": "11/3 18:00",
        "tonight": "11/3 20:00",
        "at 5:30 tonight": "11/3 17:30",
        "pour jeudi chaque semaine à 7h": "12/3 07:00, 19/3 07:00, 26/3 07:00, ...",
        "Friday at 3": "13/3 15:00",
        "next week": "16/3 09:00",
        "before Monday": "15/3 09:00",
        "at the end of April at 5pm": "30/4 17:00",
        "end of next week": "20/3 09:00",
        "mid-May": "15/5 09:00",
        "début avril à 8h": "1/4 08:00",
        "the 4th next month at noon": "4/4 12:00",
        "the Friday before Easter": "3/4 09:00",
        "le lendemain de Pâques": "6/4 09:00",
        "the third Friday of every month at 6pm": "20/3 18:00, 17/4 18:00, 15/5 18:00, ...",
        "le dernier lundi de chaque mois": "30/3 09:00, 27/4 09:00, 25/5 09:00, ...",
        "at the end of every month": "31/3 09:00, 30/4 09:00, 31/5 09:00, ...",
        "every 6 months from today at 5pm": "11/3 17:00, 11/9 17:00, 11/3 17:00, ...",
        "from 2 to 4 April at 7pm": "2/4 19:00, 3/4 19:00, 4/4 19:00",
        "at 7am for 3 days from Saturday": "14/3 07:00, 15/3 07:00, 16/3 07:00",
        "at 7am for the next 2 days": "12/3 07:00, 13/3 07:00",
        "on Friday at 5pm for 3 weeks": "13/3 17:00, 20/3 17:00, 27/3 17:00",
        "chaque jour à 7h jusqu'à samedi": "12/3 07:00, 13/3 07:00, 14/3 07:00",
        "on Fridays starting in May": "1/5 09:00, 8/5 09:00, 15/5 09:00, ...",
        "daily at 7am except the 13th": "12/3 07:00, 14/3 07:00, 15/3 07:00, ...",
        "un vendredi sur deux à 7h": "13/3 07:00, 27/3 07:00, 10/4 07:00, ...",
        "on Monday and Friday at 7pm": "13/3 19:00, 16/3 19:00",
        "at 7:30am and 9pm every day": "11/3 21:00, 12/3 07:30, 12/3 21:00, ...",
        "at 4, 5 and 6pm": "11/3 16:00, 11/3 17:00, 11/3 18:00",
        "every minute for 2 minutes": "11/3 14:01, 11/3 14:02",
        "every 20 minutes for an hour": "11/3 14:20, 11/3 14:40, 11/3 15:00",
        "every 4 hours from 9am to 1pm on Mondays": "16/3 09:00, 16/3 13:00, 23/3 09:00, ...",
        "tomorrow morning before 8": "12/3 07:00",
        "Friday after 5pm": "13/3 17:00",
        "every 3 weeks": "1/4 09:00, 22/4 09:00, 13/5 09:00, ...",
        "monthly at 5pm": "11/3 17:00, 11/4 17:00, 11/5 17:00, ...",
        "every 6 months from today at 9am": "11/9 09:00, 11/3 09:00, 11/9 09:00, ...",
        "next month": "1/4 09:00",
        "les 28 du mois": "28/3 09:00, 28/4 09:00, 28/5 09:00, ...",
        "on the 2nd of the month": "2/4 09:00",
        "after April 9th": "10/4 09:00",
        "weeknights at 9": "11/3 21:00, 12/3 21:00, 13/3 21:00, ...",
        "in the evenings": "11/3 18:00, 12/3 18:00, 13/3 18:00, ...",
        "on Monday and Friday evenings": "13/3 18:00, 16/3 18:00, 20/3 18:00, ...",
        "this upcoming Sunday at8: pm": "15/3 20:00",
        "every 13th day of the month": "13/3 09:00, 13/4 09:00, 13/5 09:00, ...",
        "every 1st day of the month at 3pm": "1/4 15:00, 1/5 15:00, 1/6 15:00, ...",
        "this time tomorrow": "12/3 14:00",
        "vendredi à la même heure": "13/3 14:00",
        "Friday @ 3": "13/3 15:00",
        "this coming weekend": "14/3 09:00",
        "every 20 minutes after 5pm": "11/3 17:00, 11/3 17:20, 11/3 17:40, ...",
        "Friday by the end of the day": "13/3 18:00",
        "all weekdays at 7am": "12/3 07:00, 13/3 07:00, 16/3 07:00, ...",
        "once every 3 weeks from Monday": "16/3 09:00, 6/4 09:00, 27/4 09:00, ...",
        "on Father's Day": "21/6 09:00",
        "la veille de la fête des mères": "30/5 09:00",
        "in a couple of hours": "11/3 16:00",
        "après 1 heure": "11/3 15:00",
        "tonight at 4:30": "11/3 16:30",
        "tonight at 4am": "12/3 04:00",
        "on thrusday at 1215": "12/3 12:15",
        "on Monday instead of Friday next week": "16/3 09:00",
        "at 6 on Monday and 7 on Tuesday": "16/3 18:00, 17/3 07:00",
        "demain à 4h et 21h": "12/3 04:00, 12/3 21:00",
        "on alternate Fridays at 5oclock": "13/3 17:00, 27/3 17:00, 10/4 17:00, ...",
        "starting today": "11/3 18:00",
        "every Friday beginning this week": "13/3 09:00, 20/3 09:00, 27/3 09:00, ...",
        "on Mondays throughout the month of June": "1/6 09:00, 8/6 09:00, 15/6 09:00, ...",
        "tous les 3 mois à 17h": "11/3 17:00, 11/6 17:00, 11/9 17:00, ...",
        "on Fridays at 5pm for 1 month": "13/3 17:00, 20/3 17:00, 27/3 17:00, ...",
        "at 1945 hours": "11/3 19:45",
        "2 hours before 9am tomorrow": "12/3 07:00",
        "Monday at 5pm, no, Tuesday": "17/3 17:00",
        "à 18h heure de Londres": "11/3 19:00",
        # Europe changes its clocks between the second and the third.
        "Fridays at noon Chicago time from 20 March": "20/3 18:00, 27/3 18:00, 3/4 19:00, ...",
    }.items(),
)
def test_schedules(words, expected):
    assert firings(words) == expected


@pytest.mark.parametrize(
    ("words", "named"),
    {
        "in June at 4pm": "june",
        "en juin à 16h": "juin",
        "on Mother's Day": "mother's day",
        "Monday after work": "after work",
        "le samedi 4 août à 10h": "samedi 4",
        "an hour before": "an hour before",
        "every year at Easter": "easter",
        "monthly on Monday afternoon": "monday",
        "on the 2nd and 16th of each month": "two ways",
        "4 times a day": "4 times a day",
        "at 5pm 3 times": "3 times",
    }.items(),
)
def test_r28_what_cannot_be_honoured_is_named(words, named):
    with pytest.raises(TensaiError, match=f"(?i){named}"):
        plan_due(words, NOW)


async def test_r29_the_usual_hour_is_a_setting_and_is_named(run, settings):
    settings.set("times.evening", "17:45")
    result = await run("set_reminder", {"text": "dust", "when": "Friday evening"}, now=NOW)
    assert result.values["due"] == "2026-03-13T17:45:00" and "I chose 17:45" in result.output
    with pytest.raises(TensaiError, match="like 09:00"):
        settings.set("times.night", "late")


@pytest.mark.parametrize(
    "text",
    [
        "dry what is wet",
        "join the Sunday choir",
        "book seats for Friday",
        "sort Monday's post",
        "row for 20 minutes",
    ],
)
def test_r28_time_words_of_the_task_stay_in_it(text):
    with reading_in("en"):
        assert sorted_out(text, "at 5pm", NOW) == (text, "at 5pm")


@pytest.mark.parametrize(
    ("words", "when"),
    {
        "next winter": "at 5pm",
        "late June": "at 5pm",
        "twice": "at 5pm",
        "each autumn": "at 5pm",
        "in 2029": "at 5pm",
        "the night before": "at 5pm",
        "except school holidays": "daily at 5pm",
    }.items(),
)
def test_r28_time_words_that_no_grammar_reads_are_asked_about(words, when):
    with reading_in("en"), pytest.raises(Incomplete, match=words):
        sorted_out(f"oil the gate {words}", when, NOW)


def test_a_verb_keeps_its_particle():
    with reading_in("en"):
        assert sorted_out("tidy up tomorrow", "at 5pm", NOW) == ("tidy up", "at 5pm tomorrow")
        assert sorted_out("check in tomorrow", "at 5pm", NOW) == ("check in", "at 5pm tomorrow")


PARTS = {
    "en": (
        ("oil the gate", "ring Bo", "feed 2 goats"),
        ("at 4pm", "at 7:15am", "at 1830 hours", "at 5pm London time", "at 8am and 9pm"),
        ("tomorrow", "on 9 April", "at the end of May", "every other Friday", "from 2 to 6 June"),
        ("every day", "on weekdays", "every Monday"),
        ("until 3 April", "for 2 weeks", "starting in May", "except on 16 March"),
    ),
    "fr": (
        ("huiler le portail", "appeler Bo", "nourrir 2 chèvres"),
        ("à 16h", "à 7h15", "à 17h heure de Londres", "à 8h et 21h"),
        ("demain", "le 9 avril", "fin mai", "un vendredi sur deux", "du 2 au 6 juin"),
        ("tous les jours", "en semaine", "chaque lundi"),
        ("jusqu'au 3 avril", "pendant 2 semaines", "à partir du 4 mai", "sauf le 16 mars"),
    ),
}


@pytest.mark.parametrize("code", PARTS)
def test_r28_each_time_word_shapes_the_schedule_or_is_asked_about(code):
    """However the words are shared out between the text and the time, the reminder is the same."""
    draw, acted = random.Random(28), 0
    for _case in range(150):
        task, clock, day, repeat, bound = map(draw.choice, PARTS[code])
        said = draw.choice([[clock, day], [day, clock], [clock, repeat, bound], [repeat, clock]])
        cut = draw.randrange(len(said) + 1)
        with reading_in(code):
            whole = plan_due(" ".join(said), NOW)
            without = [plan_due(" ".join(e for e in said if e != out), NOW) for out in said[2:]]
            assert whole not in without, said
            try:
                text, when = sorted_out(" ".join([task, *said[cut:]]), " ".join(said[:cut]), NOW)
            except Incomplete as question:
                assert said[-1] in question.message
                continue
            assert (text, plan_due(when, NOW)) == (task, whole), (said, cut)
        acted += 1
    assert acted > 130


async def test_r28_a_label_a_title_and_a_place_give_up_their_time_words(run, phone):
    alarm = await run("set_alarm", {"time": "6am", "label": "swim on weekdays"}, now=NOW)
    assert (alarm.values["label"], alarm.values["days"]) == ("swim", [0, 1, 2, 3, 4])
    arguments = {"title": "Review next Monday", "when": "at 9am", "place": "London time"}
    values = (await run("add_event", arguments, now=NOW)).values
    assert (values["title"], values["start"]) == ("Review", "2026-03-16T10:00")
    assert not values["place"]


@pytest.mark.parametrize(
    ("when", "rule"),
    {
        "the last Friday of each month at 6pm": "FREQ=MONTHLY;BYDAY=-1FR",
        "Mondays at 6pm until 6 April": "FREQ=WEEKLY;BYDAY=MO;UNTIL=20260406T215959Z",
        "every year on 9 May": "FREQ=YEARLY;BYMONTH=5;BYMONTHDAY=9",
        "for 3 days from 9 May": "",
        "from Monday to Thursday": "",
    }.items(),
)
def test_an_event_takes_its_rule_to_the_calendar(when, rule):
    assert plan_event(when, "", NOW, "").rule() == rule

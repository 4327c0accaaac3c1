from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui import i18n
from tensai_tui.language.dates import parse_days
from tensai_tui.language.detect import language_of
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.moments import parse_when, resolve
from tensai_tui.language.phrase import NotUnderstood
from tests.language.test_numbers import english, french

NOW = datetime(2026, 12, 23, 15, 0, tzinfo=ZoneInfo("Europe/Paris"))  # A Wednesday.
TODAY = NOW.date()


def cases(table):
    return [(text, value) for value, texts in table.items() for text in texts.split("|")]


DAYS = {
    "2026-12-21": "avant-hier|last Monday|lundi dernier|2 days ago",
    "2026-12-23": "today|Aujourd’hui|tonight|ce soir|this afternoon|Wednesday|23 Dec",
    "2026-12-24": "tomorrow|demain matin|Thursday|ce jeudi|Christmas Eve|24/12|12/24"
    "|the 24th|le 24",
    "2026-12-25": "après-demain|the day after tomorrow|on Friday|next Friday|Fri 25 Dec|Noël"
    "|vendredi 25|in two days|2026-12-25|2026-12-25T10:00:00|2026/12/25|25.12.2026|25-Dec-2026",
    "2026-12-28": "lundi prochain|next Monday|Monday next week|lundi de la semaine prochaine",
    "2026-12-30": "next Wednesday|in a week|dans une semaine|a week from today",
    "2027-01-01": "le premier janvier|1er janv.|January 1st, 2027|the first of January|1/1",
    "2027-01-02": "a week from Saturday|samedi en huit",
    "2027-01-23": "in a month|the twenty-third of January|le vingt-trois janvier",
    "2027-09-07": "7 sept|Sept. 7|le sept septembre|7th of Sept",
    "2028-02-29": "29 February",
}


@pytest.mark.parametrize(("text", "day"), cases(DAYS))
def test_days(text, day):
    assert list(map(str, parse_days(text, TODAY))) == [day, day]


RUNS = {
    "12-23 12-27": "this week|cette semaine|next 5 days|les cinq prochains jours",
    "12-26 12-27": "this weekend|ce week-end|next weekend|the weekend|Saturday to Sunday",
    "12-28 01-03": "next week|la semaine prochaine|from 28 Dec to 3 Jan",
    "01-01 01-31": "next month|le mois prochain",
    "03-03 03-05": "du 3 au 5 mars|3 to 5 March",
}


@pytest.mark.parametrize(("text", "run"), cases(RUNS))
def test_runs_of_days(text, run):
    assert "{:%m-%d} {:%m-%d}".format(*parse_days(text, TODAY)) == run


NOT_DAYS = {
    "Sat 3 Apr or Thu 4 Mar": "3/4",
    "Thu 24 Dec or Thu 31 Dec": "next Thursday",
    "that date is Fri 25 Dec": "Monday 25 December",
    "not on the calendar": "30 February|2027-02-29|2027-13-01|32/13|9999-12-31",
    "not a day": "|soon|March|12|tomorrow or Friday",
}


@pytest.mark.parametrize(("text", "cause"), cases(NOT_DAYS))
def test_not_days(text, cause):
    with pytest.raises(NotUnderstood, match=cause):
        parse_days(text, TODAY)


def test_in_french_the_day_comes_before_the_month():
    i18n.use("fr")
    assert format_day(parse_days("3/4", TODAY)[0], TODAY) == "sam. 3 avril"


def test_the_year_shows_only_when_far():
    assert format_moment(NOW, TODAY) == "Wed 23 Dec, 15:00"
    assert format_day(date(2027, 12, 12), TODAY) == "Sun 12 Dec 2027"


@given(
    st.dates(date(2000, 1, 1), date(2090, 1, 1)), st.integers(0, 900), st.sampled_from(["en", "fr"])
)
def test_a_formatted_day_reads_back(today, ahead, language):
    i18n.use(language)
    day = today + timedelta(ahead)
    assert parse_days(format_day(day, today), today) == (day, day)


# A question mark is a time that may also be in the other half of the day.
CLOCKS = {
    "00:00": "midnight|minuit|12 am|0h|24:00|12 midnight|12 at night",
    "00:45": "quarter to 1 am|minuit quarante-cinq|12:45 AM|une heure moins le quart du matin",
    "03:00?": "3h|à trois heures|3 o'clock",
    "07:00": "7am|7 a.m.|07:00|7h|sept heures|7 in the morning|0700|07:00:00|7h00",
    "07:05?": "seven oh five|five past seven|7:05",
    "07:30": "7h30|7 h 30|sept heures et demie|sept heures trente|seven thirty am|7.30am|7H30",
    "07:30?": "7:30|730|half past seven|seven-thirty",
    "11:45": "midi moins le quart|quarter to twelve in the morning|quarter to noon",
    "12:00": "noon|midi|12 pm|12 noon|12h",
    "12:45": "quarter to 1 pm|12:45pm",
    "18:45": "6:45 pm|18h45|18:45|six forty-five p.m.|a quarter to seven in the evening"
    "|sept heures moins le quart du soir|dix-huit heures quarante-cinq|18:45:00+01:00",
    "21:10": "vingt et une heures dix|ten past nine pm",
    "23:50": "minuit moins dix|ten to midnight|ten to twelve at night",
}


@pytest.mark.parametrize(("text", "clock"), cases(CLOCKS))
def test_clocks(text, clock):
    when = parse_when(text, NOW)
    assert str(when.clock) + "?" * when.clock.open == clock
    assert not when.days


@given(st.integers(0, 23), st.integers(0, 59))
def test_every_spelling_of_a_time_agrees(hour, minute):
    dial, half = hour % 12 or 12, "am" if hour < 12 else "pm"
    spoken = f"{'oh ' * (minute < 10)}{english(minute)}" if minute else ""
    for text in (
        f"{hour:02}:{minute:02}",
        f"{hour}h{minute:02}",
        f"{dial}:{minute:02} {half}",
        f"{english(dial)} {spoken} {half}",
        f"{french(hour)} heures {french(minute) if minute else ''}",
    ):
        frames = ["le 3 mars à {}"] if "heures" in text else ["tomorrow at {}", "{} on 3 March"]
        for phrase in (text, *(frame.format(text) for frame in frames)):
            assert parse_when(phrase, NOW).clock[:2] == (hour, minute), phrase


MOMENTS = {
    "2026-12-23 17:00": "in 2 hours|dans deux heures|2 hours from now|5pm|today at 17:00",
    "2026-12-23 15:30": "in half an hour|dans une demi-heure",
    "2026-12-23 20:00": "ce soir à 8h|tonight at 8|8 this evening|8h du soir",
    "2026-12-24 00:00": "tonight at midnight|ce soir à minuit|midnight",
    "2026-12-24 02:00": "tonight at 2|cette nuit à 2h",
    "2026-12-24 12:00": "demain midi|noon tomorrow|Tomorrow, 12 PM|midi",
    "2026-12-25 14:00": "Friday at 2pm|2pm on Friday|vendredi 14h|Friday afternoon at 2"
    "|Dec 25 2pm|2026-12-25T14:00|2026-12-25 14:00:00|2026-12-25T14:00+01:00|dans 2 jours à 14h"
    "|Friday, December 25, 2026 at 2:00 PM|vendredi 25 à 14 heures|25/12/2026 14:00",
    "2026-12-26 00:00": "Friday at midnight",
    "2026-12-30 09:00": "Wednesday at 9am",
}


@pytest.mark.parametrize(("text", "moment"), cases(MOMENTS))
def test_moments(text, moment):
    when = parse_when(text, NOW)
    assert f"{resolve(when, when.clock, NOW):%Y-%m-%d %H:%M}" == moment


def test_after_midnight_tonight_is_the_night_under_way():
    now = NOW.replace(hour=0, minute=30)
    when = parse_when("tonight at 2", now)
    assert resolve(when, when.clock, now) == now.replace(hour=2, minute=0)


def test_a_delay_is_real_time_across_a_clock_change():
    now = NOW.replace(year=2027, month=3, day=28, hour=1)
    assert f"{parse_when('in 2 hours', now).exact:%H:%M}" == "04:00"


REPEATS = {
    "0": "every Monday|Mondays|tous les lundis|le lundi|chaque lundi|Monday mornings",
    "02": "Monday and Wednesday|mon, wed|les lundis et mercredis|Mon/Wed|['Monday', 'Wednesday']",
    "01234": "weekdays|every weekday|mon-fri|Monday to Friday|du lundi au vendredi|en semaine"
    "|jours ouvrés|every day except weekends|weekday mornings",
    "56": "weekends|le week-end|on weekends",
    "0456": "fri-mon",
    "012345": "tous les jours sauf le dimanche",
    "0123456": "daily|every day|everyday|tous les jours|every morning|tous les matins",
}


@pytest.mark.parametrize(("text", "weekdays"), cases(REPEATS))
def test_repeats(text, weekdays):
    for phrase in (text, f"{text} 7:30", f"7h30 {text}"):
        assert "".join(map(str, sorted(parse_when(phrase, NOW).repeat))) == weekdays


NOT_TIMES = {
    "not on the clock": "25:00|7:60|24:30|demain à 25h",
    "contradicts": "19:00 am|7 am tonight|15h du matin",
    "14:00 or Fri 25 Dec, 15:00": "2026-12-25T14:00:00Z",
    "not a clear time": "|soon|7 or 8|7-10pm|2 to 4|7am Tokyo|not Monday|every other day"
    "|7:5|half seven thirty|every Monday except Monday|7h et 8h|10 minutes",
    "du lundi au vendredi": "tous les jours de la semaine",
    "10 minutes or 10 hours": "in 10",
}


@pytest.mark.parametrize(("text", "cause"), cases(NOT_TIMES))
def test_not_times(text, cause):
    with pytest.raises(NotUnderstood, match=cause):
        parse_when(text, NOW)


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        (["Quelle heure est-il à Pékin ?"], "fr"),
        (["Who wrote Les Misérables?"], "en"),
        (["What is the weather?", "Et demain, il pleut ?"], "fr"),
        (["Parle-moi de la Lune", "ok"], "fr"),
    ],
)
def test_the_language_of_a_chat(texts, language):
    assert language_of(texts) == language


def test_without_evidence_the_language_is_the_interfaces():
    i18n.use("fr")
    assert language_of([]) == language_of(["42"]) == "fr"

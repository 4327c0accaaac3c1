"""Days, sums and units as people say them."""

from datetime import UTC, date, datetime

import pytest

from tensai_tui.language.arithmetic import calculate, is_sum
from tensai_tui.language.moments import parse_when, split_range
from tensai_tui.language.numbers import parse_number
from tensai_tui.language.places import find_place
from tensai_tui.language.units import convert
from tests.language.test_moments import cases

WEDNESDAY = datetime(2026, 3, 4, 10, tzinfo=UTC)

DAYS = {
    "2026-04-09": "second Thursday in April at 5pm|le deuxième jeudi d'avril à 17h",
    "2026-03-27": "last Friday of the month|dernier vendredi de mars|the 4th Friday of this month",
    "2026-04-06": "first Monday of next month|Easter Monday|lundi de Pâques|1 day after Easter",
    "2027-03-01": "first Monday in March",
    "2026-03-13": "Friday week at 9am|vendredi en huit|in 1 week and 2 days",
    "2026-03-20": "vendredi en quinze à 9h|a fortnight on Friday|2 weeks from Friday",
    "2026-03-10": "mar. 10 à 9h|Mar. 10 at 9am",
    "2026-04-14": "mar. 14 avril à 9h",
    "2026-11-26": "Thanksgiving",
    "2026-05-14": "l'Ascension|Ascension Day",
    "2026-12-15": "10 days before Christmas|10 jours avant Noël",
}


@pytest.mark.parametrize(("text", "day"), cases(DAYS))
def test_days(text, day):
    assert parse_when(text, WEDNESDAY).days[0] == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("Friday 10 to 11", "10:00", "11:00"),
        ("tomorrow 9 to 12", "09:00", "12:00"),
        ("Friday ten to eleven", "10:50", "None"),
    ],
)
def test_two_hours_in_digits_after_a_day_are_a_range(text, start, end):
    rest, last = split_range(text)
    assert (str(parse_when(rest, WEDNESDAY).clock), str(last)) == (start, end)


SUMS = {
    13: "add 4 and 9|add four to nine|the sum of 1, 3 and 9|la somme de 4 et 9|26 split 2 ways",
    7: "subtract 5 from 12|take 5 away from 12|enlève 5 à 12|the difference between 5 and 12",
    60: "two thirds of 90|les deux tiers de 90|2/3 de 90|25% off 80|25 % de réduction sur 80 €",
    6: "a 15% tip on a $40 bill|multiply 2 by 3|3 factorial|3 divided by 1/2|average of 4 and 8",
    32: "2 to the 5th power|two to the fifth|what percent of 50 is 16|16 sur 50 en pourcentage",
    10: "two and a half times 4|how many times does 8 go into 80|divise 30 par 3",
    750_000: "3/4 million|half a million * 1.5|250k * 3",
}


@pytest.mark.parametrize(("text", "value"), cases(SUMS))
def test_sums(text, value):
    assert calculate(text).value == value


def test_fractions_give_a_fraction_too():
    assert str(calculate("1/4 + 1/3")).endswith("= 0.583333333333 (7/12)")


@pytest.mark.parametrize(
    "text",
    ["12", "15%", "pi", "40 dollars", "24/7", "555-0142", "3/4/2027", "two thirds", "2 of 5"],
)
def test_a_number_alone_is_no_sum(text):
    assert not is_sum(text)


@pytest.mark.parametrize(
    ("text", "value"), [("2.5k", 2500), ("one and three quarters", 1.75), ("half a million", 5e5)]
)
def test_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    ("value", "origin", "target", "result"),
    [
        (80, "Mbps", "MBps", 10),
        (1, "GBps", "Gbps", 8),
        (2, "Mm", "km", 2000),
        (2, "mm", "m", 0.002),
        (6, "foot 2", "cm", 187.96),
        (1, "hour and 30 minutes", "seconds", 5400),
    ],
)
def test_units(value, origin, target, result):
    assert convert(value, origin, target).result == pytest.approx(result)


@pytest.mark.parametrize(("name", "hours"), [("BRT", -3), ("WAT", 1), ("SAST", 2), ("PKT", 5)])
def test_zone_abbreviations(name, hours):
    assert find_place(name).only_zone().utcoffset(WEDNESDAY).total_seconds() == hours * 3600

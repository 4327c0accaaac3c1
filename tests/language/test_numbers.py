from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui import i18n
from tensai_tui.language.durations import format_duration, parse_duration
from tensai_tui.language.numbers import format_number, parse_number
from tensai_tui.language.phrase import NotUnderstood

ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
ENGLISH = [*ENGLISH.split(), "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
FRENCH = "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze"
FRENCH = [*FRENCH.split(), "seize", "dix-sept", "dix-huit", "dix-neuf"]


def english(n):
    for scale, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if n >= scale:
            link = " and " if n % scale < 100 else " "
            return f"{english(n // scale)} {name}" + (
                link + english(n % scale) if n % scale else ""
            )
    tens = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
    return ENGLISH[n] if n < 20 else tens[n // 10 - 2] + (f"-{ENGLISH[n % 10]}" if n % 10 else "")


def french(n):
    for scale, name in ((1000, "mille"), (100, "cent")):
        if n >= scale:
            count, rest = divmod(n, scale)
            return f"{french(count) if count > 1 else ''} {name} {french(rest) if rest else ''}"
    tens = {20: "vingt", 30: "trente", 40: "quarante", 50: "cinquante", 60: "soixante"}
    if n < 20:
        return FRENCH[n]
    base = 80 if n >= 80 else min(n // 10 * 10, 60)
    link = " et " if n % 10 == 1 and base != 80 else "-"
    return tens.get(base, "quatre-vingt") + (link + FRENCH[n - base] if n > base else "")


def test_every_number_to_a_thousand_in_words():
    for n in range(1001):
        assert parse_number(english(n)) == parse_number(french(n)) == n


@given(st.integers(0, 999_999))
def test_large_numbers_in_words_and_grouped_digits(n):
    spellings = (english(n), french(n), f"{n:,}", f"{n:,}".replace(",", "\u202f"))
    assert {parse_number(each) for each in spellings} == {n}


@given(
    st.floats(-1e30, 1e30).filter(lambda value: abs(value) > 1e-30), st.sampled_from(["en", "fr"])
)
def test_a_formatted_number_reads_back(value, language):
    i18n.use(language)
    assert parse_number(format_number(value)) == pytest.approx(value, rel=1e-11)


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "1,5": 1.5, "0,125": 0.125, "1,250": 1250, "1.234,5": 1234.5, "1,234.5": 1234.5, ".5": 0.5,
        "1'000": 1000, "−40": -40, "moins trois": -3, "2e3": 2000, "007": 7, "\ufeff12\r\n": 12,
        "1½": 1.5, "3/4": 0.75, "1 1/2": 1.5, "half": 0.5, "deux et demi": 2.5, "a": 1,
        "two and a half": 2.5, "three point one four": 3.14, "deux virgule vingt-cinq": 2.25,
        "a hundred": 100, "1.5 million": 1_500_000, "nonante-neuf": 99, "fifteen hundred": 1500,
    }.items(),
)  # fmt: skip
def test_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    "text",
    ["", "many", "nan", "inf", "1,2,3", "1/0", "two three", "5 km", "one point five million"],
)
def test_not_numbers(text):
    with pytest.raises(NotUnderstood, match="not a number"):
        parse_number(text)


def test_in_french_a_comma_marks_decimals():
    i18n.use("fr")
    assert parse_number("1,609") == 1.609
    assert format_number(Fraction(3, 2)) == "1,5"
    with pytest.raises(NotUnderstood, match="1 ou 1000"):
        parse_number("1,000")


DURATIONS = {
    45: "45s|45 sec|forty-five seconds|quarante-cinq secondes|PT45S|00:00:45",
    90: "a minute and a half|une minute et demie|1 min 30|1:30 min|1,5 minute|1m30s",
    600: "10 minutes|10min|10 MN|10-minute|for ten minutes|dix minutes.|PT10M|0:10:00",
    900: "un quart d'heure|un quart d’heure|a quarter of an hour|quarter hour|1/4 h",
    1500: "twenty five minutes|vingt-cinq minutes",
    1800: "une demi-heure|half an hour|half-hour|a half hour|0.5 hours|½ heure",
    2700: "trois quarts d'heure|three quarters of an hour|3/4 d'heure",
    3600: "an hour|une heure|1h|1 hr|60 mins",
    4500: "une heure et quart|an hour and a quarter|hour and a quarter|1h15|une heure un quart",
    5400: "1h30|1 h 30|1h30m|1 hour and 30 minutes|1 hour, 30 minutes|an hour and a half"
    "|one and a half hours|1½ hours|une heure et demie|une heure trente|1:30 hours|PT1H30M|PT1.5H",
    93600: "1 day 2 hours|P1DT2H",
}


@pytest.mark.parametrize(
    ("text", "seconds"), [(text, n) for n, texts in DURATIONS.items() for text in texts.split("|")]
)
def test_durations(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize(
    ("text", "cause"),
    {
        "10": "10 seconds, 10 minutes or 10 hours", "ten": "ambiguous",
        "1:30": "1 h 30 min or 1 min 30 s", "0 minutes": "out of range",
        "9999 weeks": "out of range", "-5 minutes": "not a duration", "P1M": "not a duration",
        "a few minutes": "not a duration", "5 or 10 minutes": "not a duration",
        "5-10 minutes": "not a duration", "5 minutes 2 hours": "not a duration",
        "1h75": "not a duration", "10 ms": "not a duration", "7:30 pm": "not a duration",
        "2 heures moins le quart": "not a duration", "minutes": "not a duration",
    }.items(),
)  # fmt: skip
def test_not_durations(text, cause):
    with pytest.raises(NotUnderstood, match=cause):
        parse_duration(text)


@given(st.integers(1, 10**7), st.sampled_from(["en", "fr"]))
def test_a_formatted_duration_reads_back(seconds, language):
    i18n.use(language)
    assert parse_duration(format_duration(seconds)) == seconds

"""The day that some words name, or the days from one to another."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta

from tensai_tui.i18n import _
from tensai_tui.language.day_runs import Days, coming, edge_of_run, months_later, run_of_days
from tensai_tui.language.display import format_day
from tensai_tui.language.holidays import next_holiday, nth_weekday
from tensai_tui.language.lexicon import (
    entries,
    grammar,
    in_one_language,
    in_same_words,
    lexicon_of,
    listed,
    meaning_of,
    meanings,
    to_try,
)
from tensai_tui.language.numbers import in_digits
from tensai_tui.language.phrase import NotUnderstood, ambiguous, refusal, tidy
from tensai_tui.language.times import split_part_of_day

WEEKDAY = "(?:<weekday>|<weekday_short>)"
_DAY = r"(?P<day>\d\d?)(?:<nth>|<nth_with_month>)?"
_ARTICLES = "^(?:<before_day> )+"


def weekday_of(name: str) -> int:
    """The day that a match of `WEEKDAY` names. Monday is 0."""
    return int((meanings("weekday") | meanings("weekday_short"))[name])


def _ordinal(match: re.Match[str]) -> str:
    return f"{int(match[1] or 0) + meanings('ordinal')[match[2]]}th"


def prepare(text: str) -> str:
    """`text` as the readers of days, times and repeats take it."""
    phrase = in_same_words(tidy(text)).replace("@", f" {listed('at')[0]} ")
    phrase = grammar(r"\b(<at>)(?=\d)|(?<=\d): (?=[ap]m\b)").sub(r"\1 ", phrase)  # "at10: pm"
    # "sept" is September next to digits, and seven elsewhere.
    for month, word in entries("month_or_number").items():
        phrase = grammar(rf"(\d<nth>? (?:<of> )?)(?:{word})\b").sub(rf"\1{month}", phrase)
        phrase = grammar(rf"\b(?:{word})\b(?=\.? \d)").sub(month, phrase)
    # "mar. 29" is a Tuesday where the day comes first, and otherwise in March.
    short = grammar(r"(?<!\d )\b(?=<month>\b)<weekday_short>(?=\.? \d\d?\b(?![:h]))").search(phrase)
    if short and (lexicon := lexicon_of(to_try()[0])).day_first:
        name = lexicon.tables["weekday"][weekday_of(short[0])]
        phrase = phrase[: short.start()] + name + phrase[short.end() :]
    phrase = grammar(r"(<weekday>)<possessive>(?= (?:<at>|<and>) )").sub(r"\1s", in_digits(phrase))
    if not grammar("<in> ").match(phrase):
        phrase = grammar(r"\b(?:([23]0)[ -])?(<ordinal>)\b").sub(_ordinal, phrase)
    phrase = re.sub(r"(?<=[a-z]{3})\.|(?<!\d),|,(?!\d)|[!()\[\]_]", " ", phrase)
    return " ".join(phrase.split())


def _nearby(phrase: str, today: date) -> date | None:
    if (days := meaning_of("nearby_day", phrase)) is not None:
        return today + timedelta(days)
    return next_holiday(phrase, today)


def _counted(phrase: str, today: date) -> date | None:
    """ "in 3 days", "2 weeks and 1 day ago", "10 days after Christmas"."""
    if not grammar("<period>").search(phrase):
        return None
    one = r"(\d{1,5}|<a_unit>) (<period>)s?"
    amount = rf"(?P<amount>{one}(?: (?:<and> )?{one})?)"
    for sign, pattern in (
        (1, f"<in> {amount}"),
        (1, f"(?:<in> )?{amount} <from_today>"),
        (-1, f"{amount} <ago_after>"),
        (-1, f"<ago_before> {amount}"),
        (1, f"(?:<in> )?{amount} <after_day> (?P<start>.+)"),
        (-1, f"{amount} <prior_to_day> (?P<start>.+)"),
    ):
        if match := grammar(pattern).fullmatch(phrase):
            start = match.groupdict().get("start")
            day = one_day(start, today) if start else today
            for count, unit in grammar(one).findall(match["amount"]):
                day = day and _moved(day, sign * int(count if count.isdigit() else 1), unit)
            return day
    return None


def _moved(day: date, count: int, unit: str) -> date | None:
    """None if that is off the calendar."""
    period = meanings("period")[unit]
    try:
        if days := {"day": 1, "week": 7}.get(period):
            return day + timedelta(count * days)
        return months_later(day, count * (12 if period == "year" else 1))
    except (ValueError, OverflowError):
        return None


def _in_month(phrase: str, today: date) -> date | None:
    """ "2nd Tuesday in February", "dernier vendredi du mois"."""
    match = grammar(
        rf"(?:(?P<rank>[1-5])(?:<nth>|<nth_with_month>)|<which_weekday.last>) (?P<day>{WEEKDAY})"
        r" (?:<of_month> ?)?(?:(?P<month><month>)(?: (?P<year>[12]\d{3}))?|(?P<run>.+))"
    ).fullmatch(phrase)
    if not match:
        return None
    if match["month"]:
        years = [int(match["year"])] if match["year"] else [today.year, today.year + 1]
        months = [date(year, meanings("month")[match["month"]], 1) for year in years]
    elif grammar("(?:<before_day> )?<period.month>").fullmatch(match["run"]):
        months = [today, months_later(today, 1)]
    elif grammar("<period.month>").search(match["run"]) and (
        days := run_of_days(match["run"], today)
    ):
        months = [days[0]]
    else:
        return None
    weekday, rank = weekday_of(match["day"]), int(match["rank"] or -1)
    for month in months:
        day = nth_weekday(month.year, month.month, weekday, rank)
        if day and (day >= today or len(months) == 1):
            return day
    raise refusal(_('"{text}" is not on the calendar.'), phrase)


def _by_weekday(phrase: str, today: date) -> date | None:
    match = grammar(rf"(?:(.+?) )??({WEEKDAY})(?: (.+))?").fullmatch(phrase)
    if not match:
        return None
    weekday, words = weekday_of(match[2]), " ".join(filter(None, (match[1], match[3])))
    tomorrow = today + timedelta(1)
    which = meaning_of("which_weekday", words) if words else "this"
    if which in ("this", "coming"):
        return coming(weekday, tomorrow if which == "coming" else today)
    if which == "last":
        return coming(weekday, today - timedelta(7))
    if which == "next":
        if tomorrow.weekday() == weekday:  # Whoever means tomorrow usually says so.
            choices = (format_day(day, today) for day in (tomorrow, today + timedelta(8)))
            raise ambiguous(phrase, *choices)
        return coming(weekday, tomorrow)
    if which in ("week_later", "fortnight_later"):
        return coming(weekday, today) + timedelta(7 if which == "week_later" else 14)
    words = grammar(" <on_weekday>$").sub("", grammar(_ARTICLES).sub("", words))
    if grammar("<period.week>|<weekend>").search(words) and (days := run_of_days(words, today)):
        return days[1] + timedelta(weekday - days[1].weekday())
    words += "th" * bool(words.isdigit() and match[3])  # "Monday 6", but not "6 on Monday".
    day = _nearby(words, today) or _on_calendar(words, today)
    if day and day.weekday() != weekday:
        problem = _('"{text}" contradicts itself: that date is {day}.')
        error = refusal(problem, phrase, day=format_day(day, today))
        error.is_of_its_kind = True  # In another year it fits.
        raise error
    return day


def _dated(phrase: str, today: date, day: int, month: int | None, year: int | None = None) -> date:
    """That date, or the next one with that day and month."""
    if year is not None and not 1900 <= year < 3000:
        raise refusal(_('"{text}" is not on the calendar.'), phrase)
    first = date(year, 1, 1) if year else today
    for months in range(12 if year else 100):
        start = months_later(first.replace(day=1), months)
        exists = 1 <= day <= monthrange(start.year, start.month)[1]
        if exists and month in (None, start.month) and start.replace(day=day) >= first:
            return start.replace(day=day)
    raise refusal(_('"{text}" is not on the calendar.'), phrase)


def _on_calendar(phrase: str, today: date) -> date | None:
    for pattern in (
        rf"{_DAY}[ -](?:<of> )?(?P<month><month>)"
        r"(?:[ -](?:<of> )?(?P<year>\d{4})| <next_after>)?",
        rf"(?P<month><month>) (?:<the_after_month> )?{_DAY}(?: (?P<year>\d{{4}}))?",
        r"(?P<year>[1-9]\d{3})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    ):
        if match := grammar(pattern).fullmatch(phrase):
            month = meanings("month").get(match["month"]) or int(match["month"])
            year = int(match["year"]) if match["year"] else None
            return _dated(phrase, today, int(match["day"]), month, year)
    if match := grammar(r"(\d\d?)<nth>").fullmatch(phrase):
        return _dated(phrase, today, int(match[1]), None)
    # Without a year, 7.10 and 7-10 are times.
    if match := re.fullmatch(r"(\d\d?)(/|[-.](?=\d+[-.]))(\d\d?)(?:\2(\d\d|\d{4}))?", phrase):
        year = int(match[4]) + (2000 if len(match[4]) == 2 else 0) if match[4] else None
        day, month = int(match[1]), int(match[3])
        if month > 12:
            day, month = month, day
        elif day <= 12 and day != month and not lexicon_of().day_first:
            both = (_dated(phrase, today, *pair, year) for pair in ((day, month), (month, day)))
            raise ambiguous(phrase, *(format_day(each, today) for each in both))
        return _dated(phrase, today, day, month, year)
    return None


def _beside(phrase: str, today: date) -> date | None:
    """ "The day before Easter", "the Friday after Christmas", "the Monday after next"."""
    match = grammar(
        f"(?:(?P<eve><eve_of>)|<morrow_of>|(?P<day>{WEEKDAY}) "
        "(?:(?P<back><prior_to_day>)|<after_day>)) ?(?P<other>.+)"
    ).fullmatch(phrase)
    if not match:
        return None
    if match["day"] and grammar(" <after_next>$").search(phrase):
        return coming(weekday_of(match["day"]), today + timedelta(8))
    if not (other := one_day(match["other"], today)):
        return None
    if not match["day"]:
        return other + timedelta(-1 if match["eve"] else 1)
    return coming(weekday_of(match["day"]), other + timedelta(-7 if match["back"] else 1))


_READERS: tuple[Callable[[str, date], date | None], ...] = (
    _nearby,
    _counted,
    _on_calendar,
    _in_month,
    edge_of_run,
    _beside,
    _by_weekday,
)


def one_day(phrase: str, today: date) -> date | None:
    """The day that the whole of a prepared `phrase` names, or None."""
    phrase = grammar(r"^(<the_day> \d\d?)$").sub(r"\1th", grammar("^<on_day> ").sub("", phrase))
    for words in (phrase, grammar(_ARTICLES).sub("", phrase)):
        for reader in _READERS:
            if day := reader(words, today):
                return day
    return None


def _from_to(phrase: str, today: date) -> Days | None:
    phrase = grammar("^<range_from> (.+?) <and> ").sub(r"\1 - ", phrase)
    match = grammar(
        r"(?:<days_from> )?(.+?)(?: (?:<days_to>|-) |(?<=\d)-(?=\d\d? <month>|\d\d?$))(.+)"
    ).fullmatch(phrase)
    if not match:
        return None
    start, end = match.groups()
    if not grammar(
        rf"\b(?:<month>|{WEEKDAY}|<nearby_day>|<feast>|<period>)|\d(?:$|<nth>|[-/.])"
    ).search(end):
        return None  # Before its start is judged: in "samedi 16 à 18h" there is no range.
    first, last = one_day(start, today), None
    is_number = grammar(f"(?:<the_day> )?{_DAY}").fullmatch(start)
    if is_number and (
        last := _on_calendar(grammar(_ARTICLES).sub("", end), today)
    ):  # du 3 au 5 mars
        first = _dated(phrase, today, int(re.sub(r"\D", "", start)), last.month, last.year)
    elif first:
        end += "th" * bool(end.isdigit() and grammar(r"<month> \d+$").search(start))  # May 3 to 5
        last = one_day(end, first if grammar(rf"\d|^{WEEKDAY}$").search(end) else today)
    return (first, last) if first and last and first <= last else None


def read_days(phrase: str, today: date) -> Days | None:
    """The first and last day that the whole of a prepared `phrase` names, or None."""
    if day := one_day(phrase, today):
        return day, day
    return run_of_days(grammar(_ARTICLES).sub("", phrase), today) or _from_to(phrase, today)


@in_one_language
def parse_days(text: str, today: date) -> Days:
    """The first and last day of "demain", "this week" or "ce week-end", from today on."""
    phrase = re.sub(r"(?<=\d{4}-\d\d-\d\d)[t ]\d\d:\S+$", "", prepare(text))
    part, phrase = split_part_of_day(phrase)
    if days := read_days(phrase or ("today" if part else ""), today):
        return days
    raise refusal(_('"{text}" is not a day. Say it like "tomorrow", "Friday" or "3 March".'), text)


def names_days(text: str, read: Callable[[str, date], object] = parse_days) -> bool:
    """Whether `read` understands `text`, if only ambiguously, whenever it is said."""
    if grammar(r"\b<the_after_month> <weekday_short>$").search(text.lower()):  # "the sun"
        return False
    try:
        return bool(read(text, date(2026, 3, 11)))
    except NotUnderstood as error:
        return error.is_of_its_kind

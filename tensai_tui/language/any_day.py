"""A day of any year, past or to come, and the gap between two."""

from datetime import date, timedelta

from tensai_tui.i18n import _
from tensai_tui.language.dates import names_days, one_day, parse_days, prepare
from tensai_tui.language.day_runs import Days
from tensai_tui.language.lexicon import grammar, in_one_language, is_a
from tensai_tui.language.phrase import refusal

#: The first whole year of the Gregorian calendar.
_FIRST_YEAR = 1583
_IN_YEAR = (
    r"(?P<day>.+?) (?:(?:<in_year> )?(?P<year>\d{4})|(?:<in_year> )?"
    r"(?:(?:<this_period>|(?P<next><next_before>)|(?P<last><last_before>)) <year>"
    r"|<year> (?:(?P<later><next_after>)|(?P<earlier><last_after>))))"
)


def _in_year(phrase: str, today: date) -> date | None:
    """ "Easter 2018", "14 July next year", "Noël l'année dernière"."""
    match = grammar(_IN_YEAR).fullmatch(phrase)
    if not match or not grammar("<month>|<feast>").search(match["day"]):
        return None
    step = bool(match["next"] or match["later"]) - bool(match["last"] or match["earlier"])
    year = int(match["year"] or today.year + step)
    if not _FIRST_YEAR <= year < 3000:
        problem = _('"{text}" is out of range: the years go from {first} to 2999.')
        raise refusal(problem, phrase, first=_FIRST_YEAR)
    day = one_day(match["day"], date(year, 1, 1))
    if day and day.year != year:
        raise refusal(_('"{text}" is not on the calendar.'), phrase)
    return day


def _day(phrase: str, today: date, *, is_past: bool = False) -> date:
    if day := _in_year(phrase, today):
        return day
    day = parse_days(phrase, today)[0]
    if is_past and day > today and not grammar(r"\b(?:<nearby_day>|<period>s?)\b").search(phrase):
        # A weekday, a day of the month and a date each come round within one of these.
        for back in (7, 31, 366, 400):
            if (earlier := one_day(phrase, today - timedelta(back))) and earlier <= today:
                return earlier
    return day


@in_one_language
def parse_gap(text: str, today: date) -> Days:
    """The days of "between A and B". Any other phrase gives `today` and the day that it names.

    A day with no year is the next one, or after "since" the last one.
    """
    phrase = prepare(text)
    if match := grammar("<range_from> (.+?) (?:<and>|<days_to>) (.+)").fullmatch(phrase):
        first = _day(match[1], today)
        return first, _day(match[2], today if is_a("nearby_day", match[2]) else first)
    if match := grammar("<since> (.+)").fullmatch(phrase):
        return today, _day(match[1], today, is_past=True)
    return today, _day(grammar("^<until> ?").sub("", phrase), today)


def is_one_day(text: str) -> bool:
    def read(text: str, today: date) -> date | None:
        return _in_year(prepare(text), today) or one_day(prepare(text), today)

    return names_days(text, read)

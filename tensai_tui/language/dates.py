"""Days and runs of days."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta

from tensai_tui.i18n import _, language
from tensai_tui.language.display import format_day
from tensai_tui.language.numbers import in_digits
from tensai_tui.language.phrase import ambiguous, refusal, tidy
from tensai_tui.language.times import split_part_of_day

Days = tuple[date, date]


def _numbered(rows: str, start: int) -> dict[str, int]:
    return {name: n for n, row in enumerate(rows.split(","), start) for name in row.split()}


#: Monday is 0.
WEEKDAYS = _numbered(
    """monday mon lundi lun, tuesday tue tues mardi mar, wednesday wed weds mercredi mer,
    thursday thu thur thurs jeudi jeu, friday fri vendredi ven, saturday sat samedi sam,
    sunday sun dimanche dim""",
    0,
)
MONTHS = _numbered(
    """january jan janvier janv, february feb fevrier fevr fev, march mar mars, april apr avril avr,
    may mai, june jun juin, july jul juillet juil, august aug aout, september sep septembre,
    october oct octobre, november nov novembre, december dec decembre""",
    1,
)
_ORDINALS = _numbered(
    """first premier, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh,
    twelfth, thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth,
    twentieth""",
    1,
) | {"thirtieth": 30}
_NEARBY = {
    "day before yesterday|avant[ -]hier": -2,
    "yesterday|hier": -1,
    "today|now|aujourd'? ?hui|maintenant|ce jour": 0,
    "tomorrow|tomm?orr?ow|tmrw?|demain": 1,
    "day after tomorrow|apres[ -]demain": 2,
}
_FEASTS = {
    "christmas eve|reveillon de noel": (12, 24),
    "christmas(?: day)?|noel": (12, 25),
    "new year'?s eve|saint[ -]sylvestre": (12, 31),
    "new year'?s day|jour de l'an|nouvel an": (1, 1),
}
WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
_MONTH = f"(?P<month>{'|'.join(MONTHS)})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|e|eme)?"
_YEAR = r"(?: (?P<year>\d{4}))?"
_ARTICLES = r"^(?:(?:on|for|of|the|le|la|les|pour|de|a) )+"


def prepare(text: str) -> str:
    """`text` as the readers of days, times and repeats take it."""
    # "sept" is September next to digits, and seven elsewhere.
    phrase = re.sub(r"(\d(?:st|nd|rd|th|er)? (?:of )?)sept\b", r"\1sep", tidy(text))
    phrase = in_digits(re.sub(r"\bsept\b(?=\.? \d)", "sep", phrase))
    if not re.match("in |dans ", phrase):
        ordinal = rf"\b(?:([23]0)[ -])?({'|'.join(_ORDINALS)})\b"
        phrase = re.sub(ordinal, lambda m: f"{int(m[1] or 0) + _ORDINALS[m[2]]}th", phrase)
    phrase = re.sub(r"(?<=[a-z]{3})\.|(?<!\d),|,(?!\d)|[!@()\[\]_]", " ", phrase)
    return " ".join(phrase.split())


def _coming(weekday: int, start: date) -> date:
    return start + timedelta((weekday - start.weekday()) % 7)


def _nearby(phrase: str, today: date) -> date | None:
    for names, days in _NEARBY.items():
        if re.fullmatch(names, phrase):
            return today + timedelta(days)
    for names, (month, day) in _FEASTS.items():
        if re.fullmatch(names, phrase):
            return _dated(phrase, today, day, month)
    return None


def _counted(phrase: str, today: date) -> date | None:
    amount = r"(?P<count>\d{1,3}|an?) (?P<unit>day|jour|week|semaine|month|mois|year|an)s?"
    ahead = (f"(?:in|dans) {amount}", f"{amount} from (?:now|today)")
    for pattern in (*ahead, f"{amount} ago", f"il y a {amount}"):
        if match := re.fullmatch(pattern, phrase):
            count = int(match["count"]) if match["count"].isdigit() else 1
            count *= 1 if pattern in ahead else -1
            if days := {"day": 1, "jour": 1, "week": 7, "semaine": 7}.get(match["unit"]):
                return today + timedelta(count * days)
            return _months_later(today, count * (12 if match["unit"] in ("year", "an") else 1))
    return None


def _months_later(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _by_weekday(phrase: str, today: date) -> date | None:
    match = re.fullmatch(rf"(?:(.+?) )??({WEEKDAY})(?: (.+))?", phrase)
    if not match:
        return None
    weekday, words = WEEKDAYS[match[2]], " ".join(filter(None, (match[1], match[3])))
    tomorrow = today + timedelta(1)
    if words in ("", "this", "ce", "coming", "this coming"):
        return _coming(weekday, tomorrow if "coming" in words else today)
    if words in ("last", "dernier", "passe"):
        return _coming(weekday, today - timedelta(7))
    if words in ("next", "prochain"):
        if tomorrow.weekday() == weekday:  # Whoever means tomorrow usually says so.
            choices = (format_day(day, today) for day in (tomorrow, today + timedelta(8)))
            raise ambiguous(phrase, *choices)
        return _coming(weekday, tomorrow)
    if words in ("a week from", "a week on", "en 8"):
        return _coming(weekday, today) + timedelta(7)
    words = re.sub(_ARTICLES, "", words).removesuffix(" on")
    if re.search("week|semaine", words) and (days := _run_of_days(words, today)):
        return days[1] + timedelta(weekday - days[1].weekday())
    day = _nearby(words, today) or _on_calendar(f"{words}th" if words.isdigit() else words, today)
    if day and day.weekday() != weekday:
        problem = _('"{text}" contradicts itself: that date is {day}.')
        raise refusal(problem, phrase, day=format_day(day, today))
    return day


def _dated(phrase: str, today: date, day: int, month: int | None, year: int | None = None) -> date:
    """That date, or the next one with that day and month."""
    if year is not None and not 1900 <= year < 3000:
        raise refusal(_('"{text}" is not on the calendar.'), phrase)
    first = date(year, 1, 1) if year else today
    for months in range(12 if year else 100):
        start = _months_later(first.replace(day=1), months)
        exists = 1 <= day <= monthrange(start.year, start.month)[1]
        if exists and month in (None, start.month) and start.replace(day=day) >= first:
            return start.replace(day=day)
    raise refusal(_('"{text}" is not on the calendar.'), phrase)


def _on_calendar(phrase: str, today: date) -> date | None:
    for pattern in (
        rf"{_DAY}[ -](?:of )?{_MONTH}(?:[ -](?P<year>\d{{4}}))?",
        rf"{_MONTH} (?:the )?{_DAY}{_YEAR}",
        r"(?P<year>[1-9]\d{3})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    ):
        if match := re.fullmatch(pattern, phrase):
            month = MONTHS.get(match["month"]) or int(match["month"])
            year = int(match["year"]) if match["year"] else None
            return _dated(phrase, today, int(match["day"]), month, year)
    if match := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th|er)", phrase):
        return _dated(phrase, today, int(match[1]), None)
    # Without a year, 7.10 and 7-10 are times.
    if match := re.fullmatch(r"(\d\d?)(/|[-.](?=\d+[-.]))(\d\d?)(?:\2(\d\d|\d{4}))?", phrase):
        year = int(match[4]) + (2000 if len(match[4]) == 2 else 0) if match[4] else None
        day, month = int(match[1]), int(match[3])
        if month > 12:
            day, month = month, day
        elif day <= 12 and day != month and language() != "fr":
            both = (_dated(phrase, today, *pair, year) for pair in ((day, month), (month, day)))
            raise ambiguous(phrase, *(format_day(each, today) for each in both))
        return _dated(phrase, today, day, month, year)
    return None


def _run_of_days(phrase: str, today: date) -> Days | None:
    if match := re.fullmatch(r"(?:next|coming) (\d\d?) days|(\d\d?) prochains jours", phrase):
        return today, today + timedelta(max(int(match[1] or match[2]) - 1, 0))
    match = re.fullmatch(
        r"(?:(?:this|ce|cette)|(?P<next>next)|(?P<last>last))? ?"
        r"(?:(?P<weekend>week[ -]?end)|(?P<week>week|semaine)|month|mois)"
        r"(?:-ci| (?P<prochain>prochaine?)| (?P<dernier>derniere?))?",
        phrase,
    )
    if not match:
        return None
    step = bool(match["next"] or match["prochain"]) - bool(match["last"] or match["dernier"])
    if match["weekend"] and step == 1 and today.weekday() < 4:
        step = 0
    if match["week"] or match["weekend"]:
        last = _coming(6, today) + timedelta(7 * step)
        first = last - timedelta(6 if match["week"] else 1)
    else:
        first = _months_later(today.replace(day=1), step)
        last = _months_later(first, 1) - timedelta(1)
    return (first if step else max(first, today)), last


_READERS: tuple[Callable[[str, date], date | None], ...] = (
    _nearby,
    _counted,
    _on_calendar,
    _by_weekday,
)


def _one_day(phrase: str, today: date) -> date | None:
    phrase = re.sub(r"^((?:the|le) \d\d?)$", r"\1th", re.sub("^(?:on|pour) ", "", phrase))
    for words in (phrase, re.sub(_ARTICLES, "", phrase)):
        for reader in _READERS:
            if day := reader(words, today):
                return day
    return None


def _from_to(phrase: str, today: date) -> Days | None:
    match = re.fullmatch(r"(?:from |du |de )?(.+?) (?:to|until|through|au|a|-) (.+)", phrase)
    if not match:
        return None
    start, end = match.groups()
    first, last = _one_day(start, today), None
    if re.fullmatch(_DAY, start) and (last := _on_calendar(end, today)):  # du 3 au 5 mars
        first = _dated(phrase, today, int(re.sub(r"\D", "", start)), last.month, last.year)
    elif first:
        last = _one_day(end, first if re.search(rf"\d|^{WEEKDAY}$", end) else today)
    return (first, last) if first and last and first <= last else None


def read_days(phrase: str, today: date) -> Days | None:
    """The first and last day that the whole of a prepared `phrase` names, or None."""
    if day := _one_day(phrase, today):
        return day, day
    return _run_of_days(re.sub(_ARTICLES, "", phrase), today) or _from_to(phrase, today)


def parse_days(text: str, today: date) -> Days:
    """The first and last day of "demain", "this week" or "ce week-end", from today on."""
    phrase = re.sub(r"(?<=\d{4}-\d\d-\d\d)[t ]\d\d:\S+$", "", prepare(text))
    part, phrase = split_part_of_day(phrase)
    if days := read_days(phrase or ("today" if part else ""), today):
        return days
    raise refusal(_('"{text}" is not a day. Say it like "tomorrow", "Friday" or "3 March".'), text)

"""The words of a schedule, cut into pieces that each say one thing. Their order is free."""

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import Any, NamedTuple

from tensai_tui.language.dates import WEEKDAY, prepare, read_days, weekday_of
from tensai_tui.language.day_runs import Days, read_run
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.holidays import next_local_holiday
from tensai_tui.language.lexicon import grammar, is_a, meaning_of, reading_in, to_try
from tensai_tui.language.moments import When, from_now
from tensai_tui.language.phrase import NotUnderstood, tidy
from tensai_tui.language.recurrence import LAST_DAY, Repeat
from tensai_tui.language.repeats import listed_weekdays, read_repeat
from tensai_tui.language.times import Clock, read_clock, split_part_of_day

LONGEST = 10  # In words.
#: What is left of a comma between two hours, which would otherwise be an hour and its minutes.
COMMA = "&"
_BETWEEN_HOURS = r"(?:(?<![\w:])(\d\d?(?::\d\d| ?h(?:\d\d)?| ?[ap]m)?)), (?=\d\d?(?!\d|<nth>))"
_RANK = r"(?:[1-5](?:<nth>|<nth_with_month>)|<which_weekday.last>)"
#: A length of time, or words that tie it to the next piece.
_NOT_A_DAY = (
    r"^<for_length> (?:\d+|<a_unit>) <period>|<next_days>|^<and_also> "
    r"| (?:<and_also>|<before_day>|<starting>)$|^(?=<starting> )<edge> (?!<of_run>\b)"
)
_ARTICLES = "(?:<before_day> )*"


class Piece(NamedTuple):
    kind: str
    value: Any
    words: str


class Length(NamedTuple):
    months: int = 0
    seconds: int = 0


def _word(words: str, _now: datetime) -> tuple[str, None] | None:
    kinds = ("and_also", "schedule_filler", "recurring", "i_mean", "own_time")
    return next(((kind, None) for kind in kinds if is_a(kind, words)), None)


def _clock(words: str, now: datetime) -> tuple[str, Clock] | None:
    if is_a("this_time", words):
        return "clock", Clock(now.hour, now.minute, marked=True)
    if grammar(r"[a-z] <one_of>$").search(words):  # "16h un lundi sur deux"
        return None
    part, rest = split_part_of_day(words)
    clock = read_clock(rest, part)
    return ("clock", clock) if clock else None


def _open_ended(words: str, now: datetime) -> tuple[str, None] | None:
    match = grammar("(?:<prior_to_day>|<after_day>) (.+)").fullmatch(words)
    return ("own_time", None) if match and _clock(match[1], now) else None


def _days_of(words: str, today: date) -> Days | None:
    return read_days(words, today) or read_run(words, today)


def _day(words: str, now: datetime) -> tuple[str, When] | None:
    if grammar(_NOT_A_DAY).search(words):
        return None
    if match := grammar("<prior_to_day> (.+)").fullmatch(words):  # A deadline: the day before it.
        days = _days_of(split_part_of_day(match[1])[1], now.date())
        return days and ("day", When(days=(max(days[0] - timedelta(1), now.date()),) * 2))
    if (match := grammar("<later> (.+)").fullmatch(words)) and re.search(r"\d", words):
        days = _days_of(match[1], now.date())
        return days and ("day", When(days=(days[1] + timedelta(1),) * 2))
    if is_a("first_thing", words) or is_a("all_day", words):
        return "day", When(part="morning" * is_a("first_thing", words))
    part, rest = split_part_of_day(words)
    if not rest:
        return "day", When(part=part)
    if repeat := read_repeat(rest):
        return "day", When(repeat=repeat, part=part)
    if days := _days_of(rest, now.date()):
        weekly = bool(grammar(f"{_ARTICLES}{WEEKDAY}").fullmatch(rest))
        return "day", When(days=days, part=part, weekly=weekly)
    return None


def _delay(words: str, now: datetime) -> tuple[str, When] | None:
    try:
        return (when := from_now(words, now)) and ("delay", when)
    except NotUnderstood:
        return None


def _interval(words: str, _now: datetime) -> tuple[str, Repeat] | None:
    if named := meaning_of("named_interval", words):
        return "interval", Repeat(*named)
    unit = rf"(?:(?P<unit><interval>)s?|(?P<minutes><minutes>)|(?P<day>{WEEKDAY})s?)"
    count = r"(?P<count>[1-9]\d{0,2})(?:<nth>(?= <interval>))?"
    match = grammar(
        f"(?:<of_interval> )?<each> (?:{count} ?|(?P<other><every_other>) )?{unit}"
    ).fullmatch(words) or grammar(rf"(?P<count>)(?P<other><one_of>) {unit} <of_two>").fullmatch(
        words
    )
    if not match:
        return None
    every = int(match["count"] or 1 + bool(match["other"]))
    if match["day"]:
        weekdays = (weekday_of(match["day"]),)
        return ("interval", Repeat(every, "week", weekdays)) if every > 1 else None
    return "interval", Repeat(every, meaning_of("interval", match["unit"]) or "minute")


def _in_each_month(words: str, _now: datetime) -> tuple[str, Repeat] | None:
    """Its unit is empty unless it says that it comes back."""
    match = grammar(
        rf"{_ARTICLES}(?P<each><each> )?(?:(?P<ranks>{_RANK}(?: <and> {_ARTICLES}{_RANK})*) "
        rf"(?P<day>{WEEKDAY})s?|(?:<before_hour> )?{_ARTICLES}(?P<edge><edge>)"
        r"|(?P<date>\d\d?)(?P<nth><nth>(?: <interval.day>(?= <of_month>))?)?)"
        r"(?P<month> (?:<of_month> )?(?:(?P<every><each>) |<the_period> )?<period.month>)?"
    ).fullmatch(words)
    if not match:
        return None
    is_each = match["each"] or match["every"] or grammar("<each_date> ").match(words)
    unit = "month" if is_each else ""
    if match["day"]:
        ranks = [int(rank) for rank in re.findall(r"\d", match["ranks"])]
        ranks += [-1] * bool(grammar("<which_weekday.last>").search(match["ranks"]))
        if not match["month"] and ranks == ([2] if unit else [-1]):
            return None  # Every other one, and the one that has passed.
        return "of_month", Repeat(1, unit, (weekday_of(match["day"]),), tuple(ranks))
    day = {"start": 1, "middle": 15, "end": LAST_DAY}.get(meaning_of("edge", match["edge"]))
    day = day or int(match["date"])
    if match["edge"] or match["every"]:
        is_said = bool(match["every"] or (match["edge"] and match["each"] and match["month"]))
    elif match["month"]:  # Not "every 3 months".
        is_said = bool(grammar(r"\d(?:<nth>(?: <interval.day>)?)? <of_month> ").search(words))
    else:
        is_said = bool(unit and match["nth"] and day != 2)
    is_a_day = is_said and 1 <= day <= LAST_DAY
    return ("of_month", Repeat(1, unit, month_day=day)) if is_a_day else None


def _bound(words: str, now: datetime) -> tuple[str, Days | Clock] | None:
    for kind, lead in (("start", "<starting>"), ("end", "<ending>"), ("run", "<whole_run>")):
        if match := grammar(f"{lead} (.+?)(?: <onwards>)?").fullmatch(words):
            if days := _days_of(split_part_of_day(match[1])[1], now.date()):
                return kind, days
            if kind != "run" and (clock := _clock(match[1], now)):
                return ("clock" if kind == "start" else "last_clock"), clock[1]
    return None


def _hours(words: str, now: datetime) -> tuple[str, tuple[Clock, Clock]] | None:
    match = grammar("<range_from> (.+?)(?: <range_to> | <and> | ?- ?)(.+)").fullmatch(words)
    first, last = (_clock(each, now) for each in match.groups()) if match else (None, None)
    return ("hours", (first[1], last[1])) if first and last else None


def _seconds(words: str) -> int:
    try:
        return parse_duration(words) if re.search("[a-z]", words) else 0
    except NotUnderstood:
        return 0


def _length(words: str, _now: datetime) -> tuple[str, Any] | None:
    if match := grammar(r"(?:<for_length> )?([1-9]\d?) <so_many_times>").fullmatch(words):
        return "how_many", int(match[1])
    match = grammar(
        r"<for_length> (?:<the_next> )?(.+?)(?: <in_a_row>)?|(.+) <in_a_row>|<the_next> (\d.+)"
    ).fullmatch(words)
    if not match:
        return None
    said = grammar("<coming> ").sub("", match[1] or match[2] or match[3])
    if grammar("<for_length> <the_period> <next_before> (?:<period>|<interval>)").fullmatch(words):
        said = f"1 {said}"
    if days := grammar(rf"([1-9]\d?) ({WEEKDAY})s").fullmatch(said):
        return "weeks", (int(days[1]), weekday_of(days[2]))
    if long := grammar(r"(?:(\d\d?)|<a_unit>) (?:<period.month>|(<period.year>))s?").fullmatch(
        said
    ):
        return "length", Length(months=int(long[1] or 1) * (12 if long[2] else 1))
    # "For 7h" and "for 0630 hours" are times of day.
    is_clock = grammar("<before_clock> ").match(words) and grammar(
        r"\d\d? ?(?:h|<hours>)(?: ?\d\d)?|\d{4} .*"
    ).fullmatch(said)
    seconds = 0 if is_clock else _seconds(said)
    return ("length", Length(seconds=seconds)) if seconds else None


def _exception(words: str, now: datetime) -> tuple[str, Any] | None:
    match = grammar("<not_that> (.+)").fullmatch(words)
    is_other_day = grammar(f"<instead_of> {_ARTICLES}(?:{WEEKDAY}|<nearby_day>|<every_day>)")
    if is_other_day.fullmatch(words) or (
        match and (_clock(match[1], now) or _interval(match[1], now))
    ):
        return "schedule_filler", None
    if not (match := grammar("<leaving_out> (.+)").fullmatch(words)):
        return None
    if weekdays := listed_weekdays(match[1]):
        return "not_weekdays", weekdays
    runs = [_days_of(each, now.date()) for each in grammar(" <and> ").split(match[1])]
    days = [run[0] + timedelta(n) for run in runs if run for n in range((run[1] - run[0]).days + 1)]
    return ("not_days", tuple(days)) if all(runs) and len(days) < 100 else None


def _offset(words: str, _now: datetime) -> tuple[str, int] | None:
    if is_a("eve_of", words):
        return "offset", -86400
    match = grammar("(.+) (?:(<earlier>)|<later>)").fullmatch(words)
    seconds = _seconds(match[1]) if match else 0
    return ("offset", -seconds if match[2] else seconds) if match and seconds else None


def _zone(words: str, _now: datetime) -> tuple[str, tzinfo] | None:
    match = grammar(
        r"(?:<before_zone> )?(?:(\D+) <after_zone>|(<zone>|(?:utc|gmt)(?:[-+]\d\d?)?))"
        r"|<zone_of>(\D+)"
    ).fullmatch(words)
    if not match or is_a("schedule_filler", (name := match[1] or match[2] or match[3]).split()[0]):
        return None
    if is_a("doubtful_place", name) and not is_a("short_place", name):  # "bath time"
        return None
    from tensai_tui.language.places import find_place

    try:
        place = find_place(name)
    except NotUnderstood:
        return None
    return place and ("zone", place.only_zone())


def _local_feast(words: str, now: datetime) -> tuple[str, When | None] | None:
    match = grammar(
        f"(?:(<eve_of>) |(<morrow_of>) )?{_ARTICLES}(?P<feast><local_feast>)"
    ).fullmatch(words)
    if match and (day := next_local_holiday(match["feast"], now)):
        return "day", When(days=(day + timedelta(bool(match[2]) - bool(match[1])),) * 2)
    return match and ("local_feast", None)


_READERS: tuple[Callable[[str, datetime], tuple[str, Any] | None], ...] = (
    _word, _in_each_month, _length, _clock, _day, _interval, _bound, _hours, _delay, _exception,
    _offset, _open_ended, _local_feast, _zone,
)  # fmt: skip


@lru_cache(maxsize=4096)
def _piece(words: str, now: datetime, _zone: object, tongue: str) -> Piece | NotUnderstood | None:
    try:
        with reading_in(tongue):
            found = next(filter(None, (reader(words, now) for reader in _READERS)), None)
    except NotUnderstood as error:
        return error
    return found and Piece(*found, words)


def words_of(text: str) -> list[str]:
    phrase = tidy(text)
    if not grammar(r"\b<month> \d\d?, ").search(phrase):
        phrase = grammar(_BETWEEN_HOURS).sub(rf"\1 {COMMA} ", phrase)
    return prepare(phrase).split()


def cut(words: list[str], now: datetime) -> list[Piece] | None:
    """Pieces that hold every word, the longest first. Words that contradict are an error."""
    dead_ends: set[int] = set()
    errors: list[NotUnderstood] = []

    def rest(start: int) -> list[Piece] | None:
        if start == len(words):
            return []
        for end in range(min(len(words), start + LONGEST), start, -1):
            if end in dead_ends:
                continue
            piece = _piece(" ".join(words[start:end]), now, now.tzinfo, to_try()[0])
            if isinstance(piece, NotUnderstood):
                errors.extend([piece] * (piece.is_of_its_kind and rest(end) is not None))
                # A date that does not fit its weekday is not to be read in some other way.
                if piece in errors and grammar(r"<month>|\d<nth>").search(
                    " ".join(words[start:end])
                ):
                    raise piece.with_traceback(None)
            elif piece and (others := rest(end)) is not None:
                return [piece, *others]
        dead_ends.add(start)
        return None

    found = rest(0)
    if found is None and errors:
        raise errors[0].with_traceback(None)
    return found

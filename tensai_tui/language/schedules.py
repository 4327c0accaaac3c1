"""When a reminder falls due: a moment, which may come back every so many days, weeks or months."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tensai_tui.i18n import SOURCE, _
from tensai_tui.language.dates import WEEKDAY, prepare
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.lexicon import (
    grammar,
    in_one_language,
    is_a,
    lexicon_of,
    meaning_of,
    reading_in,
    to_try,
)
from tensai_tui.language.moments import When, parse_when
from tensai_tui.language.phrase import Ambiguous, NotUnderstood
from tensai_tui.language.recurrence import Repeat as Repeat
from tensai_tui.language.times import Clock

_INTERVAL = (
    r"(?:\b<of_interval> )?\b(?:(?P<adverb><how_often>)|<each> "
    r"(?:(?P<count>[1-9]\d?) |(?P<other><every_other>) )?(?:(?P<unit><interval>)s?\b"
    rf"|(?(other)(?={WEEKDAY})|(?!))))"
)
_SIGNS_OF_AN_HOUR = r"\b<before_hour> |\d ?(?:[:h]|[ap]\.? ?m)|<oclock>| <noon>| <midnight>"
_HALF = r"([ap])\.? ?m\.?"
_LAST_DAY = 31
#: Few people want reminding at these hours of the night.
_SMALL_HOURS = range(1, 7)


class Schedule(NamedTuple):
    """What was said, and no more."""

    when: When
    #: Other than on weekdays, which `when` has: so many hours, days, weeks, months or years.
    interval: Repeat | None = None

    @property
    def repeats(self) -> bool:
        return bool(self.when.repeat or self.interval)

    @property
    def has_day(self) -> bool:
        return bool(self.when.days) or self.repeats

    def clock(self, now: datetime) -> Clock | None:
        """The time, in the likely half of the day where none was said. None if neither is."""
        when, clock = self.when, self.when.clock
        if not clock or not clock.open or clock.hour == 12:
            return clock
        is_today = not self.has_day or (
            when.days == (now.date(),) * 2 and not (when.weekly or self.interval)
        )
        if is_today and clock.time <= now.time() < clock.other_half().time:
            return clock.other_half()._replace(open=True)
        return None if clock.hour in _SMALL_HOURS else clock


@in_one_language
def parse_schedule(text: str, now: datetime) -> Schedule:
    """All that `parse_when` reads, and "20 minutes", "every 3 days" or "the 1st of each month"."""
    phrase = prepare(text)
    if (match := grammar(_INTERVAL).search(phrase)) and not _is_weekly(phrase, now):
        return _with_interval(phrase, match, now)
    try:
        return Schedule(parse_when(text, now))
    except Ambiguous:
        raise
    except NotUnderstood:
        with suppress(NotUnderstood):
            return Schedule(_after(parse_duration(text), now))
        raise


@reading_in(SOURCE)
def _after(seconds: float, now: datetime) -> When:
    return parse_when(f"in {seconds} seconds", now)


def _is_weekly(phrase: str, now: datetime) -> bool:
    with suppress(NotUnderstood):
        return bool(parse_when(phrase, now).repeat)
    return False


def _with_interval(phrase: str, match: re.Match[str], now: datetime) -> Schedule:
    unit = meaning_of("how_often", match["adverb"]) or meaning_of("interval", match["unit"])
    interval = Repeat(int(match["count"] or 1 + bool(match["other"])), unit or "week")
    rest = f"{phrase[: match.start()]} {phrase[match.end() :]}".strip()
    if unit == "month":
        for day, words in ((1, "first_of_month"), (_LAST_DAY, "last_of_month")):
            rest = grammar(rf"\b<{words}>\b").sub(f"{day}th", rest)
    unsaid = _after(interval.every * 3600, now) if unit == "hour" else When()
    when = parse_when(rest, now) if rest else unsaid
    if when.repeat:
        problem = _("A reminder repeats on chosen weekdays or at an interval, not both.")
        raise NotUnderstood(problem)
    if unit == "month" and when.days and when.days[0].day > 28 and not _names_month(rest):
        # "The 31st" skips a short month, and a monthly reminder must not.
        first = min(when.days[0], now.date().replace(day=monthrange(now.year, now.month)[1]))
        return Schedule(
            when._replace(days=(first, first)), interval._replace(month_day=when.days[0].day)
        )
    if unit in ("month", "year") and when.days:
        interval = interval._replace(
            month_day=when.days[0].day, month=when.days[0].month * (unit == "year")
        )
    return Schedule(when, interval)


def _names_month(phrase: str) -> bool:
    return bool(grammar(r"\b<month>\b|\d[-/]\d").search(phrase))


def is_plainly_a_time(text: str, now: datetime) -> bool:
    """Whether `text` is a schedule even among other words.

    Not so the end of "take bus 12", "buy tickets for Friday", "run 20 minutes" or "get some sun".
    """
    with reading_in(to_try()[0]):
        phrase, schedule = prepare(text), parse_schedule(text, now)
    when = schedule.when
    if grammar("<not_before_schedule> ").match(phrase) or is_a("weekday_short", phrase):
        return False
    if when.exact and not schedule.interval:
        return bool(grammar("<before_delay> |.+ <after_delay>").match(phrase))
    if when.clock and not when.exact:
        return bool(grammar(_SIGNS_OF_AN_HOUR).search(phrase))
    return schedule.has_day or bool(grammar("<in_part>").match(phrase))


def changes_schedule(text: str, now: datetime) -> bool:
    return bool(re.fullmatch(rf"{_HALF}|\d+", prepare(text)) or parse_schedule(text, now))


def amended(old: str, new: str, now: datetime) -> str:
    """`new`, with what it leaves out taken from `old`: "9" after "every Monday"."""
    before, phrase = parse_schedule(old, now), prepare(new)
    if before.when.exact and phrase.isdigit() and len(re.findall(r"\d+", prepare(old))) == 1:
        return re.sub(r"\d+", phrase, prepare(old))
    half = re.fullmatch(_HALF, phrase)
    said = Schedule(When(part=f"{half[1]}m")) if half else parse_schedule(new, now)
    if said.when.exact:
        return new
    return f"{_amended_time(before, said.when, now)} {_amended_days(before, said)}".strip()


def _amended_time(before: Schedule, said: When, now: datetime) -> str:
    was, clock = before.clock(now), said.clock or before.when.clock
    if not clock:
        return said.part or before.when.part
    on_the_dial = f"{clock.hour % 12 or 12}:{clock.minute:02}"
    if not said.clock:
        if said.part:
            return f"{on_the_dial} {said.part}"
        clock = was._replace(open=False) if was else clock
    elif clock.open and was:  # "Make it 8" after "7 pm": the nearer reading.
        clock = min(clock, clock.other_half(), key=lambda each: abs(each.hour - was.hour))
        return str(clock)
    elif not (was or clock.marked) and before.when.part and clock.hour <= 12:
        with suppress(NotUnderstood):
            parse_when(within := f"{on_the_dial} {before.when.part}", now.astimezone(UTC))
            return within
    if clock.next_day:
        return f"{on_the_dial} night"
    return on_the_dial if clock.open else str(clock)


def _amended_days(before: Schedule, said: Schedule) -> str:
    names = lexicon_of(SOURCE).tables["weekday"]
    when = said.when if said.when.days or said.when.repeat else before.when
    weekdays = when.repeat if not said.interval else frozenset()
    if before.when.repeat and when.weekly and when.days and not said.interval:
        weekdays = frozenset({when.days[0].weekday()})  # "No, Tuesday" after "every Monday".
    if weekdays:
        return "every " + " and ".join(names[day] for day in sorted(weekdays))
    interval = said.interval or before.interval
    every = f" every {interval.every} {interval.unit}s" if interval else ""
    if not when.days:
        return every.strip()
    first, last = when.days
    span = before.when.days
    if when.weekly and span and span[0] != span[1]:  # "Tuesday" after "next week".
        return f"on {span[0] + timedelta((first.weekday() - span[0].weekday()) % 7)}{every}"
    if interval and interval.unit == "month" and interval.month_day and when is before.when:
        return f"on the {interval.month_day}th{every}"
    day = names[first.weekday()] if when.weekly else str(first)
    return (f"on {day}" if first == last else f"from {first} to {last}") + every

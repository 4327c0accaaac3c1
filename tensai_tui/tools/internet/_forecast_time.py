"""The days, and the hours within one, that a forecast is asked for."""

from datetime import date, datetime
from typing import NamedTuple

from tensai_tui.language.dates import parse_days, prepare
from tensai_tui.language.moments import parse_when, resolve
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.times import split_part_of_day

#: The first and the last, counted from midnight.
Hours = tuple[int, int]

_PARTS = {"morning": (6, 12), "afternoon": (12, 18), "evening": (18, 23), "night": (18, 30)}
#: With no "am", nobody asks about an earlier hour.
_DAWN = 6


class Period(NamedTuple):
    days: tuple[date, date]
    hours: Hours | None = None


def period_of(text: str, now: datetime) -> Period:
    """Of "this weekend", "tonight" or "tomorrow at 3 pm"."""
    try:
        days = parse_days(text, now.date())
    except NotUnderstood:
        if period := _an_hour(text, now):
            return period
        raise
    hours = _PARTS.get(split_part_of_day(prepare(text))[0])
    return Period(days, hours if days[0] == days[1] else None)


def _an_hour(text: str, now: datetime) -> Period | None:
    try:
        when = parse_when(text, now)
    except NotUnderstood:
        return None
    is_one_day = not when.repeat and len({*(when.days or ())}) <= 1
    if not (when.clock and is_one_day) or text.isdigit():
        return None
    clock = when.clock
    if clock.open and clock.hour < _DAWN:
        clock = clock._replace(hour=clock.hour + 12)
    moment = resolve(when, clock, now)
    return Period((moment.date(), moment.date()), (moment.hour, moment.hour + 1))

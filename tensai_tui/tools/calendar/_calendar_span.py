"""The stretch of time that a question about the calendar is about."""

from calendar import monthrange
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.dates import parse_days, prepare
from tensai_tui.language.display import format_day
from tensai_tui.language.lexicon import grammar, is_a, meanings
from tensai_tui.language.moments import parse_when, split_range
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.times import Clock, split_part_of_day

YEAR = timedelta(365)
# They overlap, as people's ideas of them do.
_HOURS_OF = {"morning": (0, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (17, 24)}
# In a diary, "at 3" is in the afternoon.
_FIRST_MORNING_HOUR = 8
_SIDE = r"\b(?:(?P<after><later_than>)|<sooner_than>) (?=(?:\w{2,3} )?(?:\d|<noon>))"


class Span(NamedTuple):
    first: date
    last: date
    #: Within one day: from and until, since its midnight.
    hours: tuple[timedelta, timedelta] | None = None
    #: Only the next few events are wanted.
    is_upcoming: bool = False

    def bounds(self, now: datetime) -> tuple[datetime, datetime]:
        """In the phone's own clock time."""
        begin, last = (datetime.combine(day, time()) for day in (self.first, self.last))
        if self.hours:
            return begin + self.hours[0], begin + self.hours[1]
        return now.replace(tzinfo=None) if self.is_upcoming else begin, last + timedelta(1)

    def describe(self, now: datetime) -> str:
        first, last = (format_day(day, now.date()) for day in (self.first, self.last))
        if self.hours:
            return "{}, {:%H:%M}-{:%H:%M}".format(first, *self.bounds(now))
        return first if first == last else _("{first} to {last}").format(first=first, last=last)


def parse_span(text: str, now: datetime) -> Span:
    """Read "tomorrow", "Friday afternoon", "Monday 2 to 4 pm", "in March" or "next 3 months"."""
    today, phrase = now.date(), prepare(text)
    if is_a("upcoming", phrase):
        return Span(today, today + YEAR, is_upcoming=True)
    if span := _long(phrase, today):
        return span
    try:
        first, last = parse_days(text, today)
    except NotUnderstood as no_day:
        try:
            return _at_a_time(text, now)
        except NotUnderstood:
            raise no_day from None
    if first == last and (hours := _HOURS_OF.get(split_part_of_day(phrase)[0])):
        return Span(first, last, (timedelta(hours=hours[0]), timedelta(hours=hours[1])))
    return Span(first, last)


def _long(phrase: str, today: date) -> Span | None:
    phrase = grammar("^(?:(?:<before_span>|<before_day>)[ '])+").sub("", phrase)
    if match := grammar(r"(<month>)(?: ([12]\d{3}))?").fullmatch(phrase):
        month = meanings("month")[match[1]]
        year = int(match[2] or today.year + (month < today.month))
        return Span(date(year, month, 1), date(year, month, monthrange(year, month)[1]))
    if grammar("<this_period> <period.year>|<whole_year>").fullmatch(phrase):
        return Span(today, date(today.year, 12, 31))
    count, unit = r"(?P<count>\d\d?)", "(?P<unit><period.week>|<period.month>)s?"
    for pattern in (f"<coming> {count} {unit}", f"{count} <coming> {unit}"):
        if match := grammar(pattern).fullmatch(phrase):
            days = 7 if is_a("period.week", match["unit"]) else 30.5
            return Span(today, today + timedelta(round(int(match["count"]) * days)))
    return None


def _at_a_time(text: str, now: datetime) -> Span:
    """One time stands for the hour that it begins, unless it is "after" or "before" it."""
    side = grammar(_SIDE).search(phrase := prepare(text))
    start_text, until = split_range(phrase.replace(side[0], "") if side else text)
    when = parse_when(start_text, now)
    first, last = when.days or (now.date(),) * 2
    if not when.clock or when.repeat or first != last:
        raise NotUnderstood(text)
    begin = _since_midnight(when.clock)
    end = _since_midnight(until) if until else begin + timedelta(hours=1)
    if side:
        begin, end = (begin, timedelta(1)) if side["after"] else (timedelta(0), begin)
        return Span(first, first, (begin, end))
    while end <= begin:
        end += timedelta(hours=12 if until and until.open else 24)
    return Span(first, first + timedelta(end > timedelta(1)), (begin, end))


def _since_midnight(clock: Clock) -> timedelta:
    if clock.open and clock.hour < _FIRST_MORNING_HOUR:
        clock = clock.other_half()
    return timedelta(clock.next_day, hours=clock.hour, minutes=clock.minute)

"""The stretch of time that a question about calls or texts means. It looks backwards."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.dates import prepare, read_days
from tensai_tui.language.day_runs import Days
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.lexicon import grammar, in_one_language, is_a, meaning_of
from tensai_tui.language.moments import parse_when
from tensai_tui.language.phrase import NotUnderstood, refusal
from tensai_tui.language.times import split_part_of_day
from tensai_tui.text import words

_HOURS_OF = {"morning": (0, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 32)}
_DAY = timedelta(1)


class Past(NamedTuple):
    """In the phone's clock time."""

    begin: datetime
    end: datetime | None = None

    def holds(self, moment: datetime | None) -> bool:
        return moment is not None and self.begin <= moment < (self.end or datetime.max)  # noqa: DTZ901

    def describe(self, today: date) -> str:
        first, is_whole = format_day(self.begin, today), self.begin.time() == time()
        if not self.end:
            start = first if is_whole else format_moment(self.begin, today)
            return _("since {moment}").format(moment=start)
        if not is_whole or self.end.time() != time():
            return f"{first}, {self.begin:%H:%M}-{self.end:%H:%M}"
        last = format_day(self.end - _DAY, today)
        return first if first == last else _("{first} to {last}").format(first=first, last=last)


@in_one_language
def parse_past(text: str, now: datetime) -> Past | None:
    """None for words that set no bounds, such as "lately"."""
    now, phrase = now.replace(tzinfo=None), prepare(text)
    if not phrase or is_a("lately", " ".join(words(phrase))):
        return None
    phrase = grammar("^(?:<before_past>[ '])+").sub("", phrase)
    if since := grammar("<since> (.+)").fullmatch(phrase):
        past = _bounds(since[1], now) or _at_a_time(since[1], now)
        past = past and Past(past.begin)
    else:
        past = _bounds(phrase, now)
    if not past:
        raise refusal(_('"{text}" is not a past day. Say it like "yesterday" or "Friday".'), text)
    return past


def _bounds(phrase: str, now: datetime) -> Past | None:
    today = now.date()
    stretch = grammar(r"<past_stretch> (?:(\d{1,3}) )?(?:<past_stretch> )?(<seconds>)").fullmatch(
        phrase
    )
    if stretch and (stretch[1] or not _days(phrase, today)):
        return Past(
            now - timedelta(seconds=int(stretch[1] or 1) * meaning_of("seconds", stretch[2]))
        )
    if is_a("overnight", phrase):
        part, days = "night", (today - _DAY, today - _DAY)
    else:
        part, rest = split_part_of_day(phrase)
        if not (found := _days(rest or "today", today)):
            return None
        days = found
    first, last = (datetime.combine(day, time()) for day in days)
    if part and first == last:
        return Past(*(first + timedelta(hours=hour) for hour in _HOURS_OF[part]))
    return Past(first, last + _DAY)


def _days(phrase: str, today: date) -> Days | None:
    """The grammar of days looks forwards, so it is asked from further back until it fits."""
    if not (days := read_days(phrase, today)):
        return None
    first, last = days
    if grammar(r"\b(?:<next_before>|<next_after>|<in>)\b").search(phrase) and first > today:
        return None
    if grammar("<weekend>").search(phrase) and (last - first).days <= 1 and last >= today:
        saturday = today - timedelta((today.weekday() - 5) % 7)
        if not grammar("<weekday>").search(phrase):
            return saturday, saturday + _DAY
    if first == today and grammar(r"\b<period.week>\b").search(phrase):
        return today - timedelta(today.weekday()), today
    if first == today and grammar(r"\b<period.month>\b").search(phrase):
        return today.replace(day=1), today
    if first <= today:
        return days
    if grammar(r"\b(?:<nearby_day>|<period>s?)\b").search(phrase):
        return None
    earlier = (read_days(phrase, today - timedelta(back)) for back in (7, 31, 366))
    return next((each for each in earlier if each and each[0] <= today), None)


def _at_a_time(phrase: str, now: datetime) -> Past | None:
    """ "Since 3" is since the clock last showed it."""
    try:
        when = parse_when(phrase, now)
    except NotUnderstood:
        return None
    if not (clock := when.clock) or when.repeat:
        return None
    days = when.days[:1] if when.days else (now.date(), now.date() - _DAY)
    clocks = (clock, clock.other_half()) if clock.open else (clock,)
    moments = (datetime.combine(day, time(c.hour, c.minute)) for day in days for c in clocks)
    latest = max((moment for moment in moments if moment <= now), default=None)
    return Past(latest) if latest else None

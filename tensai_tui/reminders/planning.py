"""From someone's words to a reminder's text and time (R23, R29)."""

from collections.abc import Mapping
from datetime import UTC, datetime, time, timedelta

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.durations import HOUR
from tensai_tui.language.recurrence import LAST_DAY, Repeat
from tensai_tui.language.schedules import Schedule, parse_schedule
from tensai_tui.language.sentences import settle
from tensai_tui.language.times import Clock
from tensai_tui.language.timetable import Incomplete as Incomplete
from tensai_tui.language.timetable import (
    Series,
    at_what_time,
    before_sleep,
    in_half,
    is_run,
    is_today,
    lay_out,
    likely_half,
    limit_of,
    on_which_day,
    started_now,
    started_on,
)
from tensai_tui.reminders.timing import Due
from tensai_tui.settings.usual_hours import usual_hours
from tensai_tui.text import printable

TEXT_CHARACTERS = 300
#: From this delay on, a reminder falls on a whole minute, as Clock's alarm for it does.
_ROUNDED_FROM = 300
_PART_ENDS = {"morning": 12, "afternoon": 18}


def checked_text(text: str) -> str:
    text = " ".join(printable(text).split())
    if not 0 < len(text) <= TEXT_CHARACTERS:
        problem = _("A reminder has 1 to {limit} characters; this one has {count}.")
        raise TensaiError(problem.format(limit=TEXT_CHARACTERS, count=len(text)))
    return text


def plan_due(
    words: str,
    now: datetime,
    sentence: str = "",
    usual: Mapping[str, time] | None = None,
    half: str = "",
) -> tuple[Due, str]:
    """When `words` say, and a remark on what was chosen for the user.

    `sentence` is the user's message, if a model took `words` from it. `usual` has the hour for
    each part of the day, and `half` is that of an hour with no am or pm, if the task tells.
    """
    schedule = parse_schedule(words, now)
    sentence = "" if schedule.others else sentence
    planned = [_plan(each, now, sentence, usual or usual_hours(), half) for each in schedule.each]
    first, repeat = _merged(sorted({series for series, _remark in planned}, key=lambda s: s.first))
    is_instant = schedule.zone or (schedule.when.exact and not schedule.repeats)
    # An interval in hours keeps its length when the clocks change, unless the clock ends it.
    is_instant = is_instant or (repeat and repeat == Repeat(repeat.every, "hour"))
    if is_instant and not (repeat and repeat.dates):
        due = first.astimezone(UTC)
    else:
        due = first.replace(tzinfo=None)
    return Due(due.isoformat(), str(repeat or "")), planned[0][1]


def _plan(
    schedule: Schedule, now: datetime, sentence: str, usual: Mapping[str, time], half: str
) -> tuple[Series, str]:
    schedule = _one_day(started_now(schedule, now), now)
    if limit := limit_of(schedule):  # An hour before a deadline.
        timed = schedule.when._replace(clock=limit[0])
        schedule = schedule._replace(when=timed, offset=schedule.offset - HOUR * limit[1])
    when = schedule.when
    if when.exact:
        _check_ahead(when.exact, now)
        schedule = schedule._replace(when=when._replace(exact=_rounded(when.exact, now)))
    if when.clock:
        said = settle(when.clock, sentence) if sentence and not when.exact else when.clock
        clock = _likely(schedule, said, now, half)
        remark = "" if limit else clock.caveat()
    else:
        clock = _usual(schedule, now, usual)
        remark = ""
    if (dated := started_on(schedule, now.date())) != schedule:
        schedule, remark = dated, remark + " " + _("No day was given, so it counts from today.")
    series = lay_out(before_sleep(schedule, clock, now), clock, now)
    _check_ahead(series.first, now)
    if limit or not when.clock:
        chose = _("No time was given, so I chose {time}.").format(time=f"{series.first:%H:%M}")
        remark = f" {chose}{remark}"
    return series, remark


def _likely(schedule: Schedule, said: Clock, now: datetime, half: str) -> Clock:
    clock = in_half(said, half)
    if not clock or (schedule.when.days and is_today(schedule, now) and clock.time <= now.time()):
        return likely_half(schedule, said, now)
    return clock


def _one_day(schedule: Schedule, now: datetime) -> Schedule:
    """With no more said, "next month" and "this weekend" are their first day."""
    when = schedule.when
    if when.days and when.days[1] < now.date() - timedelta(bool(when.clock)):
        problem = _("{moment} has passed. When should I remind you?")
        raise Incomplete(problem.format(moment=format_day(when.days[0], now.date())))
    if not (when.days and is_run(schedule)):
        return schedule
    first, last = when.days
    is_precise = when.clock or schedule.offset
    if (is_precise or (last - first).days > LAST_DAY) and not schedule.says("<weekend>"):
        raise on_which_day(schedule.typed)
    return schedule._replace(when=when._replace(days=(first, first)))


def _usual(schedule: Schedule, now: datetime, usual: Mapping[str, time]) -> Clock:
    """The hour for its part of the day. Today, one that is still to come."""
    part = schedule.when.part
    if schedule.own_day and not schedule.has_day:
        raise on_which_day(schedule.as_typed(schedule.own_day))
    is_vague = not (part or (schedule.has_day and schedule.says("<own_place>")))
    if schedule.own_time and is_vague:
        raise at_what_time(schedule.as_typed(schedule.own_time))
    if schedule.offset % 86400 or not (part or schedule.has_day or schedule.end):
        raise at_what_time(schedule.typed)
    hours = [usual[part]] if part else sorted(usual.values())
    days = schedule.when.days or schedule.start
    if days == (now.date(),) * 2 and not (schedule.repeats or schedule.when.weekly):
        hours = [each for each in hours if each > now.time()]
        if not hours and now.hour + 1 < _PART_ENDS.get(part, 24):
            hours = [time(now.hour + 1)]
        if not hours:
            raise at_what_time()
    elif not part:
        hours = [usual["morning"]]
    return Clock(hours[0].hour, hours[0].minute)


def _merged(all_series: list[Series]) -> Series:
    """One reminder for several times."""
    first = all_series[0].first
    if len(all_series) == 1:
        return all_series[0]
    repeats = [each.repeat for each in all_series if each.repeat]
    rules = {each._replace(until=None, skipped=()) for each in repeats}
    ends = [each.until for each in repeats if each.until]
    if len(ends) == len(repeats) and (len(rules) != 1 or len(repeats) < len(all_series)):
        moments = sorted({at for each in all_series for at in each.moments(100)})
        if len(moments) < 100:
            return Series(first, Repeat(dates=tuple(at.replace(tzinfo=None) for at in moments)))
    if len(rules) != 1 or len(repeats) < len(all_series) or repeats[0].zone:
        raise Incomplete(_("A reminder repeats in one way. Which one should I set first?"))
    times = tuple(sorted({each.first.time() for each in all_series}))
    skipped = tuple(sorted(at for each in repeats for at in each.skipped))
    return Series(
        first, repeats[0]._replace(times=times, until=max(ends, default=None), skipped=skipped)
    )


def _rounded(moment: datetime, now: datetime) -> datetime:
    seconds = moment.timestamp()
    step = 60 if seconds - now.timestamp() >= _ROUNDED_FROM else 1
    return datetime.fromtimestamp(round(seconds / step) * step, now.tzinfo)


def _check_ahead(moment: datetime, now: datetime) -> None:
    if moment.timestamp() <= now.timestamp():
        problem = _("{moment} has passed. When should I remind you?")
        raise Incomplete(problem.format(moment=format_moment(moment, now.date())))

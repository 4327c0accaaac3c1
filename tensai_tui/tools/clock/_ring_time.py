"""Which alarms are meant, and how Clock can ring them: it knows times and weekdays, not dates."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.amending import amended
from tensai_tui.language.display import format_day, format_moment, format_repeat
from tensai_tui.language.durations import format_duration
from tensai_tui.language.lexicon import grammar, listed, meaning_of
from tensai_tui.language.moments import When, next_occurrence, parse_when, resolve
from tensai_tui.language.phrase import refusal, tidy
from tensai_tui.language.schedules import Schedule, holds, parse_schedule
from tensai_tui.language.sentences import days_named, settle
from tensai_tui.language.times import Clock
from tensai_tui.language.timetable import (
    Series,
    before_sleep,
    in_half,
    is_run,
    is_today,
    lay_out,
    started_now,
    started_on,
)
from tensai_tui.tools import Question, ToolError

_ONCE = r"|<once>|\[\]"
# Few people get up at these hours, so the other half of the day is as likely.
_UNLIKELY_HOURS = (12, 1, 2, 3, 4)
# "Tomorrow at 3" is mostly the afternoon, whenever it is said.
_DEAD_OF_NIGHT = (1, 2, 3)
# Clock would put an alarm off until tomorrow if its minute began while the intent was on its way.
_LAUNCH_SECONDS = 5
_MOST_ALARMS = 12
_MOST_RINGS = 400


class NotForClock(ToolError):
    """Clock would ring at other times than those that are wanted. A reminder would not."""

    def __init__(self, message: str, first: datetime) -> None:
        super().__init__(message)
        self._half = "am" if first.hour < 12 else "pm"

    def for_a_reminder(self, when: str, now: datetime) -> str:
        """`when` with its half of the day, since a reminder "at 6" is in the evening."""
        clock = parse_schedule(when, now).when.clock
        return amended("half", when, self._half, now) if clock and clock.open else when


class Alarm(NamedTuple):
    clock: Clock
    #: Monday is 0. Empty for once.
    weekdays: frozenset[int]
    first: datetime
    #: The last ring that is wanted, where Clock would go on.
    last: datetime | None = None

    def describe(self, now: datetime) -> str:
        wait = format_duration(max(round(_seconds(now, self.first) / 60), 1) * 60)
        first = _("{moment}, in {wait}").format(moment=format_moment(self.first, now), wait=wait)
        if not self.weekdays or self.last == self.first:
            return first
        repeat = format_repeat(self.weekdays)
        return _("{time} {repeat}, first on {first}").format(
            time=self.clock, repeat=repeat, first=first
        )

    def summary(self, now: datetime) -> str:
        if not self.weekdays or self.last == self.first:
            return format_moment(self.first, now)
        end = ", " + _("until {end}").format(end=format_day(self.last, now)) if self.last else ""
        return f"{self.clock} {format_repeat(self.weekdays)}{end}"


def _seconds(start: datetime, end: datetime) -> float:
    return end.timestamp() - start.timestamp()


def with_days(time: str, days: str) -> str:
    if grammar("<the_period> <next_before> <period>").fullmatch(tidy(days)):  # It lost its "for".
        days = f"{listed('for_length')[0]} {days}"
    return time if grammar(_ONCE).fullmatch(tidy(days)) else f"{time} {days}"


def _combined(time: str, days: str, now: datetime, sentence: str) -> Schedule:
    schedule = parse_schedule(time, now)
    if with_days(time, days) == time:
        return schedule
    if not (
        schedule.is_simple and holds(lambda text, now: parse_schedule(text, now).is_simple, days)
    ):
        return parse_schedule(with_days(time, days), now)
    when, other = schedule.when, parse_when(days, now)
    if other.clock and str(other.clock) != str(when.clock):
        problem = _('"{text}" is not a day or a repeat. Say it like "tomorrow" or "weekdays".')
        raise refusal(problem, days)
    if other.part and when.clock and not when.clock.marked:
        when = parse_when(amended("when", time, other.part, now), now)
    if not (other.days or other.repeat) or (when.days, when.repeat) == (other.days, other.repeat):
        return schedule._replace(when=when)
    run = (when.repeat and other.days) or (other.repeat and when.days)
    if run and run[0] != run[1]:  # Thursdays this month
        return parse_schedule(with_days(time, days), now)
    within = when.weekly and when.days and when.days[0].weekday() in other.repeat
    if (when.days or when.repeat) and not within:
        raise refusal(_('"{text}" and "{days}" name different days. Give one.'), time, days=days)
    if when.days and not sentence:  # "A weekend alarm for Saturday". A model's day is one of many.
        other = other._replace(repeat=frozenset({when.days[0].weekday()}))
    return parse_schedule(days, now)._replace(when=other._replace(clock=when.clock))


def _check_against(named: dict[str, When], when: When, alarm: Alarm, now: datetime) -> None:
    """Ask about an alarm that lacks a day or a repeat that the user `named`."""
    dates = [said for said in named.values() if not said.repeat]
    kept = any(resolve(said, alarm.clock, now) == alarm.first for said in dates)
    # Before bed, after midnight, "tomorrow" is this morning.
    this_morning = now.hour < 5 and any(meaning_of("nearby_day", text) == 1 for text in named)
    lost = [words for words, said in named.items() if said.repeat or not when.days]
    if lost and not (kept or this_morning or when.exact):
        question = _('You said "{text}". Which day is the alarm for?').format(text=lost[0])
        choices = [format_day(alarm.first, now), lost[0]]
        raise Question(question, "days", choices, advice="Give the day or the repeat in days.")


def _on_the_minute(when: When, now: datetime) -> When:
    """Clock counts in whole minutes."""
    if not when.exact or not (when.exact.second or when.exact.microsecond):
        return when
    moment = when.exact.astimezone(UTC).replace(second=0, microsecond=0)
    if _seconds(now, moment) < 60:
        moment += timedelta(minutes=1)
    moment = moment.astimezone(now.tzinfo)
    return When(Clock(moment.hour, moment.minute), exact=moment)


def _next_ring(at: datetime, weekdays: frozenset[int], now: datetime) -> datetime:
    clock = Clock(at.hour, at.minute)
    return datetime.combine(next_occurrence(clock, now, weekdays), clock.time, now.tzinfo)


def _alarm(wanted: list[datetime], now: datetime, *, ends: bool = True) -> Alarm:
    """The alarm that rings at each of `wanted`, and at no other time until the last."""
    first, clock = wanted[0], Clock(wanted[0].hour, wanted[0].minute)
    coming = _next_ring(first, frozenset(), now)
    moments = {"wanted": format_moment(first, now), "coming": format_moment(coming, now)}
    if _seconds(now, first) <= 0:
        problem = _("No alarm was set: {wanted} has passed. That time next comes on {coming}.")
        raise ToolError(problem.format(**moments))
    if len(wanted) == 1 and _seconds(now, first) < _LAUNCH_SECONDS:
        raise ToolError(_("That is too soon for an alarm. Ask for a timer instead."))
    if len(wanted) == 1 and not _seconds(coming, first):
        return Alarm(clock, frozenset(), first)
    weekdays = frozenset(each.weekday() for each in wanted)
    for before, moment in zip([now, *wanted], wanted, strict=False):
        if (ring := _next_ring(first, weekdays, before)) != moment:
            problem = _(
                "No alarm was set: an alarm has no date, so it would ring on {coming}, "
                "not {wanted}."
            )
            moments = {"wanted": format_moment(moment, now), "coming": format_moment(ring, now)}
            raise NotForClock(problem.format(**moments), first)
    return Alarm(clock, weekdays, first, wanted[-1] if ends else None)


def _alarms(series: Series, now: datetime) -> list[Alarm]:
    repeat = series.repeat
    if not repeat:
        return [_alarm([series.first], now)]
    is_weekly = (repeat.every, repeat.unit) == (1, "week")
    if is_weekly:
        # Enough to hold each weekday, and each day that is left out.
        most = _MOST_RINGS if repeat.until or repeat.skipped else 8
        alarm = _alarm(moments := series.moments(most), now, ends=bool(repeat.until))
        if repeat.until and len(moments) == most:
            alarm = alarm._replace(last=datetime.combine(repeat.until, alarm.first.timetz()))
        return [alarm]
    moments = series.moments(_MOST_ALARMS + 1)
    if len(moments) > _MOST_ALARMS:
        problem = _("No alarm was set: Clock repeats an alarm only on chosen weekdays.")
        raise NotForClock(problem, series.first)
    return [_alarm([each], now) for each in moments]


def _likely_half(schedule: Schedule, clock: Clock, time: str, now: datetime) -> Clock:
    if not clock.open:
        return clock
    when, other = schedule.when, clock.other_half()
    has_passed = when.days == (now.date(),) * 2 and not when.weekly and clock.time <= now.time()
    if has_passed and now.time() < other.time:
        return other._replace(open=True)
    sooner = (next_occurrence(other, now), other) < (next_occurrence(clock, now), clock)
    in_the_dark = clock.hour in _DEAD_OF_NIGHT and schedule.has_day
    if in_the_dark or (sooner and is_today(schedule, now) and clock.hour in _UNLIKELY_HOURS):
        raise clock.doubt(str(clock).lstrip("0") if schedule.words != tidy(time) else time)
    return clock


def _planned(schedule: Schedule, time: str, now: datetime, sentence: str, half: str) -> list[Alarm]:
    schedule = started_now(schedule, now)
    when = _on_the_minute(schedule.when, now)
    if not when.clock:
        raise Question(_("For what time?"), "time", advice="It has no time of day.")
    if is_run(schedule) and not schedule.says("<weekend>|<period.week>"):
        problem = _('An alarm is for one day, or repeats like "every weekend". Say which.')
        raise Question(problem, "time")
    clock = when.clock if when.exact else settle(when.clock, sentence)
    named = days_named(clock, sentence, now)
    weekday = frozenset({when.days[0].weekday()} if when.weekly and when.days else ())
    if weekday and {said.repeat for said in named.values()} == {weekday}:
        when = When(clock, repeat=weekday)  # Models shorten "every Monday" to "Monday".
    schedule = schedule._replace(when=when)
    clock = in_half(clock, half.replace("am", "")) or _likely_half(schedule, clock, time, now)
    schedule = started_on(before_sleep(schedule, clock, now), next_occurrence(clock, now))
    # With no words, two listed weekdays do not end: Clock's own alarms do not.
    series = lay_out(schedule._replace(words="") if schedule.is_simple else schedule, clock, now)
    first, *others = _alarms(series, now)
    if not series.repeat:
        _check_against(named, when, first, now)
    return [first._replace(clock=first.clock._replace(open=clock.open)), *others]


def plan_alarms(time: str, days: str, now: datetime, sentence: str, half: str = "") -> list[Alarm]:
    """The alarms for these arguments, soonest first. `sentence` is the user's last message."""
    schedule = _combined(time, days, now, sentence)
    sentence = "" if schedule.others else sentence
    planned = [
        alarm for each in schedule.each for alarm in _planned(each, time, now, sentence, half)
    ]
    alarms = sorted(dict.fromkeys(planned), key=lambda alarm: alarm.first)
    if len(alarms) > _MOST_ALARMS:
        raise ToolError(_("That is more than {count} alarms.").format(count=_MOST_ALARMS))
    return alarms

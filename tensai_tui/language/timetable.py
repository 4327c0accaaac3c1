"""The moments that a `Schedule` stands for."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tensai_tui.i18n import SOURCE, _
from tensai_tui.language.dates import WEEKDAY
from tensai_tui.language.day_runs import Days, months_later
from tensai_tui.language.durations import DAY
from tensai_tui.language.holidays import moves_each_year
from tensai_tui.language.lexicon import grammar, lexicon_of, reading_in
from tensai_tui.language.moments import on_day, resolve, rings_on
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.recurrence import Repeat
from tensai_tui.language.schedules import Schedule, after, day_of_month
from tensai_tui.language.times import Clock, read_clock, split_part_of_day
from tensai_tui.text import fold

_STEP_SECONDS = {"minute": 60, "hour": 3600}
#: Before this hour, someone who says "tomorrow morning" has not slept yet.
_NEW_DAY = 4
#: Few people want reminding at these hours of the night.
_SMALL_HOURS = range(1, 7)
#: On a 24-hour dial, these may well be meant as they are said.
_EARLY_HOURS = (5, 6)
_HABIT = (
    rf"\b<every>\b|<plural_day>\b|<part>s\b|<day_group>|{WEEKDAY}(?: <repeat_to> | ?- ?){WEEKDAY}"
)
_LISTED_DAYS = (
    r"\b<days_to> (?!\d+ ?(?:[h:]|[ap]m|<hours>)|<noon>)|"
    r"\d ?- ?\d|<next_days>|<range_from> .+ <and> "
)


class Incomplete(NotUnderstood):
    """The message is a question, which a day or a time answers."""

    def __init__(self, message: str, *choices: str) -> None:
        super().__init__(message)
        self.choices = choices


class Series(NamedTuple):
    #: In the phone's zone.
    first: datetime
    repeat: Repeat | None = None

    def moments(self, most: int) -> list[datetime]:
        found = [self.first]
        while self.repeat and len(found) < most and (one := self.repeat.following(found[-1])):
            found.append(one.astimezone(self.first.tzinfo))
        return found


def on_which_day(words: str = "") -> Incomplete:
    question = _('You said "{text}". On which day?') if words else _("On which day?")
    return Incomplete(question.format(text=words))


def at_what_time(words: str = "") -> Incomplete:
    question = _('You said "{text}". At what time?') if words else _("At what time?")
    return Incomplete(question.format(text=words))


def is_run(schedule: Schedule) -> bool:
    """Whether its days are a stretch to choose from ("next week"), and not each one meant."""
    days = schedule.when.days
    if not days or days[0] == days[1] or schedule.repeats:
        return False
    return not schedule.says(_LISTED_DAYS) or schedule.says(
        "<weekend>|<period.week>|<period.month>"
    )


def is_today(schedule: Schedule, now: datetime) -> bool:
    days = schedule.when.days
    return not schedule.has_day or (days == (now.date(),) * 2 and not schedule.repeats)


def likely_half(schedule: Schedule, clock: Clock, now: datetime) -> Clock:
    """The waking hour that a time with no am or pm stands for."""
    if not clock.open or clock.hour == 12:
        return clock
    later = clock.other_half()._replace(open=True)
    is_now = is_today(schedule, now) and not schedule.when.weekly and not schedule.zone
    if is_now and clock.time <= now.time() < later.time:
        return later
    if clock.hour in _EARLY_HOURS and "{half}" not in lexicon_of(schedule.tongue).clock:
        both = clock.spelled(), later.spelled()
        raise Incomplete(_("At {first} or at {last}?").format(first=both[0], last=both[1]), *both)
    return later if clock.hour in _SMALL_HOURS else clock


def half_for(task: str) -> str:
    """ "am" for breakfast, "pm" for dinner, and else nothing."""
    found = grammar(r"\b(?:(<morning_task>)|<evening_task>)\b").search(fold(task))
    return "" if not found else "am" if found[1] else "pm"


def in_half(clock: Clock, half: str) -> Clock | None:
    """An open time in that half of the day, which the reply still names."""
    if not (half and clock.open and (half == "am" or clock.hour >= 5) and clock.hour < 12):
        return None
    return clock if half == "am" else clock.other_half()._replace(open=True)


def limit_of(schedule: Schedule) -> tuple[Clock, bool] | None:
    """The time in "before 5pm" or "after 5pm", and whether it is before."""
    with reading_in(schedule.tongue or SOURCE):
        match = grammar("(?:(<prior_to_day>)|<after_day>) (.+)").fullmatch(schedule.own_time)
        part, words = split_part_of_day(match[2] if match else "")
        clock = read_clock(words, part or schedule.when.part)
    return (clock, bool(match[1])) if match and clock and not schedule.when.clock else None


def before_sleep(schedule: Schedule, clock: Clock, now: datetime) -> Schedule:
    """Said at 00:20, "tomorrow at 8" is the coming 08:00."""
    days = schedule.when.days
    is_tomorrow = days == (now.date() + timedelta(1),) * 2 and schedule.says(r"\b<nearby_day>\b")
    if is_tomorrow and now.hour < _NEW_DAY and now.time() < clock.time and not clock.next_day:
        return schedule._replace(when=schedule.when._replace(days=(now.date(),) * 2))
    return schedule


def started_now(schedule: Schedule, now: datetime) -> Schedule:
    """With no time, "every 2 hours" counts from now."""
    interval, when = schedule.interval, schedule.when
    step = interval.every * _STEP_SECONDS.get(interval.unit, 0) if interval else 0
    is_today = (when.days or schedule.start or (now.date(),))[0] == now.date()
    if not step or when.clock or when.part or when.repeat or schedule.own_time or not is_today:
        return schedule
    return schedule._replace(when=after(step, now), end=schedule.end or when.days)


def lacks_its_day(schedule: Schedule) -> bool:
    """As "monthly" does. "Yearly" is for a date that only the user has."""
    interval = schedule.interval
    is_bare = interval and interval[1:] in (Repeat(1, "week")[1:], Repeat(1, "month")[1:])
    return bool(is_bare) and not (schedule.own_day or schedule._replace(interval=None).has_day)


def started_on(schedule: Schedule, day: date) -> Schedule:
    return schedule._replace(start=(day, day)) if lacks_its_day(schedule) else schedule


def lay_out(schedule: Schedule, clock: Clock, now: datetime) -> Series:
    """The first moment of one of `schedule.each` at `clock`, and how it comes back."""
    when = schedule.when
    if schedule.own_day and not schedule.has_day:
        raise on_which_day(schedule.as_typed(schedule.own_day))
    if (
        schedule.is_simple
        and len(when.repeat) == 2
        and schedule.words
        and not schedule.says(_HABIT)
    ):
        schedule = schedule._replace(how_many=2)  # "On Monday and Tuesday" is those two days.
    there = now.astimezone(schedule.zone or now.tzinfo)
    repeat, start, end = _rule(schedule, clock, there)
    if not repeat:
        days = when.days or schedule.start
        first = resolve(when._replace(days=days), clock, there)
        return Series(_moved(first, schedule.offset).astimezone(now.tzinfo))
    if schedule.last_clock and there.time() < schedule.last_clock.time:
        start = start or there.date()
    first = when.exact or _first(repeat, start, clock, there)
    if not repeat.unit:
        return Series(_moved(first, schedule.offset).astimezone(now.tzinfo))
    repeat = _shifted(repeat, first, first := _moved(first, schedule.offset))
    skipped = tuple(datetime.combine(day, first.time()) for day in schedule.not_days)
    zone = schedule.zone.key if isinstance(schedule.zone, ZoneInfo) else ""
    repeat = repeat._replace(skipped=skipped, zone=zone)
    repeat = repeat._replace(until=_until(schedule, repeat, first, end, there))
    if not (found := repeat.first_from(first)):
        raise Incomplete(_("That ends before it starts. On which days?"))
    return Series(found.astimezone(now.tzinfo), repeat if repeat.following(found) else None)


def _moved(moment: datetime, seconds: int) -> datetime:
    if seconds % DAY == 0:
        return moment + timedelta(seconds=seconds) if seconds else moment
    return (moment.astimezone(UTC) + timedelta(seconds=seconds)).astimezone(moment.tzinfo)


def _shifted(repeat: Repeat, named: datetime, first: datetime) -> Repeat:
    days = (first.date() - named.date()).days
    if days and (repeat.ranks or (repeat.month_day and first.month != named.month)):
        raise on_which_day()
    weekdays = tuple(sorted((day + days) % 7 for day in repeat.weekdays))
    return repeat._replace(
        weekdays=weekdays, month_day=repeat.month_day and repeat.month_day + days
    )


def _rule(
    schedule: Schedule, clock: Clock, now: datetime
) -> tuple[Repeat | None, date | None, date | None]:
    """How it comes back, and the first and last day that were named for it."""
    when, repeat = schedule.when, schedule.interval
    run: Days | None = when.days if when.days and when.days[0] != when.days[1] else None
    start = (schedule.start or when.days or (None,))[0]
    end = (schedule.end or run or (None,))[-1]
    weekdays = rings_on(when, clock)
    lasts = schedule.length and (schedule.length.months or schedule.length.seconds >= DAY)
    if not (repeat or weekdays):
        if not (end or lasts or schedule.not_weekdays or schedule.not_days):
            _refuse_unused(schedule)
            return None, None, None
        weekdays = frozenset(range(7))
    repeat = repeat or Repeat(1, "week")
    if repeat.unit in _STEP_SECONDS and when.days and not (when.exact or end or schedule.length):
        end = when.days[1]
    if repeat.unit in ("month", "year") and not (repeat.ranks or repeat.month_day):
        repeat, start = _on_its_date(schedule, repeat, None if run else start)
    elif repeat.unit == "week" and not (weekdays or repeat.weekdays):
        if not (day_named := (when.days or schedule.start or (None,))[0]) or run:
            raise on_which_day(schedule.typed)
        weekdays = frozenset({(day_named.weekday() + clock.next_day) % 7})
    if repeat.unit == "day" and repeat.every == 1:
        repeat, weekdays = repeat._replace(unit="week"), weekdays or frozenset(range(7))
    if len(weekdays) == 7 and repeat.unit != "week":
        weekdays = frozenset()
    if schedule.not_weekdays:
        weekdays = (weekdays or frozenset(repeat.weekdays or range(7))) - schedule.not_weekdays
    if (schedule.not_weekdays and not weekdays) or (weekdays and repeat.unit in ("month", "year")):
        raise on_which_day()
    return repeat._replace(weekdays=tuple(sorted(weekdays)) or repeat.weekdays), start, end


def _on_its_date(
    schedule: Schedule, repeat: Repeat, start: date | None
) -> tuple[Repeat, date | None]:
    # "Monthly on Monday" does not say which Monday, and its date would soon be another weekday.
    moves = schedule.when.weekly or (repeat.unit == "year" and moves_each_year(schedule.words))
    if not start or moves:
        raise on_which_day(schedule.typed)
    if repeat.unit == "month" and (day := day_of_month(schedule)):
        # "The 31st" skips a short month, and a monthly repeat must not.
        return repeat._replace(month_day=day), (schedule.start or (None,))[0]
    return repeat._replace(month_day=start.day, month=start.month * (repeat.unit == "year")), start


def _refuse_unused(schedule: Schedule) -> None:
    if schedule.length or schedule.how_many > 1 or schedule.last_clock:
        problem = _('You said "{text}". How often, or at which one time?')
        raise Incomplete(problem.format(text=schedule.typed))


def _first(repeat: Repeat, start: date | None, clock: Clock, now: datetime) -> datetime:
    begin = datetime.combine(start or now.date(), clock.time, now.tzinfo)
    if start and not (repeat.weekdays or repeat.month_day):
        begin = on_day(start, clock, now.tzinfo)
    is_one = begin.weekday() in (repeat.weekdays or range(7)) and repeat.month_day in (0, begin.day)
    is_counted = repeat.unit in _STEP_SECONDS or (start and is_one and not repeat.ranks)
    # "Every other Monday" starts on the first Monday that comes.
    rule = repeat._replace(every=repeat.every if is_counted else 1, unit=repeat.unit or "month")
    if repeat.unit in _STEP_SECONDS and not start and begin <= now:
        begin += timedelta(1)
    if not (first := rule.first_after(max(now, begin - timedelta(seconds=1)), begin)):
        raise on_which_day()
    return first


def _until(
    schedule: Schedule, repeat: Repeat, first: datetime, end: date | None, now: datetime
) -> datetime | None:
    ends = [datetime.combine(end, time(23, 59, 59))] if end else []
    begin = first.replace(tzinfo=None)
    if last := schedule.last_clock:
        if repeat.unit not in _STEP_SECONDS:
            _refuse_unused(schedule)
        readings = (last, last.other_half()) if last.open else (last,)
        at = [datetime.combine(end or first.date(), each.time) for each in readings]
        ends = [min(each + timedelta(each < begin) for each in at)]
    if length := schedule.length:
        if repeat.unit in _STEP_SECONDS:
            since = now.replace(tzinfo=None) if schedule.when.exact else begin
            # A first time that counts from now may have been rounded up to the minute.
            edge = since + timedelta(seconds=length.seconds + 59 * bool(schedule.when.exact))
            day = months_later(edge.date(), length.months)
            ends.append(datetime.combine(day, edge.time().replace(microsecond=0)))
        else:
            day = months_later(first.date(), length.months) + timedelta(seconds=length.seconds)
            ends.append(datetime.combine(day, time()) - timedelta(seconds=1))
    if schedule.how_many:
        ends.append(Series(first, repeat).moments(schedule.how_many)[-1].replace(tzinfo=None))
    return min(ends, default=None)

"""When an event starts and ends."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from itertools import product
from typing import NamedTuple

from tensai_tui.i18n import N_, _
from tensai_tui.language.day_runs import months_later
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.durations import DAY, HOUR, parse_duration
from tensai_tui.language.lexicon import expand, grammar
from tensai_tui.language.moments import on_day
from tensai_tui.language.phrase import MAX_LENGTH, refusal, tidy
from tensai_tui.language.pieces import Length
from tensai_tui.language.recurrence import Repeat
from tensai_tui.language.schedules import Schedule
from tensai_tui.language.sentences import days_named, settle
from tensai_tui.language.times import Clock
from tensai_tui.language.timetable import at_what_time, is_run, lay_out, on_which_day
from tensai_tui.language.zones import format_offset, is_doubled
from tensai_tui.settings.usual_hours import usual_hours
from tensai_tui.text import fold
from tensai_tui.tools import Question
from tensai_tui.tools.calendar._event_words import read_event
from tensai_tui.tools.calendar._slots import is_event_time

# "At 3" is in the afternoon, but "at 7" is dinner as often as breakfast.
_AFTERNOON_HOURS, _LAST_DOUBTFUL_HOUR = range(1, 6), 7
_LONGEST_TIME = 12  # In words.
_AS_SAID = N_("Give the day as the user said it.")
_PART_OF_A_DATE = r"\b(?:<month>|<weekday>|<event_day>)\b|\d(?! [a-z]{3}|\d)"
_ALL_DAY = "<all_day>|<whole_day>"
_CLOCK = r"\b\d\d?(?: ?[ap]m|h|:\d\d)"


class Event(NamedTuple):
    start: datetime
    end: datetime
    all_day: bool
    repeat: Repeat | None
    #: What was assumed, for the end of the result.
    caveat: str = ""

    def describe(self, today: date) -> str:
        start, end = self.start, self.end
        if self.all_day:
            first, last = format_day(start, today), format_day(end - timedelta(1), today)
            span = first if first == last else _("{start} to {end}").format(start=first, end=last)
            span += ", " + _("all day")
        else:
            first = format_moment(start, today)
            first += f" ({format_offset(start)})" if is_doubled(start) else ""
            last = f"{end:%H:%M}" if end.date() == start.date() else format_moment(end, today)
            span = _("{start} to {end}").format(start=first, end=last)
        return f"{span}, {self.repeat.describe(today)}" if self.repeat else span

    def rule(self) -> str:
        """Its RRULE. Android takes the end in UTC."""
        if not self.repeat:
            return ""
        if not (until := self.repeat.until):
            return self.repeat.rule()
        in_utc = until.replace(tzinfo=self.start.tzinfo).astimezone(UTC)
        end = f"{until:%Y%m%d}" if self.all_day else f"{in_utc:%Y%m%dT%H%M%SZ}"
        return f"{self.repeat.rule()};UNTIL={end}"


def _all_day(schedule: Schedule, seconds: int, now: datetime) -> Event:
    midnight = datetime.combine(now.date(), time(), now.tzinfo)
    days = schedule.when.days or schedule.start
    if days and not schedule.repeats:
        first, last = days[0], (schedule.end or schedule.when.days or (days[0],))[-1]
        if length := schedule.length:
            last = months_later(first, length.months) + timedelta(length.seconds // DAY - 1)
        repeat = None
        if schedule.not_days or schedule.not_weekdays:
            raise on_which_day(schedule.typed)
    elif schedule.has_day:
        moment, repeat = lay_out(schedule, Clock(12, 0), midnight)
        first = last = moment.date()
    else:
        raise on_which_day(schedule.typed)
    after = max(last + timedelta(1), first + timedelta(max(seconds // DAY, 1)))
    start, end = (datetime.combine(day, time(), now.tzinfo) for day in (first, after))
    return Event(start, end, True, repeat)


def _closest(start: Clock, end: Clock) -> tuple[Clock, Clock]:
    """The readings of two times that make the shortest event."""

    def readings(clock: Clock) -> list[Clock]:
        return [clock._replace(open=False), clock.other_half()] if clock.open else [clock]

    def length(pair: tuple[Clock, Clock]) -> int:
        return ((pair[1].hour - pair[0].hour) * 60 + pair[1].minute - pair[0].minute - 1) % 1440

    return min(product(readings(start), readings(end)), key=length)


def _timed(
    text: str, schedule: Schedule, clock: Clock, until: Clock | None, now: datetime
) -> Event:
    if until and not until.open:  # "2 to 4 pm"
        clock = _closest(clock, until)[0]
    elif clock.open and clock.hour in _AFTERNOON_HOURS:
        clock = clock.other_half()._replace(open=True)
    when, (start, repeat) = schedule.when, lay_out(schedule, clock, now)
    # Said at 15:00, "at 8" may well be tonight.
    for_today = when.days[0] == now.date() if when.days else not schedule.has_day
    tonight = for_today and clock.time < now.time() < clock.other_half().time
    if clock.open and (clock.hour <= _LAST_DOUBTFUL_HOUR or tonight):
        raise clock.doubt(text)
    end = start
    if until:
        until = _closest(clock._replace(open=False), until)[1]
        zone = schedule.zone or now.tzinfo
        until = until._replace(next_day=until.time <= clock.time)
        end = on_day(start.astimezone(zone).date(), until, zone).astimezone(now.tzinfo)
    return Event(start, end, False, repeat, clock.caveat())


def recut(title: str, when: str, now: datetime) -> tuple[str, str]:
    """For words that were typed in one run: the time is the longest ending that is one."""
    parts, first_cut = f"{title} {when}".split(), len(title.split())
    for cut in range(max(1, len(parts) - _LONGEST_TIME), len(parts)):
        # "3 clients" may join the title, but not a date that could not be read.
        if grammar(_PART_OF_A_DATE).search(fold(" ".join(parts[first_cut:cut]))):
            continue
        if is_event_time(ending := " ".join(parts[cut:]), now):
            return " ".join(parts[:cut]).rstrip(","), ending
    return title, when


def regroup(
    title: str, when: str, duration: str, place: str, sentence: str
) -> tuple[str, str, str]:
    """Small models spread one moment over the arguments. This gives `when` its time back."""
    if re.search(_CLOCK, tidy(when)):
        return when, duration, place
    if _is_time_of_day(place, sentence):
        return f"{when} {place}", duration, ""
    if _is_time_of_day(duration, sentence):
        return f"{when} {duration}", "", place
    at = expand("<at_time>")
    in_title = re.search(rf"\b{re.escape(tidy(when))} {at} ({_CLOCK}.{{0,5}})$", tidy(title))
    if in_title and _is_time_of_day(in_title[1], sentence):
        return f"{when} {in_title[1]}", duration, place
    return when, duration, place


def _is_time_of_day(text: str, sentence: str) -> bool:
    """Whether `text` is one in the user's `sentence`: "à 16h" is, and "pendant 2h" is not."""
    phrase, said = tidy(text), tidy(sentence[-MAX_LENGTH:])
    if not re.match(_CLOCK, phrase) or phrase not in said:
        return False
    return bool(
        re.search(r"\d ?[ap]m", phrase)
        or re.search(expand(r"\b<at_time> ") + re.escape(phrase), said)
    )


def _with_day_from(sentence: str, schedule: Schedule, now: datetime) -> Schedule:
    """If the model dropped the day, the next such time would be a wrong one."""
    clock = schedule.when.clock
    if not clock or schedule.has_day or schedule.when.exact:
        return schedule
    # "Saturday's party" is what the event is about, and not its day.
    named = days_named(clock, grammar("(?i)<weekday>['’]s").sub("", sentence), now)
    if len(named) > 1:
        raise Question(_("Which day is it?"), "when", advice=_(_AS_SAID))
    return schedule._replace(when=next(iter(named.values()), schedule.when)._replace(clock=clock))


def _check_is_one(schedule: Schedule, text: str) -> None:
    when = schedule.when
    if schedule.others or schedule.not_days:
        problem = _('The calendar takes one event at a time, not "{text}". Name one day and time.')
        raise Question(refusal(problem, text).message, "when")
    if schedule.own_day and not schedule.has_day:
        raise on_which_day(schedule.as_typed(schedule.own_day))
    if schedule.own_time and not when.clock:
        raise at_what_time(schedule.as_typed(schedule.own_time))
    if is_run(schedule) and when.days and (when.days[1] - when.days[0]).days > 6:
        raise on_which_day(schedule.typed)


def plan_event(
    text: str, duration: str, now: datetime, sentence: str, usual: Mapping[str, time] | None = None
) -> Event:
    """The event for these arguments. `sentence` is the user's last message."""
    schedule, until = read_event(text, now)
    schedule = _with_day_from(sentence, schedule, now)
    when, length = schedule.when, schedule.length
    seconds = (
        parse_duration(grammar(_ALL_DAY).sub("1 day", tidy(duration))) if duration.strip() else 0
    )
    if length and not length.months and length.seconds < DAY:
        seconds, schedule = length.seconds, schedule._replace(length=None)
    elif seconds > DAY and schedule.repeats and not length:
        seconds, schedule = 0, schedule._replace(length=Length(seconds=seconds))
    _check_is_one(schedule, text)
    if not when.clock and not when.part:
        event = _all_day(schedule, seconds, now)
    elif is_run(schedule):
        several = refusal(_('"{text}" is several days with one time. Name one day.'), text)
        raise Question(several.message, "when")
    else:
        hour = (usual or usual_hours()).get(when.part, time())
        clock = when.clock or Clock(hour.hour, hour.minute)
        clock = settle(clock, sentence) if when.clock and not when.exact else clock
        event = _timed(text, schedule, clock, until, now)
        if not until:
            start = event.start.replace(second=0, microsecond=0)
            end = start.astimezone(UTC) + timedelta(seconds=seconds or HOUR)
            event = event._replace(start=start, end=end.astimezone(now.tzinfo))
        if not when.clock:
            note = _("No time was given: {time} is a suggestion.").format(time=clock)
            event = event._replace(caveat=" " + note)
    # A model that writes the date itself often takes the year from its training.
    if event.end < now - timedelta(30):
        problem = _("{day} is long past: today is {today}.")
        today = format_day(now, date.min)
        problem = problem.format(day=format_day(event.start, date.min), today=today)
        raise Question(problem, "when", advice=_(_AS_SAID))
    if event.end <= now:
        event = event._replace(caveat=event.caveat + " " + _("That is in the past."))
    return event

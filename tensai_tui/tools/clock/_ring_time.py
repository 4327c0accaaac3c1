"""Which alarm is meant, and whether Clock can ring it: it knows times and weekdays, not dates."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.amending import amended
from tensai_tui.language.display import format_day, format_moment, format_repeat
from tensai_tui.language.durations import format_duration
from tensai_tui.language.lexicon import grammar, meaning_of
from tensai_tui.language.moments import When, next_occurrence, parse_when, resolve, rings_on
from tensai_tui.language.phrase import refusal, tidy
from tensai_tui.language.sentences import days_named, settle
from tensai_tui.language.times import Clock
from tensai_tui.tools import Question, ToolError

_ONCE = r"|<once>|\[\]"
# Few people get up at these hours, so the other half of the day is as likely.
_UNLIKELY_HOURS = (12, 1, 2, 3, 4)
# "Tomorrow at 3" is mostly the afternoon, whenever it is said.
_DEAD_OF_NIGHT = (1, 2, 3)
# Clock would put an alarm off until tomorrow if its minute began while the intent was on its way.
_LAUNCH_SECONDS = 5


class NotNext(ToolError):
    """The alarm is `wanted` for later than the next time that the clock shows it."""

    def __init__(self, message: str, wanted: datetime) -> None:
        super().__init__(message)
        self.wanted = wanted


class Alarm(NamedTuple):
    clock: Clock
    #: Monday is 0. Empty for once.
    weekdays: frozenset[int]
    first: datetime

    def describe(self, now: datetime) -> str:
        wait = format_duration(max(round(_seconds(now, self.first) / 60), 1) * 60)
        first = _("{moment}, in {wait}").format(moment=format_moment(self.first, now), wait=wait)
        if not self.weekdays:
            return first
        repeat = format_repeat(self.weekdays)
        return _("{time} {repeat}, first on {first}").format(
            time=self.clock, repeat=repeat, first=first
        )


def _seconds(start: datetime, end: datetime) -> float:
    return end.timestamp() - start.timestamp()


def _combined(time: str, days: str, now: datetime) -> When:
    when = parse_when(time, now)
    if grammar(_ONCE).fullmatch(tidy(days)):
        return when
    other = parse_when(days, now)
    if other.clock and str(other.clock) != str(when.clock):
        problem = _('"{text}" is not a day or a repeat. Say it like "tomorrow" or "weekdays".')
        raise refusal(problem, days)
    if other.part and when.clock and not when.clock.marked:
        when = parse_when(amended("when", time, other.part, now), now)
    if not (other.days or other.repeat) or (when.days, when.repeat) == (other.days, other.repeat):
        return when
    within = when.weekly and when.days and when.days[0].weekday() in other.repeat
    if (when.days or when.repeat) and not within:
        raise refusal(_('"{text}" and "{days}" name different days. Give one.'), time, days=days)
    return other._replace(clock=when.clock)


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


def _from_now(exact: datetime, now: datetime) -> When:
    """Clock counts in whole minutes."""
    moment = exact.astimezone(UTC).replace(second=0, microsecond=0)
    if _seconds(now, moment) < 60:
        moment += timedelta(minutes=1)
    moment = moment.astimezone(now.tzinfo)
    return When(Clock(moment.hour, moment.minute), exact=moment)


def _check_can_ring(clock: Clock, wanted: datetime, now: datetime) -> None:
    coming = datetime.combine(next_occurrence(clock, now), clock.time, now.tzinfo)
    moments = {"wanted": format_moment(wanted, now), "coming": format_moment(coming, now)}
    if _seconds(now, wanted) <= 0:
        problem = _("No alarm was set: {wanted} has passed. That time next comes on {coming}.")
        raise ToolError(problem.format(**moments))
    if _seconds(now, wanted) < _LAUNCH_SECONDS:
        raise ToolError(_("That is too soon for an alarm. Ask for a timer instead."))
    if _seconds(coming, wanted):
        problem = _(
            "No alarm was set: an alarm has no date, so it would ring on {coming}, not {wanted}."
        )
        raise NotNext(problem.format(**moments), wanted)


def plan_alarm(time: str, days: str, now: datetime, sentence: str) -> Alarm:
    """The alarm for these arguments. `sentence` is the user's last message."""
    when = _combined(time, days, now)
    if when.exact and (when.exact.second or when.exact.microsecond):
        when = _from_now(when.exact, now)
    if not when.clock:
        raise Question(_("For what time?"), "time", advice="It has no time of day.")
    if when.days and when.days[0] != when.days[1]:
        problem = _('An alarm is for one day, or repeats like "every weekend". Say which.')
        raise Question(problem, "time")
    clock = when.clock if when.exact else settle(when.clock, sentence)
    named = days_named(clock, sentence, now)
    weekday = frozenset({when.days[0].weekday()} if when.weekly and when.days else ())
    if weekday and {said.repeat for said in named.values()} == {weekday}:
        when = When(clock, repeat=weekday)  # Models shorten "every Monday" to "Monday".
    first = resolve(when, clock, now)
    if clock.open:
        other = clock.other_half()
        sooner = (next_occurrence(other, now), other) < (next_occurrence(clock, now), clock)
        in_the_dark = clock.hour in _DEAD_OF_NIGHT and (when.days or when.repeat)
        if in_the_dark or (sooner and (clock.hour in _UNLIKELY_HOURS or first <= now)):
            raise clock.doubt(time)
    alarm = Alarm(clock, rings_on(when, clock), first)
    if not alarm.weekdays:
        _check_can_ring(clock, first, now)
        _check_against(named, when, alarm, now)
    return alarm

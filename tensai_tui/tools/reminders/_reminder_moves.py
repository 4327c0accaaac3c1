"""A reminder's new time. Whatever the words leave out stays as it was."""

from contextlib import suppress
from datetime import datetime, timedelta

from tensai_tui.i18n import _
from tensai_tui.language.amending import amended, new_value, when_near
from tensai_tui.language.display import format_moment
from tensai_tui.language.moments import When, resolve
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.recurrence import Repeat
from tensai_tui.language.shifts import shift_of, shifted
from tensai_tui.language.times import Clock
from tensai_tui.reminders import timing
from tensai_tui.reminders.planning import Incomplete, plan_due
from tensai_tui.reminders.timing import Due
from tensai_tui.settings.usual_hours import usual_hours
from tensai_tui.store import Reminder
from tensai_tui.tools import Context

_PARTS = {"morning": range(5, 12), "afternoon": range(12, 18), "evening": range(17, 22)}
_WAKING_HOUR, _EVENING_HOUR = 7, 18


def moved(ctx: Context, old: Reminder, words: str) -> Due:
    now, words = ctx.now, new_value(words)
    coming = timing.caught_up(old, now) if old.repeat else old
    at, when = timing.due_at(coming if coming.due else old, now), None
    if seconds := shift_of(words):
        new = shifted(at, seconds)
        if new <= now and at <= now:  # Put off what is overdue, and it counts from now.
            new = shifted(now.replace(second=0, microsecond=0), seconds)
    else:
        with suppress(NotUnderstood):
            when = when_near(words, at.date(), now)
        if not when or when.repeat:  # A whole new schedule.
            dial = f"{at.hour % 12 or 12}:{at.minute:02} {'am' if at.hour < 12 else 'pm'}"
            return plan_due(
                amended("schedule", dial, words, now), now, usual=usual_hours(ctx.settings)
            )[0]
        new = _moment(ctx, when, at)
    if old.repeat and coming.due:
        return _repeating(Repeat.of(old.repeat), at, new, when, now)
    if new <= now:
        problem = _("{moment} has passed. When should I remind you?")
        raise Incomplete(problem.format(moment=format_moment(new, now.date())))
    return Due(new.replace(tzinfo=None, microsecond=0).isoformat())


def _moment(ctx: Context, when: When, at: datetime) -> datetime:
    clock = when.clock
    if not clock:
        is_kept = not when.part or at.hour in _PARTS.get(when.part, range(20, 24))
        usual = at.time() if is_kept else usual_hours(ctx.settings)[when.part]
        clock = Clock(usual.hour, usual.minute)
    elif clock.open and clock.hour < 12:
        is_early = clock.hour < _WAKING_HOUR
        if at.hour >= (_WAKING_HOUR if is_early else _EVENING_HOUR):
            clock = clock.other_half()
    if when.days and when.days[0] != when.days[1]:  # "Next week" keeps the weekday.
        day = when.days[0] + timedelta((at.weekday() - when.days[0].weekday()) % 7)
        if day > when.days[1] or (when.days[1] - when.days[0]).days > 6:
            raise Incomplete(_("On which day?"))
        when = when._replace(days=(day, day))
    elif not when.days and at > ctx.now:
        when = when._replace(days=(at.date(), at.date()))
    return resolve(when, clock, ctx.now)


def _repeating(
    repeat: Repeat, at: datetime, new: datetime, when: When | None, now: datetime
) -> Due:
    is_weekly = repeat.unit == "week" and len(repeat.weekdays) <= 1 and when and when.weekly
    is_other_day = new.date() != at.date()
    if repeat.times or repeat.dates or repeat.zone or (is_other_day and not is_weekly):
        question = _('That reminder repeats. Give its new schedule, like "every Friday at 9 am".')
        raise Incomplete(question)
    repeat = repeat._replace(
        weekdays=(new.weekday(),) if is_weekly and repeat.weekdays else repeat.weekdays,
        skipped=tuple(datetime.combine(each, new.time()) for each in repeat.skipped),
        until=repeat.until and datetime.combine(repeat.until, max(repeat.until.time(), new.time())),
    )
    if not (first := repeat.first_after(now, new)):
        problem = _("{moment} has passed. When should I remind you?")
        raise Incomplete(problem.format(moment=format_moment(new, now.date())))
    return Due(first.replace(tzinfo=None).isoformat(), str(repeat))

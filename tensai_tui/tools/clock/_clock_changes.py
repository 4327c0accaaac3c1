"""Changing an alarm or a timer. Clock can edit neither, so a new one takes its place."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from tensai_tui.i18n import _
from tensai_tui.language.amending import new_value
from tensai_tui.language.display import format_moment, format_repeat
from tensai_tui.language.durations import format_duration, parse_duration
from tensai_tui.language.lexicon import is_a, meaning_of
from tensai_tui.language.moments import When, parse_when, resolve
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.shifts import shift_of, shifted
from tensai_tui.language.times import Clock
from tensai_tui.store.alarms import SetAlarm
from tensai_tui.store.timers import Timer
from tensai_tui.text import words
from tensai_tui.tools import Card, Context, Plan, Question, ToolError
from tensai_tui.tools.clock._clock_app import intent, quoted, set_alarm_intent, set_timer_intent
from tensai_tui.tools.clock._endings import drop_ending, last_ring, set_ending
from tensai_tui.tools.clock._limits import refuse_to_steer
from tensai_tui.tools.clock._records import leave_way_back, record_alarm, record_timer
from tensai_tui.tools.launch import launch, opening
from tensai_tui.tools.plan import Denied

Coming = tuple[datetime, SetAlarm]

_DAY = timedelta(days=1)


def describe(at: datetime, alarm: SetAlarm, now: datetime) -> str:
    when = f"{at:%H:%M} {format_repeat(alarm.days)}" if alarm.days else format_moment(at, now)
    return when + quoted(alarm.label)


def known_alarms(ctx: Context, which: str) -> list[Coming]:
    """Those that tensai set and that `which` may mean: by their time, their day or their label."""
    now = ctx.now
    coming = ctx.store.alarms.coming(now)
    said = [word for word in words(which) if not is_a("around_alarm", word)]
    if chosen := [each for each in coming if words(describe(*each, now)) == words(which)]:
        return chosen
    if meaning_of("which_alarm", " ".join(said)) == "next":
        return coming[:1]
    with suppress(NotUnderstood):
        rest = (word for word in which.split() if not is_a("around_alarm", word.lower()))
        when = parse_when(" ".join(rest).removesuffix("'s"), now) if said else When()
        return [each for each in coming if _rings(*each, when)]
    return [each for each in coming if set(said) <= set(words(each[1].label))]


def _rings(at: datetime, alarm: SetAlarm, when: When) -> bool:
    clock = when.clock
    if clock and f"{at:%H:%M}" not in (str(clock), clock.open and str(clock.other_half())):
        return False
    if when.part and not clock and (when.part == "morning") != (at.hour < 12):
        return False
    if when.days and not when.days[0] <= at.date() <= when.days[1]:
        return when.days[0].weekday() in alarm.days
    return when.repeat <= set(alarm.days)


def _doing_work_of(ctx: Context, tool: str, summary: str) -> str:
    """What to ask first, if anything. A tool that is off stays off (R2)."""
    if tool not in ctx.enabled:
        raise Denied(_("Nothing was changed: that takes {name}, which is off.").format(name=tool))
    return f"{summary}?" if tool in ctx.settings["tools.ask_first"] else ""


def change(ctx: Context, which: str, to: str) -> Plan:
    if not (found := known_alarms(ctx, which)):
        done = _(
            "Nothing was changed: I can only change an alarm that I set. "
            "Asked Clock to show your alarms: change it there."
        )
        return Plan({}, opening(intent("SHOW_ALARMS"), done), summary=_("show the alarms"))
    if len(found) > 1:
        raise Question(_("Which alarm?"), "which", [describe(*each, ctx.now) for each in found[:8]])
    if not to:
        raise Question(_("For what time?"), "to")
    (at, old), now = found[0], ctx.now
    last = last_ring(ctx, at.time(), old.days)
    first, days = _new_ring(at, [] if last == at else old.days, new_value(to), now)
    if not days:  # As when it is set, one for a later day repeats until it is switched off.
        days, last = ([first.weekday()], first) if first > now + _DAY else ([], None)
    elif last:
        last = (
            None
            if last == at
            else datetime.combine(last + (first.date() - at.date()), first.timetz())
        )
    new = SetAlarm(old.label, "", "".join(map(str, days)))
    if (first, new.weekdays) == (at, old.weekdays):
        raise ToolError(_("That is what was done already. Nothing was changed."))
    summary = f"{describe(at, old, now)} → {describe(first, new, now)}"

    async def replace(card: Card) -> str:
        done = await set_again(ctx, card, first, new, last)
        return f"{done} {await switch_off(ctx, card, at, old)}"

    values = {"time": f"{first:%H:%M}", "first": first.isoformat(), "days": days}
    return Plan(values, replace, _doing_work_of(ctx, "set_alarm", summary), summary)


def _new_ring(at: datetime, days: list[int], to: str, now: datetime) -> tuple[datetime, list[int]]:
    if seconds := shift_of(to):
        first = shifted(at, seconds)
        days = sorted((day + (first.date() - at.date()).days) % 7 for day in days)
        when, clock = When(days=(first.date(), first.date())), Clock(first.hour, first.minute)
    else:
        when = parse_when(to, now)
        if when.part and not when.clock:
            raise Question(_("For what time?"), "to")
        clock = when.clock or Clock(at.hour, at.minute)
        if clock.open:
            clock = min(clock, clock.other_half(), key=lambda each: abs(each.hour - at.hour))
        days = sorted(when.repeat) if when.repeat or when.days else days
    first = resolve(When(repeat=frozenset(days)) if days else when, clock, now)
    if not (days or when.days):  # It stays on its day, if that time is still to come.
        on_its_day = at.replace(hour=clock.hour, minute=clock.minute)
        first = on_its_day if on_its_day > now else first
    if not days and not now < first < now + 7 * _DAY:
        problem = _("Nothing was changed: {moment} is not within the next 7 days.")
        raise ToolError(problem.format(moment=format_moment(first, now)))
    return first, days


async def set_again(
    ctx: Context, card: Card, at: datetime, alarm: SetAlarm, last: datetime | None
) -> str:
    await launch(card, set_alarm_intent(at.hour, at.minute, alarm.days, alarm.label))
    record_alarm(ctx, card, at, alarm.days, alarm.label)
    done = _("Alarm for {when}{label}: asked Clock to set it.")
    shown = alarm._replace(label="", weekdays=alarm.weekdays * (last != at))
    done = done.format(when=describe(at, shown, ctx.now), label=quoted(alarm.label))
    return done + (await set_ending(ctx, card, last, alarm.days) if last else "")


async def switch_off(ctx: Context, card: Card, at: datetime, alarm: SetAlarm) -> str:
    """Clock would only skip a repeat once, and finds an alarm by its time alone."""
    namesakes = [each for each, _a in ctx.store.alarms.coming(ctx.now) if each.time() == at.time()]
    if last := last_ring(ctx, at.time(), alarm.days):
        leave_way_back(card, "set_alarm", "ended", (alarm.first, last.isoformat()))
    if alarm.days or len(namesakes) > 1 or at - ctx.now > _DAY:
        done = await leave_to_user(ctx, card, [(at, alarm)])
    else:
        search = intent(
            "DISMISS_ALARM", SEARCH_MODE="android.time", HOUR=at.hour, MINUTES=at.minute
        )
        await launch(card, search)
        done = _("Asked Clock to switch off the {time} alarm: check its list.")
        done = done.format(time=f"{at:%H:%M}")
        ctx.store.alarms.remove(alarm)
    leave_way_back(card, "set_alarm", "cancelled", alarm)
    return done


async def leave_to_user(ctx: Context, card: Card, alarms: Sequence[Coming]) -> str:
    await launch(card, intent("SHOW_ALARMS"))
    for at, alarm in alarms:
        await drop_ending(ctx, card, at.time(), alarm.days)
        ctx.store.alarms.remove(alarm)
    done = _("Still set: {alarms}. Asked Clock to show your alarms: switch that off there.")
    return done.format(alarms=", ".join(describe(*each, ctx.now) for each in alarms))


def extend(ctx: Context, which: str, to: str) -> Plan:
    now = ctx.timestamp
    if not (timers := _timers(ctx.store.timers.current(now), which, now)):
        if (shift_of(to) or 0) <= 0:
            refuse_to_steer(ctx)
        raise ToolError(_("Nothing was changed: I know of no such timer. Ask for a new one."))
    if len(timers) > 1:
        names = [format_duration(each.seconds) + quoted(each.label) for each in timers]
        if len(set(names)) > 1:
            raise Question(_("Which timer?"), "which", names)
    if not to:
        raise Question(_("For how long?"), "to")
    old = timers[-1]
    seconds = max(old.left(now), 0) + (shift_of(to) or parse_duration(to))
    if not 0 < seconds <= _DAY.total_seconds():
        raise ToolError(_("Nothing was changed: a timer lasts from a second to 24 hours."))
    length = format_duration(seconds)

    async def start(card: Card) -> str:
        await launch(card, set_timer_intent(seconds, old.label))
        ctx.store.timers.remove(old)
        record_timer(ctx, card, seconds, old.label)
        leave_way_back(card, "set_timer", "replaced", old)
        done = _("Timer for {duration}{label}: asked Clock to start it.")
        first = _(
            "Android cannot cancel the first timer: if it is still running, stop it in Clock."
        )
        return f"{done.format(duration=length, label=quoted(old.label))} {first}"

    summary = length + quoted(old.label)
    return Plan({"seconds": seconds}, start, _doing_work_of(ctx, "set_timer", summary), summary)


def _timers(timers: list[Timer], which: str, now: float) -> list[Timer]:
    """Those that run come before those that have just ended."""
    if said := {w for w in words(which) if not (is_a("around_alarm", w) or is_a("a_timer", w))}:
        with suppress(NotUnderstood):
            said = set(words(format_duration(parse_duration(which))))
        timers = [
            t for t in timers if said <= set(words(f"{format_duration(t.seconds)} {t.label}"))
        ]
    return [timer for timer in timers if timer.left(now) > 0] or timers[-1:]

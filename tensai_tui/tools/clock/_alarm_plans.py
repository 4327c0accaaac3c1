"""Setting alarms, and the reminder to switch off one that Clock would repeat (R9)."""

from datetime import timedelta
from functools import partial
from typing import Any

from tensai_tui.i18n import _
from tensai_tui.language.display import format_day, format_repeat
from tensai_tui.language.leftovers import sorted_out
from tensai_tui.language.timetable import Incomplete
from tensai_tui.tools import Card, Context, Plan, Question
from tensai_tui.tools.clock._clock_app import one_line, quoted, set_alarm_intent
from tensai_tui.tools.clock._records import record_alarm
from tensai_tui.tools.clock._ring_time import Alarm, NotForClock, plan_alarms, with_days
from tensai_tui.tools.launch import launch, refuse_if_cancelling

_REMINDER_TOOL = "set_reminder"
_AFTER_RINGING = timedelta(minutes=5)


def plan_alarm(ctx: Context, time: str, days: str, label: str) -> Plan:
    refuse_if_cancelling(ctx)
    try:
        label, whole = sorted_out(one_line(label), with_days(time, days), ctx.now)
        if whole != with_days(time, days):
            time, days = whole, ""
        alarms = plan_alarms(time, days, ctx.now, ctx.sentence)
    except Incomplete as missing:
        raise Question(missing.message, "time", missing.choices) from None
    except NotForClock as error:
        if _REMINDER_TOOL not in ctx.enabled:
            raise
        reminder: dict[str, Any] = {"text": label or _("Alarm"), "when": with_days(time, days)}
        question = error.message + " " + _("Set a reminder instead?")
        raise Question(question, offers={_("Set a reminder"): (_REMINDER_TOOL, reminder)}) from None

    async def ring(card: Card) -> str:
        lines = []
        for alarm in alarms:
            await launch(card, set_alarm_intent(*alarm.clock[:2], alarm.weekdays, label))
            record_alarm(ctx, card, alarm.first, sorted(alarm.weekdays), label)
            done = _("Alarm for {when}{label}: asked Clock to set it.")
            done = done.format(when=alarm.describe(ctx.now), label=quoted(label))
            lines.append(done + alarm.clock.caveat() + await _ending(ctx, card, alarm))
        return "\n".join(lines)

    first, *others = (
        {"hour": each.clock.hour, "minute": each.clock.minute, "days": sorted(each.weekdays)}
        for each in alarms
    )
    values = first | {"label": label} | ({"others": others} if others else {})
    return Plan(values, ring, summary="; ".join(a.summary(ctx.now) for a in alarms) + quoted(label))


async def _ending(ctx: Context, card: Card, alarm: Alarm) -> str:
    if not alarm.last:
        return ""
    words = {
        "time": alarm.clock,
        "repeat": format_repeat(alarm.weekdays),
        "day": format_day(alarm.last, ctx.now),
    }
    said = " " + _("An alarm has no date, so it is set for {repeat}:").format(**words) + " "
    if _REMINDER_TOOL in ctx.enabled:
        from tensai_tui.reminders.keeper import Keeper
        from tensai_tui.reminders.timing import Due

        text = _("Switch off the {time} alarm ({repeat}) in Clock").format(**words)
        due = Due((alarm.last + _AFTER_RINGING).replace(tzinfo=None).isoformat())
        keeper = Keeper(ctx.store, lambda: ctx.now, partial(launch, card))
        if not (await keeper.set(text, due, may_ring=False)).problem:
            return said + _("on {day} I will remind you to switch it off.").format(**words)
    return said + _("switch it off after it rings on {day}.").format(**words)

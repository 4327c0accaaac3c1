"""Setting alarms."""

from tensai_tui.i18n import _
from tensai_tui.language.leftovers import sorted_out
from tensai_tui.language.lexicon import grammar, is_a
from tensai_tui.language.times import Clock
from tensai_tui.language.timetable import Incomplete, half_for, on_which_day
from tensai_tui.text import fold
from tensai_tui.tools import Card, Context, Plan, Question
from tensai_tui.tools.clock._clock_app import one_line, quoted, set_alarm_intent, telling
from tensai_tui.tools.clock._endings import drop_ending, set_ending
from tensai_tui.tools.clock._records import record_alarm
from tensai_tui.tools.clock._ring_time import NotForClock, plan_alarms, with_days
from tensai_tui.tools.launch import launch, refuse_if_cancelling

_REMINDER_TOOL = "set_reminder"


def plan_alarm(ctx: Context, time: str, days: str, label: str) -> Plan:
    refuse_if_cancelling(ctx)
    try:
        if is_a("recurring", fold(label)):
            label, time = "", f"{label} {time}"
        label, whole = sorted_out(one_line(label), with_days(time, days), ctx.now)
        if grammar(r"^(?:\w{1,3} )?\d\d?(?:<nth>|<nth_with_month>)\b(?! \w+$)").search(fold(label)):
            raise on_which_day(label)
        label = telling(label)
        if whole != with_days(time, days):
            time, days = whole, ""
        alarms = plan_alarms(time, days, ctx.now, ctx.sentence, half_for(label))
    except Incomplete as missing:
        raise Question(missing.message, "time", missing.choices) from None
    except NotForClock as error:
        if _REMINDER_TOOL not in ctx.enabled:
            raise
        when = error.for_a_reminder(with_days(time, days), ctx.now)
        reminder = {"text": label or _("Alarm"), "when": when}
        question = error.message + " " + _("Set a reminder instead?")
        raise Question(question, offers={_("Set a reminder"): (_REMINDER_TOOL, reminder)}) from None

    async def ring(card: Card) -> str:
        lines = []
        if (old := ctx.replaces) and "hour" in old:
            await drop_ending(ctx, card, Clock(old["hour"], old["minute"]).time, old["days"])
        for alarm in alarms:
            await launch(card, set_alarm_intent(*alarm.clock[:2], alarm.weekdays, label))
            record_alarm(ctx, card, alarm.first, sorted(alarm.weekdays), label)
            done = _("Alarm for {when}{label}: asked Clock to set it.")
            done = done.format(when=alarm.describe(ctx.now), label=quoted(label))
            ending = await set_ending(ctx, card, alarm.last, alarm.weekdays) if alarm.last else ""
            lines.append(done + alarm.clock.caveat() + ending)
        return "\n".join(lines)

    first, *others = (
        {"hour": each.clock.hour, "minute": each.clock.minute, "days": sorted(each.weekdays)}
        for each in alarms
    )
    values = first | {"label": label} | ({"others": others} if others else {})
    return Plan(values, ring, summary="; ".join(a.summary(ctx.now) for a in alarms) + quoted(label))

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
        return _as_reminder(ctx, error, label, with_days(time, days))

    async def ring(card: Card) -> str:
        lines = []
        for alarm in alarms:
            await launch(card, set_alarm_intent(*alarm.clock[:2], alarm.weekdays, label))
            record_alarm(ctx, card, alarm.first, sorted(alarm.weekdays), label)
            done = _("Alarm for {when}{label}: asked Clock to set it.")
            done = done.format(when=alarm.describe(ctx.now), label=quoted(label))
            ending = await set_ending(ctx, card, alarm.last, alarm.weekdays) if alarm.last else ""
            lines.append(done + alarm.clock.caveat() + ending)
        return "\n".join(lines) + await _give_way(ctx, card)

    first, *others = (
        {"hour": each.clock.hour, "minute": each.clock.minute, "days": sorted(each.weekdays)}
        for each in alarms
    )
    values = first | {"label": label} | ({"others": others} if others else {})
    return Plan(values, ring, summary="; ".join(a.summary(ctx.now) for a in alarms) + quoted(label))


async def _give_way(ctx: Context, card: Card) -> str:
    """What becomes of the alarm that this call corrects."""
    old = ctx.replaces
    if old and "due" in old:
        from tensai_tui.tools.reminding import corrected, keeper_for

        return " ".join(["", *await keeper_for(ctx, card).delete([corrected(ctx)])])
    if old and "hour" in old:
        await drop_ending(ctx, card, Clock(old["hour"], old["minute"]).time, old["days"])
    still = _("The first alarm is still set: switch it off in Clock, or ask me to cancel it.")
    return "" if old is None else f" {still}"


def _as_reminder(ctx: Context, error: NotForClock, label: str, when: str) -> Plan:
    """Clock takes no date, but it rings for a reminder, which has one."""
    from tensai_tui.tools.clock._far_alarms import text_for
    from tensai_tui.tools.reminding import may_ring, plan_reminder

    text = text_for(label)
    if _REMINDER_TOOL not in ctx.enabled:
        raise error
    if error.is_endless or not may_ring(ctx) or _REMINDER_TOOL in ctx.settings["tools.ask_first"]:
        offers = {_("Set a reminder"): (_REMINDER_TOOL, {"text": text, "when": when})}
        raise Question(error.message + " " + _("Set a reminder instead?"), offers=offers)
    plan = plan_reminder(ctx, text, when, half_for(text) or "am")

    async def keep(card: Card) -> str:
        why = _(
            "Clock takes no date, so this alarm is kept as a reminder. I will ask Clock for it in "
            "the last 24 hours, which needs Termux to be allowed to display over other apps."
        )
        done = f"{why} {await plan.result(card)}"
        return done if "due" in (ctx.replaces or {}) else done + await _give_way(ctx, card)

    return plan._replace(
        act=keep, summary=_("a reminder that rings: {line}").format(line=plan.summary)
    )

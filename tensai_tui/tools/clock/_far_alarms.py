"""Alarms that Clock cannot date. Each is kept as a reminder, for which Clock rings in the end."""

from tensai_tui.i18n import LANGUAGES, _, speaking
from tensai_tui.store.alarms import SetAlarm
from tensai_tui.tools import Card, Context, Plan
from tensai_tui.tools.clock._clock_changes import Coming, describe, known_alarms, meant_by


def text_for(label: str) -> str:
    return _("Alarm") + (f": {label}" if label else "")


def _kept(ctx: Context) -> list[Coming]:
    names = set()
    for code in LANGUAGES:
        with speaking(code):
            names.add(text_for(""))
    reminders = ctx.store.reminders.all() if "set_reminder" in ctx.enabled else []
    if not (kept := [e for e in reminders if e.due and e.text.partition(":")[0] in names]):
        return []
    from tensai_tui.reminders.timing import due_at

    return sorted((due_at(each, ctx.now), SetAlarm(each.text, each.due)) for each in kept)


def with_far_alarms(ctx: Context, plan: Plan, action: str, which: str, to: str) -> Plan:
    """Clock knows nothing of them. One that is meant is offered, and others are named."""
    if not (kept := _kept(ctx)):
        return plan
    meant = meant_by(which, kept, ctx.now) if not known_alarms(ctx, which) else []
    if len(meant) == 1 and action != "show_alarms":
        from tensai_tui.tools.offers import yes_or_no

        text, line = meant[0][1].label, describe(*meant[0], ctx.now)
        if action == "change":
            offer = _("One alarm is kept as a reminder: {line}. Move it?").format(line=line)
            raise yes_or_no(offer, "change_reminder", {"action": "move", "text": text, "to": to})
        offer = _("One alarm is kept as a reminder: {line}. Cancel it?").format(line=line)
        raise yes_or_no(offer, "cancel_reminder", {"text": text})

    async def act(card: Card) -> str:
        lines = ", ".join(describe(*each, ctx.now) for each in kept)
        still = _("Still kept as reminders: {alarms}.").format(alarms=lines)
        return f"{await plan.result(card)} {still}"

    return plan._replace(act=act)

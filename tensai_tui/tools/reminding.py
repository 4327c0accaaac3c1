"""Setting a reminder and saying truly what will bring it up, which alarms need too."""

from datetime import datetime
from functools import partial

from tensai_tui.i18n import _
from tensai_tui.language.leftovers import sorted_out
from tensai_tui.language.timetable import half_for
from tensai_tui.reminders import timing
from tensai_tui.reminders.keeper import Keeper, Outcome, job
from tensai_tui.reminders.planning import Incomplete, checked_text, plan_due
from tensai_tui.settings.usual_hours import usual_hours
from tensai_tui.store import Reminder
from tensai_tui.store.records import Back
from tensai_tui.termux import notifications, system
from tensai_tui.tools import Card, Context, Plan, Question
from tensai_tui.tools.launch import launch, refuse_if_cancelling
from tensai_tui.tools.plan import Act

_LIST_TOOL, _ALARM_TOOL = "add_to_list", "set_alarm"


def plan_reminder(ctx: Context, text: str, when: str) -> Plan:
    refuse_if_cancelling(ctx)
    text = checked_text(text)
    try:
        left, when = sorted_out(text, when, ctx.now, "".join(ctx.said[-1:]))
        text = left or text
        usual = usual_hours(ctx.settings)
        planned = when and plan_due(when, ctx.now, ctx.sentence, usual, half_for(text))
    except Incomplete as missing:
        raise Question(missing.message, "when", missing.choices) from None
    if not planned:
        to_do = {_("Add it to my to-do list instead"): (_LIST_TOOL, _to_do(text))}
        offers = to_do if _LIST_TOOL in ctx.enabled else {}
        raise Question(_("When should I remind you?"), "when", offers=offers)
    due, caveat = planned
    line = timing.line(Reminder(0, text, *due), ctx.now)

    values = {"text": text, **due._asdict(), "due": _local(due.due, ctx)}

    async def keep(card: Card) -> str:
        old = _corrected(ctx)
        is_first = not (job().script.exists() or ctx.store.reminders.all())
        outcome = await keeper_for(ctx, card).set(text, due, replacing=old, may_ring=may_ring(ctx))
        done = _("Reminder moved: {line}.") if old else _("Reminder set: {line}.")
        return " ".join([done.format(line=line) + caveat, *_outlook(outcome, is_first=is_first)])

    return Plan(values, undoable(ctx, keep, "cancel_reminder"), summary=line)


def keeper_for(ctx: Context, card: Card) -> Keeper:
    return Keeper(ctx.store, lambda: ctx.now, partial(launch, card))


def _to_do(text: str) -> dict[str, object]:
    return {"items": [text], "list": "to-do"}


def may_ring(ctx: Context) -> bool:
    """Not behind the back of someone who switched alarms off, or wants to be asked (R2)."""
    is_allowed = _ALARM_TOOL in ctx.enabled and _ALARM_TOOL not in ctx.settings["tools.ask_first"]
    return is_allowed and bool(ctx.settings["reminders.ring"])


def _local(due: str, ctx: Context) -> str:
    """One spelling for a moment, whether a delay or a time of day gave it."""
    at = datetime.fromtimestamp(timing.timestamp(due, ctx.now), ctx.now.tzinfo)
    return at.replace(tzinfo=None).isoformat()


def _corrected(ctx: Context) -> int:
    """The id of the reminder that this call corrects, or 0."""
    old = ctx.replaces or {}
    namesakes = [each for each in ctx.store.reminders.all() if each.text == old.get("text")]
    return next(
        (each.id for each in namesakes if _local(each.due, ctx) == _local(old["due"], ctx)), 0
    )


def _outlook(outcome: Outcome, *, is_first: bool) -> list[str]:
    if not system.is_termux():
        return is_first * [
            _(
                "On this computer it shows while tensai is open, or at the next launch. "
                'Otherwise, have cron run "tensai reminders fire".'
            )
        ]
    if outcome.problem:
        warning = _("But with tensai closed, no notification will come.")
        return [*outcome.remarks, warning, outcome.problem]
    if not is_first:
        return [*outcome.remarks]
    late = _(
        "With tensai closed, the notification can be 30 minutes late, "
        "or hours if the phone is offline or saving battery."
    )
    return [
        *outcome.remarks,
        late,
        _("Reminders need notifications."),
        notifications.how_to_allow(),
    ]


def undoable(ctx: Context, act: Act, *tools: str) -> Act:
    """`act`, which leaves on its card the way back. That is the work of `tools`."""

    async def recording(card: Card) -> str:
        before = {each.id: each for each in ctx.store.reminders.all()}
        result = await act(card)
        after = {each.id: each for each in ctx.store.reminders.all()}
        changes = {
            "added": sorted(after.keys() - before.keys()),
            "changed": [old._asdict() for old in before.values() if after.get(old.id) != old],
            "erased": sorted(before.keys() - after.keys()),
        }
        card.back = Back("reminders", tools, changes)
        return result

    return recording

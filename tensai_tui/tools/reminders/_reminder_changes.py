"""One function for each action of `change_reminder`. Each says what a reminder becomes."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.amending import new_value
from tensai_tui.language.dates import parse_days
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.recurrence import Repeat
from tensai_tui.reminders import timing
from tensai_tui.reminders.planning import Incomplete, checked_text
from tensai_tui.store import Reminder
from tensai_tui.tools import Card, Context, Plan, Question, ToolError
from tensai_tui.tools.reminders._reminder_moves import moved
from tensai_tui.tools.reminders._reminder_search import find_reminders, names_any
from tensai_tui.tools.reminding import keeper_for, may_ring, undoable


class _Change(NamedTuple):
    #: None if nothing is left of it.
    new: Reminder | None
    told: str


def plan_change(ctx: Context, text: str, action: str, to: str) -> Plan:
    if not (stored := ctx.store.reminders.all()):
        raise ToolError(_("You have no reminders."))
    if not names_any(text):
        raise Question(_("Which reminder?"), "text", [timing.line(e, ctx.now) for e in stored[:8]])
    found, is_sweeping = find_reminders(stored, text, ctx.now)
    change = {"move": _move, "rename": _rename, "done": _finish, "skip": _skip}[action]
    changes = {old: change(ctx, old, to.strip()) for old in found}

    async def apply(card: Card) -> str:
        keeper, sentences = keeper_for(ctx, card), []
        for old, (new, told) in changes.items():
            sentences.append(told)
            if new and new != old:
                outcome = await keeper.replace(new, may_ring=may_ring(ctx))
                sentences += filter(None, [*outcome.remarks, outcome.problem])
        if ended := [old.id for old, each in changes.items() if not each.new]:
            sentences += await keeper.delete(ended)
        return " ".join(sentences)

    first = changes[found[0]].new
    labels = {"done": _("Done"), "skip": _("Skip once")}
    summary = "; ".join(
        f"{old.text} → {labels.get(action) or timing.line(each.new or old, ctx.now)}"
        for old, each in changes.items()
    )
    values = {
        "text": ", ".join(old.text for old in found),
        "action": action,
        "ids": [old.id for old in found],
        "to": first and first.text,
        "due": first and first.due,
        "repeat": first and first.repeat,
    }
    question = _("Change these {count} reminders?").format(count=len(found)) + "\n" + summary
    return Plan(values, undoable(ctx, apply), question * (is_sweeping and len(found) > 1), summary)


def _move(ctx: Context, old: Reminder, to: str) -> _Change:
    if not to:
        raise Question(_("When should I remind you?"), "to")
    try:
        due = moved(ctx, old, to)
    except Incomplete as missing:
        raise Question(missing.message, "to", missing.choices) from None
    new = old._replace(**due._asdict(), fired=None, snoozed=None)
    return _Change(new, _("Reminder moved: {line}.").format(line=timing.line(new, ctx.now)))


def _rename(ctx: Context, old: Reminder, to: str) -> _Change:
    if not to:
        raise Question(_("What should it say?"), "to")
    new = old._replace(text=checked_text(to.removeprefix("to ")))
    return _Change(new, _("Reminder renamed: {line}.").format(line=timing.line(new, ctx.now)))


def _finish(ctx: Context, old: Reminder, to: str) -> _Change:
    """Of a repeat, only what is due by tonight: tomorrow's tablets have not been taken."""
    at, told = timing.due_at(old, ctx.now), _("Done: {text}.").format(text=old.text)
    if not old.repeat:
        return _Change(None, told)
    if at.date() > ctx.now.date() and not old.snoozed:
        told = _("Nothing was changed: it is not due today. Next: {line}.")
        return _Change(old, told.format(line=timing.line(old, ctx.now)))
    return _with_next(
        ctx, timing.caught_up(old, ctx.now if old.snoozed else max(at, ctx.now)), told
    )


def _skip(ctx: Context, old: Reminder, to: str) -> _Change:
    at = timing.due_at(old, ctx.now)
    first, last = parse_days(new_value(to), ctx.now.date()) if to else (at.date(), at.date())
    told = _("Skipped: {text} ({moments}).")
    if not (to and old.repeat) and first <= at.date() <= last:
        told = told.format(text=old.text, moments=format_moment(at, ctx.now.date()))
        return _with_next(ctx, timing.caught_up(old, max(at, ctx.now)), told)
    new, skipped = timing.caught_up(old, ctx.now), []
    if old.repeat and new.due:
        repeat, due = Repeat.of(old.repeat), datetime.fromisoformat(new.due)
        moment = repeat.first_after(
            datetime.combine(first, time(), due.tzinfo) - timedelta(seconds=1), due
        )
        while moment and moment.date() <= last:
            skipped.append(moment)
            moment = repeat.following(moment)
        if due in skipped:
            new = new._replace(due=moment.isoformat() if moment else "")
        else:
            dates = (*repeat.skipped, *(each.replace(tzinfo=None) for each in skipped))
            new = new._replace(repeat=str(repeat._replace(skipped=dates)))
    if timing.is_overdue(old, ctx.now) and first <= at.date() <= last:
        skipped.insert(0, at)
    elif not skipped:
        problem = _("Nothing was changed: it is not due on {day}. Next: {line}.")
        day = format_day(first, ctx.now.date())
        raise ToolError(problem.format(day=day, line=timing.line(old, ctx.now)))
    days = dict.fromkeys(format_day(each.date(), ctx.now.date()) for each in skipped)
    return _with_next(ctx, new, told.format(text=old.text, moments=", ".join(days)))


def _with_next(ctx: Context, new: Reminder, told: str) -> _Change:
    if not new.due:
        return _Change(None, told)
    return _Change(
        new, f"{told} " + _("Next: {moment}.").format(moment=timing.moment_of(new, ctx.now))
    )

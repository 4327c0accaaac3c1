from typing import TYPE_CHECKING, Annotated

from tensai_tui.i18n import N_, _, ngettext
from tensai_tui.text import estimate_tokens
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    Trial,
    tool,
)

if TYPE_CHECKING:
    from datetime import date

_LIST_TOKENS = 440


@tool(
    Level.PHONE,
    title=N_("List reminders"),
    offer=N_("Show your reminders[ for {day}]?"),
    help=N_("Lists your reminders, soonest first."),
    slash=Slash("reminders"),
    care=Care(private=True),
    checks=Checks(
        scoring=Scoring(details=("day",)),
        trial=Trial(
            66,
            {},
            N_("Lists your reminders."),
            N_("Is the test there, an hour from now?"),
            is_kept=True,
        ),
    ),
)
def list_reminders(ctx: Context, day: str = "") -> Plan:
    """List the user's reminders."""
    from tensai_tui.language.dates import parse_days
    from tensai_tui.language.display import format_day
    from tensai_tui.reminders import timing

    if day and len(days := set(parse_days(day, ctx.now.date()))) == 1:
        shown = {"day": format_day(min(days), ctx.now)}
        return Plan({"day": min(days).isoformat()}, _of_day(ctx, min(days)), shown=shown)
    left = timing.in_order(ctx.store.reminders.all(), ctx.now)
    if not left:
        return Plan({}, _("You have no reminders."))
    heading = ngettext("You have {count} reminder:", "You have {count} reminders:", len(left))
    lines = [heading.format(count=len(left))]
    while left and estimate_tokens("\n".join([*lines, left[0].text])) < _LIST_TOKENS:
        lines.append(f"- {timing.line(left.pop(0), ctx.now)}")
    if left:
        lines.append(_("And {count} more: tensai reminders lists them.").format(count=len(left)))
    return Plan({}, "\n".join(lines))


def _of_day(ctx: Context, day: "date") -> str:
    from tensai_tui.language.display import format_day, format_moment
    from tensai_tui.reminders import timing

    found, today = timing.on_day(ctx.store.reminders.all(), day, ctx.now), ctx.now.date()
    heading = _("Reminders for {day}:") if found else _("No reminders for {day}.")
    lines = [
        f"- {f'{at:%H:%M}' if at.date() == day else format_moment(at, today)}: {text}"
        for at, text in found
    ]
    return "\n".join([heading.format(day=format_day(day, today)).replace("..", "."), *lines])


@tool(
    Level.PHONE,
    title=N_("Cancel a reminder"),
    offer=N_("Cancel the reminder[: {text}]?"),
    help=N_("Deletes reminders. Deleting all of a kind asks first."),
    slash=Slash("unremind", "the rent"),
    action=True,
    care=Care(private=True),
    phrasing=Phrasing(asks={"text": N_("Which reminder?")}),
    checks=Checks(
        trial=Trial(
            68,
            {"text": "tensai test"},
            N_("Cancels the test reminder."),
            N_("Was it cancelled?"),
            is_kept=True,
        ),
        scoring=Scoring(loose=("text",)),
    ),
)
def cancel_reminder(ctx: Context, text: Annotated[str, 'its words, or "all"']) -> Plan:
    """Cancel a reminder."""
    from tensai_tui.reminders import timing
    from tensai_tui.tools.reminders._reminder_search import find_reminders
    from tensai_tui.tools.reminding import keeper_for, undoable

    if not (stored := ctx.store.reminders.all()):
        return Plan({"text": text}, _("You have no reminders."))
    found, is_sweeping = find_reminders(stored, text, ctx.now)
    lines = [timing.line(reminder, ctx.now) for reminder in found]
    count = len(found)

    async def cancel(card: Card) -> str:
        remarks = await keeper_for(ctx, card).delete([each.id for each in found])
        done = _("{count} reminders cancelled.") if count > 1 else _("Reminder cancelled: {line}.")
        return " ".join([done.format(line=lines[0], count=count), *remarks])

    question = _("Cancel these {count} reminders?") if count > 1 else _("Cancel this reminder?")
    confirm = "\n".join([question.format(count=count), *(f"- {line}" for line in lines)])
    texts = ", ".join(reminder.text for reminder in found)
    values = {"text": texts, "ids": [reminder.id for reminder in found]}
    return Plan(
        values,
        undoable(ctx, cancel, "set_reminder"),
        confirm * is_sweeping,
        summary=texts,
        shown={"text": lines},
    )

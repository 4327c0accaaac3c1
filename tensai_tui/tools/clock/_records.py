"""Keeping track of what Clock was asked to set, with the way back."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from tensai_tui.i18n import _
from tensai_tui.store.alarms import SetAlarm
from tensai_tui.store.records import Back
from tensai_tui.store.timers import Timer
from tensai_tui.tools.plan import Card, Context, ToolError

if TYPE_CHECKING:
    from datetime import datetime


def leave_way_back(card: Card, tool: str, change: str, what: tuple[object, ...]) -> None:
    """`change` is "set", "cancelled" or "ended" for an alarm, else "started" or "replaced"."""
    tools, values = (card.back.tools, card.back.values) if card.back else ((), {})
    card.back = Back(
        "clock", sorted({*tools, tool}), values | {change: [*values.get(change, []), [*what]]}
    )


def _owner(ctx: Context, label: str) -> tuple[str, str]:
    """A chat that is not saved leaves no word behind."""
    return (label, ctx.chat_id) if ctx.chat_store.saved else ("", "")


def record_timer(ctx: Context, card: Card, seconds: int, label: str) -> None:
    label, chat_id = _owner(ctx, label)
    ctx.store.timers.add(timer := Timer(label, seconds, ctx.timestamp), chat_id)
    leave_way_back(card, "set_timer", "started", timer)


def record_alarm(
    ctx: Context, card: Card, first: "datetime", weekdays: Collection[int], label: str
) -> None:
    label, chat_id = _owner(ctx, label)
    days = "".join(map(str, sorted(weekdays)))
    alarm = SetAlarm(label, first.replace(tzinfo=None, second=0, microsecond=0).isoformat(), days)
    ctx.store.alarms.add(alarm, chat_id, ctx.now)
    leave_way_back(card, "manage_clock", "set", alarm)


def corrected_length(ctx: Context, words: str) -> int:
    """The seconds that "5 minutes longer" gives the timer that it corrects. 0 for other words."""
    if not ctx.replaces:
        return 0
    from tensai_tui.language.shifts import shift_of

    timers = ctx.store.timers.current(ctx.timestamp)
    if not (shift := shift_of(words)):
        return 0
    same = [each for each in timers if each.seconds == ctx.replaces.get("seconds")]
    left = max((max(each.left(ctx.timestamp), 0) for each in same), default=0)
    if left + shift <= 0:
        raise ToolError(_("Nothing was changed: a timer lasts from a second to 24 hours."))
    return left + shift

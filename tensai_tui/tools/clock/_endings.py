"""The reminder to switch off an alarm that Clock would go on repeating (R9)."""

from collections.abc import Collection
from datetime import datetime, time, timedelta

from tensai_tui.i18n import LANGUAGES, _, speaking
from tensai_tui.language.display import format_day, format_repeat
from tensai_tui.store import Reminder
from tensai_tui.tools import Card, Context

_AFTER_RINGING = timedelta(minutes=5)


def _text(at: time, weekdays: Collection[int]) -> str:
    text = _("Switch off the {time} alarm ({repeat}) in Clock")
    return text.format(time=f"{at:%H:%M}", repeat=format_repeat(weekdays))


async def set_ending(ctx: Context, card: Card, last: datetime, weekdays: Collection[int]) -> str:
    """Gives what to say of it. `last` is the last ring that is wanted."""
    from tensai_tui.reminders.timing import Due
    from tensai_tui.tools.reminding import keeper_for

    words = {"repeat": format_repeat(weekdays), "day": format_day(last, ctx.now)}
    said = " " + _("An alarm has no date, so it is set for {repeat}:").format(**words) + " "
    if "set_reminder" in ctx.enabled:
        due = Due((last + _AFTER_RINGING).replace(tzinfo=None).isoformat())
        outcome = await keeper_for(ctx, card).set(_text(last.time(), weekdays), due, may_ring=False)
        if not outcome.problem:
            return said + _("on {day} I will remind you to switch it off.").format(**words)
    return said + _("switch it off after it rings on {day}.").format(**words)


def _ending(ctx: Context, at: time, weekdays: Collection[int]) -> Reminder | None:
    texts = set()
    for code in LANGUAGES if weekdays and "set_reminder" in ctx.enabled else ():
        with speaking(code):
            texts.add(_text(at, weekdays))
    return next((each for each in ctx.store.reminders.all() if each.text in texts), None)


def last_ring(ctx: Context, at: time, weekdays: Collection[int]) -> datetime | None:
    """None for an alarm that is meant to go on."""
    if not ((ending := _ending(ctx, at, weekdays)) and ending.due):
        return None
    return datetime.fromisoformat(ending.due).replace(tzinfo=ctx.now.tzinfo) - _AFTER_RINGING


async def drop_ending(ctx: Context, card: Card, at: time, weekdays: Collection[int]) -> None:
    """For an alarm that the user is told to switch off at once."""
    if ending := _ending(ctx, at, weekdays):
        from tensai_tui.tools.reminding import keeper_for

        await keeper_for(ctx, card).delete([ending.id])

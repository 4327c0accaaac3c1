"""Reminders' notifications: their channel, their buttons, and whether Android still holds them."""

from contextlib import suppress
from datetime import datetime

from tensai_tui.i18n import _
from tensai_tui.reminders import marks, timing
from tensai_tui.store import Reminder
from tensai_tui.termux import notifications
from tensai_tui.termux.background import Job, own_command
from tensai_tui.termux.process import TermuxError

CHANNEL = "tensai-reminders-high"
#: Earlier versions made this one with an importance that brings no banner and cannot be raised.
_OLD_CHANNEL = "tensai-reminders"
_INTACT = "boot"


def job() -> Job:
    return Job("reminders", "fire")


def _name(reminder: Reminder, at: float | None) -> str:
    return f"tensai-{job().id}-{reminder.id}-{at or 0:.0f}"


async def open_channel() -> None:
    await notifications.open_channel(CHANNEL, _("Reminders"))


async def post(reminder: Reminder, now: datetime) -> None:
    # A shell runs these, so they hold numbers and never the text.
    which = (str(reminder.id), "--at", f"{reminder.fired:.0f}")
    buttons = {
        _("Done"): own_command("reminders", "done", *which),
        _("Snooze 1 h"): own_command("reminders", "snooze", *which),
    }
    text = _("Reminder for {moment}").format(moment=timing.moment_of(reminder, now))
    await notifications.post(_name(reminder, reminder.fired), CHANNEL, reminder.text, text, buttons)


async def announce(old: Reminder, new: Reminder, now: datetime) -> None:
    """Post `new` in place of `old`: once, even if the store cannot record it."""
    name = _name(new, new.fired)
    if marks.has(name):
        return
    await open_channel()
    if old.fired:  # First, since one that came early by a wrong clock has the same name.
        await remove(old, old.fired)
    await post(new, now)
    marks.put(name)


def recorded(reminder: Reminder) -> None:
    """The store now knows that it was announced."""
    marks.drop(_name(reminder, reminder.fired))


async def remove(reminder: Reminder, at: float) -> None:
    marks.drop(_name(reminder, at))
    await notifications.remove(_name(reminder, at))


async def warn(reminder: Reminder, text: str) -> None:
    await open_channel()
    await notifications.post(_name(reminder, None), CHANNEL, _("Reminders"), text, {})


def doubt() -> None:
    """Have the overdue ones posted again."""
    marks.drop(_INTACT)


async def post_lost(reminders: list[Reminder], now: datetime) -> None:
    """Post again the overdue ones whose notifications Android has cleared."""
    if marks.has(_INTACT):  # Not after a reboot, nor after an upgrade.
        marks.put(_INTACT)
        return
    with suppress(TermuxError):  # Its notifications go with it.
        await notifications.delete_channel(_OLD_CHANNEL)
    lost = [e for e in reminders if timing.is_overdue(e, now) and not timing.must_fire(e, now)]
    if lost:
        await open_channel()
    for reminder in timing.in_order(lost, now):
        await post(reminder, now)
    marks.put(_INTACT)

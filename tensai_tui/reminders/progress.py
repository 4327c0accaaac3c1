"""Moving a reminder past the times that have come, and back if the clock proves to be wrong."""

from datetime import datetime

from tensai_tui.reminders import timing
from tensai_tui.store import Reminder


def passed(old: Reminder, until: datetime, now: datetime) -> Reminder:
    """With nothing left up to `until`, and a note of what the clock said."""
    new = timing.caught_up(old, until)
    return new._replace(origin=old.origin or old.due, seen=now.timestamp(), is_rewound=False)


def ended(old: Reminder, at: float, now: datetime) -> Reminder:
    """Without the time `at` and those before it. A later one still has to be announced."""
    last = at + 1  # A button holds whole seconds.
    new = old
    if at <= now.timestamp() + 1:
        new = passed(old, datetime.fromtimestamp(last, now.tzinfo), now)
    fired, snoozed = (each if each and each > last else None for each in (old.fired, old.snoozed))
    return new._replace(fired=fired, snoozed=snoozed)


def by_the_clock(old: Reminder, now: datetime) -> Reminder:
    """Give back the times that a clock which ran ahead used up.

    It may be the earlier time that is wrong. So if the clock returns to where it was before the
    reminder fires again, those times count as announced after all.
    """
    if not old.seen:
        return old
    if old.is_rewound and now.timestamp() >= old.seen:
        due = timing.caught_up(old, datetime.fromtimestamp(old.seen, now.tzinfo)).due
        return old._replace(due=due, is_rewound=False)
    if old.is_rewound or old.seen <= now.timestamp() + timing.SLIP_SECONDS:
        return old
    due = timing.caught_up(old._replace(due=old.origin), now).due if old.origin else old.due
    snoozed = old.snoozed and now.timestamp() + old.snoozed - old.seen
    return old._replace(due=due, snoozed=snoozed, is_rewound=True)

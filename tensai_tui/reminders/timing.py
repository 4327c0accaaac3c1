"""When a reminder is due. Each `now` is in the phone's zone, which its times follow."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.display import format_moment
from tensai_tui.language.schedules import Repeat
from tensai_tui.language.zones import local_zone
from tensai_tui.store import Reminder

#: A clock that goes back by more than this was wrong, and did not merely run fast.
SLIP_SECONDS = 2 * 3600


class Due(NamedTuple):
    """The fields of a `Reminder` that say when."""

    due: str
    repeat: str = ""


def present() -> datetime:
    return datetime.now(local_zone())


def timestamp(due: str, now: datetime) -> float:
    """A time that the clocks skip comes an hour later, and one that they double comes once."""
    moment = datetime.fromisoformat(due)
    return moment.replace(tzinfo=moment.tzinfo or now.tzinfo).timestamp()


def next_firing(reminder: Reminder, now: datetime) -> float | None:
    """When its next notification is due, which may be past. None if it only waits for Done."""
    times = (reminder.snoozed, timestamp(reminder.due, now) if reminder.due else None)
    return min(filter(None, times), default=None)


def must_fire(reminder: Reminder, now: datetime) -> bool:
    return (at := next_firing(reminder, now)) is not None and at <= now.timestamp()


def _fired(reminder: Reminder, now: datetime) -> float | None:
    """A notification that a wrong clock brought early does not count."""
    is_early = (reminder.fired or 0) > now.timestamp() + SLIP_SECONDS
    return None if is_early and reminder.due else reminder.fired


def is_overdue(reminder: Reminder, now: datetime) -> bool:
    return bool(_fired(reminder, now)) or must_fire(reminder, now)


def due_at(reminder: Reminder, now: datetime) -> datetime:
    """When it last fell due, if it is overdue; else when it will."""
    at = next_firing(reminder, now)
    if not must_fire(reminder, now):
        at = _fired(reminder, now) or at
    elif past := [each for each in _occurrences(reminder, now) if _has_come(each, now)]:
        at = max(at or 0, timestamp(past[-1], now))
    return datetime.fromtimestamp(at or 0, now.tzinfo)


def _has_come(due: str, now: datetime) -> bool:
    return timestamp(due, now) <= now.timestamp()


def _occurrences(reminder: Reminder, now: datetime) -> list[str]:
    """From the next one to fire, up to the first that is after `now`."""
    found = [reminder.due] if reminder.due else []
    while found and reminder.repeat and _has_come(found[-1], now):
        moment = Repeat.of(reminder.repeat).following(datetime.fromisoformat(found[-1]))
        if not moment:
            break
        found.append(moment.isoformat())
    return found


def caught_up(reminder: Reminder, now: datetime) -> Reminder:
    """With nothing left to fire up to `now`. Occurrences that were all missed count as one."""
    coming = [each for each in _occurrences(reminder, now) if not _has_come(each, now)]
    return reminder._replace(due=coming[0] if coming else "", fired=None, snoozed=None)


def in_order(reminders: Iterable[Reminder], now: datetime) -> list[Reminder]:
    return sorted(reminders, key=lambda reminder: due_at(reminder, now).timestamp())


def on_day(reminders: Iterable[Reminder], day: date, now: datetime) -> list[tuple[datetime, str]]:
    """The times and texts of those that fall due on `day`. Today has the overdue ones too."""
    eve = datetime.combine(day, datetime.min.time(), now.tzinfo) - timedelta(seconds=1)
    found = []
    for reminder in reminders:
        at = due_at(reminder if day <= now.date() else _from(reminder, eve), now)
        if at.date() == day or (day == now.date() and is_overdue(reminder, now)):
            found.append((at, reminder.text))
    return sorted(found)


def _from(reminder: Reminder, eve: datetime) -> Reminder:
    return caught_up(reminder, eve) if reminder.repeat else reminder


def moment_of(reminder: Reminder, now: datetime) -> str:
    return format_moment(due_at(reminder, now), now.date())


def describe(reminder: Reminder, now: datetime) -> str:
    """Like "Mon 4 Jan, 09:00, every Mon"."""
    parts = [moment_of(reminder, now)]
    if reminder.repeat:
        parts.append(Repeat.of(reminder.repeat).describe(now.date()))
    if is_overdue(reminder, now):
        parts.append(_("overdue"))
    return ", ".join(parts)


def line(reminder: Reminder, now: datetime) -> str:
    return f"{reminder.text} ({describe(reminder, now)})"


def notice(reminders: Iterable[Reminder], now: datetime) -> str:
    """What tensai itself shows of those that have fallen due."""
    return "\n".join(
        _("Reminder: {text} ({moment})").format(text=each.text, moment=moment_of(each, now))
        for each in reminders
    )

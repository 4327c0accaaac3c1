"""The arguments of a correction that counts from the time of the last action."""

from contextlib import suppress
from datetime import datetime

from tensai_tui.language.amending import amended, when_near
from tensai_tui.language.moments import parse_when
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.recurrence import Repeat
from tensai_tui.language.schedules import parse_schedule
from tensai_tui.language.shifts import shifted
from tensai_tui.language.slots import is_of_kind
from tensai_tui.store.records import Values


def moment_of(done: Values, now: datetime) -> datetime | None:
    """When a reminder or an event was set for, from the values of its plan."""
    if written := done.get("due") or done.get("start"):
        return datetime.fromisoformat(written).replace(tzinfo=now.tzinfo)
    return None


def gives_the_hour(text: str, arguments: Values, now: datetime) -> bool:
    """Whether `text` is a time, after a reminder whose hour was chosen for the user."""
    with suppress(NotUnderstood):
        when = parse_schedule(arguments.get("when", ""), now).when
        return not when.clock and is_of_kind("clock", text)
    return False


def shifted_by(seconds: int, arguments: Values, done: Values, now: datetime) -> dict[str, str]:
    """The arguments that change. Empty where the action has no time that can move so."""
    # These count from what is stored by now.
    shift = f"{_spelled(abs(seconds))} {'later' if seconds > 0 else 'earlier'}"
    if "action" in arguments:
        return {"to": shift} if arguments["action"] in ("move", "change", "extend") else {}
    if "seconds" in done:
        return {"duration": shift, "label": done["label"]}
    repeat = Repeat.of(done.get("repeat") or "")
    if repeat.times or repeat.dates or done.get("others"):  # One time would replace them all.
        return {}
    name = "time" if "time" in arguments else "when"
    if not (old := moment_of(done, now) or _alarm_of(arguments, done, now)):
        return {}
    new = shifted(old, seconds)
    time = f"{new.hour % 12 or 12}:{new.minute:02} {'am' if new.hour < 12 else 'pm'}"
    if done.get("repeat") or done.get("days"):
        kind = "schedule" if "due" in done else "when"
        is_same_day = new.date() == old.date()
        changes = {name: amended(kind, arguments[name], time, now)} if is_same_day else {}
    elif "start" in done and "T" not in done["start"]:  # All day.
        changes = {name: f"{new.date()}"} if new.time() == old.time() else {}
    else:
        changes = {name: f"{time} on {new.date()}", "days": ""}
    if changes and "end" in done:
        length = datetime.fromisoformat(done["end"]) - datetime.fromisoformat(done["start"])
        changes |= {"duration": _spelled(int(length.total_seconds()))} if length else {}
    return changes


def _spelled(seconds: int) -> str:
    """In its largest unit, which a bare number in the next correction takes."""
    units = ((3600, "hours"), (60, "minutes"), (1, "seconds"))
    return next(f"{seconds // size} {unit}" for size, unit in units if seconds % size == 0)


def _alarm_of(arguments: Values, done: Values, now: datetime) -> datetime | None:
    from tensai_tui.language.moments import resolve
    from tensai_tui.language.times import Clock

    with suppress(NotUnderstood, KeyError):
        when = parse_when(arguments.get("days") or arguments["time"], now)
        return resolve(when._replace(exact=None), Clock(done["hour"], done["minute"]), now)
    return None


def in_its_month(text: str, done: Values, now: datetime) -> str:
    """ "The 21st", after an action for 20 February, as a date in February."""
    with suppress(NotUnderstood):
        if old := moment_of(done, now):
            near = when_near(text, old.date(), now)
            if near.days and near != parse_when(text, now):
                clock = near.clock
                time = clock and (
                    f"{clock.hour}:{clock.minute:02}" if clock.open else clock.spelled()
                )
                return f"{near.days[0]} {time or near.part}".strip()
    return text

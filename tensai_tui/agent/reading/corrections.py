"""The arguments of a correction that counts from the time of the last action."""

from contextlib import suppress
from datetime import datetime

from tensai_tui.language.amending import amended, when_near
from tensai_tui.language.moments import When, parse_when
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.recurrence import Repeat
from tensai_tui.language.schedules import Schedule, parse_schedule
from tensai_tui.language.shifts import shifted
from tensai_tui.language.slots import is_of_kind
from tensai_tui.language.timetable import limit_of
from tensai_tui.store.records import Values


def moment_of(done: Values, now: datetime) -> datetime | None:
    """When a reminder or an event was set for, from the values of its plan."""
    if written := done.get("due") or done.get("start"):
        return datetime.fromisoformat(written).replace(tzinfo=now.tzinfo)
    return None


def gives_the_hour(text: str, arguments: Values, now: datetime) -> bool:
    """Whether `text` is a time, after a reminder whose hour was chosen for the user."""
    with suppress(NotUnderstood):
        when = arguments.get("when") or ("today" if "text" in arguments else "")
        return not parse_schedule(when, now).when.clock and is_of_kind("clock", text)
    return False


def settled(arguments: Values, done: Values, now: datetime) -> Values:
    """A reminder's arguments as its tool took them, for it may move words and choose an hour."""
    due, when = moment_of(done, now), arguments.get("when", "")
    with suppress(NotUnderstood):
        said = parse_schedule(when, now) if when else Schedule(When())
        if not due or "text" not in arguments or said.when.exact or said.others:
            return arguments
        if not done["repeat"] and (not when or arguments["text"] != done["text"]):
            return {"text": done["text"], "when": f"{_on_the_dial(due)} on {due.date()}"}
        is_chosen = (said.when.clock and said.when.clock.open) or limit_of(said)
        if is_chosen and not (said.offset or said.zone or said.last_clock):
            return arguments | {"when": amended("schedule", when, _on_the_dial(due), now)}
    return arguments


def _on_the_dial(at: datetime) -> str:
    return f"{at.hour % 12 or 12}:{at.minute:02} {'am' if at.hour < 12 else 'pm'}"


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
    time = _on_the_dial(new)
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

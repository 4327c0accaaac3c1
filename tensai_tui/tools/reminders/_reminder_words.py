"""What the ways of asking for a reminder need to know of some words."""

from collections.abc import Callable
from datetime import UTC, datetime

from tensai_tui.language import schedules
from tensai_tui.language.lexicon import grammar
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.text import fold

# Whether a phrase is a time does not depend on when it is said.
_ANY_MOMENT = datetime(2026, 3, 11, 14, tzinfo=UTC)
_KINDS: dict[str, Callable[[str, datetime], object]] = {
    "schedule": schedules.parse_schedule,
    "plain_schedule": schedules.is_plainly_a_time,
    "timed_schedule": lambda text, now: (
        schedules.is_plainly_a_time(text, now) and schedules.parse_schedule(text, now).when.clock
    ),
    "repeating_schedule": lambda text, now: schedules.parse_schedule(text, now).repeats,
    "new_schedule": schedules.changes_schedule,
}
_DAY = r"<weekday>|<event_day>|<day_phrase>|\d+<nth>|\d+ <month>|<month> \d+"


def is_a(kind: str, text: str) -> bool:
    try:
        return bool(_KINDS[kind](text, _ANY_MOMENT))
    except NotUnderstood as error:
        return error.is_of_its_kind


def drops_nothing(text: str, when: str) -> bool:
    """Whether `when` is one schedule, and no part of it has been left in `text`."""
    if not when:
        return True
    try:
        schedule = schedules.parse_schedule(when, _ANY_MOMENT)
    except NotUnderstood as error:
        return error.is_of_its_kind
    left = fold(text)
    if grammar(r"\b<repeat_hint>\b").search(left):
        return False
    # "Tickets for Friday" and "Friday's meeting" say which, not when.
    left = grammar(rf"\b<not_before_schedule> (?:{_DAY})|(?:{_DAY})'s").sub("", left)
    return schedule.has_day or not grammar(rf"\b(?:{_DAY})\b").search(left)

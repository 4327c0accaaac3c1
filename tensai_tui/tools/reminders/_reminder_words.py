"""What the ways of asking for a reminder need to know of some words."""

from collections.abc import Callable
from datetime import datetime

from tensai_tui.language.leftovers import is_plainly_a_time
from tensai_tui.language.lexicon import grammar
from tensai_tui.language.pieces import cut, words_of
from tensai_tui.language.rescheduling import changes_schedule
from tensai_tui.language.schedules import holds, parse_schedule
from tensai_tui.text import fold

_KINDS: dict[str, Callable[[str, datetime], object]] = {
    "schedule": parse_schedule,
    "plain_schedule": is_plainly_a_time,
    "timed_schedule": lambda text, now: (
        is_plainly_a_time(text, now) and parse_schedule(text, now).when.clock
    ),
    "dated_schedule": lambda text, now: (
        is_plainly_a_time(text, now) and parse_schedule(text, now).has_day
    ),
    "repeating_schedule": lambda text, now: parse_schedule(text, now).repeats,
    "exception": lambda text, now: (
        grammar("<leaving_out> ").match(fold(text)) and cut(words_of(text), now)
    ),
    "new_schedule": changes_schedule,
}


def is_a(kind: str, text: str) -> bool:
    return holds(_KINDS[kind], text)

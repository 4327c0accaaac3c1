"""Kinds of slot for calendars. Each loads its parser when it is first needed."""

from collections.abc import Callable
from datetime import datetime

from tensai_tui.language.lexicon import grammar
from tensai_tui.text import fold


def is_calendar_span(text: str) -> bool:
    from tensai_tui.tools.calendar._calendar_span import parse_span

    return _parses(parse_span, text)


def is_event_time(text: str, now: datetime | None = None) -> bool:
    from tensai_tui.language.moments import unclear
    from tensai_tui.tools.calendar._event_words import read_event

    def read(text: str, now: datetime) -> None:
        schedule = read_event(text, now)[0]
        when = schedule.when
        if not (schedule.has_day or schedule.own_day or when.clock or when.part):
            raise unclear(text)

    return _parses(read, text, now)


def is_event_hour(text: str) -> bool:
    """A time of day, and plainly so: "add 2 to 4" is a sum."""
    from tensai_tui.language.slots import is_of_kind

    is_marked = grammar(r"\d ?[ap]m|\dh|\d:\d|\b(?:<at_time>|<noon>)\b").search(fold(text))
    return bool(is_marked) and is_event_time(text) and not is_of_kind("days", text)


def is_event_length(text: str) -> bool:
    """With its unit: "a meeting for 5:30" is at that time."""
    from tensai_tui.language.slots import is_of_kind

    return any(map(str.isalpha, text)) and is_of_kind("duration", text)


def _parses(
    parser: Callable[[str, datetime], object], text: str, now: datetime | None = None
) -> bool:
    """Judged on the real date, since "Friday the 8th" is a day in some months only."""
    from tensai_tui.language.phrase import Ambiguous, NotUnderstood

    try:
        parser(text, now or datetime.now().astimezone())
    except NotUnderstood as error:
        return isinstance(error, Ambiguous)
    return True

"""What some words say of an event's time."""

from datetime import datetime

from tensai_tui.language.dates import read_days
from tensai_tui.language.lexicon import reading_in
from tensai_tui.language.moments import When, split_range, unclear
from tensai_tui.language.schedules import Schedule, parse_schedule
from tensai_tui.language.times import Clock


def read_event(text: str, now: datetime) -> tuple[Schedule, Clock | None]:
    """Its schedule, and the time at which it ends."""
    start_text, until = split_range(text)
    schedule = parse_schedule(start_text, now)
    if schedule.when.exact and not schedule.says("<before_delay> |<after_delay>|<now>|:"):
        raise unclear(text)  # A length of time says nothing of the start.
    is_stretch = schedule.when.repeat and not schedule.says("<every>|<plural_day>|<day_group>")
    if is_stretch and schedule.is_simple and not schedule.when.clock:  # "From Monday to Wednesday"
        with reading_in(schedule.tongue):
            if days := read_days(schedule.words, now.date()):
                schedule = schedule._replace(when=When(days=days))
    return schedule._replace(last_clock=None), until or schedule.last_clock

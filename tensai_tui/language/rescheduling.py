"""A schedule with an answer or a correction worked into it."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from tensai_tui.i18n import SOURCE
from tensai_tui.language.dates import prepare
from tensai_tui.language.lexicon import lexicon_of, reading_in
from tensai_tui.language.moments import When, parse_when
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.pieces import Piece, cut
from tensai_tui.language.schedules import Schedule, parse_schedule
from tensai_tui.language.times import Clock
from tensai_tui.language.timetable import is_run, likely_half

_HALF = r"([ap])\.? ?m\.?"
_TOPICS = {
    "own_time": "clock", "offset": "clock", "local_feast": "day", "of_month": "day",
    "length": "end", "how_many": "end",
}  # fmt: skip


def changes_schedule(text: str, now: datetime) -> bool:
    return bool(re.fullmatch(rf"{_HALF}|\d+", prepare(text)) or parse_schedule(text, now))


def amended(old: str, new: str, now: datetime) -> str:
    """`new`, with what it leaves out taken from `old`: "9" after "every Monday"."""
    before, phrase = parse_schedule(old, now), prepare(new)
    if before.when.exact and phrase.isdigit() and len(re.findall(r"\d+", prepare(old))) == 1:
        return re.sub(r"\d+", phrase, prepare(old))
    half = re.fullmatch(_HALF, phrase)
    said = Schedule(When(part=f"{half[1]}m")) if half else parse_schedule(new, now)
    if said.when.exact:
        return new
    if not (before.is_simple and said.is_simple):
        return _in_pieces(before, phrase, now)
    days = _amended_days(before.when, said.when)
    if before.when.days and said.when.days and is_run(before) and not said.when.weekly:
        with suppress(NotUnderstood):  # "The 20th" after "in October".
            if within := parse_schedule(f"{before.words} {phrase}", now).when.days:
                days = f"on {within[0]}"
    time = _amended_time(before, said.when, now)
    # A part of the day that came first would read as the text's: "quiz | night on Friday".
    return (f"{days} {time}" if time.isalpha() else f"{time} {days}").strip()


def _amended_time(before: Schedule, said: When, now: datetime) -> str:
    was, clock = _likely(before, now), said.clock or before.when.clock
    if not clock:
        return said.part or before.when.part
    on_the_dial = f"{clock.hour % 12 or 12}:{clock.minute:02}"
    if not said.clock:
        if said.part:
            return f"{on_the_dial} {said.part}"
        clock = was._replace(open=False) if was else clock
    elif clock.open and was:  # "Make it 8" after "7 pm": the nearer reading.
        return str(clock.nearest(was))
    elif not (was or clock.marked) and before.when.part and clock.hour <= 12:
        with suppress(NotUnderstood):
            parse_when(within := f"{on_the_dial} {before.when.part}", now.astimezone(UTC))
            return within
    if clock.next_day:
        return f"{on_the_dial} am night"
    return on_the_dial if clock.open else str(clock)


def _likely(schedule: Schedule, now: datetime) -> Clock | None:
    try:
        return schedule.when.clock and likely_half(schedule, schedule.when.clock, now)
    except NotUnderstood:
        return None


def _amended_days(before: When, said: When) -> str:
    names = lexicon_of(SOURCE).tables["weekday"]
    when = said if said.days or said.repeat else before
    weekdays = when.repeat
    if before.repeat and when.weekly and when.days:
        weekdays = frozenset({when.days[0].weekday()})  # "No, Tuesday" after "every Monday".
    if weekdays:
        return "every " + " and ".join(names[day] for day in sorted(weekdays))
    if not when.days:
        return ""
    first, last = when.days
    span = before.days
    if when.weekly and span and span[0] != span[1]:  # "Tuesday" after "next week".
        return f"on {span[0] + timedelta((first.weekday() - span[0].weekday()) % 7)}"
    day = names[first.weekday()] if when.weekly else str(first)
    return f"on {day}" if first == last else f"from {first} to {last}"


def _in_pieces(before: Schedule, new: str, now: datetime) -> str:
    """The pieces of `before` that `new` does not say anew, and `new`."""
    with reading_in(before.tongue):
        old = cut(before.words.split(), now) or []
        if re.fullmatch(_HALF, new):
            return " ".join(f"{e.words} {new}" if e.kind == "clock" else e.words for e in old)
        if not (said := cut(new.split(), now)):
            return new
    given = {_topic(each) for each in said} - {"schedule_filler", "and_also"}
    kept = [each for each in old if _topic(each) not in given]
    linked = [
        each.words
        for previous, each, following in zip([None, *kept], kept, [*kept[1:], None], strict=False)
        if each.kind != "and_also" or (previous and following and previous.kind == following.kind)
    ]
    was, clocks = _likely(before, now), [each.value for each in said if each.kind == "clock"]
    if was and len(said) == len(clocks) == 1 and clocks[0].open:
        new = str(clocks[0].nearest(was))
    return " ".join([*linked, new])


def _topic(piece: Piece) -> str:
    """Pieces on one topic take each other's place."""
    if piece.kind == "day":
        return "day" if piece.value.days or piece.value.repeat else "part"
    return _TOPICS.get(piece.kind, piece.kind)

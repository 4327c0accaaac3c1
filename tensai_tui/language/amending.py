"""A correction counts from what it corrects: "15", "an hour later", "no, the 21st"."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import TYPE_CHECKING

from tensai_tui.i18n import SOURCE
from tensai_tui.language.lexicon import grammar
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.slots import MOMENTS, is_of_kind

if TYPE_CHECKING:
    from tensai_tui.language.moments import When


def new_value(text: str) -> str:
    """Without the "to" of "to Thursday at 10"."""
    return grammar(r"(?i)^<before_new_value> ").sub("", text.strip())


def when_near(text: str, old: date, now: datetime) -> "When":
    """`text`, where "the 21st" is in the month of `old` unless that has passed."""
    from tensai_tui.language.moments import parse_when

    said = parse_when(text, now)
    if not said.days or said.exact or said.weekly:
        return said
    with suppress(NotUnderstood, ValueError):
        # Only a bare day of the month is the same day in whichever month it is said.
        starts = [now.replace(now.year + 1, month, 1) for month in (1, 3)]
        wanted = [(start.date().replace(day=said.days[0].day),) * 2 for start in starts]
        day = old.replace(day=said.days[0].day)
        is_bare = re.search(r"\d", text) and wanted == [parse_when(text, s).days for s in starts]
        if is_bare and day >= now.date():
            return said._replace(days=(day, day))
    return said


def amended(kind: str, old: str, new: str, now: datetime) -> str:
    """`new`, with what it leaves out taken from `old`: "15" after "10 minutes" is "15 minutes"."""
    with suppress(NotUnderstood):
        is_moment = kind in (*MOMENTS, "half")
        if old and (kind.endswith("schedule") or (is_moment and not is_of_kind("when", old))):
            from tensai_tui.language import rescheduling

            return rescheduling.amended(old, new, now)
        if old and kind in ("time_unit", "half"):
            return _with_unit(old, new) if kind == "time_unit" else _moment(old, "", new, now)
        if old and kind == "duration" and is_of_kind("number", new):
            from tensai_tui.language.numbers import in_digits

            length = grammar(r" (?:<shift_earlier>|<shift_later>)$").sub("", old.lower())
            unit = re.fullmatch(r"[\d.,]+ ?([^\d]+)", in_digits(length))
            return f"{new} {unit[1]}" if unit else new
        if old and kind in MOMENTS:
            return _moment(old, new, "", now)
    return new


def _with_unit(old: str, unit: str) -> str:
    from tensai_tui.language.numbers import in_digits

    amount = re.match(r"[\d.,]+", in_digits(old.lower()))
    return f"{amount[0]} {unit}" if amount else unit


def _moment(old: str, new: str, half: str, now: datetime) -> str:
    from tensai_tui.language.lexicon import lexicon_of
    from tensai_tui.language.moments import When, parse_when

    before, said = parse_when(old, now), parse_when(new, now) if new else When()
    if said.exact or (said.clock and (said.days or said.repeat)):
        return new
    clock = said.clock or before.clock
    if not clock:
        return new
    if half := half or ("" if said.clock else said.part):
        time = f"{clock.hour % 12 or 12}:{clock.minute:02} {half}"
    elif clock.open and before.clock and not before.clock.open:
        # "Make it 8" after "7 pm": the reading that is nearer to the old time.
        was = before.clock.hour
        time = str(min(clock, clock.other_half(), key=lambda each: abs(each.hour - was)))
    elif clock.open:
        time = f"{clock.hour}:{clock.minute:02} {before.part}"
    else:
        time = "midnight" if clock.next_day and not clock.hour else str(clock)
    dated = said if said.days or said.repeat else before
    if dated.repeat:
        names = lexicon_of(SOURCE).tables["weekday"]
        return f"{time} every " + " and ".join(names[day] for day in sorted(dated.repeat))
    return f"{time} on {dated.days[0]}" if dated.days else time.strip()

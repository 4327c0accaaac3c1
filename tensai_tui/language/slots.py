"""The kinds of slot that a parser judges, and how a new value amends an old one.

A phrase that is only ambiguous, or whose weekday may not fit its date, is of its kind: the tool
then asks which reading is meant, or says what is wrong.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from tensai_tui.i18n import SOURCE
from tensai_tui.language.phrase import NotUnderstood

if TYPE_CHECKING:
    from tensai_tui.language.moments import When

# Whether a phrase is a time does not depend on when it is said.
_ANY_MOMENT = datetime(2026, 3, 11, 14, tzinfo=UTC)
_MOMENTS: dict[str, Callable[["When"], object]] = {
    "when": lambda when: True,
    "time": lambda when: when.clock,
    "time_of_day": lambda when: when.clock and not when.exact,
    "clock": lambda when: when.clock and not (when.days or when.repeat),
    "days": lambda when: not when.clock,
    "day": lambda when: when.days and not when.clock,
}
_SHAPES = {
    "half": r"(?i)[ap]\.? ?m\.?",
    "phone": r"\+?\(?\d[\d ().-]+\d",
    "email": r"[\w.+%'-]+@[\w-]+(?:\.[\w-]+)+",
    "url": r"(?i)https?://\S+|(?:[a-z\d][\w-]*\.)+[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?",
}
KINDS = (
    *_MOMENTS, *_SHAPES, "duration", "time_unit", "number", "place", "sure_place", "unit", "sum",
)  # fmt: skip


def is_of_kind(kind: str, text: str) -> bool:
    try:
        return bool(_parse(kind, text))
    except NotUnderstood as error:
        return error.is_of_its_kind


def _parse(kind: str, text: str) -> object:
    """Each parser is imported when it is needed: a request needs only one or two."""
    if kind in _SHAPES:
        return re.fullmatch(_SHAPES[kind], text)
    if kind in _MOMENTS:
        from tensai_tui.language.moments import parse_when

        return _MOMENTS[kind](parse_when(text, _ANY_MOMENT))
    if kind in ("duration", "time_unit"):
        from tensai_tui.language.durations import parse_duration

        return parse_duration(text) if kind == "duration" else parse_duration(f"2 {text}")
    if kind == "number":
        from tensai_tui.language.numbers import parse_number

        return parse_number(text) is not None
    if kind in ("place", "sure_place"):
        return _place(text, is_sure=kind == "sure_place")
    if kind == "unit":
        from tensai_tui.language.units import is_listed

        return is_listed(text)
    from tensai_tui.language.arithmetic import is_sum

    return is_sum(text)


def _place(text: str, *, is_sure: bool) -> object:
    """ "On" and "it" are codes of places. Where no "in" announces one, "nice" is no town."""
    from tensai_tui.language.lexicon import grammar, is_a
    from tensai_tui.language.places import find_place

    name = grammar("^(?:<before_place> )+").sub("", text.lower())
    if (len(name) <= 2 and not is_a("short_place", name)) or is_a("compass_point", name):
        return None
    is_word = is_a("doubtful_place", name) and not text.isupper()
    return None if is_sure and is_word else find_place(text)


def amended(kind: str, old: str, new: str, now: datetime) -> str:
    """`new`, with what it leaves out taken from `old`: "15" after "10 minutes" is "15 minutes"."""
    with suppress(NotUnderstood):
        if old and kind in ("time_unit", "half"):
            return _with_unit(old, new) if kind == "time_unit" else _moment(old, "", new, now)
        if old and kind == "duration" and is_of_kind("number", new):
            from tensai_tui.language.numbers import in_digits

            unit = re.fullmatch(r"[\d.,]+ ?([^\d]+)", in_digits(old.lower()))
            return f"{new} {unit[1]}" if unit else new
        if old and kind.endswith("schedule"):
            from tensai_tui.language import schedules

            return schedules.amended(old, new, now)
        if old and kind in _MOMENTS:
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

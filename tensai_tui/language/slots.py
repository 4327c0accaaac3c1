"""The kinds of slot that a parser judges.

A phrase that is only ambiguous, or whose weekday may not fit its date, is of its kind: the tool
then asks which reading is meant, or says what is wrong.
"""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from tensai_tui.language.phrase import NotUnderstood

if TYPE_CHECKING:
    from tensai_tui.language.moments import When

# Whether a phrase is a time does not depend on when it is said.
_ANY_MOMENT = datetime(2026, 3, 11, 14, tzinfo=UTC)
MOMENTS: dict[str, Callable[["When"], object]] = {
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
    *MOMENTS, *_SHAPES, "duration", "time_unit", "number", "place", "sure_place", "unit", "sum",
    "shift",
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
    if kind in MOMENTS:
        from tensai_tui.language.moments import parse_when

        return MOMENTS[kind](parse_when(text, _ANY_MOMENT))
    if kind in ("duration", "time_unit"):
        from tensai_tui.language.durations import parse_duration

        return parse_duration(text) if kind == "duration" else parse_duration(f"2 {text}")
    if kind == "shift":
        from tensai_tui.language.shifts import shift_of

        return shift_of(text)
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

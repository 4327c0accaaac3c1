"""Whether a model's call only repeats the sum or the conversion that the user typed."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from tensai_tui.tools import Context, Plan

# Of a long message, only the end is searched.
_CHARACTERS = 400
_SUM_WORDS = 25


def is_typed_sum(ctx: Context, plan: Plan) -> bool:
    """By its result, so that 0.15 * 80 passes for "15% of 80"."""
    from tensai_tui.language.arithmetic import calculate
    from tensai_tui.language.phrase import NotUnderstood

    for typed in _whole_sums(ctx.sentence[-_CHARACTERS:].split()):
        with suppress(NotUnderstood, OverflowError):
            if math.isclose(calculate(typed, ctx.language).value, plan.values["result"]):
                return True
    return False


def _whole_sums(words: list[str]) -> Iterator[str]:
    from tensai_tui.language.arithmetic import is_sum

    start = 0
    while start < len(words):
        ends = range(min(len(words), start + _SUM_WORDS), start, -1)
        end = next((end for end in ends if is_sum(" ".join(words[start:end]))), 0)
        if end:
            yield " ".join(words[start:end])
        start = end or start + 1


def is_typed_conversion(ctx: Context, plan: Plan) -> bool:
    """The message has the quantity, and names the other unit with no number of its own."""
    from tensai_tui.language.numbers import DIGITS, in_digits, parse_number
    from tensai_tui.language.phrase import NotUnderstood, tidy
    from tensai_tui.language.units import named

    phrase = in_digits(tidy(ctx.sentence[-_CHARACTERS:], _CHARACTERS))
    words = re.findall(rf"-?{DIGITS}|[^\s\d,.?!;:]+", phrase)
    found: set[tuple[float | None, str]] = set()
    for at in range(len(words)):
        number = None
        if at and words[at - 1][-1].isdigit():
            with suppress(NotUnderstood):
                number = parse_number(words[at - 1])
        names = (" ".join(words[at : at + count]) for count in (3, 2, 1))
        units = next(filter(None, map(named, names)), [])
        if number is not None or words[at] != "in":
            found |= {(number, unit.name) for unit in units}
    value, origin, target = (plan.values[key] for key in ("value", "from_unit", "to_unit"))
    has_quantity = (value, origin) in found or (value == 1 and (None, origin) in found)
    return has_quantity and (None, target) in found

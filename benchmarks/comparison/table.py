"""Taking turns, and putting what was measured in a row."""

from statistics import mean, quantiles
from typing import NamedTuple

# Under this many pairs, the spread is their whole range.
_ENOUGH_FOR_QUARTILES = 8


class Row(NamedTuple):
    measure: str
    ours: str = ""
    peer: str = ""
    ratio: str = ""
    spread: str = ""
    target: str = ""
    met: str = "not measured"


def in_turns(items, *sides):
    """What each side gives for each item. They take turns at going first."""
    for number, item in enumerate(items):
        order = [(number + step) % len(sides) for step in range(len(sides))]
        results = {index: sides[index](item) for index in order}
        yield tuple(results[index] for index in range(len(sides)))


def row(measure, pattern, pairs, *, sooner=False, middle=mean, at_least=None, at_most=None):
    """Of (ours, theirs) pairs. The ratio is ours over theirs or, with `sooner`, the inverse."""
    target = f"≥ {at_least}" if at_least else f"≤ {at_most}" if at_most else ""
    if not pairs:
        return Row(measure, target=target)
    mine, theirs = map(middle, zip(*pairs, strict=True))
    ratio, *ratios = (b / a if sooner else a / b for a, b in [(mine, theirs), *pairs])
    if len(ratios) >= _ENOUGH_FOR_QUARTILES:
        spread = "{0:.2f} to {2:.2f} (middle half)".format(*quantiles(ratios))
    else:
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}" * (len(ratios) > 1)
    is_met = ratio >= at_least if at_least else at_most and ratio <= at_most
    met = target and ("yes" if is_met else "**no**")
    shown = pattern.format(mine), pattern.format(theirs), f"{ratio:.2f}"
    return Row(measure, *shown, spread, target, met)


def waits_row(measure, pairs, target, counted="with a call from both"):
    """A wait is None where that side did not get there."""
    both = [pair for pair in pairs if None not in pair]
    measure += f" ({len(both)} of {len(pairs)} {counted})"
    return row(measure, "{:.2f} s", both, sooner=True, at_least=target)

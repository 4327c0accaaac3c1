"""Sums that no model is trusted with: "and in Fahrenheit?", or a dose by weight."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tensai_tui.language.lexicon import grammar
from tensai_tui.store import Message
from tensai_tui.store.messages import last_turn
from tensai_tui.store.reading import WORDS, Clause, Reading
from tensai_tui.text import fold
from tensai_tui.tools.roles import CALCULATOR, CONVERSION, SUMS

_ASKED = (
    r"(?:^|(?<=[,.;:]))\W*(?:<restating>\W+)*<into_unit> "
    r"(°? ?[a-z/]+(?: [a-z]+)??)(?: <restating>)*\W*$"
)
_QUANTITY = re.compile(r"(?<![\w:.,/])([-−]?\d+(?:[.,]\d+)?)(?![\d:]) ?(°? ?[^\W\d]+(?:/\w+)?|°)?")
_OTHER_SCALE = {"degree_Fahrenheit": "°C", "degree_Celsius": "°F"}
_MOST = 4


def in_other_units(text: str, earlier: Sequence[Message]) -> tuple[Clause, ...]:
    """A conversion for each such quantity of the message's first part, or else of the last turn."""
    if not (asked := grammar(_ASKED).search(said := fold(text))):
        return ()
    before, unit = said[: asked.start()].strip(), asked[1]
    if not before:
        turn = reversed(last_turn(earlier))
        told = (each for each in turn if each.role == "assistant" or each.card.status == "ok")
        found = [*_quantities(next((each.content for each in told if each.content), ""), unit)]
    elif before[-1] in ",.;:" and len(re.findall(r"\d[\d.,]*", before)) == 1:
        found = [*_quantities(before, unit, may_be_bare=True)]
    else:
        return ()
    calls = ({"value": v, "from_unit": u, "to_unit": unit} for v, u in dict.fromkeys(found))
    clauses = tuple(Clause(text, "asks", CONVERSION, 1.0, arguments=each) for each in calls)
    return clauses if len(clauses) <= _MOST else ()


def as_a_dose(text: str, reading: Reading) -> tuple[Clause, ...]:
    """Whatever else the message names, unless it wants something done or written."""
    is_open = all(each.tool in (WORDS, *SUMS) or each.act == "tells" for each in reading.clauses)
    has_rate = grammar(r"\d ?[a-zµ]*g(?: ?/| <rate_per> )").search(fold(text))
    if not (is_open and has_rate) or reading.has("text", "creative", "draft", "advice", "opinion"):
        return ()
    from tensai_tui.language.rates import dose_in

    dose = dose_in(text, reading.language)
    return (Clause(text, "asks", CALCULATOR, 1.0, arguments={"expression": dose}),) * bool(dose)


def _quantities(text: str, unit: str, *, may_be_bare: bool = False) -> Iterator[tuple[float, str]]:
    """Those that `unit` measures. Degrees with no scale are in the other one."""
    if not (found := _QUANTITY.findall(text[:2000])):
        return
    from tensai_tui.language.numbers import parse_number
    from tensai_tui.language.phrase import NotUnderstood
    from tensai_tui.language.units import measure_of, named, shared_measures

    targets = named(unit)
    other_scale = _OTHER_SCALE.get(targets[0].name) if len(targets) == 1 else None
    for number, name in found if targets else ():
        origin = name.strip()
        meanings = named(origin) if origin != "in" else []  # It is hardly ever inches.
        if other_scale:
            is_degrees = {each.name for each in meanings} >= _OTHER_SCALE.keys()
            origin = other_scale if is_degrees or (may_be_bare and not meanings) else origin
        # Ounces of flour are no fluid ounces, and °C no cups.
        elif (
            "°" in origin or not meanings or measure_of(meanings[0]) not in map(measure_of, targets)
        ):
            continue
        if origin and shared_measures(origin, unit):
            with suppress(NotUnderstood):
                yield parse_number(number.replace("−", "-")), origin

"""Units by the names people use. pint has the factors."""

import math
import re
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from tensai_tui.i18n import SOURCE, _, language, ngettext
from tensai_tui.language import currencies
from tensai_tui.language.lexicon import grammar, in_all_languages, lexicon_of
from tensai_tui.language.names import merged, named_in, naming_languages
from tensai_tui.language.numbers import format_number, in_digits, plain_digits
from tensai_tui.language.phrase import NotUnderstood, ambiguous, refusal, tidy

if TYPE_CHECKING:
    import pint

_DIGITS = 6
# The only names whose capitals matter.
_CASED = {"Mb": "mbit", "Gb": "gbit", "Kb": "kbit", "B": "byte", "NM": "nmi", "Nm": "n m"}
_CASED |= {"Mm": "megameter"} | {f"{size}Bps": f"{size}B/s" for size in "kKMG"}
# What a number after the unit counts, as in "5 foot 10".
_SMALLER = {"foot": "inch", "stone": "pound", "hour": "minute"}
_POWERS = {
    2: r"<square_before> ?(.+)|(.+?) ?(?:\^?2|<square_after>)",
    3: r"<cubic_before> ?(.+)|(.+?) ?(?:\^?3|<cubic_after>)",
}


class Unit(NamedTuple):
    #: As pint reads it. Never the user's text: pint evaluates what it is given.
    name: str
    singular: str
    plural: str

    def of(self, value: float, digits: int = _DIGITS) -> str:
        number = format_number(value, digits)
        many = abs(value) >= 2 if lexicon_of().plural_from_two else number != "1"
        return f"{number} {self.plural if many else self.singular}"


@cache
def _registry() -> "pint.UnitRegistry[Any]":
    import pint

    registry: pint.UnitRegistry[Any] = pint.UnitRegistry()
    registry.define("metric_teaspoon = 5 * milliliter")
    registry.define("metric_tablespoon = 15 * milliliter")
    return registry


@in_all_languages
def _key(name: str) -> str:
    """`name` without case, accents, plurals or the word for degrees."""
    phrase = tidy(name.replace("º", "°").replace('"', "''"), 40)
    phrase = re.sub(r"(?<=[a-z]{2})s\b", "", re.sub(r"[-_.·*]+ ?", " ", phrase))
    phrase = grammar(" ?/ ?| <per>").sub("/", phrase)
    return grammar("^(?:° ?|<degree> )(?=.)").sub("", phrase)


def measure_of(unit: Unit) -> str:
    """Like "length/time", for a listed unit."""
    measures = {name: each.heading for name, each in named_in(SOURCE, "units").items()}
    return measures.get(unit.name) or re.sub(r"[a-z_]+", lambda m: measures[m[0]], unit.name)


@cache
def _table(shown: str, codes: tuple[str, ...]) -> dict[str, list[Unit]]:
    table: dict[str, list[Unit]] = {}
    for name, each in merged("units", shown, codes).items():
        for key in set(map(_key, each.names)):
            table.setdefault(key, []).append(Unit(name, each.singular, each.plural))
    return table


def _simple(key: str) -> list[Unit]:
    """The likeliest unit for `key`, if it can be raised to a power or be part of a ratio."""
    return [
        unit for unit in _listed(key)[:1] if re.fullmatch(r"(?!degree_)\w+(\*\*\d)?", unit.name)
    ]


def _raised(unit: Unit, power: int) -> Unit:
    def label(name: str, count: int) -> str:
        if len(unit.singular) <= 2:
            return name + "²³"[power - 2]
        square = ngettext("square {unit}", "square {unit}", count)
        cubic = ngettext("cubic {unit}", "cubic {unit}", count)
        return (square if power == 2 else cubic).format(unit=name)

    return Unit(f"{unit.name}**{power}", label(unit.singular, 1), label(unit.plural, 2))


def _ratio(above: Unit, below: Unit) -> Unit:
    labels = (_("{unit} per {other}").format(unit=each, other=below.singular) for each in above[1:])
    return Unit(f"{above.name}/{below.name}", *labels)


def _listed(key: str) -> list[Unit]:
    """The units that `key` may name: listed ones, their squares and cubes, and their ratios."""
    if units := _table(language(), naming_languages()).get(key):
        return units
    if key.count("/") == 1:
        above, below = map(_simple, key.split("/"))
        return list(map(_ratio, above, below))
    for power, pattern in _POWERS.items():
        if match := grammar(pattern).fullmatch(key):
            units = _simple(match[1] or match[2])
            return [_raised(unit, power) for unit in units if "*" not in unit.name]
    return []


def _cased_key(name: str) -> str:
    return _key(re.sub(r"^\w+", lambda match: _CASED.get(match[0], match[0]), name.strip()))


def named(name: str) -> list[Unit]:
    """The listed units that `name` may mean, the likeliest first."""
    return _listed(_cased_key(name)) if len(name) <= 40 else []


def is_listed(name: str) -> bool:
    """Whether `name` is an everyday unit. Finding out about any other would load pint."""
    return bool(_listed(_cased_key(_split_rest(name)[0])))


def shared_measures(from_unit: str, to_unit: str) -> set[str]:
    """What two different everyday units both measure."""
    origins, targets = (_listed(_cased_key(each)) for each in (_split_rest(from_unit)[0], to_unit))
    return (
        {*map(measure_of, origins)} & {*map(measure_of, targets)} if origins != targets else set()
    )


def _split_rest(name: str) -> tuple[str, float, str]:
    """The "feet 10 inches" of "5 feet 10 inches", in its parts."""
    phrase = in_digits(tidy(name.replace('"', "''"), 100))
    match = grammar(r"([^\d/]+?)(?: <and>)? ?(\d+(?:[.,]\d+)?) ?(\D*)").fullmatch(phrase)
    if match and (large := _simple(_key(match[1]))):
        small = match[3] or _SMALLER.get(large[0].name, "")
        if small and any(measure_of(each) == measure_of(large[0]) for each in _listed(_key(small))):
            return match[1], float(plain_digits(match[2])), small
    return name, 0, ""


def _candidates(text: str) -> list[Unit]:
    name, key = text.strip(), _cased_key(text)
    if units := _listed(key):
        return units
    if currencies.named(name):
        problem = _('Currencies are not units. Ask for them like "50 dollars in euros".')
        raise NotUnderstood(problem, advice=_("Use the currency tool, if there is one."))
    for word in (name, name.lower()):
        if re.fullmatch("[A-Za-z_]+", word) and (known := _registry().parse_unit_name(word)):
            whole = "".join(known[0][:2])
            return [Unit(whole, *[whole.replace("_", " ")] * 2)]
    problem = refusal(_('Unknown unit "{text}".'), text).message
    raise NotUnderstood(problem, advice=_("Use a name like km, pounds or °F."))


def _converted(value: float, origin: Unit, target: Unit) -> float | None:
    registry = _registry()
    quantity, unit = registry.Quantity(value, origin.name), registry.Unit(target.name)
    # Bits and angles have no dimension, so pint would turn one into the other.
    roots = [
        registry.get_root_units(each.name, check_nonmult=False)[1] for each in (origin, target)
    ]
    if roots[0] == roots[1]:
        if roots[0] == registry.kelvin and quantity.to("kelvin").magnitude < -1e-9:
            raise NotUnderstood(_("{value} is below absolute zero.").format(value=origin.of(value)))
        result = float(quantity.to(unit).magnitude)
        return round(result, 9) if roots[0] == registry.kelvin else result
    fuel = {origin.name, target.name} & {"centiliter/kilometer"}
    if fuel and value and roots[0] == roots[1] ** -1:  # Miles a gallon and litres per 100 km.
        return float((1 / quantity).to(unit).magnitude)
    return None


class Conversion(NamedTuple):
    value: float
    origin: Unit
    result: float
    target: Unit

    def __str__(self) -> str:
        text = f"{self.origin.of(self.value, 12)} = {self.target.of(self.result)}"
        feet, tenths = divmod(round(self.result * 120), 120) if self.result < 10 else (0, 0)
        if self.target.name == "foot" and feet > 0 and tenths:  # Someone's height.
            text += f" ({feet} ft {format_number(tenths / 10)} in)"
        return text


@in_all_languages
def convert(value: float, from_unit: str, to_unit: str) -> Conversion:
    """`value` in another unit. The pair settles a name like "oz" or "degrees"."""
    if not 1e-100 < abs(value) < 1e100 and value != 0:
        raise refusal(_('"{text}" is too large or too small to convert.'), str(value))
    from_unit, rest, smaller = _split_rest(from_unit)
    if rest:
        value += math.copysign(convert(rest, smaller, from_unit).result, value)
    origins, targets = _candidates(from_unit), _candidates(to_unit)
    if origins == targets:
        return Conversion(value, origins[0], value, origins[0])
    found = [
        Conversion(value, origin, result, target)
        for origin in origins
        for target in targets
        if origin != target
        if (result := _converted(value, origin, target)) is not None and math.isfinite(result)
    ]
    if not found:
        problem = _("{origin} and {target} measure different things, so there is no conversion.")
        raise NotUnderstood(problem.format(origin=origins[0].plural, target=targets[0].plural))
    for text, units in (
        (from_unit, [each.origin.plural for each in found]),
        (to_unit, [each.target.plural for each in found]),
    ):
        if len(set(units)) > 1:
            raise ambiguous(text, *dict.fromkeys(units))
    return found[0]

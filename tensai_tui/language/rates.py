"""A rate and a quantity whose units cancel in one way only: 15 mg per kg, for 14 kg.

Every other word of the message must be known to change nothing, or there is no answer.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from tensai_tui.language import currencies, units
from tensai_tui.language.lexicon import grammar, is_a
from tensai_tui.language.numbers import DIGITS, format_number, in_digits, plain_digits
from tensai_tui.language.phrase import NotUnderstood, tidy

_CHARACTERS = 200
_DIGITS = 6
_NAME = r"(?:[€$£]|[^\W\d]+)"
# Rates that have a name of their own.
_SPELLED_OUT = {
    r"(?:km ?h|km heure|kph|kmph)\b": "km/h",
    r"mph\b": "miles/h",
    r"kilos?\b": "kg",
    r"(?<=[/ ])100(?=[,.?]|$| (?!km|kilom|mi)[a-z]{3})": "100 km",
}
# "Un enfant" is "1 enfant" by now. A number of tablets is no number of mg.
_CHANGES_A_DOSE = r"\b(?!1 )\d|\b<changes_sum>\b|\b<asks_amount> \w{3,}s\b"
# A day's work is not 24 hours, so no longer time is converted.
_CLOCK_UNITS = {"second", "minute", "hour"}


class _Amount(NamedTuple):
    number: float
    #: As it was typed.
    unit: str

    @property
    def measures(self) -> set[str]:
        if is_a("head_count", self.unit):
            return {"people"}
        money = {"money"} if currencies.named(self.unit) else set()
        return money | {*map(units.measure_of, units.named(self.unit))} - {"temperature"}

    def __str__(self) -> str:
        listed = units.named(self.unit)
        if "money" in self.measures and not listed:
            number = round(self.number, 2) if self.number >= 1 else self.number
            return f"{format_number(number, 12 if number >= 1 else _DIGITS)} {self.unit}"
        if listed:
            return listed[0].of(self.number)
        return f"{format_number(self.number, _DIGITS)} {self.unit}"

    def in_unit(self, unit: str) -> "_Amount | None":
        mine, other = units.named(self.unit), units.named(unit)
        shared = self.measures & _Amount(1, unit).measures
        if "people" in shared:
            return self
        if "money" in shared and currencies.named(self.unit) == currencies.named(unit):
            return _Amount(self.number, unit)
        if not shared - {"money"}:
            return None
        if mine == other:
            return self
        if "time" in shared and not {mine[0].name, other[0].name} <= _CLOCK_UNITS:
            return None
        return _Amount(units.convert(self.number, self.unit, unit).result, unit)


class Working(NamedTuple):
    value: float
    text: str

    def __str__(self) -> str:
        return self.text


def work_out(text: str, tongue: str = "") -> Working | None:
    """The answer to `text`, if it gives one rate and one quantity and asks nothing else."""
    with suppress(NotUnderstood):
        phrase = _prepared(text)
        above, below, phrase = _take_rate(phrase, tongue)
        quantity, phrase = _take_quantity(phrase, tongue)
        if above.number and below.number and (found := _cancelled(above, below, quantity)):
            result, steps = found
            is_dose = bool(above.measures & below.measures - {"money"})
            if answer := _as_asked(result, phrase, is_dose=is_dose):
                ends = dict.fromkeys(map(str, (result, answer)))
                return Working(answer.number, " = ".join([steps, *ends]))
    return None


def dose_in(text: str, tongue: str = "") -> str:
    """A dose's rate and weight alone. The name of a drug or a child changes nothing."""
    with suppress(NotUnderstood):
        above, below, rest = _take_rate(_prepared(text), tongue)
        weight, rest = _take_quantity(rest, tongue)
        is_changed = grammar(_CHANGES_A_DOSE).search(rest)
        others = (word for word in re.findall(_NAME, rest) if not is_a("around_rate", word))
        is_dose = "mass" in below.measures and "money" not in above.measures
        if is_dose and below.number and not (is_changed or any(map(units.named, others))):
            bare = f"{above.number:g} {above.unit}/{below.number:g} {below.unit}"
            bare += f", {weight.number:g} {weight.unit}"
            meant, read = _cancelled(above, below, weight), work_out(bare, tongue)
            # In some languages "1.125" is over a thousand.
            return bare if meant and read and read.value == meant[0].number else ""
    return ""


def _prepared(text: str) -> str:
    phrase = grammar(r"\b<one_portion>\b").sub("dose", tidy(text, _CHARACTERS))
    phrase = re.sub(rf"([€$£])({DIGITS})", r"\2 \1", in_digits(phrase))
    for named, spelled_out in _SPELLED_OUT.items():
        phrase = re.sub(rf"(?<![a-z]){named}", spelled_out, phrase)
    return phrase


def _take_rate(phrase: str, tongue: str) -> tuple[_Amount, _Amount, str]:
    """Also the rest of the phrase. It keeps the goods of "80 g of rice per person"."""
    rate = grammar(
        rf"(?<![\w.-])({DIGITS}) ?({_NAME})( <of_goods> ?{_NAME})?"
        rf"(?: ?/ ?| <rate_per>(?: |(?<=')))(?:(?<! a )({DIGITS}) ?)?({_NAME})"
    )
    if match := rate.search(phrase):
        above = _Amount(float(plain_digits(match[1], tongue)), match[2])
        below = _Amount(float(plain_digits(match[4] or "1", tongue)), match[5])
        if above.measures and below.measures:
            return (
                above,
                below,
                f"{phrase[: match.start()]},{match[3] or ''},{phrase[match.end() :]}",
            )
    raise NotUnderstood("")


def _take_quantity(phrase: str, tongue: str) -> tuple[_Amount, str]:
    for match in re.finditer(rf"(?<![\w.-])({DIGITS}) ?({_NAME})", phrase):
        quantity = _Amount(float(plain_digits(match[1], tongue)), match[2])
        if quantity.measures:
            return quantity, f"{phrase[: match.start()]},{phrase[match.end() :]}"
    raise NotUnderstood("")


def _cancelled(above: _Amount, below: _Amount, quantity: _Amount) -> tuple[_Amount, str] | None:
    """The result and the steps to it, if the quantity cancels one side of the rate alone."""
    times, over = quantity.in_unit(below.unit), quantity.in_unit(above.unit)
    if times and over and units.named(above.unit) != units.named(below.unit):
        # In mg per kg both sides are masses. Pounds are a body's weight, and grams may be either.
        is_of_its_size = 0.1 < times.number / (quantity.number or 1) < 10
        is_like_above = 0.1 < over.number / (quantity.number or 1) < 10
        times, over = (times, None) if is_of_its_size and not is_like_above else (None, None)
    per = str(below) if below.number != 1 else str(below).partition(" ")[2]
    rate = f"{above}/{per}"
    if times and not over:
        used, steps = times, f"{rate} × {times}"
        result = _Amount(above.number * times.number / below.number, above.unit)
    elif over and not times:
        used, steps = over, f"{over} ÷ {rate}"
        result = _Amount(over.number * below.number / above.number, below.unit)
    else:
        return None
    return result, steps if used.number == quantity.number else f"{quantity} = {used}; {steps}"


def _as_asked(result: _Amount, rest: str, *, is_dose: bool) -> _Amount | None:
    """`result` in the unit that `rest` asks for, if that is all that its words do."""
    asking = grammar(r"\b(?:<asks_time>|<asks_length>|<asks_amount>)(?:\b|(?<='))")
    if len(asking.findall(rest)) > 1 or grammar(r"\b<changes_sum>\b").search(rest):
        return None
    question = asking.split(rest)[-1]
    for measure, place in (("time", rest), ("length", rest), ("money", question)):
        if grammar(rf"\b<asks_{measure}>\b").search(place) and measure not in result.measures:
            return None
    goods: set[str] = set()
    wanted: set[str] = set()

    def take(match: re.Match[str]) -> str:
        word = match[1]
        if grammar("<around_rate>|<asks_money>").fullmatch(word):
            return match[0]
        (wanted if _Amount(1, word).measures else goods).add(word)
        return ","

    rest = grammar(r"\b(?:<asks_time>|<asks_length>)\b").sub(",", rest)
    rest = grammar(rf"\b<asks_amount>(?: |(?<='))({_NAME})").sub(take, rest)
    rest = asking.sub(",", rest)
    rest = grammar(rf"\b<of_goods>(?: |(?<='))({_NAME})").sub(take, rest)
    rest = grammar(rf"({_NAME}) (?=<before_price>\b)").sub(take, rest)
    rest = grammar(rf"{_NAME} <before_rate>\b|\b<before_rate>\b").sub(",", rest)
    rest = grammar(r"\b(?:<around_rate>|<asks_money>|<before_price>)(?:\b|(?<='))").sub(",", rest)
    rest = re.sub(rf"({_NAME})$", lambda m: take(m) if units.named(m[1]) else m[0], rest)
    # Two kinds of goods may have two prices, and a number of tablets is no number of mg.
    is_unclear = len(goods) > 1 or (is_dose and any(word.endswith("s") for word in goods))
    if is_unclear or len(wanted) > 1 or re.search(r"[^ ,.?!:;'-]", rest):
        return None
    return result.in_unit(wanted.pop()) if wanted else result

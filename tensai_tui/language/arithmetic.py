"""A calculator on exact fractions. It reads its own small grammar: nothing is run as code."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar, in_one_language, lexicon_of, meanings
from tensai_tui.language.numbers import DIGITS, format_number, plain_digits
from tensai_tui.language.phrase import NotUnderstood, refusal, tidy
from tensai_tui.language.spoken_sums import in_symbols
from tensai_tui.text import words

MAX_LENGTH = 1000
MAX_DIGITS = 300
_EXACT_DIGITS = 100

Number = Fraction | float

_CONSTANTS = {"pi": math.pi, "e": math.e}


class _NoSum(NotUnderstood):
    """The words are at fault, where with 1/0 the numbers are."""

    is_foreign = True


def _bounded(value: Number) -> Number:
    if abs(value) >= 10**MAX_DIGITS:
        raise OverflowError
    if isinstance(value, Fraction) and value.denominator >= 10**MAX_DIGITS:
        return float(value)
    return value


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1:
        bits = max(base.numerator.bit_length(), base.denominator.bit_length())
        if bits * abs(exponent) < 4000:
            return _bounded(base ** int(exponent))
    value = math.pow(base, exponent)
    if base and not value:
        raise NotUnderstood(_("The result is too small to tell from zero."))
    return _bounded(value)


def _factorial(value: Number) -> Number:
    if value != int(value):
        raise ValueError
    return _bounded(Fraction(math.factorial(min(int(value), MAX_DIGITS))))


def _round(value: Number, places: Number = Fraction(0)) -> Number:
    """Halves go away from zero, as taught at school."""
    scale = _power(Fraction(10), Fraction(int(places)))
    rounded = math.floor(max(value, -value) * scale + Fraction(1, 2)) / scale
    return rounded if value >= 0 else -rounded


def _sine(angle: Number) -> float:
    """Exactly 0 at a multiple of pi, where floats leave 1e-16."""
    sine = math.sin(angle)
    return 0.0 if abs(sine) < 1e-15 * min(math.fabs(angle), 1000) else sine


def _cosine(angle: Number) -> float:
    return _sine(angle + math.pi / 2)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{
        name: getattr(math, name)
        for name in ("sqrt", "cbrt", "exp", "log2", "log10", "asin", "acos", "atan", "radians")
    },
    "floor": math.floor,
    "ceil": math.ceil,
    "sin": _sine,
    "cos": _cosine,
    "tan": lambda angle: _sine(angle) / _cosine(angle),
    "ln": math.log,
    "log": lambda value, base=10: math.log(value, base),
    "abs": abs,
    "round": _round,
    "pow": _power,
    "factorial": _factorial,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "sum": lambda *values: sum(values),
    "mean": lambda *values: sum(values) / len(values),
}


class Calculation(NamedTuple):
    #: The expression as it was understood.
    expression: str
    value: Number

    def __str__(self) -> str:
        exact = isinstance(self.value, Fraction) and 10**20 % self.value.denominator == 0
        digits = _EXACT_DIGITS if exact and abs(self.value) < 10**_EXACT_DIGITS else 12
        text = f"{self.expression} = {format_number(self.value, digits)}"
        is_fraction = isinstance(self.value, Fraction) and 1 < self.value.denominator < 1000
        return f"{text} ({self.value})" if is_fraction and text.count("/") > 1 else text


class _Reader:
    """Recursive descent, from the loosest operator to the tightest. `shown` is the echo."""

    def __init__(self, tokens: list[str], tongue: str) -> None:
        self.tokens, self.tongue = [*tokens, "", ""], tongue
        self.at = 0
        self.shown = ""
        self.of = f" {lexicon_of().words['of_number']} "

    def take(self, *symbols: str, show: str = "{}") -> str:
        token = self.tokens[self.at]
        if token not in symbols:
            return ""
        self.at += 1
        self.shown += show.format(token)
        return token

    def starts_value(self, ahead: int = 0) -> bool:
        token = self.tokens[self.at + ahead]
        return token in (*_FUNCTIONS, *_CONSTANTS, "(") or token[-1:].isdigit()

    def sum(self) -> Number:
        first = self.at
        total = self.product()
        adds_shares = self.tokens[first + 1 : self.at] == ["%"]
        while sign := self.take("+", "-", show=" {} "):
            start = self.at
            term = self.product()
            if self.tokens[start + 1 : self.at] == ["%"] and not adds_shares:
                self.shown += self.of + format_number(total)  # 80 + 15% is 92, as on a till.
                term *= total
            total = _bounded(total + term if sign == "+" else total - term)
        return total

    def product(self) -> Number:
        total = self.signed()
        while True:
            operator = self.take("*", "/", "//", "mod", show=" {} ")
            operator = operator or self.take("of", show=self.of)
            operator = operator or self.take("%", show=" mod ")
            if not operator:
                if not self.starts_value() or self.tokens[self.at][0] in ".0123456789":
                    return total
                self.shown += " * "
            factor = self.signed()
            if operator == "/":
                total /= factor
            elif operator == "//":
                total = Fraction(total // factor)
            else:
                total = total % factor if operator in ("mod", "%") else total * factor
            total = _bounded(total)

    def signed(self) -> Number:
        if sign := self.take("-", "+"):
            return -self.signed() if sign == "-" else self.signed()
        base = self.suffixed()
        return _power(base, self.signed()) if self.take("^") else base

    def suffixed(self) -> Number:
        value = self.atom()
        if self.take("!"):
            return _factorial(value)
        if self.take("°"):
            return math.radians(value)
        return value / 100 if not self.starts_value(1) and self.take("%") else value

    def atom(self) -> Number:
        if name := self.take(*_CONSTANTS):
            return _CONSTANTS[name]
        if name := self.take(*_FUNCTIONS):
            return self.call(name)
        if self.take("("):
            value = self.sum()
            self.close()
            return value
        if not self.starts_value():
            raise SyntaxError
        digits, _e, exponent = self.tokens[self.at].partition("e")
        self.at += 1
        scale = _power(Fraction(10), Fraction(exponent or 0))
        value = _bounded(Fraction(plain_digits(digits, self.tongue)) * scale)
        self.shown += format_number(value, _EXACT_DIGITS)
        return value

    def call(self, name: str) -> Number:
        if self.take("("):
            arguments = [self.sum()]
            while self.take(",", ";", show="; " if lexicon_of().decimal_mark == "," else ", "):
                arguments.append(self.sum())
            self.close()
        else:
            self.shown += "("
            arguments = [self.suffixed()]
            self.shown += ")"
        # What people and models mean by these differs, so the echo says which was used.
        if name in ("sin", "cos", "tan") and not re.search(r"(°|pi|radians).*\)$", self.shown):
            self.shown = self.shown[:-1] + " rad)"
        if name == "log" and len(arguments) == 1:
            self.shown = self.shown[:-1] + ", base 10)"
        try:
            value = _FUNCTIONS[name](*arguments)
        except TypeError:
            raise SyntaxError from None
        return _bounded(value if isinstance(value, float) else Fraction(value))

    def close(self) -> None:
        if not self.take(")"):
            raise SyntaxError


def _tokens(text: str, tongue: str) -> list[str]:
    # Folding alone would turn 5² into 52.
    phrase = tidy(re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text[: MAX_LENGTH + 1]), MAX_LENGTH)
    phrase = in_symbols(phrase)
    uses_comma = tongue and lexicon_of(tongue).decimal_mark == ","
    lists = "pow|min|max|sum|mean" + ("" if uses_comma else "|round|log")
    if re.search(rf"(?:{lists}) ?\(", phrase) and not re.search(";|, ", phrase):
        phrase = phrase.replace(",", ", ")
    return re.findall(rf"{DIGITS}(?:e[-+]?\d+)?|log(?:10|2)(?!\d)|[a-z]+|//|\S", phrase)


@in_one_language
def calculate(text: str, tongue: str = "") -> Calculation:
    """Work out `text`. `tongue` says whether 1,250 has a decimal comma."""
    reader = _Reader(_tokens(text, tongue), tongue)
    try:
        value = reader.sum()
        if reader.tokens[reader.at]:
            raise SyntaxError
    except SyntaxError:
        if token := reader.tokens[reader.at]:
            problem = refusal(_('Unexpected "{text}" in the sum.'), token).message
            raise _NoSum(
                problem, advice=_("Use numbers, + - * / ^ %, brackets and sqrt.")
            ) from None
        raise _NoSum(refusal(_('"{text}" is incomplete.'), text).message) from None
    except ZeroDivisionError:
        raise NotUnderstood(_("Division by zero has no result.")) from None
    except OverflowError:
        problem = _("The result is too large: more than {limit} digits.")
        raise NotUnderstood(problem.format(limit=MAX_DIGITS)) from None
    except RecursionError:
        raise refusal(_('"{text}" is nested too deeply.'), text) from None
    except ValueError:
        raise refusal(_('"{text}" has no real result.'), text) from None
    return Calculation(reader.shown, value)


def is_sum(text: str) -> bool:
    """Whether `text` does something with numbers. "15%", "24/7" and "555-0199" do not."""
    numbers = {*meanings("number"), *meanings("scale"), "pi"}
    if not re.search(r"[\d¼-¾]", text) and numbers.isdisjoint(words(text)):
        return False
    if re.fullmatch(r"[+(]*\d[\d ()]*-\d{4}|\d+([-/])\d+(\1\d+)+|\+[\d ()-]+", text):
        return False
    try:
        shown = calculate(text).expression
    except NotUnderstood as error:
        return not isinstance(error, _NoSum)
    is_done = re.search(r"[\w)%°] [-+*/] |[!^]|\w\(| mod |[%)] \w+ ", shown)
    is_fraction = re.fullmatch(r"\(\d+ / \d+\)", shown)
    return (
        bool(is_done) and not is_fraction and not grammar(r"(?:^|[a-z] )<not_a_sum>$").search(text)
    )

"""Numbers in digits or in words."""

import re
from typing import TYPE_CHECKING

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar, in_one_language, is_a, lexicon_of, meanings
from tensai_tui.language.phrase import ambiguous, refusal, tidy

if TYPE_CHECKING:  # A timer should not wait for it to load.
    from fractions import Fraction

#: Digits with any marks of thousands and decimals; `plain_digits` decides which is which.
DIGITS = r"(?:\d{1,3}(?:[ '_]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+)"

_Read = tuple[int | None, int]


def _below_hundred(words: list[str], at: int) -> _Read:
    values = meanings("number")
    pair = " ".join(words[at : at + 2])
    word = pair if pair in values else words[at]
    if word not in values:
        return None, at
    value, at = values[word], at + len(word.split())
    if value >= 20:
        linked = is_a("linked_unit", " ".join(words[at : at + 2]))
        rest, end = _below_hundred(words, at + linked)
        # Some languages have one word for each of the hundreds.
        if rest and rest < (100 if value >= 100 else 20 if is_a("takes_teens", word) else 10):
            return value + rest, end
    return value, at


def _cardinal(words: list[str], at: int, scales: tuple[int, ...]) -> _Read:
    """The longest number that starts at `words[at]`, and where it ends."""
    if not scales:
        return _below_hundred(words, at)
    count, end = _cardinal(words, at, scales[1:])
    if meanings("scale").get(words[end]) != scales[0]:
        return count, end
    total = (1 if count is None else count) * scales[0]
    rest, after = _cardinal(words, end + 1 + is_a("after_scale", words[end + 1]), scales[1:])
    return (total + rest, after) if rest else (total, end + 1)


def _run_in_digits(run: re.Match[str]) -> str:
    parts = re.split("([ -])", run[0])
    words, gaps = [*parts[::2], "", ""], [*parts[1::2], ""]
    result, at = "", 0
    while words[at]:
        value, end = _cardinal(words, at, (10**9, 10**6, 1000, 100))
        end = max(end, at + 1)
        result += (words[at] if value is None else str(value)) + gaps[end - 1]
        at = end
    return result


def _scaled(match: re.Match[str]) -> str:
    from decimal import Decimal

    above, _bar, below = match[1].replace(",", ".").partition("/")
    value = Decimal(above) * meanings("scale").get(match[2], 1000) / int(below or 1)
    return f"{value.normalize():f}"


def in_digits(phrase: str) -> str:
    """A tidy `phrase` with its number words as digits: "seven thirty five" gives "7 35"."""
    # Most phrases have no such word, and compiling these is a tenth of a plain request's time.
    said = set(re.findall(r"[^\W\d]+", phrase))
    if said & {"k", *meanings("scale")}:
        phrase = grammar(r"\b<half> (?:<a_number> |1 )?(?=<scale>\b)").sub("1/2 ", phrase)
        count = r"(?<![\w.,])([1-3]/[2-4]|\d+(?:\.\d+|,\d\d?)?)"
        phrase = grammar(rf"{count}(?: (<scale>)|k)\b").sub(_scaled, phrase)
        phrase = grammar(r"\b<a_number> (?=<scale>\b)").sub("one ", phrase)
    if said & {*meanings("number"), *meanings("scale")}:
        word = r"(?:<number>|<scale>)\b"
        phrase = grammar(rf"\b{word}(?:[ -](?:<and>[ -])?{word})*").sub(_run_in_digits, phrase)
    # At most three digits a word: "one point five million" must not become 1.5000000.
    decimals = grammar(r"(\d) <point> (\d{1,3}(?: \d)*)(?! ?\d)")
    return decimals.sub(lambda match: f"{match[1]}.{match[2].replace(' ', '')}", phrase)


def plain_digits(digits: str, tongue: str = "") -> str:
    """A match of `DIGITS` as Python writes a number. `tongue` settles 1,250."""
    plain = re.sub("[ '_]", "", digits)
    uses_comma = lexicon_of(tongue).decimal_mark == ","
    if uses_comma and re.fullmatch(r"[1-9]\d{0,2}[.,]000", digits):
        raise ambiguous(digits, digits[:-4], digits[:-4] + "000")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", plain):
        decimal_comma = uses_comma and plain.count(",") == 1 and "." not in plain
        return plain.replace(",", "." if decimal_comma else "")
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(\.\d{3}|,\d+)", plain):
        plain = plain.replace(".", "")
    if (plain := plain.replace(",", ".")).count(".") > 1:
        raise refusal(_('"{text}" is not a number.'), digits)
    return plain


@in_one_language
def parse_number(text: str) -> float:
    """The value of "1,5", "1 000", "minus three", "deux et demi", "1 1/2" or "2e3"."""
    phrase = in_digits(tidy(text))
    share = grammar(r"\b(?:<and> )?(?:<a_number> |(\d)[ -])?(<fraction>)$")
    phrase = share.sub(lambda match: f"{match[1] or 1}/{meanings('fraction')[match[2]]}", phrase)
    phrase = grammar(r" <and> (?=\d/)").sub(" ", phrase)
    for spoken, fraction in (
        (r"(?:(?:<a_number>|1)[ -])?<half>(?: <a_unit>)?", "1/2"),
        (r"<a_unit>", "1"),
    ):
        phrase = grammar(rf"\b(?:<and> )?{spoken}$").sub(fraction, phrase)
    match = grammar(
        r"(?:(?P<minus>-|<minus>)|\+)? ?(?:"
        r"(?:(?P<whole>\d+) )?(?P<ratio>\d+/[1-9]\d*)"
        rf"|(?P<digits>{DIGITS})(?:e(?P<exponent>[-+]?\d\d?))?)"
    ).fullmatch(phrase)
    if not match or len(phrase) > 100:
        raise refusal(_('"{text}" is not a number.'), text)
    if match["ratio"]:
        above, below = map(int, match["ratio"].split("/"))
        value = (int(match["whole"] or 0) * below + above) / below
    else:
        value = float(f"{plain_digits(match['digits'])}e{match['exponent'] or 0}")
    return -value if match["minus"] and value else value


def format_number(value: "float | Fraction", digits: int = 12) -> str:
    """`value` to `digits` significant digits, or all of its whole part, with no thousands marks."""
    from decimal import Decimal, localcontext

    above, below = value.as_integer_ratio()
    whole = len(str(abs(int(value))))
    with localcontext(prec=max(digits, whole if whole <= 15 else 0)):
        rounded = (Decimal(above) / below).normalize()
    text = f"{rounded:f}" if -10 < rounded.adjusted() < max(digits, 15) else f"{rounded:e}"
    return text.replace(".", lexicon_of().decimal_mark)

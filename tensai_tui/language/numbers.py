"""Numbers in digits or in words."""

import re
from decimal import Decimal, localcontext
from fractions import Fraction

from tensai_tui.i18n import _, language
from tensai_tui.language.phrase import ambiguous, refusal, tidy

_ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_FRENCH = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze"
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_FRENCH_TENS = "vingt trente quarante cinquante soixante septante huitante nonante"
_SCALES = {
    **dict.fromkeys(("billion", "milliard", "milliards"), 10**9),
    **dict.fromkeys(("million", "millions"), 10**6),
    **dict.fromkeys(("thousand", "mille"), 1000),
    **dict.fromkeys(("hundred", "cent", "cents"), 100),
}
_VALUES = {
    **{word: n for row in (_ENGLISH, _FRENCH) for n, word in enumerate(row.split())},
    **{w: n * 10 for row in (_ENGLISH_TENS, _FRENCH_TENS) for n, w in enumerate(row.split(), 2)},
} | {"une": 1, "seize": 16, "vingts": 20, "fourty": 40, "octante": 80}

#: Digits with any marks of thousands and decimals; `read_digits` decides which is which.
DIGITS = r"(?:\d{1,3}(?:[ '_]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+)"

_Read = tuple[int | None, int]


def _below_hundred(words: list[str], at: int) -> _Read:
    value = _VALUES.get(words[at])
    if value is None:
        return None, at
    word, at = words[at], at + 1
    if word == "quatre" and words[at] in ("vingt", "vingts"):
        word, value, at = "quatre-vingt", 80, at + 1
    if word == "dix" and words[at] in ("sept", "huit", "neuf"):
        return 10 + _VALUES[words[at]], at + 1
    if value >= 20:
        linked = words[at] == "et" and words[at + 1] in ("un", "une", "onze")
        rest, end = _below_hundred(words, at + linked)
        if rest and rest < (20 if word in ("soixante", "quatre-vingt") else 10):
            return value + rest, end
    return value, at


def _cardinal(words: list[str], at: int, scales: tuple[int, ...]) -> _Read:
    """The longest number that starts at `words[at]`, and where it ends."""
    if not scales:
        return _below_hundred(words, at)
    count, end = _cardinal(words, at, scales[1:])
    if _SCALES.get(words[end]) != scales[0]:
        return count, end
    total = (1 if count is None else count) * scales[0]
    rest, after = _cardinal(words, end + 1 + (words[end + 1] == "and"), scales[1:])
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
    return f"{(Decimal(match[1].replace(',', '.')) * _SCALES[match[2]]).normalize():f}"


def in_digits(phrase: str) -> str:
    """A tidy `phrase` with its number words as digits: "seven thirty five" gives "7 35"."""
    scale = "|".join(_SCALES)
    scaled = rf"(?<![\d.,])(\d+(?:\.\d+|,\d\d?)?) ({scale})\b"
    phrase = re.sub(rf"\ba (?=(?:{scale})\b)", "one ", re.sub(scaled, _scaled, phrase))
    word = rf"(?:{'|'.join(_VALUES)}|{scale})\b"
    phrase = re.sub(rf"\b{word}(?:[ -](?:(?:and|et)[ -])?{word})*", _run_in_digits, phrase)
    # At most three digits a word: "one point five million" must not become 1.5000000.
    decimals = r"(\d) (?:point|virgule) (\d{1,3}(?: \d)*)(?! ?\d)"
    return re.sub(decimals, lambda match: f"{match[1]}.{match[2].replace(' ', '')}", phrase)


def read_digits(digits: str, tongue: str = "") -> Fraction:
    """The exact value of a match of `DIGITS`. `tongue` settles 1,250."""
    plain = re.sub("[ '_]", "", digits)
    french = (tongue or language()) == "fr"
    if french and re.fullmatch(r"[1-9]\d{0,2}[.,]000", digits):
        raise ambiguous(digits, digits[:-4], digits[:-4] + "000")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", plain):
        decimal_comma = french and plain.count(",") == 1 and "." not in plain
        return Fraction(plain.replace(",", "." if decimal_comma else ""))
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(\.\d{3}|,\d+)", plain):
        plain = plain.replace(".", "")
    try:
        return Fraction(plain.replace(",", "."))
    except ValueError:
        raise refusal(_('"{text}" is not a number.'), digits) from None


def parse_number(text: str) -> float:
    """The value of "1,5", "1 000", "minus three", "deux et demi", "1 1/2" or "2e3"."""
    phrase = in_digits(tidy(text))
    for spoken, fraction in (
        (r"(?:(?:a|1)[ -])?(?:half|demie?)(?: an?)?", "1/2"),
        (r"3[ -]quart(?:er)?s", "3/4"),
        (r"(?:(?:a|1)[ -])?quart(?:er)?", "1/4"),
        (r"an?", "1"),
    ):
        phrase = re.sub(rf"\b(?:(?:and|et) )?{spoken}$", fraction, phrase)
    match = re.fullmatch(
        r"(?:(?P<minus>-|minus|moins|negative)|\+)? ?(?:"
        r"(?:(?P<whole>\d+) )?(?P<ratio>\d+/[1-9]\d*)"
        rf"|(?P<digits>{DIGITS})(?:e(?P<exponent>[-+]?\d\d?))?)",
        phrase,
    )
    if not match or len(phrase) > 100:
        raise refusal(_('"{text}" is not a number.'), text)
    if match["ratio"]:
        value = int(match["whole"] or 0) + Fraction(match["ratio"])
    else:
        value = read_digits(match["digits"]) * Fraction(10) ** int(match["exponent"] or 0)
    return float(-value if match["minus"] else value)


def format_number(value: float | Fraction, digits: int = 12) -> str:
    """`value` to `digits` significant digits, or all of its whole part, with no thousands marks."""
    exact = Fraction(value)
    whole = len(str(abs(int(exact))))
    with localcontext(prec=max(digits, whole if whole <= 15 else 0)):
        rounded = (Decimal(exact.numerator) / exact.denominator).normalize()
    text = f"{rounded:f}" if -10 < rounded.adjusted() < max(digits, 15) else f"{rounded:e}"
    return text.replace(".", ",") if language() == "fr" else text

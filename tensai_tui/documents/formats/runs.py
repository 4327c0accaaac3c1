"""Putting in characters what a page says by position, by a stroke or by its font."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

Look = Literal["", "hidden", "struck", "raised", "lowered"]
Run = tuple[Look, str]

_SYMBOL = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-@¢£¥¬\xad®¯²³´¶·¸¹º»ÆÖ×åò",
    "αβχδεφγηιϕκλµνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−≅′≤∞←↑→↓″≥×∂•÷≠≡≈∅√⋅∑∫",
)
_WINGDINGS = str.maketrans("¨opqxýþûüàèßçJL(*", "☐☐☐☐☒☒☑✗✓→→←←☺☹☎✉")
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS}
# Word processors also store such a font's characters from U+F000 on.
_PRIVATE = {0xF000 + code: code for code in range(0x20, 0x100)}


def in_font(text: str, font: str) -> str:
    """What `text` looks like in `font`: an m in Symbol is a µ."""
    letters = _FONTS.get(font.lower())
    return text.translate(_PRIVATE).translate(letters) if letters else text


def spelled(runs: Iterable[Run]) -> str:
    seen = (run for run in runs if run[0] != "hidden" and run[1])
    joined = [
        (look, "".join([run[1] for run in same])) for look, same in groupby(seen, lambda r: r[0])
    ]
    pieces = [""]
    for index, (look, text) in enumerate(joined, 1):
        after = joined[index][1] if index < len(joined) else ""
        pieces.append(shown(look, text, pieces[-1], after) if look else text)
    return re.sub("  +", " ", "".join(pieces).replace("\t", " ")).strip()


def shown(look: Look, text: str, before: str, after: str) -> str:
    if look == "struck":
        return f" ~~{text.strip()}~~ " if text.strip() else text
    if look == "lowered":
        return f"_{text}" if before[-1:].isdigit() else text
    if after in ("/", "⁄"):  # The top of a fraction.
        return f" {text}"
    # Not a power: an ordinal's ending, a note in brackets, a currency or a trade mark.
    if not re.match(r"[-+−–(]|\d|[^\We](?![^\W\d])", power := text.strip()):
        return text
    space = " " * text.endswith(" ")
    is_simple = re.fullmatch(r"[-+−–]?[\w.,]+|\(.*\)", power) and not (space + after)[:1].isdigit()
    return (f"^{power}" if is_simple else f"^({power})") + space


def grouped(term: str) -> str:
    """A part of a formula, in brackets unless it is one word or number."""
    return term if re.fullmatch(r"[\w.,]*", term := term.strip()) else f"({term})"


def numeral(number: int, style: str) -> str:
    """An item's number in the style of `1`, `a`, `A`, `i` or `I`."""
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    if style in "aA":
        return chr(ord(style) + (number - 1) % 26) * ((number + 25) // 26)
    roman = ""
    values = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
    for value, letters in zip(values, "m cm d cd c xc l xl x ix v iv i".split(), strict=True):  # noqa: SIM905
        count, number = divmod(number, value)
        roman += letters * count
    return roman if style == "i" else roman.upper()

"""A sum as people say it, rewritten in the calculator's symbols."""

import re

from tensai_tui.language.lexicon import entries, grammar, meanings
from tensai_tui.language.numbers import in_digits

_TRIMS = (
    (r"^<before_sum> ", ""),
    (r" ?(?:=|<equals>)$|\b(?:math|np|numpy)\.|\b<the_in_sum> ", ""),
    (r"[$€£]|(?<![a-z])<money_in_sum>\b", ""),
    (r"(?<![a-z])<percent>\b", "%"),
)
_FRACTIONS = (
    (r"(?<![\d.,])(\d+) (?:<and> )?(\d/\d\d?)\b", r"(\1 + \2)"),  # 1½
    (r"(?<![\d.,])(\d+) <and> (?:<a_number> )?<half>\b", r"\1.5"),
    # Without brackets, 1/2 divided by 1/4 would be an eighth.
    (r"(÷ ?|<divided_by> | / )(\d+/\d+)(?![\d.,^])", r"\1(\2)"),
    (r"(?<![\d.,^/])(\d+/\d+)(?= <of_number>\b)", r"(\1)"),
)
_SYMBOLS = (
    (r"\b<to_the> (\d+)(?:<nth>(?: <power>)?| <power>)\b", r"^\1"),
    (r"(?<=\d) <factorial>$", "!"),
    (r"\b(?:<a_number> )?<half_of>\b", "(1/2) *"),
    (r"\b<square_root>(?: <of_number>)?\b|√", " sqrt "),
    (r"\b<cube_root>(?: <of_number>)?\b", "cbrt"),
    (r"\b<factorial>(?: <of_number>)?\b", "factorial"),
    (r"\b<squared>\b", "^2"),
    (r"\b<cubed>\b", "^3"),
    (r"\*\*|\b<to_the_power>\b", "^"),
    (r"[×·⋅]|(?<![a-z])x(?![a-z])|\b<times>\b", "*"),
    (r"÷|\b<divided_by>\b", "/"),
    (r"\b<plus>\b", "+"),
    (r"\b<minus>\b", "-"),
    (r"\b<modulo>\b", "mod"),
    (r"\b<mean>\b", "mean"),
    (r"(?<=[%)]) ?<of_number>\b", " of "),
    (r"(?<![a-z])<angle_degrees>\b", "°"),
    (r"π", "pi"),
    (r"\[", "("),
    (r"\]", ")"),
)


def _replaced(phrase: str, rules: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in rules:
        phrase = grammar(pattern).sub(replacement, phrase)
    return " ".join(phrase.split())


def _exponent(match: re.Match[str]) -> str:
    return f"^{meanings('ordinal')[match[1]]}"


def _share(match: re.Match[str]) -> str:
    return f"({match[1] or 1}/{meanings('fraction')[match[2]]})"


def _operand(text: str) -> str:
    return text if re.fullmatch(r"-?[\d.,]+ ?%?|\([^()]*\)", text) else f"({text})"


def _operation(phrase: str) -> str:
    """ "subtract 3 from 10" as "10 - 3"."""
    for formula, ways in entries("operation").items():
        # Compiling every way of saying every operation would be slow, and most cannot fit.
        for way in (each for each in ways.split("|") if _may_fit(each, phrase)):
            pattern = way.replace("X", "(?P<X>.+?)").replace("Y", "(?P<Y>.+?)")
            if not (match := re.fullmatch(pattern, phrase)):
                continue
            if "..." in formula:
                items = [*grammar(", | <and> ").split(match["X"]), match["Y"]]
                return str(formula).replace(
                    "...", (" + " if formula == "..." else "; ").join(items)
                )
            parts = match.groupdict()
            return "".join(_operand(parts[each]) if each in parts else each for each in formula)
    return phrase


def _may_fit(way: str, phrase: str) -> bool:
    return all(word in phrase for word in way.split() if word.isalpha() and word.islower())


def in_symbols(phrase: str) -> str:
    """A tidy `phrase` such as "add two thirds and 4" or "15 pour cent de 80"."""
    phrase = _replaced(in_digits(_replaced(phrase, _TRIMS)), _FRACTIONS)
    phrase = grammar(r"\b<to_the> (<ordinal>)\b(?: <power>)?").sub(_exponent, phrase)
    phrase = grammar(r"\b(?:<a_number> |(\d+)[ -])?(<fraction>)\b").sub(_share, phrase)
    return _replaced(_operation(phrase), _SYMBOLS)

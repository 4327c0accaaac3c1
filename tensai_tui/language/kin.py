"""Comparing texts by the words that tell one from another, whatever their endings."""

import re
from collections.abc import Iterable
from itertools import takewhile

from tensai_tui.language.lexicon import listed, meanings
from tensai_tui.text import fold, words

_ENDINGS = {"", "s", "x", "e", "es", "d", "ed", "ing", "er"}


def telling_words(text: str) -> list[str]:
    """Folded, each once, without the likes of "the" and "my"."""
    empty = set(map(fold, listed("empty_word")))
    return [word for word in dict.fromkeys(words(text)) if word not in empty]


def are_kin(one: str, other: str) -> bool:
    """cat and cats, live and living, allergy and allergic; never two different numbers."""
    if one == other or re.search(r"\d", one + other):
        return one == other
    if one in (relatives := meanings("relative")):
        return bool(relatives[one] == relatives.get(other))
    stem = len(list(takewhile(bool, map(str.__eq__, one, other))))
    return stem >= 5 or (stem >= 3 and {one[stem:], other[stem:]} <= _ENDINGS)


def has_kin(word: str, others: Iterable[str]) -> bool:
    is_relative = word in meanings("relative")
    return any(are_kin(word, other) for other in others if is_relative or other[:3] == word[:3])

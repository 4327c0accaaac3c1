"""Comparing texts by the words that tell one from another, whatever their endings."""

import re
from collections.abc import Iterable

from tensai_tui.language.lexicon import in_all_languages, listed, meanings
from tensai_tui.text import fold, words

_SHORTEST_ROOT = 3


@in_all_languages
def telling_words(text: str) -> list[str]:
    """Folded, each once, without the likes of "the" and "my"."""
    empty = set(map(fold, listed("empty_word")))
    return [word for word in dict.fromkeys(words(text)) if word not in empty]


@in_all_languages
def roots(word: str) -> set[str]:
    """Two folded words are forms of one if they share a root."""
    if not word.isalpha():
        return {word}
    cut = (size for size in range(_SHORTEST_ROOT, len(word)) if _is_ending(word, size))
    found = {word, meanings("irregular").get(word, word), *(word[:size] for size in cut)}
    # "stopped" and "stop", "appelle" and "appeler".
    return found | {root[:-1] for root in found if root[3:] and root[-1] == root[-2]}


def prefixes(word: str) -> set[str]:
    """How every form of a word starts."""
    found = roots(word)
    irregular = (form for form, root in meanings("irregular").items() if root in found)
    return {min(found, key=len), *irregular}


def _is_ending(word: str, start: int) -> bool:
    """A long ending needs a long root: "ration" is no form of "rat"."""
    return word[start:] in listed("inflection") or (
        start > _SHORTEST_ROOT and word[start:] in listed("derivation")
    )


def are_kin(one: str, other: str) -> bool:
    """cat and cats, live and living, allergy and allergic; never two different numbers."""
    if one == other or re.search(r"\d", one + other):
        return one == other
    if one in (relatives := meanings("relative")):
        return bool(relatives[one] == relatives.get(other))
    return not roots(one).isdisjoint(roots(other))


@in_all_languages
def has_kin(word: str, others: Iterable[str]) -> bool:
    is_relative = word in meanings("relative")
    return any(are_kin(word, other) for other in others if is_relative or other[:3] == word[:3])

"""Finding what someone means from a few loose words, in English or French."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar, listed
from tensai_tui.store import Fact
from tensai_tui.store.chats import query_words
from tensai_tui.text import fold, words
from tensai_tui.tools import ToolError

_NAMED = 5
_QUERY_CHARACTERS = 1000


def key_words(text: str) -> list[str]:
    """The words of `text` that tell it from another, as they are spelled."""
    said, empty = query_words(text[:_QUERY_CHARACTERS]), listed("empty_word")
    return [word for word in dict.fromkeys(said) if word.lower() not in empty]


def find_fact(facts: Sequence[Fact], description: str) -> Fact:
    """The one fact that fits `description` best, or an error that names the candidates."""
    if not facts:
        raise ToolError(_("No fact is saved."))
    wanted = list(map(fold, key_words(description)))
    scores = {fact: _score(fact.text, description, wanted) for fact in reversed(facts)}
    top = max(scores.values())
    best = [fact for fact, score in scores.items() if score == top]
    if not any(top):
        problem = _("No saved fact matches that. The newest are:")
    elif len(best) > 1:
        problem = _("Several facts match. Which one?")
    else:
        return best[0]
    lines = [f"- {fact.text}" for fact in best[:_NAMED]] + ["…"] * (len(best) > _NAMED)
    raise ToolError("\n".join([problem, *lines]))


def _score(text: str, description: str, wanted: list[str]) -> tuple[bool, bool, int]:
    """Whether it is the very text; or but for punctuation; then how many words it shares."""
    stored = words(text)
    shared = [word for word in wanted if any(_are_kin(word, other) for other in stored)]
    if shared != wanted and all(map(grammar("<common_verb><verb_ending>?").fullmatch, shared)):
        shared = []
    description = description[:_QUERY_CHARACTERS]
    return fold(text) == fold(description).strip(), stored == words(description), len(shared)


def _are_kin(one: str, other: str) -> bool:
    """cat and cats, live and living, allergy and allergic; never two different numbers."""
    if one == other or re.search(r"\d", one + other):
        return one == other
    stem = len(list(takewhile(bool, map(str.__eq__, one, other))))
    endings = {one[stem:], other[stem:]}
    return stem >= 5 or (stem >= 3 and endings <= {"", "s", "x", "e", "es", "d", "ed", "ing", "er"})

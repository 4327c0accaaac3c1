"""Which language someone writes in."""

import re
from collections.abc import Sequence
from functools import cache

from tensai_tui.i18n import LANGUAGES, language
from tensai_tui.language.lexicon import lexicon_of, one_line
from tensai_tui.text import words


def _votes(text: str, code: str) -> float:
    telltale = one_line(lexicon_of(code).words["telltale"]).split("|")
    has_letters = not set(lexicon_of(code).letters).isdisjoint(text)
    return sum(word in telltale for word in words(text)) + has_letters / 2


def languages_of(text: str) -> list[str]:
    """The one that a short text is in, or several where it does not tell."""
    votes = {code: _votes(text, code) for code in LANGUAGES}
    return [code for code, count in votes.items() if count == max(votes.values())]


@cache
def vocabulary(code: str) -> frozenset[str]:
    """Roughly, the words that a lexicon has."""
    return frozenset(words(" ".join(lexicon_of(code).words.values())))


def language_of(texts: Sequence[str]) -> str:
    """A code like "fr" for a chat's messages, oldest first; the interface's if nothing tells."""
    scores = dict.fromkeys(LANGUAGES, 0.0)
    for text in texts[-5:]:
        # Without titles and names: "Who wrote Les Misérables?"
        start = re.sub(r"(?<=\w) [A-ZÉ][a-zà-ÿ]+", "", text[:400])
        votes = {code: _votes(start, code) for code in scores}
        for code in scores:
            lead = votes[code] - max(count for other, count in votes.items() if other != code)
            scores[code] = scores[code] / 3 + max(-3, min(3, lead))
    best = max(scores, key=lambda code: scores[code])
    return best if scores[best] > 0 else language()

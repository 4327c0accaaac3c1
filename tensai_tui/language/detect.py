"""Which language someone writes in."""

import re
from collections.abc import Sequence

from tensai_tui.i18n import LANGUAGES, language
from tensai_tui.language.signs import signs
from tensai_tui.text import words


def _votes(text: str) -> dict[str, float]:
    """A word that several languages have counts for the likeliest of them."""
    said, known = words(text), signs()

    def count(code: str, among: list[str]) -> float:
        has_letters = bool(known[code].letters and re.search(known[code].letters, text))
        return sum(word in known[code].telltale for word in among) + has_letters / 2

    def likelihood(code: str) -> tuple[float, int, int, bool, int]:
        own = known[code]
        others = [word for word in said if len(word) > 3 and word not in own.telltale]
        ending = sum(bool(re.search(f"(?:{own.endings or '(?!)'})$", word)) for word in others)
        letters = len(re.findall(own.letters or "(?!)", text))
        familiar = ending + len(own.vocabulary.intersection(others))
        return count(code, said), letters, familiar, code == language(), -len(own.telltale)

    votes = {code: count(code, said) for code in LANGUAGES}
    if sum(map(bool, votes.values())) < 2:
        return votes
    best = max(LANGUAGES, key=likelihood)
    rest = [word for word in said if word not in known[best].telltale]
    return {code: votes[code] if code == best else count(code, rest) for code in LANGUAGES}


def languages_of(text: str) -> list[str]:
    """The one that a short text is in, or several where it does not tell."""
    votes = _votes(text)
    return [code for code, count in votes.items() if count == max(votes.values())]


def language_of(texts: Sequence[str]) -> str:
    """A code like "fr" for a chat's messages, oldest first; the interface's if nothing tells."""
    scores = dict.fromkeys(LANGUAGES, 0.0)
    for text in texts[-5:]:
        # Without titles and names: "Who wrote Les Misérables?"
        start = re.sub(r"(?<=\w) [A-ZÀ-Ý][a-zà-ÿ]+", "", text[:400])
        votes = _votes(start)
        for code in scores:
            lead = votes[code] - max(count for other, count in votes.items() if other != code)
            scores[code] = scores[code] / 3 + max(-3, min(3, lead))
    best = max(scores, key=lambda code: scores[code])
    return best if scores[best] > 0 else language()

"""Other words for the same idea, from each language's `synonyms.txt`."""

from collections import defaultdict
from functools import cache

from tensai_tui.i18n import LOCALES
from tensai_tui.language.kin import roots


def synonyms(word: str, language: str) -> set[str]:
    """Of any form of a folded word."""
    known = _by_root(language)
    return {other for root in roots(word) for other in known.get(root, ())}


@cache
def _by_root(language: str) -> dict[str, set[str]]:
    lines = (LOCALES / language / "synonyms.txt").read_text("utf-8").splitlines()
    found = defaultdict(set)
    for group in (line.split() for line in lines if not line.startswith("#")):
        for root in {root for word in group for root in roots(word)}:
            found[root].update(group)
    return found

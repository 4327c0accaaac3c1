"""Other words for the same idea, from the `synonyms.LANGUAGE.txt` files beside this one."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from tensai_tui.documents.question import roots


def synonyms(word: str, language: str) -> set[str]:
    """Of any form of a folded word."""
    known = _by_root(language)
    return {other for root in roots(word) for other in known.get(root, ())}


@cache
def _by_root(language: str) -> dict[str, set[str]]:
    lines = Path(__file__).with_name(f"synonyms.{language}.txt").read_text("utf-8").splitlines()
    found = defaultdict(set)
    for group in (line.split() for line in lines if not line.startswith("#")):
        for root in {root for word in group for root in roots(word)}:
            found[root].update(group)
    return found

"""The trained reader: a message's clauses, and the act, tool and values of each.

docs/develop/languages.md describes it.
Importing this costs nothing: numpy and the weights wait for `tag`.
"""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tensai_tui.agent.reading.learnt import shipped
from tensai_tui.agent.reading.learnt.results import Mark, Tagged
from tensai_tui.agent.reading.learnt.shipped import DamagedReader
from tensai_tui.text import fold

if TYPE_CHECKING:
    from tensai_tui.agent.reading.learnt.reader import Reader

__all__ = [
    "FAIRLY_SURE", "SURE", "DamagedReader", "Mark", "Tagged",
    "check", "is_known", "language_chances", "tag",
]  # fmt: skip

#: The certainty from which a clause may act at once, and from which it may be offered.
SURE, FAIRLY_SURE = shipped.thresholds()


def tag(text: str) -> list[Tagged]:
    """The clauses of `text`. Of a long text only the start is read: see the last clause's `end`."""
    return [each._replace(choices=dict(each.choices)) for each in _read(text)[0]]


def language_chances(text: str) -> dict[str, float]:
    return dict(_read(text)[1])


def is_known(word: str) -> bool:
    """Whether `word` is common in one of our languages, whatever its case and accents."""
    return fold(word) in _known_words()


def check() -> None:
    """Raises DamagedReader unless every file is as it was trained."""
    for name in (shipped.WEIGHTS, shipped.WORDS):
        shipped.mapped(name).close()


@lru_cache(maxsize=8)
def _read(text: str) -> tuple[list[Tagged], dict[str, float]]:
    return _reader().read(text)


@cache
def _reader() -> "Reader":
    from tensai_tui.agent.reading.learnt.reader import Reader

    return Reader.from_file(shipped.mapped(shipped.WEIGHTS))


@cache
def _known_words() -> frozenset[str]:
    with shipped.mapped(shipped.WORDS) as words:
        return frozenset(words.read().decode().split())

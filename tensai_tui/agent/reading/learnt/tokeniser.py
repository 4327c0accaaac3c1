"""From text to words, and from words to the pieces that the network knows. Training uses it too.

Case, accents, apostrophes and the hyphen of "rappelle-moi" are dropped: people leave them out.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tensai_tui.text import fold

#: The first pieces of every vocabulary.
START, UNKNOWN = 0, 1
#: Begins the first piece of a word.
FIRST = "▁"
MOST_CHARACTERS, MOST_PIECES = 300, 128
_PIECES_A_WORD, _LONGEST_PIECE = 6, 16

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_WORD = re.compile(
    r"(?P<http>(?i:https?://|www\.)\S*[^\s.,;:!?)»\"”'])"
    r"|(?P<mailto>[\w.+%-]+@[\w-]+(?:\.[\w-]+)+)"
    rf"|(?P<dropped>['’‘]|(?<={_LETTER})-(?={_LETTER}))"
    rf"|{_LETTER}+|\d+|\S"
)
_QUOTES = str.maketrans("«»“”", '""""')


class Word(NamedTuple):
    #: Folded. An address is "http" or "mailto", since its letters say nothing of the request.
    key: str
    start: int
    end: int


def split(text: str) -> list[Word]:
    """The words, numbers and signs that start within the first MOST_CHARACTERS."""
    return [
        Word(key, *found.span())
        # An address that starts within the limit may run on past it.
        for found in _WORD.finditer(text, 0, 4 * MOST_CHARACTERS)
        if found.start() < MOST_CHARACTERS
        and (key := found.lastgroup or fold(found[0]).translate(_QUOTES).strip())
        and found.lastgroup != "dropped"
    ]


class Tokeniser:
    """A unigram model: a word is cut into the pieces whose scores add up to the most."""

    def __init__(self, pieces: Sequence[str], scores: Sequence[float]) -> None:
        self._numbers = dict(zip(pieces, range(len(pieces)), strict=True))
        self._scores = scores

    def encode(self, keys: Sequence[str], most: int = MOST_PIECES) -> tuple[list[int], list[int]]:
        """The pieces, and the place of each word's first. Words past the `most` are left out."""
        pieces, firsts = [START], []
        for key in keys:
            own = self.cut(key)
            if len(pieces) + len(own) > most:
                break
            firsts.append(len(pieces))
            pieces += own
        return pieces, firsts

    def cut(self, key: str) -> tuple[int, ...]:
        word = (FIRST if key[0].isalnum() else "") + key[: 2 * _LONGEST_PIECE]
        best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        for end in range(1, len(word) + 1):
            ways = [(best[-1][0] - 100, (*best[-1][1], UNKNOWN))]
            for start in range(max(0, end - _LONGEST_PIECE), end):
                if (number := self._numbers.get(word[start:end])) is not None:
                    ways.append((best[start][0] + self._scores[number], (*best[start][1], number)))
            best.append(max(ways))
        return best[-1][1][:_PIECES_A_WORD]

"""Word search in passages. The index is in memory only, so there is none to delete."""

import math
import re
import sqlite3
import threading
import unicodedata
import weakref
from collections import Counter
from collections.abc import Iterable, Sequence

from tensai_tui.documents.passages import Passage
from tensai_tui.documents.question import goes_on, named_pages, prefixes, roots, sought
from tensai_tui.text import estimate_tokens, words

_HEADING_WEIGHT = 1.0
#: How much the words of the question before count in a follow-up.
_EARLIER_WEIGHT = 0.5
#: An answer often follows the passage that names its subject.
_NEIGHBOUR_WEIGHT = 0.15
#: A passage that scores less than this share of the best is not worth the time to read it.
_WEAKEST = 0.4
_LEAST_RARITY = 1e-6  # As in FTS5.
_PLACE_TOKENS = 8
_CANDIDATES = 50
#: In a PDF, its number sticks to the word before it.
_FOOTNOTE = re.compile(r"(?<=[a-z])\d\d?$")


def _searchable(text: str) -> str:
    """FTS5 folds case and accents, but neither "œ" nor the ligatures of a PDF."""
    text = unicodedata.normalize("NFKC", text).lower()
    return text.replace("œ", "oe").replace("æ", "ae").replace("ß", "ss").replace("-\n", "")


class Index:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self._one_thread = threading.Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._db.close)
        self._db.executescript(
            """CREATE VIRTUAL TABLE passages USING fts5 (
                   heading, text, content = '', tokenize = 'unicode61 remove_diacritics 2');
               CREATE VIRTUAL TABLE vocabulary USING fts5vocab (passages, row)"""
        )
        with self._db:
            self._db.executemany(
                "INSERT INTO passages (rowid, heading, text) VALUES (?, ?, ?)",
                ((n, _searchable(p.heading), _searchable(p.text)) for n, p in enumerate(passages)),
            )

    def best(self, message: str, tokens: int, earlier: str = "") -> list[Passage]:
        """Those that answer `message` within `tokens`, in the document's order.

        `earlier` is the question that it may follow up.
        """
        pages = named_pages(message)
        named = [number for number, each in enumerate(self.passages) if each.page in pages]
        asked = sought(message)
        hits = [self._hits(word) for word in asked]
        if not (named or self._is_answerable(asked, hits)):
            return []
        scores: Counter[int] = Counter()
        weighted = [(1.0, each) for each in hits]
        if goes_on(message):
            weighted += [(_EARLIER_WEIGHT, self._hits(word)) for word in sought(earlier)]
        for weight, each in weighted:
            scores.update({number: weight * score for number, score in each.items()})
        if named:
            return self._within(sorted(named, key=lambda number: -scores[number]), tokens)
        return self._within(self._ranked(scores), tokens)

    def opening(self, tokens: int) -> list[Passage]:
        """The start of the last document."""
        name = self.passages[-1].name
        own = [number for number, each in enumerate(self.passages) if each.name == name]
        return self._within(own, tokens)

    def _hits(self, word: str) -> dict[int, float]:
        """The BM25 score of each passage that has a form of `word`, all taken as one word."""
        own = roots(word)
        sql = """SELECT term FROM vocabulary WHERE term >= ?1 AND term < ?1 || '{'
                 AND (term = ?1 OR term NOT GLOB '*[0-9][0-9][0-9]')"""
        with self._one_thread:
            near = [term for start in prefixes(word) for (term,) in self._db.execute(sql, [start])]
            forms = [t for t in near if t == word or own & roots(_FOOTNOTE.sub("", t))]
            found: dict[int, float] = {}
            for form in forms:
                rows = self._db.execute(
                    "SELECT rowid, bm25(passages, ?, 1) FROM passages WHERE passages MATCH ?",
                    (_HEADING_WEIGHT, f'"{form}"'),
                ).fetchall()
                # FTS5 weighs each form by its own rarity. That of all the forms takes its place.
                rarity = max(math.log(self._odds(len(rows))), _LEAST_RARITY)
                for number, score in rows:
                    found[number] = max(found.get(number, 0), -score / rarity)
        rarity = math.log(1 + self._odds(len(found)))
        return {number: rarity * score for number, score in found.items()}

    def _odds(self, count: int) -> float:
        """Against a passage having a word that `count` of them have."""
        return (len(self.passages) - count + 0.5) / (count + 0.5)

    def _ranked(self, own: Counter[int]) -> list[int]:
        scores = Counter(
            {n: own[n] + _NEIGHBOUR_WEIGHT * max(own[n - 1], own[n + 1]) for n in own}
        ).most_common(_CANDIDATES)
        return [number for number, score in scores if score >= _WEAKEST * scores[0][1]]

    def _within(self, numbers: Iterable[int], tokens: int) -> list[Passage]:
        """The first of `numbers` that fit. One always does."""
        taken: list[int] = []
        for number in numbers:
            size = sum(
                estimate_tokens(each.in_context) + _PLACE_TOKENS
                for each in self._joined([*taken, number])
            )
            if taken and size > tokens:
                break
            taken.append(number)
        return self._joined(taken)

    def _joined(self, numbers: list[int]) -> list[Passage]:
        """In the document's order. Those that follow each other in one place become one."""
        joined: list[Passage] = []
        previous = None
        for number in sorted(numbers):
            passage = self.passages[number]
            if previous == number - 1 and (both := joined[-1].followed_by(passage)):
                joined[-1] = both
            else:
                joined.append(passage)
            previous = number
        return joined

    def _is_answerable(self, asked: list[str], hits: list[dict[int, float]]) -> bool:
        """One stray word in common is not enough, unless a heading has it."""
        together = Counter(number for each in hits for number in each)
        if 2 * sum(map(bool, hits)) > len(hits) or max(together.values(), default=0) > 1:
            return True
        headings = {self.passages[number].heading for number in together}
        return any(word in asked for heading in headings for word in words(heading))

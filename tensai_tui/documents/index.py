"""Word search in passages. The index is in memory only, so there is none to delete."""

import math
import re
import sqlite3
import threading
import unicodedata
import weakref
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tensai_tui.documents.passages import Passage
from tensai_tui.documents.question import goes_on, is_vague, named_pages, sought
from tensai_tui.documents.synonyms import synonyms
from tensai_tui.language.detect import language_of
from tensai_tui.language.kin import prefixes, roots
from tensai_tui.text import estimate_tokens, words

#: Beside a word of the question, which counts for 1.
_SYNONYM_WEIGHT, _VAGUE_WEIGHT = 0.7, 0.3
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


class _Hits(NamedTuple):
    word: str
    #: Of each passage that has the word or a synonym, by its number.
    scores: dict[int, float]
    #: Those that have the word itself.
    own: Collection[int]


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
        language = language_of([self.passages[len(self.passages) // 2].text, earlier, message])
        hits = [self._hits(word, language) for word in sought(message)]
        if not (named or self._is_answerable(hits)):
            return []
        scores: Counter[int] = Counter()
        weighted = [(1.0, each) for each in hits]
        if goes_on(message):
            weighted += [(_EARLIER_WEIGHT, self._hits(word, language)) for word in sought(earlier)]
        for weight, each in weighted:
            scores.update({number: weight * score for number, score in each.scores.items()})
        if named:
            return self._within(sorted(named, key=lambda number: -scores[number]), tokens)
        return self._within(self._ranked(scores), tokens)

    def opening(self, tokens: int) -> list[Passage]:
        """The start of the last document."""
        name = self.passages[-1].name
        own = [number for number, each in enumerate(self.passages) if each.name == name]
        return self._within(own, tokens)

    def _hits(self, word: str, language: str) -> _Hits:
        forms = self._forms([word])
        own = self._frequencies(forms)
        weight, alike = (_VAGUE_WEIGHT, set()) if is_vague(word) else (1, synonyms(word, language))
        other = self._frequencies(self._forms(alike) - forms)
        own_weight = weight * self._rarity(len(own))
        other_weight = weight * _SYNONYM_WEIGHT * self._rarity(len(own | other))
        scores = {
            number: max(own_weight * own.get(number, 0), other_weight * other.get(number, 0))
            for number in own | other
        }
        return _Hits(word, scores, own)

    def _forms(self, asked: Collection[str]) -> set[str]:
        """The forms of these words that the passages have."""
        wanted = {root for word in asked for root in roots(word)}
        starts = {start for word in asked for start in prefixes(word)}
        near = {term for start in starts for term in self._starting(start)}
        return {t for t in near if t in asked or wanted & roots(_FOOTNOTE.sub("", t))}

    def _starting(self, start: str) -> list[str]:
        sql = """SELECT term FROM vocabulary WHERE term >= ?1 AND term < ?1 || '{'
                 AND (term = ?1 OR term NOT GLOB '*[0-9][0-9][0-9]')"""
        with self._one_thread:
            return [term for (term,) in self._db.execute(sql, [start])]

    def _frequencies(self, forms: Iterable[str]) -> dict[int, float]:
        """BM25 without rarity, which FTS5 gives to each form and not to all of them together."""
        sql = "SELECT rowid, bm25(passages) FROM passages WHERE passages MATCH ?"
        found: dict[int, float] = {}
        for form in forms:
            with self._one_thread:
                rows = self._db.execute(sql, [f'"{form}"']).fetchall()
            rarity = max(math.log(self._odds(len(rows))), _LEAST_RARITY)
            for number, score in rows:
                found[number] = max(found.get(number, 0), -score / rarity)
        return found

    def _rarity(self, count: int) -> float:
        """Flatter than BM25's: an everyday word can be rare in a manual, and yet say little."""
        return math.sqrt(math.log(1 + self._odds(count)))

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

    def _is_answerable(self, hits: list[_Hits]) -> bool:
        """One stray word in common is not enough, unless a heading has it. Nor is a synonym."""
        hits = [each for each in hits if not is_vague(each.word)] or hits
        together = Counter(number for each in hits for number in each.own)
        loosely = Counter(number for each in hits for number in each.scores)
        matched = max([sum(bool(each.own) for each in hits), *loosely.values()])
        if 2 * matched > len(hits) or max(together.values(), default=0) > 1:
            return True
        asked = {each.word for each in hits}
        headings = {self.passages[number].heading for number in together}
        return any(word in asked for heading in headings for word in words(heading))

"""Choosing the line of a document that an answer rests on."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from tensai_tui.documents.figures import Fact, figures, stated
from tensai_tui.documents.lines import Line, is_heading, is_item, is_title, lines_of
from tensai_tui.documents.question import figures_asked, is_vague, sought
from tensai_tui.documents.synonyms import synonyms
from tensai_tui.language.detect import language_of
from tensai_tui.language.kin import roots
from tensai_tui.store.records import Excerpt
from tensai_tui.text import words

#: Beside a word of the question, which counts for 1.
_REPLY_WORD, _REPLY_FIGURE, _SYNONYM, _VAGUE = 0.6, 2.0, 0.7, 0.3
#: The words of a long reply together count no more than so many of them.
_REPLY_WORDS = 8
#: A line often leaves its subject to its header, or to the line before it.
_NEARBY = 0.4
#: A title or a question names the subject and answers nothing.
_HEADING, _TITLE = 0.2, 0.55
#: What stands first under a heading is most often about its subject.
_UNDER_HEADING, _FIRST_UNDER_HEADING = 0.5, 0.8
_HAS_FIGURE = 1.25
#: A second line must bring this share of what the first one does.
_SECOND = 0.25
_MOST_ITEMS = 6

#: How far each line, by its number, bears out one word or figure.
_Term = dict[int, float]


def quoted(sources: Iterable[Excerpt], question: str, reply: str) -> list[Line]:
    """The best line, and a second one if it adds much. None where nothing is in common."""
    lines = [line for each in sources for line in lines_of(each)]
    if not lines:
        return []
    terms = _Terms(lines)
    language = language_of([question])
    asked = [terms.of_word(word, synonyms(word, language)) for word in sought(question)]
    own = {root for word in words(question) for root in roots(word)}
    new = [terms.of_word(word) for word in sought(reply) if own.isdisjoint(roots(word))]
    new = list(filter(None, new))
    weight = _REPLY_WORD * min(1, _REPLY_WORDS / max(len(new), 1))
    counted = terms.of_figures(reply, question)
    said = [_times(each, weight) for each in new] + [_times(e, _REPLY_FIGURE) for e in counted]
    wants_figure = figures_asked(question) > 0
    worth = [_worth(line, wants_figure=wants_figure) for line in lines]

    def score(number: int, beside: int | None = None) -> float:
        gains = (
            max(0, term.get(number, 0) - (0 if beside is None else term.get(beside, 0) * 0.6))
            for term in [*asked, *said]
        )
        return worth[number] * sum(gains)

    best = max(range(len(lines)), key=score)
    if not any(best in term for term in [*asked, *counted]) and sum(best in t for t in new) < 2:
        return []
    if under := _under(lines, best):
        items = [*takewhile(lambda n: is_item(lines[n].text), under)]
        is_list = 0 < len(items) <= _MOST_ITEMS
        return [lines[n] for n in [best, *(items if is_list else [max(under, key=score)])]]
    others = [n for n, line in enumerate(lines) if line.text != lines[best].text]
    second = max(others, key=lambda number: score(number, best), default=best)
    brings_figure = any(second in term and best not in term for term in counted)
    # A row that only resembles the right one would mislead.
    least = 0 if figures_asked(question) > 1 else _SECOND * score(best)
    is_close = not lines[second].header and score(second, best) > least
    return [lines[n] for n in sorted({best, second if brings_figure or is_close else best})]


def _under(lines: Sequence[Line], number: int) -> list[int]:
    """The lines that this one is the title of, if it is one."""
    title = lines[number]
    if not is_title(title):
        return []

    def belongs(after: int) -> bool:
        line = lines[after]
        is_next_title = is_heading(line.text) if is_heading(title.text) else is_title(line)
        return line.source is title.source and not is_next_title

    return [*takewhile(belongs, range(number + 1, len(lines)))]


def _times(term: _Term, weight: float) -> _Term:
    return {number: weight * value for number, value in term.items()}


def _worth(line: Line, *, wants_figure: bool) -> float:
    text, size = line.text, len(line.text.split())
    has_figure = any(letter.isdigit() for letter in text.lstrip("0123456789. "))
    is_scrap = size < 10 and text[-1:].isalpha() and not (has_figure or line.header)
    is_name = is_title(line) and not text.endswith(":")  # That one begins its own answer.
    worth = _HEADING if is_heading(text) else _TITLE if is_name or is_scrap else 1.0
    return worth * (_HAS_FIGURE if wants_figure and has_figure else 1) / (1 + size / 150)


class _Terms:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._by_root: dict[str, set[int]] = defaultdict(set)
        by_word = defaultdict(set)
        for number, line in enumerate(lines):
            for word in words(f"{line.text} {line.text.replace('-', '')}"):  # "tempera-ture"
                by_word[word].add(number)
        for word, having in by_word.items():
            for root in roots(word):
                self._by_root[root] |= having

    def of_word(self, word: str, alike: Iterable[str] = ()) -> _Term:
        own, other = self._having([word]), self._having(alike)
        term = dict.fromkeys(other, _SYNONYM * self._rarity(own | other))
        term |= dict.fromkeys(own, self._rarity(own))
        for number, value in list(term.items()):
            for after, share in self._leaning_on(number):
                term[after] = max(term.get(after, 0), share * value)
        return _times(term, _VAGUE if is_vague(word) else 1)

    def of_figures(self, reply: str, question: str) -> list[_Term]:
        """For those that the reply adds to the question."""
        given = stated(question)
        said = figures(reply, language_of([question, reply]))
        if not (said := [each for each in said if not each.is_among(given)]):
            return []
        language = language_of([self._lines[0].source.text])
        facts: list[set[Fact]] = [stated(line.text, language) for line in self._lines]
        having = ({n for n, own in enumerate(facts) if each.is_among(own)} for each in said)
        return [dict.fromkeys(each, self._rarity(each)) for each in having]

    def _leaning_on(self, number: int) -> Iterator[tuple[int, float]]:
        """The lines that take their subject from this one, and how far."""
        if under := _under(self._lines, number):
            yield under[0], _FIRST_UNDER_HEADING
            yield from ((after, _UNDER_HEADING) for after in under[1:])
            return
        line = self._lines[number]
        for after, other in enumerate(self._lines[number + 1 :], number + 1):
            is_next = after == number + 1 and not (other.header or is_title(other))
            if other.source is not line.source or not (is_next or other.header == line.text):
                return
            yield after, _NEARBY

    def _having(self, asked: Iterable[str]) -> set[int]:
        return {n for word in asked for root in roots(word) for n in self._by_root.get(root, ())}

    def _rarity(self, having: set[int]) -> float:
        return math.sqrt(math.log(1 + len(self._lines) / max(len(having), 1)))

"""Laying templates over a message, word by word. Letter case, accents and punctuation are free."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import permutations
from typing import Any, NamedTuple

from tensai_tui.language.lexicon import grammar
from tensai_tui.language.templates import Node
from tensai_tui.text import fold

# "7:30" and "7h30" are one word, and "5km" is two. A double quotation mark is a word that no
# template has, so that only a slot can hold a quotation.
_WORD = (
    r"\d+(?:[.,:/]\d+)*(?=[^\W\d_]+\b)|[^\W_](?:\w|[\u0300-\u036f]|(?<=\d)[.,:/](?=\d))*"
    r"|[^\w\s,.!?¡¿;:'’‘…–—-]"
)
_QUOTED = r'["“«]([^"“”«»]+)["”»][.,!?]?|[\'‘](.+)[\'’][.,!?]?'
# Not after "Dr.", "St." or an initial.
_SENTENCE_END = r"(?:[!?;]|\w{4}\.)\s+[¿¡]?\w"
_MOST_STEPS = 20_000
#: The kind of any words that a template announces beyond doubt, as in "call it …".
WORDING = "wording"
#: The kind of a sum told in whole sentences, whose parser judges every word.
WORD_PROBLEM = "word_problem"

Parser = Callable[[str], object]


class TooTangled(Exception):
    """The message has so many readings that it is no plain request."""


class Value(NamedTuple):
    """The words from `start` to `end` as an argument. A `fixed` value comes from the template."""

    argument: str
    kind: Any
    start: int
    end: int
    fixed: str | None = None

    @property
    def is_free(self) -> bool:
        return isinstance(self.kind, tuple)


#: Where a match ends, and the values that it found.
Match = tuple[int, tuple[Value, ...]]


class Sentence:
    def __init__(
        self,
        text: str,
        parsers: Callable[[str], Parser],
        fillers: Collection[str] = (),
        never_parsed: Collection[str] = (),
    ) -> None:
        """`fillers`, such as "just", may stand before any word of a template.

        `never_parsed` are words, such as "you", that no parser's value holds.
        """
        self.text = text
        self._parsers = parsers
        found = list(grammar(_WORD).finditer(text))
        self.words = [fold(word[0]) for word in found]
        #: From each place, the words that a template may read next, and where each ends.
        self._next: list[dict[str, int]] = [{}]
        for at, word in reversed(list(enumerate(self.words))):
            self._next.insert(0, (self._next[0] if word in fillers else {}) | {word: at + 1})
        self._stops = [at for at, word in enumerate(self.words) if word in never_parsed]
        self._starts = [*(word.start() for word in found), len(text)]
        self._ends = [0, *(word.end() for word in found)]
        self._bounds = (0, len(self.words))
        self._known: dict[tuple[int, int, tuple[int, int]], list[Match]] = {}
        self._valid: dict[tuple[Any, int, int], bool] = {}
        self._steps = 0

    def ends(self, node: Node, starts: Iterable[int]) -> list[int]:
        """Where `node` can end, for one with no slot in it."""
        return sorted({end for start in starts for end, _values in self.matches(node, start)})

    def may_start(self, first: frozenset[str] | None, at: int) -> bool:
        return first is None or not first.isdisjoint(self._next[at])

    def matches(self, node: Node, at: int) -> list[Match]:
        """Every way to read `node` from the word `at`. Whether its slots fit is for `fits`."""
        if isinstance(node, str):
            end = self._next[at].get(node)
            return [(end, ())] if end and end <= self._bounds[1] else []
        if (known := self._known.get(key := (id(node), at, self._bounds))) is None:
            known = self._known[key] = self._read(node, at)
            self._steps += len(known) + 1
            if self._steps > _MOST_STEPS:
                raise TooTangled
        return known

    def _read(self, node: Node, at: int) -> list[Match]:
        last = self._bounds[1]
        match node:
            case ("all", parts):
                return self._in_order(parts, at)
            case ("one", words, branches):
                ahead = self._next[at]
                found: list[Match] = [
                    (end, ()) for word, end in ahead.items() if word in words and end <= last
                ]
                for first, branch in branches:
                    if first is None or not first.isdisjoint(ahead):
                        found += self.matches(branch, at)
                return found
            case ("shuffled", parts):
                orders = (self._in_order(order, at) for order in permutations(parts))
                return list(dict.fromkeys(each for found in orders for each in found))
            case ("repeat", part):
                ends = [end for end in self.ends(part, [at]) if end > at]
                return [(end, ()) for end in [at, *self.ends(node, ends)]]
            case ("slot", argument, kind):
                return [
                    (span[1], (Value(argument, kind, *span),)) for span in self._spans(kind, at)
                ]
            case ("quote", argument, part):
                return [(end, (Value(argument, "", at, end),)) for end in self.ends(part, [at])]
            case ("set", argument, value):
                return [(at, (Value(argument, "", at, at, value),))]
        return [(at, ())] if self._has_mark(node[1], at) else []

    def _spans(self, kind: Any, at: int) -> Iterator[tuple[int, int]]:
        """The first and last places of what a slot at `at` may hold."""
        is_free = isinstance(kind, tuple) or kind == WORDING
        for start in [at] if is_free else [end - 1 for end in self._next[at].values()]:
            may_stop = not is_free and kind != WORD_PROBLEM
            stops = (stop for stop in self._stops if may_stop and stop >= start)
            last = min(start + _most_words(kind), self._bounds[1], *stops)
            yield from ((start, end) for end in range(start + 1, last + 1))

    def _in_order(self, parts: Iterable[Node], at: int) -> list[Match]:
        found: list[Match] = [(at, ())]
        for part in parts:
            found = [
                (end, values + more)
                for start, values in found
                for end, more in self.matches(part, start)
            ]
            if not found:
                break
            if len(found) > _MOST_STEPS:
                raise TooTangled
        return found

    def _has_mark(self, mark: str, at: int) -> bool:
        if mark in "^$":
            return at == self._bounds[mark == "$"]
        gap = self._gap(at)
        return mark in gap if mark in ":?" else bool(grammar("[,.;:!?–—]| - ").search(gap))

    def _gap(self, at: int) -> str:
        """The spaces and punctuation before the word `at`."""
        return self.text[self._ends[at] : self._starts[at]]

    def place(self, start: int, end: int) -> tuple[int, int]:
        """Where the words from `start` to `end` are in the text."""
        return self._starts[start], self._ends[end]

    def said(self, value: Value) -> str:
        """A value as it was written, without the quotation marks around it."""
        if value.fixed is not None:
            return value.fixed
        text = self._written(value)
        if quoted := grammar(_QUOTED).fullmatch(text):
            return (quoted[1] or quoted[2]).strip()
        if value.is_free and value.kind[1]:
            return text.rstrip(",;: ")
        text = text.lstrip("¿¡")
        if value.is_free and any(value.kind[4:]):
            return verbatim(text, ends_message=value.end == len(self.words))
        return (
            text
            if re.fullmatch(r".*\d!", text) and value.kind == "sum"
            else text.rstrip(",;:.!?… ")
        )

    def _written(self, value: Value) -> str:
        """With the punctuation that is part of it: "-5", "'til", "are you free ?"."""
        before, after = self._gap(value.start), self._gap(value.end)
        is_alone = " " in before or not value.start
        head = re.sub(r".*?([-'‘.¿¡]?)$", r"\1", before) if is_alone else ""
        is_last = value.end == len(self.words)
        tail = after.strip() and (
            after.rstrip() if is_last else after.partition(" ")[0] * (" " in after)
        )
        return head + self.text[self._starts[value.start] : self._ends[value.end]] + tail

    def fits(self, value: Value) -> bool:
        """Whether the words of a slot are of its kind."""
        if value.kind in ("", WORDING):
            return True
        key = (id(value.kind) if value.is_free else value.kind, value.start, value.end)
        if key not in self._valid:
            self._valid[key] = (
                self._is_free_text(value)
                if value.is_free
                else bool(self._parsers(value.kind)(self.said(value)))
            )
        return self._valid[key]

    def _is_free_text(self, value: Value) -> bool:
        _most, is_speech, veto, sign = value.kind[:4]
        text = self._written(value)
        if grammar(_QUOTED).fullmatch(text):
            return True
        cuts = (at for at in (value.start, value.end) if 0 < at < len(self.words))
        # French elides an article or a "que" onto what follows; nothing else may cut a word.
        if any(" " not in self._gap(at) and not self._is_edge(at, value) for at in cuts):
            return False
        if not is_speech and (grammar(_SENTENCE_END).search(text) or _is_torn(text)):
            return False
        self._bounds = (value.start, value.end)
        try:
            starts = range(value.start, value.end)
            is_vetoed = veto and self.ends(veto, starts)
            return not is_vetoed and bool(not sign or self.ends(sign, starts))
        finally:
            self._bounds = (0, len(self.words))

    def _is_edge(self, at: int, value: Value) -> bool:
        gap = self._gap(at)
        if gap in ("'", "’"):  # "l'eau" may start a value, and "Ana's" may end one.
            return len(self.words[at]) > 1 if at == value.start else self.words[at] == "s"
        return gap not in ("", "-") or not (self.words[at] + self.words[at - 1]).isalnum()


def verbatim(text: str, *, ends_message: bool) -> str:
    """`text` less a last mark that is only the sentence's. In "Abc123!" it is the secret's."""
    text = text.rstrip(",;: ")
    bare = text.rstrip(".!?… ")
    mark = text[len(bare) :]
    if mark.startswith(" ") or (ends_message and mark == "."):
        return bare
    is_code = re.search(r"(?:[^\W\d]\d|\d[^\W\d]|[a-z][A-Z]|[#$%&*@_!?])\S*$", bare)
    return text if is_code or not ends_message or "?" not in mark else bare


def _is_torn(text: str) -> bool:
    """Whether it holds part of a quotation, or a blank that was left to be filled in."""
    opens, closes = re.search(r"(?<!\w)['‘]\w\w\w", text), re.search(r"\w['’](?!\w)", text)
    is_half = bool(opens and not closes) or text.count("(") != text.count(")")
    return is_half or bool(re.search(r'["“”«»{}<>]|__|^\(.*\)$', text))


def _most_words(kind: Any) -> int:
    if isinstance(kind, tuple):
        return int(kind[0])
    return 40 if kind in ("sum", "url", WORDING, WORD_PROBLEM) else 12

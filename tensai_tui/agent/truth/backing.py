"""Holding a reply to the chat's documents: the figures that they lack, and the line it rests on."""

import re
from collections.abc import AsyncGenerator, Sequence
from itertools import combinations

from tensai_tui.agent.stored_chat import StoredChat
from tensai_tui.agent.truth.holding import held_back
from tensai_tui.documents.figures import Fact, Figure, figures, may_start_one, numbers, stated
from tensai_tui.documents.lines import Line
from tensai_tui.documents.question import asks_to_reckon, figures_asked, sought, wants_summary
from tensai_tui.documents.quote import quoted
from tensai_tui.engine.protocol import Event
from tensai_tui.i18n import _, speaking
from tensai_tui.language.detect import language_of
from tensai_tui.language.lexicon import grammar
from tensai_tui.store import Message
from tensai_tui.store.records import Excerpt
from tensai_tui.text import shorten, words

_SENTENCE_END = re.compile(r"(?<!\bp)[.!?…]+[*_)\"”]*(?= +[^\s\da-z])|(?=\n)")
_NUMBERING = re.compile(
    r"[\s>#*_-]*(?:(?i:step|[ée]tape|point) )?\(?(\d\d?)[*_]*(?:[.)]| ?:)[*_]*(?= |$)"
)
_CLAUSE_END = r"[,;](?= )| (?=<and> )"
# Code, data or a table's row, which a remark would break.
_NO_PROSE = re.compile(r'^(?: {4}|\t|\s*[|{\["])|\S,\S*,\S|[;{}]$')
#: Among more numbers than this, some two add up to anything.
_MOST_OPERANDS = 12
_QUOTE_CHARACTERS = 400


class Backing:
    """For one reply. A figure is borne out by a document, by the user's words or by a tool."""

    def __init__(self, chat: StoredChat) -> None:
        history = chat.history()
        asked = [each for each in history if each.role == "user"]
        self._sent = sent = asked[-1]
        self._sources = sources = _sources(asked)
        told = [each.typed for each in asked] + [each.name for each in sources]
        told += [each.text for message in asked for each in message.sent.passages]
        told += [each.text for each in sources] + [each.text for each in chat.facts()]
        told += [chat.options.instructions, chat.session.settings["instructions"]]
        self._facts: set[Fact] = set().union(*map(stated, set(told)))
        #: The results of the sums that the model chose.
        self._worked_out: set[Fact] = set()
        for each in history:
            if each.card.status == "ok":
                self.add(each.content, is_working=each.card.working)
        #: A draft, or data for a program, is never changed.
        self._is_verbatim = chat.schema is not None or sent.reading.has("draft")
        known = {word for each in sources for word in words(each.text)}
        is_on_them = sent.sent.attachments or sent.piped or known.intersection(sought(sent.typed))
        #: Whether a price or a date that they lack can only be made up.
        self._is_strict = bool(
            (is_on_them or not sought(sent.typed))
            and (sent.reading.has("question") or figures_asked(sent.typed))
            and not (self._is_verbatim or asks_to_reckon(sent.typed))
            and not any(file.picture for each in history for file in each.sent.attachments)
        )
        #: The present sentence, and how much of it has gone out.
        self._sentence, self._out = "", 0
        self._in_code, self._items = False, {0}
        self._reply = ""
        #: The model's own figures that no remark in the reply names.
        self._unmarked: dict[str, None] = {}
        #: The sentences that were cut.
        self.caught: list[str] = []

    def add(self, told: str, *, is_working: bool = False) -> None:
        (self._worked_out if is_working else self._facts).update(stated(told))

    def check(self, stream: AsyncGenerator[Event, None]) -> AsyncGenerator[Event, None]:
        """A model's events. From a figure on, its sentence waits for its end."""
        return held_back(stream, self._feed, self._flush)

    def remarks(self, *, with_quote: bool) -> list[tuple[str, str]]:
        """The code and text of each notice that goes under the reply."""
        question, found = self._sent.typed, []
        names = [each.name for each in self._sources]
        with speaking(self._sent.reading.language):
            if self.caught:
                found.append(("figures", _("I left out a figure or date that is not in the text.")))
            if self._unmarked:
                own = _own(list(self._unmarked))
                found.append(("figures", own[0].upper() + own[1:]))
        if with_quote and not (self._is_verbatim or wants_summary(question, names)):
            has_answer = self._reply.strip() or self.caught
            if lines := quoted(self._sources, question, self._reply) if has_answer else []:
                found.append(("quote", _as_quote(lines)))
        return found

    def _feed(self, text: str) -> str:
        self._sentence, shown = self._sentence + text, ""
        while end := self._end():
            shown += self._close(end)
        for word in re.compile(r"\S+\s").finditer(self._sentence, self._out):
            if may_start_one(word[0]):
                break
            shown, self._out = shown + self._sentence[self._out : word.end() - 1], word.end() - 1
        return shown

    def _end(self) -> int:
        numbered = self._numbering(self._sentence)
        found = _SENTENCE_END.search(self._sentence, max(numbered.end() if numbered else 0, 1))
        return found.end() if found else 0

    def _numbering(self, sentence: str) -> re.Match[str] | None:
        """A list counts from 1. Any other number before a full stop is an answer."""
        found = _NUMBERING.match(sentence)
        return found if found and int(found[1]) - 1 in self._items else None

    def _flush(self) -> str:
        return self._close(len(self._sentence))

    def _close(self, end: int) -> str:
        sentence, out = self._sentence[:end], self._out
        self._sentence, self._out = self._sentence[end:], max(out - end, 0)
        self._in_code ^= sentence.lstrip().startswith(("```", "~~~"))
        start = 0
        if (numbered := self._numbering(sentence)) and sentence[numbered.end() :].strip():
            self._items.add(int(numbered[1]))
            start = numbered.end()
        own = self._own(sentence[start:])
        is_free = self._is_verbatim or self._in_code or _NO_PROSE.search(sentence.lstrip("\n"))
        if self._is_strict and not is_free and any(map(self._is_made_up, own)):
            self.caught.append(sentence.strip())
            ends = [found.start() for found in grammar(_CLAUSE_END).finditer(sentence, start)]
            kept = max([out, start, *(at for at in ends if not self._own(sentence[start:at]))])
            self._reply += sentence[:kept]
            return sentence[out:kept] + (" …" if kept else re.sub(r"(?s)\S.*", "…", sentence))
        self._reply += sentence
        texts = list(dict.fromkeys(each.text for each in own))
        # A bare value may be what a script waits for.
        if is_free or len(words(sentence)) < 3 or not texts:
            self._unmarked |= dict.fromkeys(texts)
            return sentence[out:]
        with speaking(self._sent.reading.language):
            return f"{sentence[out:].rstrip()} [{_own(texts)}]"

    def _own(self, text: str) -> list[Figure]:
        found = figures(text, language_of([self._sent.typed, text]))
        return [each for each in found if not each.is_among(self._facts)]

    def _is_made_up(self, figure: Figure) -> bool:
        """A price that comes of two of the numbers at hand was probably worked out."""
        if not figure.is_weighty or figure.is_among(self._worked_out):
            return False
        known = numbers(self._facts)
        if not figure.is_price or len(known) > _MOST_OPERANDS:
            return True
        pairs = [*combinations(sorted(known, reverse=True), 2)]
        return numbers(figure.gives).isdisjoint(n for a, b in pairs for n in (a + b, a - b, a * b))


def _sources(asked: Sequence[Message]) -> list[Excerpt]:
    """The texts that the model has whole, and the last passages that it was given."""
    whole = [Excerpt("stdin", "", each.piped) for each in asked if each.piped]
    files = (file for each in asked for file in each.sent.attachments if not file.is_long)
    passages = next((each.sent.passages for each in reversed(asked) if each.sent.passages), ())
    return [*whole, *(Excerpt(file.name, "", file.text) for file in files), *passages]


def _own(texts: Sequence[str]) -> str:
    listed = shorten("; ".join(texts), _QUOTE_CHARACTERS)
    return _("the model's own, not in the text: {figures}").format(figures=listed)


def _as_quote(lines: Sequence[Line]) -> str:
    places: dict[str, dict[str, None]] = {}
    for line in lines:
        where = ", ".join(filter(None, [line.source.name, line.source.place]))
        places.setdefault(where, {}).update(dict.fromkeys(filter(None, [line.header, line.text])))
    return "\n".join(
        "".join(f"> {shorten(text, _QUOTE_CHARACTERS)}\n" for text in texts) + f"({where})"
        for where, texts in places.items()
    )

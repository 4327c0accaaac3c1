"""Plain requests: messages that the templates account for from the first word to the last (R21)."""

from collections.abc import Collection, Iterator
from functools import cache, cached_property, partial
from itertools import groupby
from typing import NamedTuple

from tensai_tui.agent.reading.phrasebook import Phrasebook, Template, phrasebook
from tensai_tui.engine.protocol import Call
from tensai_tui.i18n import LANGUAGES
from tensai_tui.language.detect import languages_of
from tensai_tui.language.lexicon import grammar, reading_in
from tensai_tui.language.matching import WORDING, Parser, Sentence, TooTangled, Value
from tensai_tui.language.signs import signs
from tensai_tui.store.reading import Clause, Span
from tensai_tui.text import words
from tensai_tui.tools.toolbox import Toolbox

#: A longer message is not plain, and so costs nothing to try.
MOST_CHARACTERS = 400
_MOST_REQUESTS = 4
_EARLIER = "earlier"
_QUESTION_MARK = ("mark", "?")


class Part(NamedTuple):
    """One request of a message, as one template reads it."""

    section: str
    values: tuple[Value, ...]
    end: int


class Parse(NamedTuple):
    #: The words taken as free text, then those taken by a parser, then the requests: the fewer
    #: there are, the more of the message the templates themselves account for.
    cost: tuple[int, int, int]
    parts: tuple[Part, ...]
    #: Another tool reads the message just as well.
    doubtful: bool = False


class _Found(NamedTuple):
    sentence: Sentence
    parse: Parse


class Plain(NamedTuple):
    """A clause names a tool, or a section of the common phrasebook."""

    clauses: tuple[Clause, ...]
    language: str
    #: A value is only pointed at, as in "add that to my list". An earlier turn may have it.
    points_back: bool = False

    @property
    def calls(self) -> list[Call]:
        return [Call(clause.tool, clause.arguments or {}) for clause in self.clauses]


def understand(
    text: str,
    toolbox: Toolbox,
    sections: Collection[str] = (),
    enabled: Collection[str] | None = None,
    spoken: str = "",
) -> Plain | None:
    """What `text` asks of the tools, or of `sections`, if one language accounts for all of it.

    Between languages that do so equally well, it is in the one that is `spoken` in the chat.
    """
    wanted = {*toolbox, *sections}
    if not (found := _with_slips(text, toolbox, wanted, spoken)):
        return None
    found = _native(found, text)
    if (best := _best([each.parse for each in found.values()], toolbox)).doubtful:
        return None
    tied = [code for code, each in found.items() if each.parse.cost == best.cost]
    language = spoken if spoken in tied else tied[0]
    sentence, own_best = found[language]
    if [part.section for part in own_best.parts] == [part.section for part in best.parts]:
        best = own_best
    if not (typed := sentence_of(text, toolbox, language)):
        return None
    values = [value for part in best.parts for value in part.values]
    if not all(typed.fits(value) for value in values if value.is_free):
        return None
    clauses, start, margin = [], 0, len(text) - len(text.lstrip())
    for section, own, end in best.parts:
        said = typed.text[slice(*typed.place(start, end))]
        places = ((v.argument, typed.place(v.start, v.end)) for v in own if v.end > v.start)
        spans = tuple(Span(name, margin + a, margin + b) for name, (a, b) in places if name != "_")
        calls = _calls(section, arguments_of(sentence, own, typed), toolbox, enabled)
        clauses += [Clause(said, "asks", name, 1.0, spans, given) for name, given in calls]
        start = end
    points_back = any(value.fixed == _EARLIER for value in values)
    return Plain(tuple(clauses), language, points_back)


def _with_slips(text: str, toolbox: Toolbox, wanted: set[str], spoken: str) -> dict[str, _Found]:
    """The readings of the message as it was meant. In "call mum tomorow" the name ends early."""
    found = _readings(text, toolbox, wanted, spoken)
    free = {
        word
        for sentence, parse in found.values()
        for value in (value for part in parse.parts for value in part.values)
        if value.is_free and not value.kind[1]
        for word in sentence.words[value.start : value.end]
    }
    if (found and not free) or len(text) > MOST_CHARACTERS:
        return found
    from tensai_tui.agent.reading.slips import respelled

    meant = respelled(text := text.strip(), free)
    if meant == text or len(words(meant)) != len(words(text)):
        return found
    again = _readings(meant, toolbox, wanted, spoken)
    return found if found and again and _least_cost(found) <= _least_cost(again) else again


def _least_cost(found: dict[str, _Found]) -> tuple[int, int, int]:
    return min(each.parse.cost for each in found.values())


def _readings(text: str, toolbox: Toolbox, wanted: set[str], spoken: str) -> dict[str, _Found]:
    """The best one in each language. After one that leaves no free text, no other is loaded."""
    found, likely = {}, languages_of(text[:MOST_CHARACTERS])
    try:
        for language in sorted(LANGUAGES, key=lambda code: (code != spoken, code not in likely)):
            book = phrasebook(language)
            with reading_in(language, or_another=True):
                sentence = sentence_of(text, toolbox, language)
                if sentence and (parse := _Reader(sentence, book, toolbox, wanted).best(0)):
                    found[language] = _Found(sentence, parse)
                    if not parse.cost[0]:
                        break
    except TooTangled:
        return {}
    return found


def _native(found: dict[str, _Found], text: str) -> dict[str, _Found]:
    """Of readings that call the same tools, those whose language knows most of the free text.

    A template that takes "pour" does not make "timer 4 min pour over coffee" French.
    """
    if len({tuple(part.section for part in each.parse.parts) for each in found.values()}) > 1:
        return found
    if len(found) == 1 or not any(each.parse.cost[0] for each in found.values()):
        return found
    said = words(" ".join(word for word in text.split() if not word.istitle()))
    known = {
        code: sum(
            word in signs()[code].vocabulary or word in phrasebook(code).sets for word in said
        )
        for code in found
    }
    return {code: each for code, each in found.items() if known[code] == max(known.values())}


def _calls(
    section: str, arguments: dict[str, str], toolbox: Toolbox, enabled: Collection[str] | None
) -> list[Call]:
    """A section "one + two" calls those of its tools that are on, each with what it can take.

    Where none is on, the first is called, and says which switch is off.
    """
    first, *others = names = section.split(" + ")
    if not others:
        return [Call(section, arguments)]
    on = [name for name in names if name in toolbox and (enabled is None or name in enabled)]
    return [
        Call(name, {key: arguments[key] for key in toolbox[name].arguments if key in arguments})
        for name in on or [first]
    ]


def sentence_of(text: str, toolbox: Toolbox, language: str) -> Sentence | None:
    if len(text) > MOST_CHARACTERS or "\n" in (text := text.strip()):
        return None

    def parser(kind: str) -> Parser:
        from tensai_tui.language.slots import is_of_kind

        own = (
            toolbox[tool.name].phrasing.slots[kind]
            for tool in toolbox.outlines()
            if kind in tool.phrasing.slots
        )
        return reading_in(language)(next(own, partial(is_of_kind, kind)))

    book = phrasebook(language)
    return Sentence(text, parser, book.fillers, book.never_parsed)


def arguments_of(
    sentence: Sentence, values: tuple[Value, ...], typed: Sentence | None = None
) -> dict[str, str]:
    """Two slots for one argument are joined: "tomorrow wake me at 7".

    A rare word in free text is no slip, so that comes from the message as it was `typed`.
    """
    said: dict[str, list[str]] = {}
    for value in values:
        if value.argument != "_":
            source = typed if typed and (value.is_free or value.kind == WORDING) else sentence
            said.setdefault(value.argument, []).append(source.said(value))
    return {argument: " ".join(pieces).strip() for argument, pieces in said.items()}


def cost_of(values: tuple[Value, ...]) -> tuple[int, int]:
    free = sum(value.end - value.start for value in values if value.is_free)
    return free, sum(value.end - value.start for value in values if value.kind) - free


def all_fit(sentence: Sentence, values: tuple[Value, ...]) -> bool:
    """Short free text first, as judging it loads no parser. Speech, which may be long, last."""
    in_order = sorted(values, key=lambda value: 2 * value.kind[1] if value.is_free else 1)
    return all(map(sentence.fits, in_order))


def _best(readings: list[Parse], toolbox: Toolbox) -> Parse:
    """Between equals, a way of asking that the user wrote comes first."""
    least = min(reading.cost for reading in readings)
    tied = [reading for reading in readings if reading.cost == least]
    own = [
        each for each in tied if (tool := toolbox.get(each.parts[0].section)) and tool.origin.say
    ]
    best, tied = (own or tied)[0], own or tied
    tools = {tuple(part.section for part in reading.parts) for reading in tied}
    return best._replace(doubtful=len(tools) > 1 or any(each.doubtful for each in tied))


class _Reader:
    """The best reading of a message in one language."""

    def __init__(
        self, sentence: Sentence, book: Phrasebook, toolbox: Toolbox, wanted: set[str]
    ) -> None:
        self._sentence, self._book, self._toolbox = sentence, book, toolbox
        possible = book.possible(sentence.words)
        if own := [tool for tool in toolbox.outlines() if tool.origin.say]:
            from tensai_tui.agent.reading.own_phrases import own_requests

            possible += own_requests(own, sentence.words)
        self._templates = [each for each in possible if each.section.partition(" + ")[0] in wanted]
        self.best = cache(self._from)

    def _from(self, at: int, previous: str = "", count: int = 1) -> Parse | None:
        follows = {"", f"+{previous}"} if previous else {""}
        templates = [e for e in self._templates if e.use in follows or e.section == previous]
        if count > _MOST_REQUESTS or not templates:
            return None
        starts = self._sentence.ends(self._book.before, [at])
        readings = [
            reading
            for template in templates
            for part in self._parts(template, starts)
            for reading in self._with_rest(part, count)
        ]
        # Slots are judged last and from the cheapest reading up, since parsers are the slow part.
        for _cost, same in groupby(sorted(readings, key=_rank), lambda reading: reading.cost):
            if fit := [each for each in same if self._fits(each.parts[0])]:
                return _best(fit, self._toolbox)
        return None

    @cached_property
    def _possible_ends(self) -> set[int]:
        """Where a request may end: only polite words, or another request, may follow."""
        sentence, book = self._sentence, self._book
        places = range(len(sentence.words) + 1)
        last = {at for at in places if at == places[-1] or sentence.matches(book.join, at)}
        return {
            at
            for at in places
            for after in (book.after, book.after_speech)
            if last.intersection(sentence.ends(after, [at]))
        }

    def _fits(self, part: Part) -> bool:
        tool = self._toolbox.get(part.section)
        return all_fit(self._sentence, part.values) and bool(
            not tool or tool.phrasing.accepts(arguments_of(self._sentence, part.values))
        )

    def _parts(self, template: Template, starts: list[int]) -> Iterator[Part]:
        for start in filter(partial(self._sentence.may_start, template.first), starts):
            for end, values in self._sentence.matches(template.node, start):
                if end > start and end in self._possible_ends:
                    yield Part(template.section, values, end)

    def _with_rest(self, part: Part, count: int) -> Iterator[Parse]:
        sentence, (free, parsed) = self._sentence, cost_of(part.values)
        after = self._book.after_speech if _ends_in_speech(part) else self._book.after
        ends = sentence.ends(after, [part.end])
        if len(sentence.words) in ends:
            yield Parse((free, parsed, 1), (part,))
            return
        for start in sentence.ends(self._book.join, ends):
            rest = self.best(start, part.section, count + 1)
            if rest and self._stands_apart(part, rest.parts[0]):
                cost = (free + rest.cost[0], parsed + rest.cost[1], 1 + rest.cost[2])
                yield Parse(cost, (part, *rest.parts), rest.doubtful)

    def _stands_apart(self, part: Part, following: Part) -> bool:
        """In "remind me to shop and call Ana" the call is for later. A timer after it is not."""
        tool, (free, parsed) = self._toolbox.get(part.section), cost_of(following.values)
        after = self._toolbox.get(following.section)
        # "Is it raining? Then wake me at 6" makes the order depend on the answer.
        if after and after.action and not (tool and tool.action) and self._asks(part):
            return False
        # In "I need to call Ana, remind me at 5" the call is what to be reminded of.
        if after and after.phrasing.orders and tool is not after and self._opens_with_a_need():
            return False
        last = {value.argument for value in part.values if value.end == part.end}
        if tool and last.intersection(tool.phrasing.orders):
            return following.section == part.section or (parsed > 0 and not free)
        return not _may_be_quoted(part, following)

    def _opens_with_a_need(self) -> bool:
        return bool(grammar(r"<i_must>\b").match(" ".join(self._sentence.words[:5])))

    def _asks(self, part: Part) -> bool:
        return bool(self._sentence.matches(_QUESTION_MARK, part.end))


def _rank(reading: Parse) -> tuple[object, ...]:
    """Between equal readings, the one with the shortest first value: "text Ana | see you"."""
    return reading.cost, [value.end for value in reading.parts[0].values if value.is_free]


def _ends_in_speech(part: Part) -> bool:
    return any(value.is_free and value.kind[1] and value.end == part.end for value in part.values)


def _may_be_quoted(part: Part, following: Part) -> bool:
    """In "tell Ana to come and call mum" the last words are Ana's. A timer after them is not."""
    free, parsed = cost_of(following.values)
    return _ends_in_speech(part) and free > 0 and not parsed

"""The mix that the reader learns from, drawn afresh by seed so that few rows come twice."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

from training import frames, public, slips, templates
from training.frames import Frame, FrameError
from training.languages import Language
from training.rows import NO_TOOL, Clause, Row, Span

T = TypeVar("T")
#: Spans that take in whatever follows them.
_OPEN_ENDED = {"body", "text", "fact", "items", "query", "title", "subject", "qualifier"}
#: What nobody asks a person to do, so that it starts a new clause even after such a span.
_FOR_THE_PHONE = {"set_timer", "set_alarm", "set_reminder", "torch", "weather", "manage_clock"}
_IN_WORDS = {"reply", "rework", "write"}
_FORMS = ("order", "infinitive", "negative")


def is_held_out(clause: Clause, one_in: int) -> bool:
    """Such rows are never trained on: they calibrate."""
    return zlib.crc32(clause.text.encode()) % one_in == 0


class Deck(Generic[T]):
    """Deals from groups, each in turn to its end. A large group comes up less than its size."""

    def __init__(self, groups: Sequence[Sequence[T]], power: float, rng: Random) -> None:
        self._rng = rng
        self._weights = list(accumulate(len(group) ** power for group in groups))
        self._hands = [self._shuffled(group) for group in groups]

    def _shuffled(self, group: Sequence[T]) -> Iterator[T]:
        while True:
            yield from self._rng.sample(group, len(group))

    def deal(self) -> T:
        return next(self._rng.choices(self._hands, cum_weights=self._weights)[0])


class Corpus:
    """Of one language."""

    def __init__(self, language: Language, folder: Path, seed: int) -> None:
        self.language, self._rng = language, Random(f"{seed}{language.code}")
        self.public: list[public.Request] = []
        self.held_out: list[public.Request] = []
        self._pools: dict[str, list[list[str]]] = defaultdict(list)
        self._read_public(folder)
        wordings = language.wordings
        self.held_out += [
            public.Request("wordings", "", each.text, each)
            for each in wordings
            if is_held_out(each, 12)
        ]
        self.wordings = [each for each in wordings if not is_held_out(each, 12)]
        self._wordings = Deck([self.wordings], 1, self._rng)
        self._frames, self._wraps = (
            Deck([[frame] * frame.size for frame in each], 0.7, self._rng)
            for each in (language.frames, language.wraps)
        )
        tools = {frame.labels[0] for frame in language.frames} - NO_TOOL
        found = templates.read(language.code)
        groups = [[(label, node) for node in found[label]] for label in sorted(tools & set(found))]
        self._templates = Deck(groups, 0.5, self._rng)
        #: So that a language's few templates do not come up over and over.
        self._templated_share = len(groups) / len(tools)
        self._learnt = self._learnt_values()

    def _read_public(self, folder: Path) -> None:
        groups: dict[tuple[object, ...], list[Clause]] = defaultdict(list)
        for request in public.read(folder, self.language, "train"):
            clause = request.clause
            if is_held_out(clause, 30):
                self.held_out.append(request)
                continue
            self.public.append(request)
            # Long talk is easy to tell from a request, and slow to train on.
            if not clause.wants_tool and len(clause.words) > 18 and self._rng.random() < 0.8:
                continue
            # The many small intents that want no tool must not outweigh the talk.
            intent = request.intent if clause.wants_tool else ""
            groups[request.source, intent, clause.labels, clause.is_marked].append(clause)
            for name, start, end in clause.spans:
                self._pools[f"{clause.labels[0]}.{name}"].append(clause.words[start:end])
            if clause.labels == ("reply",) and len(clause.words) < 14:
                pool = "question" if clause.act else "talk"
                self._pools[pool].append(clause.without_final_stop().words)
        counts = Counter(word for each in self.public for word in each.clause.words)
        self._pools["word"] = [
            [word] for word, n in counts.items() if n < 12 and len(word) > 3 and word.isalpha()
        ]
        # Half of one word and half of another: like a brand, it is in no dictionary.
        halves = (self._rng.sample(self._pools["word"], 2) for _ in range(3000))
        self._pools["coined"] = [[a[:3] + b[-4:]] for (a,), (b,) in halves]
        self._tools = Deck([g for g in groups.values() if g[0].wants_tool], 0.65, self._rng)
        self._others = Deck([g for g in groups.values() if not g[0].wants_tool], 0.75, self._rng)

    def _learnt_values(self) -> set[tuple[str, ...]]:
        """The spans and choices that the frames teach. A template may teach no other."""
        drawn = [self._said(frame) for frame in self.language.frames for _ in range(40)]
        return {value for clause in drawn for value in _values(clause)}

    def words(self) -> Iterator[str]:
        """Of every public request and wording that may be trained on."""
        for clause in (*(request.clause for request in self.public), *self.wordings):
            yield from clause.words

    def draw(self, count: int) -> list[Row]:
        mix: dict[Callable[[], Clause | list[Clause]], float] = {
            self._public_tool: 25, self._public_other: 20, self._wording: 4, self._framed: 37,
            self._templated: 4 * self._templated_share, self._wrapped: 11, self._joined: 11,
            self._cautioned: 1,
        }  # fmt: skip
        made = (make() for make in self._rng.choices(list(mix), list(mix.values()), k=count))
        return [self._finished(each if isinstance(each, list) else [each]) for each in made]

    def _finished(self, clauses: list[Clause]) -> Row:
        if self._rng.random() < 0.6:
            clauses[-1] = clauses[-1].without_final_stop()
        elif clauses[-1].words[-1].isalnum() and self._rng.random() < 0.4:
            is_question = self.language.has("question", clauses[-1].text)
            clauses[-1].words.append("?" if is_question else self._rng.choice("..!"))
        typed = [
            slips.typed(c, self.language, self._rng, is_first=c is clauses[0]) for c in clauses
        ]
        return Row(self.language.code, typed)

    def _public_tool(self) -> Clause:
        return self._tools.deal().copy()

    def _public_other(self) -> Clause:
        return self._others.deal().copy()

    def _wording(self) -> Clause:
        return self._wordings.deal().copy()

    def _framed(self) -> Clause:
        return self._said(self._frames.deal())

    def _templated(self) -> Clause:
        for _try in range(100):
            label, node = self._templates.deal()
            clause = Clause(labels=(label,))
            try:
                templates.draw(node, clause, self._fill, self._rng)
            except templates.Unusable:
                continue
            cue = templates.UNLESS.get(label)
            is_others = cue and self.language.has(cue, clause.text)
            if clause.words and not is_others and self._learnt.issuperset(_values(clause)):
                return self.language.tidy(clause)
        return self._framed()

    def _request(self) -> Clause:
        """A plain request whose marks are known."""
        while True:
            make = self._rng.choice([self._public_tool, self._framed, self._framed])
            clause = make()
            is_plain = clause.wants_tool and clause.is_marked and clause.act == "asks"
            if is_plain and len(clause.words) <= 14:
                return clause.without_final_stop()

    def _wrapped(self, frame: Frame | None = None) -> Clause:
        """`@* act` wraps any request, and `@* tool ...` one for those tools."""
        frame = frame or self._wraps.deal()
        tools = frame.labels[1:]
        own = [each for each in self.language.frames if each.labels[0] in tools]
        for _try in range(1000):
            inner = self._said(self._rng.choice(own)) if own else self._request()
            forms = self._forms(inner, frame) if inner.act == "asks" else {}
            if forms and (clause := self._around(frame, inner, forms)):
                return clause
        raise FrameError(f"no request fits a wrap of {frame.labels}")

    def _forms(self, inner: Clause, frame: Frame) -> dict[str, Clause]:
        """The request as `frame` wants it said, if it can be."""
        if not any(f"'{name}'" in repr(frame.node) for name in _FORMS):
            return {"request": inner}
        for forms in self.language.verbs:
            size = len(forms[0])
            if inner.words[:size] == forms[0] and all(s.start >= size for s in inner.spans):
                said = {name: inner.copy() for name in _FORMS}
                for name, words in zip(_FORMS, forms, strict=True):
                    said[name].splice(0, size, words)
                return said | {"request": inner}
        return {}

    def _around(self, frame: Frame, inner: Clause, forms: dict[str, Clause]) -> Clause | None:
        keeps_label = frame.labels[0] == "*"
        clause = Clause(labels=inner.labels if keeps_label else frame.labels[:1], act=frame.act)
        ends = []

        def source(name: str, to: Clause) -> None:
            if name not in forms:
                return self._source(name, to)
            size = len(to.words)
            to.words += forms[name].words
            if keeps_label:
                to.spans += [Span(n, a + size, b + size) for n, a, b in forms[name].spans]
                to.choices |= inner.choices
                ends.append(len(to.words))
            return None

        frames.expand(frame.node, clause, self.language.rules, source, self._rng)
        if inner.last_mark in ("body", "fact") and ends and ends[0] < len(clause.words):
            return None
        return self.language.tidy(self._elided(clause))

    def _joined(self) -> list[Clause]:
        clauses = [self._part()]
        for _more in range(2 if self._rng.random() < 0.1 else 1):
            clause = self._part()
            last = clauses[-1]
            is_open = last.last_mark in _OPEN_ENDED or not last.wants_tool
            while not (clause.wants_tool or last.wants_tool) or (
                is_open and clause.labels[0] not in _FOR_THE_PHONE and self._rng.random() < 0.9
            ):
                clause = self._part()
            link = Clause()
            is_clear = not is_open or clause.labels[0] in _FOR_THE_PHONE
            self._fill(("rule", "and" if is_clear else "full_stop"), link)
            clause.splice(0, 0, link.words)
            clauses.append(clause)
        return clauses

    def _cautioned(self) -> list[Clause]:
        """Something to answer in words, and beside it something not to do."""
        asked = [f for f in self.language.frames if f.labels[0] in _IN_WORDS and f.act == "asks"]
        while (words := self._said(self._rng.choice(asked))).last_mark in _OPEN_ENDED:
            pass
        ban = self._wrapped(
            self._rng.choice([f for f in self.language.wraps if f.act == "forbids"])
        )
        is_ban_first = self._rng.random() < 0.25 and ban.last_mark not in _OPEN_ENDED
        first, second = (ban, words) if is_ban_first else (words, ban)
        second.splice(0, 0, [self._rng.choice("..,")])
        return [first.without_final_stop(), second]

    def _part(self) -> Clause:
        while (chance := self._rng.random()) < 0.45:
            make = self._wrapped if chance < 0.08 else self._framed
            clause = (self._public_other if chance > 0.37 else make)().without_final_stop()
            acts = ("asks", "forbids", "tells") if clause.wants_tool else ("asks",)
            if clause.act in acts and len(clause.words) <= 12:
                return clause
        return self._request()

    def _said(self, frame: Frame) -> Clause:
        clause = Clause(labels=frame.labels, act=frame.act, is_marked=frame.is_marked)
        while not clause.words:
            self._fill(frame.node, clause)
        if not clause.act and self.language.has("question", clause.text):
            clause.act = "asks"
        return self.language.tidy(self._elided(clause))

    def _elided(self, clause: Clause) -> Clause:
        for at in range(len(clause.words) - 1):
            if self.language.is_a("elided", f"{clause.words[at]} {clause.words[at + 1]}"):
                clause.words[at] = clause.words[at][:-1]
        return clause

    def _fill(self, node: frames.Node, clause: Clause) -> None:
        frames.expand(node, clause, self.language.rules, self._source, self._rng)

    def _source(self, name: str, clause: Clause) -> None:
        """`<3-12>` is a number, and `<dial.to>` a value that the public requests give for that."""
        if bounds := re.fullmatch(r"(\d+)-(\d+)", name):
            number = self._rng.randint(int(bounds[1]), int(bounds[2]))
            clause.words.append(str(number).zfill(len(bounds[1])))
        elif pool := self._pools.get(name):
            clause.words += self._rng.choice(pool)
        else:
            raise FrameError(f"{self.language.code}: there is no rule <{name}>")


def _values(clause: Clause) -> list[tuple[str, ...]]:
    label = clause.labels[0]
    spans = [(label, span.name) for span in clause.spans]
    return spans + [(label, *choice) for choice in clause.choices.items()]


def draw(corpora: list[Corpus], count: int, seed: int) -> list[Row]:
    """A language with more public requests gets a somewhat larger share."""
    shares = [len(corpus.public) ** 0.15 for corpus in corpora]
    rows = [
        row
        for corpus, share in zip(corpora, shares, strict=True)
        for row in corpus.draw(round(count * share / sum(shares)))
    ]
    Random(seed).shuffle(rows)
    return rows

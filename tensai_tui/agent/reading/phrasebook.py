"""Every way of asking, from each language's `say` folder and the `*.say.en.txt` of the tools."""

import marshal
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress, count
from pathlib import Path
from typing import Any, NamedTuple

from tensai_tui import paths
from tensai_tui.i18n import LANGUAGES, LOCALES
from tensai_tui.language.templates import (
    Node,
    TemplateError,
    branches_of,
    compile_template,
    every_word,
    first_words,
    needed_words,
)
from tensai_tui.tools.toolbox import subject_files

_FRAME = ("before", "after", "after_speech")


class Template(NamedTuple):
    #: A tool's name, several joined by " + ", or a section of the common file.
    section: str
    #: "" for a request, "+" for one more of the same tool, "+name" for one that only follows
    #: that tool's, "?" for an answer or a correction.
    use: str
    #: Whatever matches starts with one of these, if that is known.
    first: frozenset[str] | None
    node: Node


class Phrasebook(NamedTuple):
    """One language. `before` and `after` may surround a request, and `join` ties two."""

    before: Node
    after: Node
    #: Takes the place of `after` behind speech, where "now" and "too" belong to what is said.
    after_speech: Node
    join: Node
    #: Words that change nothing, wherever they stand.
    fillers: frozenset[str]
    #: Words that end a value which a parser is to judge.
    never_parsed: frozenset[str]
    #: What makes free text something other than a value: a negation, a condition, another order.
    doubt: Node
    #: Words as people shorten them, and in full.
    short_forms: dict[str, str]
    #: A template needs a word from each of a few numbered sets. These are the sets of each word.
    sets: dict[str, tuple[int, ...]]
    #: For each file, its requests and then its answers: whether they are answers, the sets that
    #: each template needs, and the templates, still marshalled.
    files: list[tuple[bool, list[tuple[int, ...]], bytes]]

    def possible(self, words: Iterable[str], *, answers: bool = False) -> list[Template]:
        are_met = {number for word in words for number in self.sets.get(word, ())}.issuperset
        return [
            _loaded(templates)[place]
            for are_answers, needs, templates in self.files
            if are_answers == answers
            for place in compress(count(), map(are_met, needs))
        ]


@cache
def _loaded(templates: bytes) -> list[Template]:
    return [Template(*each) for each in marshal.loads(templates)]


def files(language: str) -> list[Path]:
    """The common file comes first."""
    folder = LOCALES / language / "say"
    own = [
        *(file for file in folder.iterdir() if file.name.endswith(".txt")),
        *subject_files(f".say.{language}.txt"),
    ]
    return sorted(own, key=lambda file: (file.name != "common.txt", file.name))


@cache
def phrasebooks() -> dict[str, Phrasebook]:
    """By language."""
    return {language: phrasebook(language) for language in LANGUAGES}


@cache
def phrasebook(language: str) -> Phrasebook:
    common, *_others = own = files(language)
    sources = [*own, Path(__file__), Path(compile_template.__code__.co_filename)]
    kept = paths.derived(
        f"phrasebook-{language}", sources, lambda _all: marshal.dumps((*_compile(common, own),))
    )
    return Phrasebook(*marshal.loads(kept))


@cache
def vocabularies(language: str) -> dict[str, frozenset[str]]:
    """For each tool, the words of its ways of being asked. The polite ones are under ""."""

    def build(_sources: object) -> bytes:
        book, found = phrasebook(language), defaultdict[str, set[str]](set)
        polite = book.fillers.union(*map(every_word, (book.before, book.after, book.join)))
        for template in (each for *_about, own in book.files for each in _loaded(own)):
            for name in template.section.split(" + "):
                found[name] |= every_word(template.node)
        return marshal.dumps({**found, "": polite})

    kept = paths.derived(f"vocabularies-{language}", [*files(language), Path(__file__)], build)
    return dict(marshal.loads(kept))


def _compile(common: Path, all_files: list[Path]) -> Phrasebook:
    shared = _File(common)
    numbers: dict[frozenset[str], int] = {}
    compiled = []
    for file in all_files:
        found = list((shared if file == common else _File(file, shared)).templates())
        for answers in (False, True):
            templates = [each for each in found if (each.use == "?") == answers]
            needs = [
                tuple(numbers.setdefault(words, len(numbers)) for words in needed_words(each.node))
                for each in templates
            ]
            compiled.append((answers, needs, marshal.dumps([(*each,) for each in templates])))
    sets: dict[str, tuple[int, ...]] = {}
    for words, number in numbers.items():
        for word in words:
            sets[word] = (*sets.get(word, ()), number)
    before, after, after_speech = (("repeat", shared.rule(name)) for name in _FRAME)
    fillers, never_parsed = (shared.rule(name)[1] for name in ("filler", "never_parsed"))
    join, doubt = shared.rule("and"), shared.kind("label")[2]
    short_forms = dict(pair[1] for pair in branches_of(shared.rule("short_form")))
    return Phrasebook(
        before, after, after_speech, join, fillers, never_parsed, doubt, short_forms, sets, compiled
    )


class _File:
    def __init__(self, file: Path, common: "_File | None" = None) -> None:
        self._name, self._common = file.name, common
        text = re.sub(r"(?m)^ *#.*\n", "", file.read_text(encoding="utf-8"))
        self._lines: list[str] = []
        self._definitions: dict[str, str] = {}
        self._compiled: dict[str, Any] = {}
        # An indented line goes on with the one above it.
        for line in filter(None, re.sub(r"\n +", " ", text).splitlines()):
            if defined := re.fullmatch(r"(<\w+>|\{\w+\}) += (.*)", line):
                self._definitions[defined[1]] = defined[2]
            else:
                self._lines.append(line)

    def templates(self) -> Iterator[Template]:
        section = ""
        for line in self._lines:
            if line[0] == "@":
                section = line[1:].strip()
            else:
                use = line.split()[0] if line[0] in "+?" else ""
                node = self._template(line.removeprefix(use))
                # Each branch on its own, since it needs words that the others do not.
                for each in branches_of(node):
                    yield Template(section, use, first_words(each), each)

    def rule(self, name: str) -> Node:
        if (key := f"<{name}>") not in self._definitions:
            if not self._common:
                raise TemplateError(f"there is no rule {key}")
            return self._common.rule(name)
        if key not in self._compiled:
            self._compiled[key] = self._template(self._definitions[key])
        return self._compiled[key]

    def kind(self, name: str) -> Any:
        """Free text, if it is defined as `{name} = 4 [speech|verbatim] [! veto] [?? sign]`."""
        if (key := f"{{{name}}}") not in self._definitions:
            return self._common.kind(name) if self._common else name
        if key not in self._compiled:
            definition, _mark, sign = self._definitions[key].partition(" ?? ")
            size, _mark, veto = definition.partition("!")
            most, *flags = size.split()
            checks = (text and self._template(text) for text in (veto, sign))
            self._compiled[key] = (int(most), "speech" in flags, *checks, "verbatim" in flags)
        return self._compiled[key]

    def _template(self, text: str) -> Node:
        try:
            return compile_template(text, self.rule, self.kind)
        except TemplateError as error:
            raise TemplateError(f"{self._name}: {error}: {text[:60]}") from None

"""The words of a language, for a grammar that is written once.

In a pattern given to `grammar`, <half> stands for the entry "half" of the lexicon in force,
<weekday> for every entry of that table, and <period.week> for one of them. `reading_in` says which
lexicon that is. Outside it all are, for text whose language nobody knows, such as a contact's name.
Nothing is imported, joined or compiled until it is first used.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

from tensai_tui.i18n import LANGUAGES, language
from tensai_tui.language.patterns import compiled
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.signs import may_be_in
from tensai_tui.locales import shared
from tensai_tui.locales.shape import Lexicon

P = ParamSpec("P")
T = TypeVar("T")

SLOT = r"(?<!\?P)<([a-z_]+(?:\.[a-z_]+)?)>"

#: The languages in force, and whether a whole value may be in another.
_reading: ContextVar[tuple[tuple[str, ...], bool]] = ContextVar("reading", default=((), True))


@contextmanager
def reading_in(*codes: str, or_another: bool = False) -> Iterator[None]:
    token = _reading.set((tuple(dict.fromkeys(codes)), or_another))
    try:
        yield
    finally:
        _reading.reset(token)


def in_all_languages(function: Callable[P, T]) -> Callable[P, T]:
    """For names and stored text, which are the same whoever asks for them."""
    return reading_in(*LANGUAGES)(function)


def to_try() -> list[str]:
    """The languages that a value may be in, the likeliest first."""
    codes, or_another = _reading.get()
    return [*dict.fromkeys([*(codes or [language()]), *LANGUAGES * or_another])]


def in_one_language(parse: Callable[P, T]) -> Callable[P, T]:
    """`parse`, with each language `to_try` in turn. The first reason to refuse is given."""

    @wraps(parse)
    def attempt(*arguments: P.args, **named: P.kwargs) -> T:
        refusals: list[NotUnderstood] = []
        for code in (codes := to_try()):
            text = arguments[0] if arguments else None
            if refusals and isinstance(text, str) and not may_be_in(code, text, codes[0]):
                continue
            try:
                with reading_in(code):
                    return parse(*arguments, **named)
            except NotUnderstood as refusal:
                if refusal.is_of_its_kind:
                    raise
                refusals.append(refusal)
        raise min(refusals, key=lambda refusal: refusal.is_foreign)

    return attempt


def _per_language(function: Callable[[str], T]) -> Callable[[str], T]:
    kept = cache(lambda name, _codes: function(name))
    return wraps(function)(lambda name: kept(name, _reading.get()[0]))


@cache
def _loaded(code: str) -> Lexicon:
    lexicon: Lexicon = import_module(f"tensai_tui.locales.{code}.lexicon").LEXICON
    return lexicon


def lexicon_of(tongue: str = "") -> Lexicon:
    """The lexicon of `tongue`, or else of the language that is spoken."""
    return _loaded(tongue or language())


def _in_force() -> list[Lexicon]:
    return [*map(lexicon_of, _reading.get()[0] or LANGUAGES)]


def one_line(entry: str) -> str:
    return "|".join(filter(None, map(str.strip, entry.splitlines())))


def _joined(entries: list[str]) -> str:
    return one_line("\n".join(dict.fromkeys(entries)))


@_per_language
def entries(name: str) -> dict[Any, str]:
    """The table `name`, as a pattern for each meaning."""
    tables = [
        *(lexicon.tables.get(name, {}) for lexicon in _in_force()),
        shared.TABLES.get(name, {}),
    ]
    meanings = dict.fromkeys(meaning for table in tables for meaning in table)
    return {meaning: _joined([table.get(meaning, "") for table in tables]) for meaning in meanings}


def _entry(slot: str) -> str:
    name, _dot, meaning = slot.partition(".")
    lists = [*(lexicon.words for lexicon in _in_force()), shared.WORDS]
    if found := [each[name] for each in lists if name in each]:
        return _joined(found)
    return entries(name).get(meaning, "") if meaning else _joined([*entries(name).values()])


@_per_language
def listed(slot: str) -> tuple[str, ...]:
    """The words of an entry that holds only plain words."""
    return tuple(filter(None, _entry(slot).split("|")))


@_per_language
def meanings(name: str) -> dict[str, Any]:
    """What each word means, for a table that holds only plain words."""
    return {w: meaning for meaning, entry in entries(name).items() for w in entry.split("|") if w}


def expand(pattern: str) -> str:
    """`pattern` with the words in its slots. A slot that is left empty never matches."""
    return re.sub(SLOT, lambda slot: f"(?:{expand(_entry(slot[1])) or '(?!)'})", pattern)


@_per_language
def grammar(pattern: str) -> re.Pattern[str]:
    """It may be saved in the cache: a pattern that holds the user's words takes `expand`."""
    return compiled(expand(pattern))


def is_a(slot: str, text: str | None) -> bool:
    """Whether the whole of `text` is one of the ways to say `slot`."""
    return bool(text and grammar(f"<{slot}>").fullmatch(text))


def meaning_of(name: str, text: str) -> Any:
    """What the whole of `text` means in the table `name`, or None."""
    for code in to_try() if text else ():
        with reading_in(code):
            for meaning, entry in entries(name).items():
                if grammar(entry).fullmatch(text):
                    return meaning
    return None


def in_same_words(phrase: str) -> str:
    """ "A couple of hours" as "2 hours", and "wensday" as "wednesday"."""
    for usual, others in entries("same_words").items():
        phrase = grammar(rf"\b(?:{others})\b").sub(usual, phrase)
    return phrase

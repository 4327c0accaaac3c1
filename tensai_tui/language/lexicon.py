"""The words of every language, for a grammar that is written once.

In a pattern given to `grammar`, <half> stands for the entry "half" of all the lexicons together,
<weekday> for every entry of that table, and <period.week> for one of them. So a phrase may mix
languages. Nothing is joined or compiled until it is first used.
"""

import re
from functools import cache
from importlib import import_module
from typing import Any

from tensai_tui.i18n import LANGUAGES, language
from tensai_tui.locales.shape import Lexicon

LEXICONS: dict[str, Lexicon] = {
    code: import_module(f"tensai_tui.locales.{code}.lexicon").LEXICON for code in LANGUAGES
}
SLOT = r"(?<!\?P)<([a-z_]+(?:\.[a-z_]+)?)>"


def lexicon_of(tongue: str = "") -> Lexicon:
    """The lexicon of `tongue`, or else of the interface."""
    return LEXICONS[tongue or language()]


def one_line(entry: str) -> str:
    return "|".join(filter(None, map(str.strip, entry.splitlines())))


def _joined(entries: list[str]) -> str:
    return one_line("\n".join(dict.fromkeys(entries)))


@cache
def entries(name: str) -> dict[Any, str]:
    """The table `name` in all languages, as a pattern for each meaning."""
    tables = [lexicon.tables[name] for lexicon in LEXICONS.values()]
    meanings = dict.fromkeys(meaning for table in tables for meaning in table)
    return {meaning: _joined([table.get(meaning, "") for table in tables]) for meaning in meanings}


def _entry(slot: str) -> str:
    name, _dot, meaning = slot.partition(".")
    if name in LEXICONS["en"].words:
        return _joined([lexicon.words[name] for lexicon in LEXICONS.values()])
    return entries(name)[meaning] if meaning else _joined([*entries(name).values()])


@cache
def listed(slot: str) -> tuple[str, ...]:
    """The words of an entry that holds only plain words."""
    return tuple(_entry(slot).split("|"))


@cache
def meanings(name: str) -> dict[str, Any]:
    """What each word means, for a table that holds only plain words."""
    return {w: meaning for meaning, entry in entries(name).items() for w in entry.split("|") if w}


def expand(pattern: str) -> str:
    """`pattern` with the words in its slots. A slot that no language fills matches nothing."""
    return re.sub(SLOT, lambda slot: f"(?:{expand(_entry(slot[1])) or '(?!)'})", pattern)


@cache
def grammar(pattern: str) -> re.Pattern[str]:
    return re.compile(expand(pattern))


def is_a(slot: str, text: str | None) -> bool:
    """Whether the whole of `text` is one of the ways to say `slot`."""
    return bool(text and grammar(f"<{slot}>").fullmatch(text))


def meaning_of(name: str, text: str) -> Any:
    """What the whole of `text` means in the table `name`, or None."""
    found = (key for key, entry in entries(name).items() if grammar(entry).fullmatch(text))
    return next(found, None) if text else None

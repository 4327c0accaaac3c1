"""Currencies by the names, symbols and codes that people use."""

import marshal
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tensai_tui import paths
from tensai_tui.i18n import LANGUAGES, LOCALES, _, language
from tensai_tui.language.lexicon import grammar, in_all_languages, meaning_of
from tensai_tui.language.names import merged, naming_languages
from tensai_tui.language.phrase import ambiguous, refusal
from tensai_tui.text import fold


class Currency(NamedTuple):
    code: str
    singular: str
    plural: str


_Table = dict[str, list[tuple[str, str, str]]]


@in_all_languages
def _key(name: str) -> str:
    """`name` without case, accents, articles, full stops or plurals."""
    phrase = " ".join(re.findall(r"\w+|[^\w\s'-]", fold(name[:60]).replace(".", "")))
    return re.sub(r"(?<=\w{3})s\b", "", grammar("^<the_place> ").sub("", phrase))


@cache
def _tables(shown: str, codes: tuple[str, ...]) -> list[_Table]:
    """By name, and by country. Any message with a number may ask, so they are kept."""
    files = (
        LOCALES / code / name for code in LANGUAGES for name in ("currencies.txt", "lexicon.py")
    )
    sources = [Path(__file__), *filter(Path.exists, files)]
    name = "-".join(["currencies", shown, *codes])
    return list(marshal.loads(paths.derived(name, sources, lambda _all: _made(shown, codes))))


def _made(shown: str, codes: tuple[str, ...]) -> bytes:
    by_name: _Table = {}
    by_country: _Table = {}
    for code, each in merged("currencies", shown, codes).items():
        for table, names in ((by_name, [code, *each.names]), (by_country, each.countries)):
            for key in set(map(_key, names)) - {""}:
                table.setdefault(key, []).append((code, each.singular, each.plural))
    return marshal.dumps((by_name, by_country))


def named(text: str, *, or_country: bool = False) -> list[Currency]:
    """The listed currencies that `text` may mean."""
    by_name, by_country = _tables(language(), naming_languages())
    key = _key(text)
    country = grammar("^<money_of> | (?:s )?<money>$").sub("", key)
    is_country = or_country or country != key
    found = by_name.get(key) or (by_country.get(country, []) if is_country else [])
    return [Currency(*each) for each in found]


def find_currency(text: str) -> Currency:
    """One that is not listed may still be given by its code."""
    found = named(text, or_country=True)
    if len(found) > 1:
        raise ambiguous(text, *(each.plural for each in found))
    if found:
        return found[0]
    if re.fullmatch("[A-Za-z]{3}", code := text.strip()):
        return Currency(*[code.upper()] * 3)
    raise refusal(_('Unknown currency "{text}". Give its three-letter code, like EUR.'), text)


def count_named(folded: str) -> int:
    """How many different ones a text names."""
    found = grammar(r"(?<![a-z])<currency_name>(?![a-z])").findall(folded)
    return len({meaning_of("currency_name", each) for each in found})

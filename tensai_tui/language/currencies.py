"""Currencies by the names, symbols and codes that people use."""

import re
from functools import cache
from typing import NamedTuple

from tensai_tui.i18n import _, language
from tensai_tui.language.lexicon import grammar, in_all_languages, meaning_of
from tensai_tui.language.names import merged, naming_languages
from tensai_tui.language.phrase import ambiguous, refusal
from tensai_tui.text import fold


class Currency(NamedTuple):
    code: str
    singular: str
    plural: str


@in_all_languages
def _key(name: str) -> str:
    """`name` without case, accents, articles, full stops or plurals."""
    phrase = " ".join(re.findall(r"\w+|[^\w\s'-]", fold(name[:60]).replace(".", "")))
    return re.sub(r"(?<=\w{3})s\b", "", grammar("^<the_place> ").sub("", phrase))


@cache
def _tables(
    shown: str, codes: tuple[str, ...]
) -> tuple[dict[str, list[Currency]], dict[str, list[Currency]]]:
    """By name, and by country."""
    by_name: dict[str, list[Currency]] = {}
    by_country: dict[str, list[Currency]] = {}
    for code, each in merged("currencies", shown, codes).items():
        for table, names in ((by_name, [code, *each.names]), (by_country, each.countries)):
            for key in set(map(_key, names)) - {""}:
                table.setdefault(key, []).append(Currency(code, each.singular, each.plural))
    return by_name, by_country


def named(text: str, *, or_country: bool = False) -> list[Currency]:
    """The listed currencies that `text` may mean."""
    by_name, by_country = _tables(language(), naming_languages())
    key = _key(text)
    country = grammar("^<money_of> | (?:s )?<money>$").sub("", key)
    is_country = or_country or country != key
    return by_name.get(key) or (by_country.get(country, []) if is_country else [])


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

"""What each language's folder calls units, currencies and places."""

from functools import cache
from typing import NamedTuple

from tensai_tui.i18n import LOCALES, SOURCE
from tensai_tui.language.lexicon import to_try


class Named(NamedTuple):
    singular: str
    plural: str
    #: The labels, then the other names.
    names: list[str]
    countries: list[str]
    #: The last line in brackets above it.
    heading: str


@cache
def named_in(code: str, kind: str) -> dict[str, Named]:
    """The lines of a language's `kind`.txt, by their first column."""
    file, found, heading = LOCALES / code / f"{kind}.txt", {}, ""
    for line in file.read_text("utf-8").splitlines() if file.exists() else ():
        if line.startswith("["):
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            key, label, others, countries, *_none = map(str.strip, f"{line}||".split("|"))
            one, _mark, many = label.partition(";")
            forms = one.replace("*", ""), many or one.replace("*", "s")
            found[key] = Named(*forms, [*forms, *_items(others)], _items(countries), heading)
    return found


def _items(column: str) -> list[str]:
    return [each.strip() for each in column.split(",") if each]


def naming_languages() -> tuple[str, ...]:
    """Those in force, and English, which has the symbols."""
    return tuple(sorted({SOURCE, *to_try()}))


def merged(kind: str, shown: str, codes: tuple[str, ...]) -> dict[str, Named]:
    """Every thing of `kind`, with its labels in the language `shown` and its names in `codes`."""
    found = {}
    for key, english in named_in(SOURCE, kind).items():
        own = [each for code in codes if (each := named_in(code, kind).get(key))]
        found[key] = (
            named_in(shown, kind)
            .get(key, english)
            ._replace(
                names=[name for each in own for name in each.names],
                countries=[name for each in own for name in each.countries],
            )
        )
    return found

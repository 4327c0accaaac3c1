"""The days of the week on which something comes back."""

import re

from tensai_tui.language.dates import WEEKDAY, WEEKDAYS
from tensai_tui.language.phrase import ambiguous

_WEEK = frozenset(range(7))
_GROUPS = {
    "week ?days?|work(?:ing)? ?days?|business days?|(?:en|la) semaine"
    "|jours? (?:de (?:la )?semaine|ouvres?|ouvrables?)": "mon-fri",
    "week[ -]?ends?": "sat-sun",
}
_EVERY_DAY = r"daily|(?:every ?|each )day(?: of the week)?|all days|tous les jours|chaque jour"
_EVERY = r"\b(?:every|each|weekly|chaque|tous les|toutes les semaines|les?)\b"
_LINKS = r"\b(?:on|and|et|from|du|de|only|week)\b|[&+/;'\"]"


def _says_every(phrase: str) -> bool:
    return bool(re.search(rf"{_EVERY}|(?:day|di|che)s\b", phrase))


def _listed(phrase: str) -> frozenset[int] | None:
    for names, days in _GROUPS.items():
        phrase = re.sub(rf"\b(?:{names})\b", days, phrase)
    phrase = re.sub(r" ?- ?| (?:to|through|thru|until|au|a) ", "-", phrase)
    found: set[int] = set()
    for item in re.sub(f"{_EVERY}|{_LINKS}", " ", phrase).split():
        match = re.fullmatch(rf"({WEEKDAY})s?(?:-({WEEKDAY})s?)?", item)
        if not match:
            return None
        first, last = WEEKDAYS[match[1]], WEEKDAYS[match[2] or match[1]]
        found.update((first + step) % 7 for step in range((last - first) % 7 + 1))
    return frozenset(found)


def read_repeat(phrase: str) -> frozenset[int] | None:
    """The weekdays (Monday is 0) of a prepared `phrase`. None for a single "Monday": a date."""
    if "tous les jours de la semaine" in phrase:
        raise ambiguous(phrase, '"tous les jours"', '"du lundi au vendredi"')
    kept, *left_out = re.split(r" (?:except|but not|but|sauf) ", phrase, maxsplit=1)
    # "weekdays every morning" keeps to the weekdays.
    rest, daily = re.subn(rf"\b(?:{_EVERY_DAY})\b", "", kept)
    days = _listed(rest)
    excepted = _listed(left_out[0]) if left_out else frozenset()
    if days is None or excepted is None or (left_out and not excepted):
        return None
    if len(days) == 1 and not (daily or _says_every(phrase)):
        return None
    return (days or (_WEEK if daily else days)) - excepted or None

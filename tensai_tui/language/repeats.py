"""The days of the week on which something comes back."""

from tensai_tui.language.dates import WEEKDAY, weekday_of
from tensai_tui.language.lexicon import entries, grammar, listed
from tensai_tui.language.phrase import ambiguous

_WEEK = frozenset(range(7))
_FILLER = r"\b(?:<every>|<repeat_filler>)\b|[&+/;'\"]"


def _says_every(phrase: str) -> bool:
    return bool(grammar(r"\b<every>\b|<plural_day>\b").search(phrase))


def listed_weekdays(phrase: str) -> frozenset[int] | None:
    phrase = grammar(r"<possessive>\b").sub("s", phrase)
    for ends, names in entries("day_group").items():
        days = "-".join(entries("weekday")[day].partition("|")[0] for day in ends)
        phrase = grammar(rf"\b(?:{names})\b").sub(days, phrase)
    phrase = grammar(" ?- ?| <repeat_to> ").sub("-", phrase)
    found: set[int] = set()
    for item in grammar(_FILLER).sub(" ", phrase).split():
        match = grammar(rf"({WEEKDAY})s?(?:-({WEEKDAY})s?)?").fullmatch(item)
        if not match:
            return None
        first, last = weekday_of(match[1]), weekday_of(match[2] or match[1])
        found.update((first + step) % 7 for step in range((last - first) % 7 + 1))
    return frozenset(found)


def read_repeat(phrase: str) -> frozenset[int] | None:
    """The weekdays (Monday is 0) of a prepared `phrase`. None for a single "Monday": a date."""
    if grammar("<doubtful_repeat>").search(phrase):
        raise ambiguous(phrase, *(f'"{each}"' for each in listed("doubtful_repeat_choices")))
    if grammar(" (?:<before_clock>|<each>)$").search(phrase):
        return None  # That word belongs to what follows.
    if grammar(f"{WEEKDAY} <on_day> {WEEKDAY}").fullmatch(phrase):
        return None  # "The fair Saturday, on Friday" is no list.
    kept, *left_out = grammar(" <except> ").split(phrase, maxsplit=1)
    # "weekdays every morning" keeps to the weekdays.
    rest, daily = grammar(r"\b<every_day>\b").subn("", kept)
    days = listed_weekdays(rest)
    excepted = listed_weekdays(left_out[0]) if left_out else frozenset()
    if days is None or excepted is None or (left_out and not excepted):
        return None
    if len(days) == 1 and not (daily or _says_every(phrase)):
        return None
    return (days or (_WEEK if daily else days)) - excepted or None

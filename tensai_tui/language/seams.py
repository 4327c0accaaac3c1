"""Mending the cut between a task's words and those of its time."""

from datetime import datetime

from tensai_tui.language.lexicon import grammar, is_a
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.schedules import Schedule, parse_schedule
from tensai_tui.text import fold


def parsed(words: str, now: datetime) -> Schedule | None:
    try:
        return parse_schedule(words, now)
    except NotUnderstood:
        return None


def recut(text: str, when: str, now: datetime) -> tuple[str, str]:
    """Where the two were cut a word off: "the fair for June | 9th", "let it | in in an hour"."""
    kept, said = text.split(), when.split()
    is_doubled = said[1:] and fold(said[0]) == fold(said[1]) and not said[0].isdigit()
    if is_doubled or grammar("<its_particle>").search(fold(f"{text} | {when}")):
        return f"{text} {said[0]}", " ".join(said[1:])
    if kept and grammar(r"<its_part>\b").match(fold(when)) and fold(kept[-1]) != fold(said[0]):
        return f"{text} {said[0]}", when  # It still tells the half of the day.
    place = grammar("<own_place> ").match(fold(when))
    size = len(place[0].split()) if place else 0
    if kept and size and (rest := parsed(" ".join(said[size:]), now)) and rest.when.clock:
        return " ".join([*kept, *said[:size]]), " ".join(said[size:])  # "| at school at 3"
    if kept[2:] and said and is_a("own_time", fold(" ".join([*kept[-2:], said[0]]))):
        return " ".join(kept[:-2]), " ".join([*kept[-2:], when])  # "3 times | daily"
    is_a_date = kept[1:] and said and grammar(r"\d+<nth>$|<the_day>$").match(fold(said[0]))
    if is_a_date and is_a("month", fold(kept[-1])) and parsed(f"{kept[-1]} {when}", now):
        is_linked = kept[2:] and is_a("before_day", fold(kept[-2]))
        return " ".join(kept[: -2 if is_linked else -1]), f"{kept[-1]} {when}"
    return text, when


def untied(text: str) -> str:
    """Without the word that tied it to its time: "the party is", but not "turn the oven on"."""
    while grammar("<ends_loose>").search(fold(text)) and text.split()[-1].islower():
        text = text.rpartition(" ")[0].rstrip(", ")
    return text

"""What the user's own sentence says about a time, to catch what a model dropped from it."""

import re

from tensai_tui.language.dates import prepare
from tensai_tui.language.phrase import MAX_LENGTH, NotUnderstood
from tensai_tui.language.times import Clock, read_clock, split_part_of_day

_DAY_WORDS = (
    r"\b(?:(?:every|each|chaque|tous les) )?(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
    r"|(?:lun|mar|mercre|jeu|vendre|same)dis?|dimanches?|weekdays|week-?ends|(?<=every )weekday)\b"
    r"|\b(?:(?:day after )?tomorrow|(?:apres-)?demain|every ?day|every morning|daily"
    r"|tous les (?:jours|matins)|chaque (?:jour|matin)|en semaine)\b"
)


def _mentions(clock: Clock, phrase: str) -> list[str]:
    hour = f"(?:0?{clock.hour % 12 or 12}|{clock.hour})"
    rest = r"(?: ?[:.h] ?\d\d| \d\d| ?h(?:eures?)?)?(?: ?[ap]\.?m)?"
    return re.findall(rf"(?<![\d:h]){hour}{rest}\b", phrase)


def settle(clock: Clock, sentence: str) -> Clock:
    """`clock` with the am or pm that `sentence` gives it.

    Only where the sentence has that hour once, not in "I fly at 7 pm, wake me at 7", and only by
    words next to it, not in "it is late tonight, wake me at 7".
    """
    phrase = prepare(sentence[-MAX_LENGTH:])
    mentions = _mentions(clock, phrase)
    if not clock.open or len(mentions) != 1:
        return clock
    before, _time, after = phrase.rpartition(mentions[0])
    near = [*before.split()[-3:], "|", *after.split()[:3]]
    try:
        said = read_clock(mentions[0], split_part_of_day(" ".join(near))[0])
    except NotUnderstood:
        return clock
    return said._replace(next_day=False) if said and said.minute == clock.minute else clock


def days_named(clock: Clock, sentence: str) -> list[str]:
    """The words for days in `sentence`, if it is the one that names `clock`."""
    phrase = prepare(sentence[-MAX_LENGTH:])
    return re.findall(_DAY_WORDS, phrase) if _mentions(clock, phrase) else []

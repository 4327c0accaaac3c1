"""What the user's own sentence says about a time, to catch what a model dropped from it."""

import re
from contextlib import suppress
from datetime import datetime

from tensai_tui.language.dates import prepare
from tensai_tui.language.lexicon import grammar
from tensai_tui.language.moments import When, parse_when
from tensai_tui.language.phrase import MAX_LENGTH, NotUnderstood
from tensai_tui.language.times import Clock, read_clock, split_part_of_day

# No abbreviations: "sat", "sun", "mon" and "may" are ordinary words.
_MONTH = r"(?!<doubtful_month>\b)<month>"
_DAY_WORDS = (
    r"\b(?:(?:<before_weekday> )?(?:<weekday>s?|<several_days>)|<day_phrase>"
    r"|<in> \d+ (?:<period.day>|<period.week>)s?"
    rf"|\d\d?<nth>? (?:<of> )?{_MONTH}|{_MONTH} \d\d?<nth_after_month>?)\b"
)
_PARTS_BEFORE = r"\b<part_before_clock>(?= (?:<at> )?$)"


def _mentions(clock: Clock, phrase: str) -> list[re.Match[str]]:
    hour = f"(?:0?{clock.hour % 12 or 12}|{clock.hour % 12 + 12}|{clock.hour})"
    minutes = r" ?(?:<hours>|h)(?: ?\d\d| <hour_plus> \w+)?|[:. ]\d\d| <oclock_in_sentence>"
    return list(grammar(rf"(?<![\d:h]){hour}(?:{minutes})?(?: ?[ap]\.?m)?\b").finditer(phrase))


def settle(clock: Clock, sentence: str) -> Clock:
    """`clock` with the am or pm that `sentence` gives it; an error if they say the opposite.

    Only where the sentence has that hour once, not in "I fly at 7 pm, wake me at 7", and only by
    words next to it, not in "bed early tonight, alarm at 7".
    """
    phrase = prepare(sentence[-MAX_LENGTH:])
    mentions = _mentions(clock, phrase)
    if len(mentions) != 1:
        return clock
    before, after = phrase[: mentions[0].start()], phrase[mentions[0].end() :]
    following = grammar(r" <clock_to_part>?[\w-]+").match(after)
    near = [*grammar(_PARTS_BEFORE).findall(before), following[0] if following else ""]
    try:
        said = read_clock(mentions[0][0], split_part_of_day(" ".join(near))[0])
    except NotUnderstood:
        return clock
    if not said or said.minute != clock.minute:
        return clock
    if not said.marked and said.hour <= 12:  # A model's "03:00" is no surer than the user's "3".
        return said if said.open and said.hour == clock.hour and not clock.marked else clock
    if said.hour == clock.hour:
        return clock._replace(open=False)
    if clock.marked or clock.hour > 12:
        raise said.doubt(mentions[0][0])
    return said._replace(next_day=False)


def days_named(clock: Clock, sentence: str, now: datetime) -> dict[str, When]:
    """The days and repeats in `sentence` by their words, if it is the one that names `clock`."""
    phrase, named = prepare(sentence[-MAX_LENGTH:]), {}
    for text in grammar(_DAY_WORDS).findall(phrase) if _mentions(clock, phrase) else ():
        with suppress(NotUnderstood):
            named[text] = parse_when(text, now)
    return named

"""Times of day."""

import re
from collections.abc import Sequence
from datetime import time
from typing import NamedTuple

from tensai_tui.i18n import N_, _
from tensai_tui.language.lexicon import entries, grammar, is_a, lexicon_of, to_try
from tensai_tui.language.phrase import NotUnderstood, ambiguous, refusal

# The hours since midnight that each part of the day allows.
_HOURS = {
    "am": range(12),
    "pm": range(12, 24),
    "morning": range(12),
    "afternoon": range(12, 22),
    "evening": range(16, 25),
    "night": range(17, 29),
}
_CONTRADICTION = N_('"{text}" contradicts the part of the day. Say it like "7 am" or "19:00".')
_SHARE = r"<quarter>|<half>|[0-5]?\d"
_CLOCK = (
    r"(?:<before_clock> )*"
    rf"(?:(?:<a_number> |1 (?=<quarter>))?(?P<lead>{_SHARE})(?P<counted> <minutes>)?"
    r" (?:(?P<past><past_hour>)|<to_hour>) |(?P<half_past><half_past>) )?"
    r"(?:(?:12 ?)?(?P<named><noon>|<midday>|<midnight>)|(?P<hour>\d\d?))"
    r"(?:(?P<mark> ?(?:<hours>|<hours_short>|h))|[ ']?<oclock>)?"
    # One digit of minutes needs "oh" or the word for hours before it, and 7-10 is a range.
    r"(?:(?:[:;. ]?|-(?=[3-5])| (?P<oh><oh>|0) )"
    r"(?P<minute>\d\d|(?(oh)|(?:(?<=[hs] )|(?<=h)))\d)(?::\d\d)?"
    r"(?: ?(?:h|<minutes>)|(?:(?<=\d{4})|(?<=\d\d:\d\d)) ?(?P<military><military>))?)?"
    rf"(?: (?:(?P<plus><hour_plus>)|<hour_minus>) (?:<the_quarter> |1 )?(?P<tail>{_SHARE}))?"
    r"(?:[ -]?<roughly>)?(?: ?(?P<half>[ap](?=\.? ?m)|(?<=\d)[ap])(?:\.? ?m\.?)?)?"
    r"(?: <after_clock>|[ -]?<roughly>)?"
)


class Clock(NamedTuple):
    """A time of day. An `open` one was read on the 24-hour dial, but may mean the other half."""

    hour: int
    minute: int
    open: bool = False
    #: It ends the night of the day named, so it is on the next date: "Friday at midnight".
    next_day: bool = False
    #: Words, not just digits, gave the half of the day: am, pm, noon, in the evening.
    marked: bool = False

    def __str__(self) -> str:
        return f"{self.hour:02}:{self.minute:02}"

    @property
    def time(self) -> time:
        return time(self.hour, self.minute)

    def other_half(self) -> "Clock":
        return Clock((self.hour + 12) % 24, self.minute)

    def nearest(self, other: "Clock") -> "Clock":
        """Of its two readings."""
        readings = (self._replace(open=False), self.other_half())
        return min(readings, key=lambda each: abs(each.hour - other.hour))

    def doubt(self, text: str) -> NotUnderstood:
        return ambiguous(text, self.spelled(), self.other_half().spelled())

    def caveat(self) -> str:
        """For the end of a result: how an open time was read."""
        note = _("No am or pm was given, so this is {chosen}, not {other}.")
        chosen, other = self.spelled(), self.other_half().spelled()
        return " " + note.format(chosen=chosen, other=other) if self.open else ""

    def spelled(self) -> str:
        """In a form that has one reading."""
        hour12, half = self.hour % 12 or 12, "am" if self.hour < 12 else "pm"
        form = lexicon_of().clock
        return form.format(hour=self.hour, minute=self.minute, hour12=hour12, half=half)


def split_part_of_day(phrase: str) -> tuple[str, str]:
    """The part of the day in `phrase`, if any, and the rest: "ce soir" is the evening of today."""
    for in_full, short in entries("shorthand").items():
        phrase = grammar(rf"\b(?:{short})\b").sub(in_full, phrase)
    lead = r"\b(?:(?P<this><this_part>) |(?P<every><every_part>) |<in_part>)?"
    for part in entries("part"):
        if match := grammar(rf"{lead}<part.{part}>(?P<s>s)?\b").search(phrase):
            before, after = phrase[: match.start()], phrase[match.end() :]
            day = "today" if match["this"] else "daily" if match["every"] else ""
            if day == "today" and grammar(r"\b<names_today>").search(before + after):
                day = ""
            if match["s"] and not day:  # Monday mornings
                before = grammar("(<day_ending>) $").sub(r"\1s ", before)
                day = "daily" * (not (before + after).strip())  # "in the mornings"
            return part, " ".join(f"{before} {day} {after}".split())
    return "", phrase


def _minutes_off(match: re.Match[str]) -> int | None:
    """What "quarter to" or "et demie" adds. None where it is no way to tell the time."""
    share = match["lead"] or match["tail"]
    if match["half_past"]:
        return None if share or match["minute"] else 30
    if not share:
        return 0
    minutes = int(share) if share.isdigit() else 15 if is_a("quarter", share) else 30
    if not minutes or match["minute"] or (match["lead"] and match["tail"]):
        return None
    if match["past"] or match["plus"]:
        # "7 et 8" is two hours.
        return minutes if match["past"] or not share.isdigit() else None
    # "2 to 4" is a range.
    return -minutes if match["tail"] or match["counted"] or minutes in (5, 10, 15, 20, 25) else None


def _within(hour: int, part: str) -> int | None:
    """Hours since midnight for `hour` in that part of the day. None if they contradict."""
    if hour > 12 or (hour == 0 and part == "pm"):
        return hour if hour in _HOURS[part] else None
    return next((each for each in _HOURS[part] if each % 12 == hour % 12), None)


def _likely_part(hour: int, part: str) -> str:
    """With no "am", "tonight at 4" is not in the small hours."""
    is_early = (hour, part) == (4, "night") and "{half}" in lexicon_of(to_try()[0]).clock
    return "evening" if is_early else part


def read_clock(phrase: str, part: str = "") -> Clock | None:
    """The time that the whole of `phrase` tells, in that part of the day, or None."""
    match = grammar(_CLOCK).fullmatch(phrase)
    if not match or (off := _minutes_off(match)) is None:
        return None
    named, minute = match["named"], int(match["minute"] or 0)
    hour = int(match["hour"]) if not named else 24 if is_a("midnight", named) else 12
    if hour > 24 or minute > 59 or (hour == 24 and minute and not named):
        raise refusal(_('"{text}" is not on the clock: times go from 00:00 to 23:59.'), phrase)
    # French tells the time on the 24-hour dial, but "à 3 heures" is mostly the afternoon.
    is_open = not named and match["hour"][0] != "0" and not match["military"]
    is_open &= hour <= (6 if match["mark"] else 11 if re.search(r"\d{4}", phrase) else 12)
    if off < 0:  # Before am or pm is applied: a quarter to 12 in the morning is 11:45.
        hour = {0: 23, 1: 12 if is_open else 0}.get(hour, hour - 1)
    part = _likely_part(hour, part) if is_open and not match["half"] else part
    halves = [each for each in (match["half"] and match["half"] + "m", part) if each]
    if halves and not named:
        hours = [within for half in halves if (within := _within(hour, half)) is not None]
        if len(hours) < len(halves) or hours[0] % 24 != hours[-1] % 24:
            raise refusal(_(_CONTRADICTION), phrase)
        hour = hours[-1]
    marked = bool(halves or named)
    return Clock(hour % 24, (minute + off) % 60, is_open and not marked, hour >= 24, marked)


def in_part(clock: Clock, part: str, *, is_own: bool) -> Clock:
    """`clock` in that part of the day. Only a part that `is_own` can contradict it."""
    if not part or (clock.marked and not is_own):
        return clock
    hour = _within(clock.hour, _likely_part(clock.hour, part) if clock.open else part)
    if hour is None or (clock.marked and hour % 24 != clock.hour):
        if not is_own or (part == "night" and clock.hour >= 16):
            return clock
        raise refusal(_(_CONTRADICTION), clock.spelled())
    return Clock(hour % 24, clock.minute, next_day=hour >= 24, marked=True)


def share_halves(clocks: Sequence[Clock]) -> list[Clock]:
    """Times in a list run forwards: "5 and 5:30 pm" are both in the afternoon."""
    found = list(clocks)

    def settle(at: int, beside: int) -> None:
        if found[at].open and clocks[beside].hour > 12 and not clocks[beside].marked:
            found[at] = found[at]._replace(open=False)  # "6h et 21h"
        elif found[at].open and not found[beside].open:
            other = found[beside].hour * 60 + found[beside].minute
            found[at] = min(
                (found[at]._replace(open=False), found[at].other_half()),
                key=lambda each: (
                    ((each.hour * 60 + each.minute - other) * (at - beside) - 1) % 1440
                ),
            )

    for at in reversed(range(len(found) - 1)):
        settle(at, at + 1)
    for at in range(1, len(found)):
        if found[at - 1].open and found[at].open and found[at].time <= found[at - 1].time:
            found[at] = found[at].other_half()._replace(open=True)  # "8, 2 and 8"
        settle(at, at - 1)
    return found

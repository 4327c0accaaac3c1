"""Times of day."""

import re
from datetime import time
from typing import NamedTuple

from tensai_tui.i18n import _, language
from tensai_tui.language.phrase import NotUnderstood, ambiguous, refusal

_PARTS = {
    "morning": "morning|matin|matinee|mat",
    "afternoon": "afternoon|apres[ -]midi|aprem",
    "evening": "evening|soir|soiree",
    "night": "night|nuit",
}
# The hours since midnight that each part of the day allows.
_HOURS = {
    "am": range(12),
    "pm": range(12, 24),
    "morning": range(12),
    "afternoon": range(12, 20),
    "evening": range(16, 25),
    "night": range(18, 30),
}
_SHARES = {"quarter": 15, "quart": 15, "half": 30, "demi": 30, "demie": 30}
_SHARE = r"quarter|quart|half|demie?|[0-5]?\d"
_CLOCK = (
    r"(?:(?:at|for|by|around|about|a|pour|vers|des) )*"
    rf"(?:(?:a )?(?P<lead>{_SHARE})(?P<counted> min(?:ute)?s?)?"
    r" (?P<way>past|after|to|before|till?) )?"
    r"(?:(?:12 )?(?P<named>noon|midday|midi|midnight|minuit)|(?P<hour>\d\d?))"
    r"(?P<mark> ?h(?:eures?|rs?)?| o'? ?clock)?"
    # One digit of minutes needs "oh" or the word for hours before it, and 7-10 is a range.
    r"(?:(?:[:. ]?|-(?=[3-5])| (?:oh?|0) )"
    r"(?P<minute>\d\d|(?:(?<=[hos] )|(?<= 0 )|(?<=h))\d)(?::\d\d)?"
    r"(?: ?(?:h|min(?:ute)?s?))?)?"
    rf"(?: (?P<link>et|moins) (?:le |1 )?(?P<tail>{_SHARE}))?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?)?(?: (?:sharp|pile|precises?))?"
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

    def doubt(self, text: str) -> NotUnderstood:
        return ambiguous(text, self.spelled(), self.other_half().spelled())

    def caveat(self) -> str:
        """For the end of a result: how an open time was read."""
        note = _("No am or pm was given, so this is {chosen}, not {other}.")
        chosen, other = self.spelled(), self.other_half().spelled()
        return " " + note.format(chosen=chosen, other=other) if self.open else ""

    def spelled(self) -> str:
        """In a form that has one reading."""
        if language() == "fr":
            return f"{self.hour:02}h{self.minute:02}"
        return f"{self.hour % 12 or 12}:{self.minute:02} {'am' if self.hour < 12 else 'pm'}"


def split_part_of_day(phrase: str) -> tuple[str, str]:
    """The part of the day in `phrase`, if any, and the rest: "ce soir" is the evening of today."""
    phrase = re.sub(r"\btonight\b", "this night", phrase)
    phrase = re.sub(r"\blast night\b", "yesterday night", phrase)
    for part, names in _PARTS.items():
        pattern = (
            r"\b(?:(?P<this>this|ce|cet|cette) |(?P<every>every|each|chaque|tou(?:te)?s les) "
            rf"|(?:in the|at|du|de la|dans la|le|la|au|en) |(?:de |dans )?l')?"
            rf"(?:{names})(?P<s>s)?\b"
        )
        if match := re.search(pattern, phrase):
            before, after = phrase[: match.start()], phrase[match.end() :]
            day = "today" if match["this"] else "daily" if match["every"] else ""
            if day == "today" and re.search(r"\b(?:today|aujourd)", before + after):
                day = ""
            if match["s"] and not day:  # Monday mornings
                before = re.sub(r"(?<=day) $", "s ", before)
            return part, " ".join(f"{before} {day} {after}".split())
    return "", phrase


def _minutes_off(match: re.Match[str]) -> int | None:
    """What "quarter to" or "et demie" adds. None where it is no way to tell the time."""
    share = match["lead"] or match["tail"]
    if not share:
        return 0
    minutes = _SHARES.get(share) or int(share)
    if not minutes or match["minute"] or (match["lead"] and match["tail"]):
        return None
    if match["way"] in ("past", "after") or match["link"] == "et":
        # "7 et 8" is two hours.
        return minutes if share in _SHARES or match["way"] else None
    # "2 to 4" is a range.
    return -minutes if match["tail"] or match["counted"] or minutes in (5, 10, 15, 20, 25) else None


def _within(hour: int, part: str) -> int | None:
    """Hours since midnight for `hour` in that part of the day. None if they contradict."""
    if hour > 12 or (hour == 0 and part == "pm"):
        return hour if hour in _HOURS[part] else None
    return next((each for each in _HOURS[part] if each % 12 == hour % 12), None)


def read_clock(phrase: str, part: str = "") -> Clock | None:
    """The time that the whole of `phrase` tells, in that part of the day, or None."""
    match = re.fullmatch(_CLOCK, phrase)
    if not match or (off := _minutes_off(match)) is None:
        return None
    named, minute = match["named"], int(match["minute"] or 0)
    hour = int(match["hour"]) if not named else 24 if named in ("midnight", "minuit") else 12
    if hour > 24 or minute > 59 or (hour == 24 and minute and not named):
        raise refusal(_('"{text}" is not on the clock: times go from 00:00 to 23:59.'), phrase)
    # French tells the time on the 24-hour dial, but "à 3 heures" is mostly the afternoon.
    is_open = not named and match["hour"][0] != "0"
    is_open &= hour <= (6 if "h" in (match["mark"] or "") else 12)
    if off < 0:  # Before am or pm is applied: a quarter to 12 in the morning is 11:45.
        hour = {0: 23, 1: 12 if is_open else 0}.get(hour, hour - 1)
    halves = [each for each in (match["half"] and match["half"] + "m", part) if each]
    if halves and not named:
        hours = [within for half in halves if (within := _within(hour, half)) is not None]
        if len(hours) < len(halves) or hours[0] % 24 != hours[-1] % 24:
            problem = _('"{text}" contradicts the part of the day. Say it like "7 am" or "19:00".')
            raise refusal(problem, phrase)
        hour = hours[-1]
    marked = bool(halves or named)
    return Clock(hour % 24, (minute + off) % 60, is_open and not marked, hour >= 24, marked)

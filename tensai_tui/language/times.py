"""Times of day."""

import re
from datetime import time
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.phrase import refusal

_PARTS = {
    "morning": "morning|matin|matinee|mat",
    "afternoon": "afternoon|apres[ -]midi|aprem",
    "evening": "evening|soir|soiree",
    "night": "night|nuit",
}
# For each hour of a 12-hour dial, the hours since midnight that each part of the day allows.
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
    rf"(?:(?:a )?(?P<lead>{_SHARE})(?P<counted> min(?:ute)?s?)? (?P<way>past|after|to|before|till?) )?"
    r"(?:(?:12 )?(?P<named>noon|midday|midi|midnight|minuit)|(?P<hour>\d\d?))"
    r"(?P<mark> ?h(?:eures?|rs?)?| o'? ?clock)?"
    r"(?:(?:[:. -]?| (?:oh?|0) (?=\d\b))(?P<minute>(?<=[a-z0] )\d|(?<=h)\d|\d\d)(?::\d\d)?"
    r"(?: ?(?:h|min(?:ute)?s?))?)?"
    rf"(?: (?P<link>et|moins) (?:le |1 )?(?P<tail>{_SHARE}))?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?)?(?: (?:sharp|pile|precises?))?"
)


class Clock(NamedTuple):
    """A time of day. One that is `open` was read on the 24-hour dial but may mean the other half."""

    hour: int
    minute: int
    open: bool = False
    #: It ends the night of the day named, so it is on the next date: "Friday at midnight".
    next_day: bool = False

    def __str__(self) -> str:
        return f"{self.hour:02}:{self.minute:02}"

    @property
    def time(self) -> time:
        return time(self.hour, self.minute)

    def other_half(self) -> "Clock":
        return Clock((self.hour + 12) % 24, self.minute)

    def spelled(self) -> str:
        """In a form that has one reading."""
        return f"{self.hour % 12 or 12}:{self.minute:02} {'am' if self.hour < 12 else 'pm'}"


def split_part_of_day(phrase: str) -> tuple[str, str]:
    """The part of the day in `phrase`, if any, and the rest: "ce soir" is the evening of today."""
    phrase = re.sub(r"\btonight\b", "this night", phrase)
    phrase = re.sub(r"\blast night\b", "yesterday night", phrase)
    for part, names in _PARTS.items():
        pattern = (
            r"\b(?:(?P<this>this|ce|cet|cette) |(?P<every>every|each|chaque|tou(?:te)?s les) "
            rf"|(?:in the|at|du|de la|dans la|le|la|au|en) |(?:de |dans )?l')?(?:{names})(?P<s>s)?\b"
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
    if match["minute"] or (match["lead"] and match["tail"]):
        return None
    minutes = _SHARES.get(share) or int(share)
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
    halves = [each for each in (match["half"] and match["half"] + "m", part) if each]
    if halves and not named:
        hours = [_within(hour, half) for half in halves]
        if None in hours or len({each % 24 for each in hours if each is not None}) > 1:
            problem = _('"{text}" contradicts the part of the day. Say it like "7 am" or "19:00".')
            raise refusal(problem, phrase)
        hour = hours[-1] or 0
    # French tells the time on the 24-hour dial, but "à 3 heures" is mostly the afternoon.
    last_open = 6 if "h" in (match["mark"] or "") else 12
    is_open = not (halves or named or match["hour"][0] == "0") and hour <= last_open
    hours_after, minute = divmod(hour * 60 + minute + off, 60)
    return Clock(hours_after % 24, minute, is_open, hours_after >= 24)

"""An .ics file as text: cut into series, rid of exporters' slips, and sifted by date."""

import quopri
import re
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path

from tensai_tui.text import decoded

FILE_BYTES = 20_000_000

_SECONDS = {"W": 604800, "D": 86400, "H": 3600, "M": 60, "S": 1}
TIMING = ("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
_TIMING_LINE = re.compile(rf"\n({'|'.join(TIMING)})(?![\w-])(.*)", re.IGNORECASE)
_BOUNDARY = re.compile(r"\n((?:BEGIN|END):V(?:CALENDAR|EVENT))(?=\n|\Z)", re.IGNORECASE)
_DATE = r"(?:;VALUE=DATE(?:-TIME)?|;TZID=[^;:\"]*|;TZID=\"[^\"]*\")*:(\d{8})(?:T\d{6}Z?)?"
#: The only forms of a timing line that are read without the library.
_SIMPLE = {
    "DTSTART": _DATE,
    "DTEND": _DATE,
    "RECURRENCE-ID": _DATE,
    "DURATION": r":P((?:T?\d+[WDHMS])+)",
    "RRULE": r":FREQ=\w+(?:;(?!UNTIL)\w+=[\w,+-]+)*;UNTIL=(\d{8})\w*(?:;(?!UNTIL)\w+=[\w,+-]+)*",
}
_QUOTED_PRINTABLE = re.compile(
    r"\n([\w-]+)(;[^:\n]*QUOTED-PRINTABLE[^:\n]*):((?:.*=\n)*.*)", re.IGNORECASE
)


class Unreadable(Exception):
    """Holds the kind of problem, which the caller puts into words."""


def read_text(file: Path) -> str:
    if file.stat().st_size > FILE_BYTES:
        raise Unreadable("too_big")
    if not file.is_file():  # Reading a pipe would wait forever.
        raise Unreadable("missing")
    # Some exporters fold a line inside a character.
    data = re.sub(rb"(?<=[\x80-\xff])\r?\n[ \t](?=[\x80-\xbf])", b"", file.read_bytes())
    if (text := decoded(data)) is None:
        raise Unreadable("encoding")
    text = re.sub(r"\n[ \t]", "", re.sub(r"\r\n?", "\n", text))
    return "\n".join(["", *map(str.strip, text.split("\n"))])


def _unquoted(line: re.Match[str]) -> str:
    """Older phones write accents as "=C3=A9", which the library leaves as it is."""
    charset = re.search(r"CHARSET=([\w-]+)", line[2], re.IGNORECASE)
    text = quopri.decodestring(line[3].encode()).decode(
        charset[1] if charset else "utf-8", "replace"
    )
    return f"\n{line[1]}:{' '.join(text.split())}"


def _tidied(line: re.Match[str]) -> str:
    """Exporters leave spaces, stray separators and empty values in timing lines."""
    head, _colon, value = line[0].rpartition(":")
    value = re.sub(r"\s+", "", value).upper().strip(",;")
    return f"{head}:{value}" if value or not head else ""


def _own_lines(event: str) -> str:
    """`event` without its alarms, which have a DURATION, a SUMMARY and a UID of their own."""
    pieces = re.split(r"(?i)\n(BEGIN|END):[\w-]+(?=\n|\Z)", event)
    own, depth = pieces[0], 0
    for mark, lines in zip(pieces[1::2], pieces[2::2], strict=True):
        depth += 1 if mark.upper() == "BEGIN" else -1
        own += "" if depth else lines
    if depth:
        raise Unreadable("broken")
    return _TIMING_LINE.sub(_tidied, own)


def property_of(block: str, name: str) -> str:
    match = re.search(rf"\n{name}(?:;[^:\n]*)?:(.*)", block, re.IGNORECASE)
    return match[1] if match else ""


def calendars_in(text: str) -> list[tuple[str, list[list[str]]]]:
    """For each calendar, its text without the events, and the text of its events by series."""
    pieces = _BOUNDARY.split(text)[1:]
    marks = [mark.upper() for mark in pieces[::2]]
    shape = r"(?:BEGIN:VCALENDAR(?:BEGIN:VEVENTEND:VEVENT)*+END:VCALENDAR)+"
    if not re.fullmatch(shape, "".join(marks)):
        raise Unreadable("broken")
    calendars = []
    frame: list[str] = []
    series: defaultdict[object, list[str]] = defaultdict(list)
    for index, (mark, body) in enumerate(zip(marks, pieces[1::2], strict=True)):
        if mark == "BEGIN:VEVENT":
            event = _own_lines(body)
            series[property_of(event, "UID") or index].append(event)
        elif mark == "END:VCALENDAR":
            apart = [each for events in series.values() for each in _separated(events)]
            calendars.append(("".join(frame), apart))
            frame, series = [], defaultdict(list)
        else:
            frame.append(body)
    return calendars


def _separated(events: list[str]) -> list[list[str]]:
    """The series that share a UID. Of these the library keeps one, but exporters reuse a UID.

    Only a higher SEQUENCE makes an event a newer version of another.
    """
    if len(events) == 1:
        return [events]
    changes = [event for event in events if property_of(event, "RECURRENCE-ID")]
    firsts = [event for event in events if not property_of(event, "RECURRENCE-ID")]
    newest = max(map(_version, firsts), default=0)
    return [[first, *changes] for first in firsts if _version(first) == newest] or [changes]


def _version(event: str) -> int:
    number = property_of(event, "SEQUENCE")
    return int(number) if re.fullmatch("[0-9]{1,9}", number) else 0


def is_elsewhere(event: str, first: date, last: date) -> bool:
    """Whether `event` is surely outside the days. Parsing every event would be slow.

    Any timing line that is repeated, or has no simple form, leaves the event to the library.
    """
    said: dict[str, str] = {}
    for name, rest in _TIMING_LINE.findall(event):
        if name == "EXDATE":  # It only takes occurrences away.
            continue
        if name in said or not (simple := re.fullmatch(_SIMPLE.get(name, "(?!)"), rest)):
            return False
        said[name] = simple[1]
    lengths = re.findall(r"(\d+)(\D)", said.pop("DURATION", ""))
    try:
        days = {name: date.fromisoformat(day) for name, day in said.items()}
        length = abs(days.get("DTEND", days["DTSTART"]) - days["DTSTART"])
        length += timedelta(seconds=sum(int(count) * _SECONDS[unit] for count, unit in lengths))
        # The hours that were ignored can add a day at either end.
        length += timedelta(2)
        return max(days.values()) + length < first or min(days.values()) - length > last
    except (KeyError, ValueError, OverflowError):
        return False


def unquoted(event: str) -> str:
    return _QUOTED_PRINTABLE.sub(_unquoted, event)

"""Expands .ics files into events. A program of its own, with JSON on stdin and stdout.

A recurrence rule can keep dateutil busy for hours without yielding once. Only a signal
interrupts that, and only in a main thread.
"""

import json
import os
import quopri
import re
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

import icalendar
import recurring_ical_events
from recurring_ical_events.util import make_comparable

from tensai_tui.text import decoded

FILE_BYTES = 20_000_000
SERIES_OCCURRENCES = 2000
#: The caller knows the zone and makes the exact cut. Two zones are at most 26 hours apart.
MARGIN = timedelta(days=2)

_SECONDS = {"W": 604800, "D": 86400, "H": 3600, "M": 60, "S": 1}
_TIMING = ("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
_TIMING_LINE = re.compile(rf"\n({'|'.join(_TIMING)})(?![\w-])(.*)", re.IGNORECASE)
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
_DOUBTFUL_END = "X-TENSAI-DOUBTFUL-END"
_BOUNDARY = re.compile(r"\n((?:BEGIN|END):V(?:CALENDAR|EVENT))(?=\n|\Z)", re.IGNORECASE)


class Unreadable(Exception):
    """Holds the kind of problem, which the caller puts into words."""


class _Overtime(BaseException):
    """No `except Exception` of a library may swallow it."""


def _interrupt(*_frame: object) -> None:
    raise _Overtime


@contextmanager
def _attempt(cpu_seconds: float, if_slow: str, if_broken: str) -> Iterator[None]:
    signal.signal(signal.SIGVTALRM, _interrupt)
    try:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, cpu_seconds)
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except _Overtime:
        raise Unreadable(if_slow) from None
    except Unreadable:
        raise
    except Exception:  # The libraries raise all sorts of errors on a malformed calendar.
        raise Unreadable(if_broken) from None


def _text(file: Path) -> str:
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


def _property(block: str, name: str) -> str:
    match = re.search(rf"\n{name}(?:;[^:\n]*)?:(.*)", block, re.IGNORECASE)
    return match[1] if match else ""


def _calendars(text: str) -> list[tuple[str, list[list[str]]]]:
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
            series[_property(event, "UID") or index].append(event)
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
    changes = [event for event in events if _property(event, "RECURRENCE-ID")]
    firsts = [event for event in events if not _property(event, "RECURRENCE-ID")]
    newest = max(map(_version, firsts), default=0)
    return [[first, *changes] for first in firsts if _version(first) == newest] or [changes]


def _version(event: str) -> int:
    number = _property(event, "SEQUENCE")
    return int(number) if re.fullmatch("[0-9]{1,9}", number) else 0


def _is_elsewhere(event: str, first: date, last: date) -> bool:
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


def _frame(text: str) -> Any:
    # Forget the last file's zones: Outlook calls several of them "Customized Time Zone".
    icalendar.timezone.tzp.use_zoneinfo()
    return icalendar.Calendar.from_ical(f"BEGIN:VCALENDAR{text}\nEND:VCALENDAR\n")


def _drop_an_early_end(event: Any) -> None:
    """The library would swap it with the start, though the start is the likelier to be right."""
    if "DTEND" in event:
        start, end = make_comparable([event["DTSTART"].dt, event["DTEND"].dt])
        is_early = end < start
    else:
        is_early = "DURATION" in event and event["DURATION"].dt < timedelta(0)
    if is_early:
        event.pop("DTEND", None)
        event.pop("DURATION", None)
        event.add(_DOUBTFUL_END, "TRUE")


def _occurrences(frame: Any, series: list[str], first: date, last: date) -> list[list[Any]]:
    calendar = icalendar.Calendar(frame)
    for lines in series:
        text = _QUOTED_PRINTABLE.sub(_unquoted, lines)
        event: Any = icalendar.Event.from_ical(f"BEGIN:VEVENT{text}\nEND:VEVENT\n")
        if any(name in _TIMING for name, _reason in event.errors):
            raise Unreadable("bad_event")
        # An unknown zone is dropped without a word, and the time would pass for a local one.
        start = event["DTSTART"]
        if "TZID" in start.params and isinstance(start.dt, datetime) and not start.dt.tzinfo:
            raise Unreadable("bad_zone")
        _drop_an_early_end(event)
        calendar.add_component(event)
    found = recurring_ical_events.of(calendar).between(first, last)
    if len(found) > SERIES_OCCURRENCES:
        raise Unreadable("endless")
    return [
        [event.start.isoformat(), event.end.isoformat()]
        + [str(event.get(name, ""))[:200] for name in ("SUMMARY", "LOCATION")]
        + [_DOUBTFUL_END in event]
        for event in found
        if str(event.get("STATUS", "")).upper() != "CANCELLED"
    ]


class Reader:
    """Gathers `events` (start, end, title, place, end in doubt) and `problems` (kind, subject)."""

    def __init__(self, first: str, last: str, seconds: float, series_seconds: float) -> None:
        self._days = date.fromisoformat(first) - MARGIN, date.fromisoformat(last) + MARGIN
        self._deadline = time.monotonic() + seconds
        self._series_seconds = series_seconds
        self.events: list[list[Any]] = []
        self.problems: list[tuple[str, str]] = []
        #: The name of each file or folder that was read, and when it last changed.
        self.sources: list[tuple[str, float]] = []

    @contextmanager
    def _noting(self, subject: object) -> Iterator[None]:
        try:
            yield
        except Unreadable as problem:
            self.problems.append((str(problem), str(subject)))
        except OSError as error:
            self._note_os_error(error, subject)

    def _note_os_error(self, error: OSError, subject: object = "") -> None:
        kind = "denied" if isinstance(error, PermissionError) else "missing"
        self.problems.append((kind, str(error.filename or subject)))

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise Unreadable("slow")

    def read(self, name: str) -> None:
        path = Path(os.path.expandvars(os.path.expanduser(name))).absolute()  # noqa: PTH111
        changes = []
        with self._noting(path):
            for file in self._files_in(path) if path.is_dir() else [path]:
                self._check_time()
                with self._noting(file):
                    self._read_file(file)
                    changes.append(file.stat().st_mtime)
        if changes:
            self.sources.append((path.name, max(changes)))

    def _files_in(self, folder: Path) -> list[Path]:
        files, known = [], len(self.problems)
        for parent, folders, names in os.walk(folder, onerror=self._note_os_error):
            self._check_time()
            # Sync tools and Android keep old and deleted copies under hidden names.
            folders[:] = [name for name in folders if not name.startswith(".")]
            files += [Path(parent, name) for name in names if re.match(r"(?i)[^.].*\.ics$", name)]
        if not files and len(self.problems) == known:
            raise Unreadable("empty_folder")
        return sorted(files)

    def _read_file(self, file: Path) -> None:
        for text, all_series in _calendars(_text(file)):
            near = [
                series
                for series in all_series
                if not all(_is_elsewhere(event, *self._days) for event in series)
            ]
            if not near:
                continue
            with _attempt(self._series_seconds, "slow", "broken"):
                frame = _frame(text)
            for series in near:
                self._check_time()
                title = _property(series[0], "SUMMARY")[:60] or file.name
                with self._noting(title), _attempt(self._series_seconds, "endless", "bad_event"):
                    self.events += _occurrences(frame, series, *self._days)


def main() -> None:
    request = json.load(sys.stdin)
    names = request.pop("paths")
    reader = Reader(**request)
    for name in names:
        reader.read(name)
    answer = {"events": reader.events, "problems": reader.problems, "sources": reader.sources}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()

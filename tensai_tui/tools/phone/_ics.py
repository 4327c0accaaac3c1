"""Expands .ics files into events. A program of its own, with JSON on stdin and stdout.

A recurrence rule can keep dateutil busy for hours without yielding once. Only a signal
interrupts that, and only in a main thread.
"""

import json
import os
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

FILE_BYTES = 20_000_000
SERIES_OCCURRENCES = 2000
#: The caller knows the zone and makes the exact cut. Two zones are at most 26 hours apart.
MARGIN = timedelta(days=2)

_SECONDS = {"W": 604800, "D": 86400, "H": 3600, "M": 60, "S": 1}
_TIMING = ("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
_TIMING_LINE = re.compile(rf"\n({'|'.join(_TIMING)})([;:].*)", re.IGNORECASE)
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
    # Unfolded first: a fold may fall inside a character.
    data = file.read_bytes().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        text = data.replace(b"\n ", b"").replace(b"\n\t", b"").decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("encoding") from None
    return "\n".join(["", *map(str.strip, text.split("\n"))])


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
            series[_property(body, "UID") or index].append(body)
        elif mark == "END:VCALENDAR":
            calendars.append(("".join(frame), list(series.values())))
            frame, series = [], defaultdict(list)
        else:
            frame.append(body)
    return calendars


def _is_elsewhere(event: str, first: date, last: date) -> bool:
    """Whether its text alone puts `event` outside the days: parsing every event is slow."""
    timing = {name.upper(): value.upper() for name, value in _TIMING_LINE.findall(event)}
    if "RDATE" in timing or "RANGE=" in timing.get("RECURRENCE-ID", ""):
        return False
    try:
        start = _day(timing["DTSTART"])
        end = _day(timing.get("DTEND", timing["DTSTART"]))
        for count, unit in re.findall(r"(\d+)([WDHMS])", timing.get("DURATION", "")):
            end += timedelta(seconds=int(count) * _SECONDS[unit])
        days = [start, end, _day(timing.get("RECURRENCE-ID", timing["DTSTART"]))]
        if "RRULE" in timing:
            until = re.search(r"UNTIL=(\d{8})", timing["RRULE"])
            days.append(_day(until[1]) + (end - start) if until else date.max)
    except (KeyError, ValueError, OverflowError):
        return False
    return max(days) < first or min(days) > last


def _day(value: str) -> date:
    return date.fromisoformat(value.rpartition(":")[2][:8])


def _frame(text: str) -> Any:
    # Forget the last file's zones: Outlook calls several of them "Customized Time Zone".
    icalendar.timezone.tzp.use_zoneinfo()
    return icalendar.Calendar.from_ical(f"BEGIN:VCALENDAR{text}\nEND:VCALENDAR\n")


def _occurrences(frame: Any, series: list[str], first: date, last: date) -> list[list[str]]:
    calendar = icalendar.Calendar(frame)
    for text in series:
        event: Any = icalendar.Event.from_ical(f"BEGIN:VEVENT{text}\nEND:VEVENT\n")
        if any(name in _TIMING for name, _reason in event.errors):
            raise Unreadable("bad_event")
        # An unknown zone is dropped without a word, and the time would pass for a local one.
        start = event["DTSTART"]
        if "TZID" in start.params and isinstance(start.dt, datetime) and not start.dt.tzinfo:
            raise Unreadable("bad_zone")
        calendar.add_component(event)
    found = recurring_ical_events.of(calendar).between(first, last)
    if len(found) > SERIES_OCCURRENCES:
        raise Unreadable("endless")
    return [
        [event.start.isoformat(), event.end.isoformat()]
        + [str(event.get(name, ""))[:200] for name in ("SUMMARY", "LOCATION")]
        for event in found
        if str(event.get("STATUS", "")).upper() != "CANCELLED"
    ]


class Reader:
    """Gathers `events` (start, end, title, place) and `problems` (kind, file or event)."""

    def __init__(self, first: str, last: str, seconds: float, series_seconds: float) -> None:
        self._days = date.fromisoformat(first) - MARGIN, date.fromisoformat(last) + MARGIN
        self._deadline = time.monotonic() + seconds
        self._series_seconds = series_seconds
        self.events: list[list[str]] = []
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

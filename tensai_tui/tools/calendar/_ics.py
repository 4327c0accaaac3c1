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
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

import icalendar
import recurring_ical_events
from recurring_ical_events.util import make_comparable

from tensai_tui.tools.calendar._ics_text import (
    TIMING,
    Unreadable,
    calendars_in,
    is_elsewhere,
    property_of,
    read_text,
    unquoted,
)

SERIES_OCCURRENCES = 2000
#: The caller knows the zone and makes the exact cut. Two zones are at most 26 hours apart.
MARGIN = timedelta(days=2)

_DOUBTFUL_END = "X-TENSAI-DOUBTFUL-END"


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
        text = unquoted(lines)
        event: Any = icalendar.Event.from_ical(f"BEGIN:VEVENT{text}\nEND:VEVENT\n")
        if any(name in TIMING for name, _reason in event.errors):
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
        for text, all_series in calendars_in(read_text(file)):
            near = [
                series
                for series in all_series
                if not all(is_elsewhere(event, *self._days) for event in series)
            ]
            if not near:
                continue
            with _attempt(self._series_seconds, "slow", "broken"):
                frame = _frame(text)
            for series in near:
                self._check_time()
                title = property_of(series[0], "SUMMARY")[:60] or file.name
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

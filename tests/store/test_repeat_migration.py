import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from tensai_tui.language.recurrence import Repeat
from tensai_tui.store.migrations import MIGRATIONS

STEPS = next(steps for steps in MIGRATIONS if "RRULE" in steps[0])


@pytest.mark.parametrize(
    ("due", "old", "coming"),
    [
        ("2027-01-13T08:00", "1 weekdays 0 2 6", "2027-01-17T08:00 2027-01-18T08:00"),
        ("2027-01-13T08:00Z", "2 hour", "2027-01-13T10:00Z 2027-01-13T12:00Z"),
        ("2027-01-13T08:00", "10 day", "2027-01-23T08:00 2027-02-02T08:00"),
        ("2027-01-13T08:00", "2 week", "2027-01-27T08:00 2027-02-10T08:00"),
        ("2027-01-05T08:00", "3 month 5", "2027-04-05T08:00 2027-07-05T08:00"),
        ("2027-01-31T08:00", "1 month 31", "2027-02-28T08:00 2027-03-31T08:00"),
        ("2027-02-28T08:00", "1 month 30", "2027-03-30T08:00 2027-04-30T08:00"),
        ("2027-02-28T08:00", "1 year 29", "2028-02-29T08:00 2029-02-28T08:00"),
    ],
)
def test_a_stored_repeat_keeps_its_dates(due, old, coming):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE reminders (due, repeat)")
        db.executemany("INSERT INTO reminders VALUES (?, ?)", [(due, old), (due, "")])
        for step in STEPS:
            db.execute(step)
        new, once = (row[0] for row in db.execute("SELECT repeat FROM reminders"))
    repeat = Repeat.of(new)
    second = repeat.following(datetime.fromisoformat(due))
    assert [second, repeat.following(second)] == [*map(datetime.fromisoformat, coming.split())]
    assert (str(repeat), once) == (new, "")

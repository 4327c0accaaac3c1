"""Reminders as they are stored. `tensai_tui.reminders` changes them, and tells Android."""

from collections.abc import Iterable
from typing import NamedTuple

from tensai_tui.store.database import Database


class Reminder(NamedTuple):
    id: int
    text: str
    #: When it next falls due, in ISO form; empty once it has for the last time. With no offset it
    #: is a time on the phone's clock, in whichever zone the phone is by then.
    due: str
    #: As `language.schedules.Repeat` writes it; empty for once.
    repeat: str = ""
    #: When it fell due, from its notification until it is done or snoozed.
    fired: float | None = None
    #: When it comes back after a snooze.
    snoozed: float | None = None
    #: The label of the alarm that Clock was asked to ring for it.
    alarm: str = ""
    #: When that alarm rings on the phone's clock, in ISO form; empty until it is known to be set.
    rings: str = ""
    #: Its first `due`, once that has passed, and what the clock said when it last moved on. They
    #: let `reminders.progress` give back the times that a wrong clock used up.
    origin: str = ""
    seen: float | None = None
    is_rewound: bool = False


_COLUMNS = ", ".join(Reminder._fields)
_MARKS = ", ".join("?" * len(Reminder._fields))


class Reminders:
    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> list[Reminder]:
        """Oldest first."""
        rows = self._db.rows(f"SELECT {_COLUMNS} FROM reminders ORDER BY id")
        return [Reminder(*row) for row in rows]

    def get(self, reminder_id: int) -> Reminder | None:
        return next((each for each in self.all() if each.id == reminder_id), None)

    def add(self, new: Reminder) -> Reminder:
        """Gives it its id."""
        sql = f"INSERT INTO reminders ({_COLUMNS}) VALUES ({_MARKS}) RETURNING id"
        return new._replace(id=self._db.rows(sql, None, *new[1:])[0][0])

    def save(self, changed: Reminder) -> None:
        sql = f"UPDATE reminders SET ({_COLUMNS}) = ({_MARKS}) WHERE id = ?"
        self._db.rows(sql, *changed, changed.id)
        self._db.scrub()

    def put(self, reminder: Reminder) -> None:
        """Under its own id, whether or not that was erased. Ids are never used again."""
        self._db.rows(f"REPLACE INTO reminders ({_COLUMNS}) VALUES ({_MARKS})", *reminder)
        self._db.scrub()

    def erase(self, reminder_ids: Iterable[int]) -> None:
        with self._db.transaction():
            for reminder_id in reminder_ids:
                self._db.rows("DELETE FROM reminders WHERE id = ?", reminder_id)
        self._db.scrub()

"""The alarms that tensai set, since Clock tells nobody which it has."""

from datetime import datetime, timedelta
from typing import NamedTuple

from tensai_tui.store.database import Database


class SetAlarm(NamedTuple):
    label: str
    #: When it first rings, in ISO form, on the phone's clock.
    first: str
    #: A digit for each day on which it repeats; Monday is 0. Empty for once.
    weekdays: str = ""

    @property
    def days(self) -> list[int]:
        return [*map(int, self.weekdays)]

    def next_ring(self, now: datetime) -> datetime | None:
        first = datetime.fromisoformat(self.first).replace(tzinfo=now.tzinfo)
        if first > now:
            return first
        week = (datetime.combine(now + timedelta(days), first.timetz()) for days in range(8))
        return next((at for at in week if at > now and at.weekday() in self.days), None)


class Alarms:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, alarm: SetAlarm, chat_id: str, now: datetime) -> None:
        """It is erased with its chat, or by the first alarm to be set after it has rung."""
        with self._db.transaction():
            sql = "DELETE FROM alarms WHERE weekdays = '' AND first < ?"
            self._db.rows(sql, now.replace(tzinfo=None).isoformat())
            self.remove(alarm)
            sql = "INSERT INTO alarms (label, first, weekdays, chat_id) VALUES (?, ?, ?, ?)"
            self._db.rows(sql, *alarm, chat_id or None)

    def remove(self, alarm: SetAlarm) -> None:
        """Clock too knows an alarm by its label, its time of day and its weekdays."""
        sql = "DELETE FROM alarms WHERE (label, time(first), weekdays) = (?, time(?), ?)"
        self._db.rows(sql, *alarm)

    def coming(self, now: datetime) -> list[tuple[datetime, SetAlarm]]:
        """Each with its next ring, soonest first. The user may have switched any off in Clock."""
        rows = self._db.rows("SELECT label, first, weekdays FROM alarms")
        alarms = (SetAlarm(*row) for row in rows)
        return sorted((at, alarm) for alarm in alarms if (at := alarm.next_ring(now)))

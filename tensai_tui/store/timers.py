"""The timers that tensai started, since Clock tells nobody how long is left."""

from typing import NamedTuple

from tensai_tui.store.database import Database

#: For this long after its end, a timer may still be ringing.
_RINGING_SECONDS = 600


class Timer(NamedTuple):
    label: str
    seconds: int
    started: float

    def left(self, now: float) -> int:
        """Seconds; negative once it has ended."""
        return round(self.started + self.seconds - now)


class Timers:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, timer: Timer, chat_id: str) -> None:
        """It is erased with its chat, or by the first timer to start well after its end."""
        with self._db.transaction():
            sql = "DELETE FROM timers WHERE started + seconds < ?"
            self._db.rows(sql, timer.started - _RINGING_SECONDS)
            sql = "INSERT INTO timers (label, seconds, started, chat_id) VALUES (?, ?, ?, ?)"
            self._db.rows(sql, *timer, chat_id or None)

    def remove(self, timer: Timer) -> None:
        self._db.rows("DELETE FROM timers WHERE (label, seconds, started) = (?, ?, ?)", *timer)

    def current(self, now: float) -> list[Timer]:
        """Those that run or have just ended, the first to end first."""
        sql = """SELECT label, seconds, started FROM timers WHERE started + seconds >= ?
                 ORDER BY started + seconds"""
        return [Timer(*row) for row in self._db.rows(sql, now - _RINGING_SECONDS)]

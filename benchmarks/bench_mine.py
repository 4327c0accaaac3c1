"""Time `find_mine` over 10,000 stored things: python -m benchmarks.bench_mine"""

import os
import random
import statistics
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from tensai_tui.agent.session import Session
from tensai_tui.store import Reminder
from tensai_tui.tools.mine._finding import look_up
from tensai_tui.tools.plan import Nobody

WORDS = [
    "milk",
    "key",
    "blue",
    "box",
    "garden",
    "report",
    "café",
    "école",
    "plumber",
    "ticket",
    "lamp",
    "invoice",
    "car",
    "book",
]
QUESTIONS = ("where did I park?", "what's the wifi password", "when's my flight?", "blue box key")


def fill(session, folder):
    """7,000 items and notes, and 1,000 each of facts, reminders and events."""
    chance, store, now = random.Random(0), session.store, datetime.now()  # noqa: DTZ005

    def texts(count):
        return [f"{' '.join(chance.sample(WORDS, 5))} {n}" for n in range(count)]

    for name in ["notes", *(f"list {n}" for n in range(13))]:
        store.lists.add(name, texts(500))
    events = []
    for n, text in enumerate(texts(1000)):
        at = now + timedelta(hours=8 * n)
        store.facts.add(text)
        store.reminders.add(Reminder(0, text, at.isoformat()))
        lines = f"UID:{n}\nSUMMARY:{text if n else 'Flight'}\nDTSTART:{at:%Y%m%dT%H%M%S}"
        events.append(f"BEGIN:VEVENT\n{lines}\nEND:VEVENT\n")
    (file := folder / "all.ics").write_text(f"BEGIN:VCALENDAR\n{''.join(events)}END:VCALENDAR\n")
    session.settings.update({"calendar.paths": [str(file)]})


def milliseconds(session, question, days_later=0):
    context = session.context(Nobody())
    context._now = context.now + timedelta(days_later)
    start = time.perf_counter()
    look_up(context, question)
    return (time.perf_counter() - start) * 1000


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TENSAI_HOME"] = home
        fill(session := Session.open(), Path(home))
        print(f"{milliseconds(session, 'lamp'):6.0f} ms  the first, which reads the calendar")
        print(f"{milliseconds(session, 'lamp', days_later=1):6.0f} ms  the next day's first")
        for question in QUESTIONS:
            times = [milliseconds(session, question) for _run in range(9)]
            print(f"{statistics.median(times):6.0f} ms  {question}")
        session.close()


if __name__ == "__main__":
    main()

"""How format-2/tensai.db was made: `python -m tests.store.format_2`.

Once format 2 is released, never make it again: every later release must open that very file.
"""

import os
import shutil
import tempfile
from pathlib import Path

from tensai_tui.store import Reminder, Store
from tensai_tui.store.timers import Timer

FORMAT_2 = Path(__file__).parent / "format-2"


def fill(store):
    store.facts.add("J'habite à Lyon")
    talk = store.chats.create("Crêpes", {"instructions": "Tutoie-moi"}).id
    store.facts.pin(talk)
    store.chats.pin(talk, pinned=True)
    store.messages.add(talk, "user", "Combien de lait ?", {"language": "fr"})
    store.documents.add(talk, "https://example.org/crepes", "\x01Pâte\nDu lait.", is_attached=False)
    store.messages.add(talk, "assistant", "Un demi-litre.")
    store.drafts.save(talk, "Et pour six ?", [("recette.txt", "250 ml")])
    action = store.chats.create("timer 5 min", kind="actions").id
    store.messages.add(action, "user", "timer 5 min")
    card = {"name": "set_timer", "arguments": {"duration": "5 min"}, "status": "ok"}
    store.messages.add(action, "tool", "Asked Clock for a timer.", card)
    store.timers.add(Timer("tea", 300, 1_800_000_000), action)
    store.lists.add("shopping", ["œufs", "milk"])
    store.lists.tick(store.lists.all()["shopping"][1].id, done=True)
    store.lists.add("notes", ["the meter reads 4417"])
    store.lists.add("packing", [])
    store.reminders.add(Reminder(0, "pay the rent", "2027-01-01T09:00"))
    store.reminders.add(Reminder(0, "bins out", "2027-01-04T19:00", "1 weekdays 0"))
    store.rows("PRAGMA foreign_keys = OFF")
    for table in ("drafts", "draft_files"):  # As left by a process that is gone.
        store.rows(f"UPDATE {table} SET owner = '0:'")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TENSAI_HOME"] = home
        with Store() as made:
            fill(made)
        FORMAT_2.mkdir(exist_ok=True)
        shutil.copy(made.file, FORMAT_2)

"""The user's lists. Notes are one of them."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.store.database import Database
from tensai_tui.text import printable

ITEM_CHARACTERS = 500
NAME_CHARACTERS = 40
MOST_ITEMS = 500

SHOPPING, TO_DO, NOTES = "shopping", "to-do", "notes"
#: The lists that everyone has. They are stored under these names in every language.
USUAL = {SHOPPING: N_("Shopping"), TO_DO: N_("To-do"), NOTES: N_("Notes")}


class Item(NamedTuple):
    id: int
    list: str
    text: str
    done: bool
    created: float


def title(name: str) -> str:
    return _(USUAL[name]) if name in USUAL else name[:1].upper() + name[1:]


def checked(text: str) -> str:
    """An item as it is stored."""
    text = " ".join(printable(text).split())
    if not 0 < len(text) <= ITEM_CHARACTERS:
        problem = _("An item has 1 to {limit} characters; this one has {count}.")
        raise TensaiError(problem.format(limit=ITEM_CHARACTERS, count=len(text)))
    return text


class Lists:
    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> dict[str, list[Item]]:
        """The usual lists, then the user's own. Items are oldest first."""
        lists: dict[str, list[Item]] = {name: [] for name in USUAL}
        for item_id, name, text, done, created in self._db.rows(
            """SELECT list_items.id, name, text, done, created
               FROM lists LEFT JOIN list_items ON list_id = lists.id
               ORDER BY lists.id, list_items.id"""
        ):
            items = lists.setdefault(name, [])
            if item_id:
                items.append(Item(item_id, name, text, bool(done), created))
        return lists

    def add(self, name: str, texts: Iterable[str]) -> None:
        """Add all or none, to a list that is made if need be. One that is there is unticked."""
        with self._db.transaction():
            self._db.rows("INSERT OR IGNORE INTO lists (name) VALUES (?)", name)
            ((list_id,),) = self._db.rows("SELECT id FROM lists WHERE name = ?", name)
            for text in map(checked, texts):
                sql = "UPDATE list_items SET done = 0 WHERE list_id = ? AND text = ? RETURNING 1"
                if not self._db.rows(sql, list_id, text):
                    sql = "INSERT INTO list_items (list_id, text, created) VALUES (?, ?, ?)"
                    self._db.rows(sql, list_id, text, time.time())
            ((count,),) = self._db.rows(
                "SELECT count(*) FROM list_items WHERE list_id = ?", list_id
            )
            if count > MOST_ITEMS:
                problem = _("A list holds at most {limit} items. Nothing was added.")
                raise TensaiError(problem.format(limit=MOST_ITEMS))

    def restore(self, items: Iterable[Item], and_list: str = "") -> None:
        """Put back what `erase` took, each in its old place, unless it has been added again."""
        with self._db.transaction():
            if and_list:
                self._db.rows("INSERT OR IGNORE INTO lists (name) VALUES (?)", and_list)
            for item in items:
                self._db.rows("INSERT OR IGNORE INTO lists (name) VALUES (?)", item.list)
                self._db.rows(
                    """INSERT OR IGNORE INTO list_items (id, list_id, text, done, created)
                       SELECT ?1, id, ?3, ?4, ?5 FROM lists WHERE name = ?2
                       AND id NOT IN (SELECT list_id FROM list_items WHERE text = ?3)""",
                    *item,
                )

    def tick(self, item_id: int, *, done: bool) -> None:
        self._db.rows("UPDATE list_items SET done = ? WHERE id = ?", done, item_id)

    def edit(self, item_id: int, text: str) -> None:
        self._db.rows("UPDATE list_items SET text = ? WHERE id = ?", checked(text), item_id)
        self._db.scrub()

    def erase(self, items: Iterable[Item], and_list: str = "") -> None:
        """Leave no byte of some items, nor of their list if it is named and they were its last."""
        with self._db.transaction():
            for item in items:
                self._db.rows("DELETE FROM list_items WHERE id = ?", item.id)
            sql = "DELETE FROM lists WHERE name = ? AND id NOT IN (SELECT list_id FROM list_items)"
            self._db.rows(sql, and_list)
        self._db.scrub()

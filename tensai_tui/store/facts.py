"""What the user asked tensai to remember."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.store.database import Database
from tensai_tui.text import estimate_tokens, fold, printable

FACT_CHARACTERS = 300
BLOCK_TOKENS = 200


class Fact(NamedTuple):
    id: int
    text: str
    created: float


class Facts:
    def __init__(self, database: Database) -> None:
        self._db = database
        #: Called when facts go, for whoever keeps copies of them: the model's cached state.
        self.on_forget: Callable[[], None] = lambda: None

    def all(self) -> list[Fact]:
        """Oldest first."""
        rows = self._db.rows("SELECT id, text, created FROM facts ORDER BY id")
        return [Fact(*row) for row in rows]

    def add(self, text: str) -> Fact:
        """Store a fact, or give the one that already says the same."""
        text = " ".join(printable(text).split())
        if not 0 < len(text) <= FACT_CHARACTERS:
            problem = _("A fact has 1 to {limit} characters; this one has {count}.")
            raise TensaiError(problem.format(limit=FACT_CHARACTERS, count=len(text)))
        for fact in self.all():
            if fold(fact.text).rstrip(".") == fold(text).rstrip("."):
                return fact
        sql = "INSERT INTO facts (text, created) VALUES (?, ?) RETURNING id, text, created"
        return Fact(*self._db.rows(sql, text, time.time())[0])

    def forget(self, fact_ids: Iterable[int]) -> None:
        """Remove facts from the store, from every chat's memory block and from cached state."""
        with self._db.transaction():
            for fact_id in fact_ids:
                self._db.rows("DELETE FROM facts WHERE id = ?", fact_id)
            self.on_forget()  # Before the commit: a kill must not leave only the cached copy.
        self._db.scrub()

    def newest(self) -> list[Fact]:
        """The facts that a new chat is told, oldest first so that a new one only appends."""
        block: list[Fact] = []
        tokens = 0
        for fact in reversed(self.all()):
            tokens += estimate_tokens(fact.text) + 2
            if block and tokens > BLOCK_TOKENS:
                break
            block.insert(0, fact)
        return block

    def pin(self, chat_id: str) -> None:
        """Fix the memory block of a new chat."""
        sql = "INSERT OR IGNORE INTO chat_facts SELECT ?, id FROM facts WHERE id = ?"
        for fact in self.newest():
            self._db.rows(sql, chat_id, fact.id)

    def pinned(self, chat_id: str) -> list[Fact]:
        sql = """SELECT id, text, created FROM facts JOIN chat_facts ON id = fact_id
                 WHERE chat_id = ? ORDER BY id"""
        return [Fact(*row) for row in self._db.rows(sql, chat_id)]

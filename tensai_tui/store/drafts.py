"""What is typed or attached and not yet sent. Each interface has its own, until it is gone."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tensai_tui.store.database import Database, StoreError
from tensai_tui.store.owners import is_running, this_process
from tensai_tui.store.records import Attachment


class Draft(NamedTuple):
    text: str = ""
    files: Sequence[Attachment] = ()


class Drafts:
    """By the id of their chat. The next new chat has the id ""."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._saved: dict[str, Draft] = {}
        #: What the disk refused. The next save tries again.
        self.unsaved: dict[str, Draft] = {}

    def get(self, chat_id: str) -> Draft:
        """This process's draft, after any that were left by a process that has ended."""
        texts: list[str] = []
        files: list[Attachment] = []
        sql = "SELECT text FROM drafts WHERE chat_id = ? AND owner = ?"
        file_sql = """SELECT name, text, picture, is_scan FROM draft_files
                      WHERE chat_id = ? AND owner = ? ORDER BY id"""
        for owner in self._owners(chat_id):
            texts += (text for (text,) in self._db.rows(sql, chat_id, owner) if text)
            files += (Attachment(*row) for row in self._db.rows(file_sql, chat_id, owner))
        return Draft("\n".join(texts), tuple(files))

    def take(self, chat_id: str) -> Draft:
        """As `get`, for the interface that will show it: no other is given it too."""
        if chat_id in self.unsaved:
            return self.unsaved[chat_id]
        draft = self.get(chat_id)
        if self._owners(chat_id) not in ([], [this_process()]):
            # On a full or read-only disk it can still be shown.
            with suppress(StoreError), self._db.transaction():
                draft = self.get(chat_id)
                for owner in self._owners(chat_id):
                    self._remove(chat_id, owner)
                self._write(chat_id, draft, Draft())
        self._saved[chat_id] = draft
        return draft

    def save(self, chat_id: str, text: str, files: Sequence[Attachment] = ()) -> None:
        draft = Draft(text, tuple(files))
        if draft == self._saved.get(chat_id):
            self.unsaved.pop(chat_id, None)
        else:
            self.unsaved[chat_id] = draft
        self.retry()

    def retry(self) -> None:
        for chat_id, draft in list(self.unsaved.items()):
            with self._db.transaction():
                self._write(chat_id, draft, self._saved.get(chat_id))
            self._saved[chat_id] = self.unsaved.pop(chat_id)

    def erase(self, chat_id: str) -> None:
        self._db.rows("DELETE FROM drafts WHERE chat_id = ?", chat_id)
        self._saved.pop(chat_id, None)
        self.unsaved.pop(chat_id, None)

    def _owners(self, chat_id: str) -> list[str]:
        rows = self._db.rows("SELECT owner FROM drafts WHERE chat_id = ? ORDER BY rowid", chat_id)
        return [owner for (owner,) in rows if owner == this_process() or not is_running(owner)]

    def _remove(self, chat_id: str, owner: str) -> None:
        self._db.rows("DELETE FROM drafts WHERE chat_id = ? AND owner = ?", chat_id, owner)

    def _write(self, chat_id: str, draft: Draft, old: Draft | None) -> None:
        """The files are written only when they change, since the text does at each key."""
        key = (chat_id, this_process())
        sql = "UPDATE drafts SET text = ?3 WHERE chat_id = ?1 AND owner = ?2 RETURNING 1"
        has_same_files = old is not None and old.files == draft.files
        if any(draft) and has_same_files and self._db.rows(sql, *key, draft.text):
            return
        self._remove(*key)
        if any(draft):
            self._db.rows("INSERT INTO drafts VALUES (?, ?, ?)", *key, draft.text)
        for file in draft.files:
            self._db.rows("INSERT INTO draft_files VALUES (NULL, ?, ?, ?, ?, ?, ?)", *key, *file)

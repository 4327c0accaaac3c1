"""The list of chats, their drafts, and search across them."""

import json
import os
import re
import time
from typing import Any, NamedTuple

from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.store.database import Database
from tensai_tui.store.owners import is_running, this_process

_COLUMNS = "id, title, created, updated, options, prompt_start"
_SEARCH_WORDS = 32
NEXT_USE = "(SELECT ifnull(max(used), 0) + 1 FROM chats)"


class Chat(NamedTuple):
    id: str
    title: str
    created: float
    updated: float
    #: The chat's own settings; `agent.options.ChatOptions` gives them their meaning.
    options: dict[str, Any]
    #: Messages with a lower id have left the prompt to make room.
    prompt_start: int


class Hit(NamedTuple):
    chat_id: str
    title: str
    role: str
    snippet: str
    created: float


def _chat(row: Any) -> Chat:
    return Chat(row[0], row[1], row[2], row[3], json.loads(row[4]), row[5])


def query_words(query: str) -> list[str]:
    """Words as the index cuts them: an accent typed after its letter stays in the word."""
    return re.findall(r"(?:[^\W_]|[\u0300-\u036f])+", query)


def _term(word: str) -> str:
    """Only quoted words reach FTS5, so its operators stay text. It folds é, but not œ."""
    word = word.replace("Œ", "œ").replace("œ", "oe")
    spellings = dict.fromkeys([word, re.sub("(?i)oe", "œ", word)])
    return "(" + " OR ".join(f'"{spelling}"*' for spelling in spellings) + ")"


class Chats:
    def __init__(self, database: Database) -> None:
        self._db = database

    def create(self, title: str = "", options: dict[str, Any] | None = None) -> Chat:
        now = time.time()
        chat = Chat(os.urandom(5).hex(), title, now, now, options or {}, 0)
        sql = f"INSERT INTO chats ({_COLUMNS}, used) VALUES (?, ?, ?, ?, ?, 0, {NEXT_USE})"
        self._db.rows(sql, chat.id, title, now, now, json.dumps(chat.options))
        return chat

    def get(self, chat_id: str) -> Chat:
        sql = f"SELECT {_COLUMNS} FROM chats WHERE id = ? AND deleted_by IS NULL"
        for row in self._db.rows(sql, chat_id.strip().lower()):
            return _chat(row)
        problem = _("There is no chat {id}. tensai chats list shows them.").format(id=chat_id)
        raise UsageError(problem, code="chat_not_found")

    def recent(self, limit: int = -1, offset: int = 0) -> list[Chat]:
        """Newest first."""
        sql = f"""SELECT {_COLUMNS} FROM chats WHERE deleted_by IS NULL
                  ORDER BY used DESC LIMIT ? OFFSET ?"""
        return [_chat(row) for row in self._db.rows(sql, limit, offset)]

    def rename(self, chat_id: str, title: str) -> None:
        self._db.rows("UPDATE chats SET title = ? WHERE id = ?", title, chat_id)

    def set_options(self, chat_id: str, options: dict[str, Any]) -> None:
        self._db.rows("UPDATE chats SET options = ? WHERE id = ?", json.dumps(options), chat_id)

    def set_prompt_start(self, chat_id: str, message_id: int) -> None:
        self._db.rows("UPDATE chats SET prompt_start = ? WHERE id = ?", message_id, chat_id)

    def draft(self, chat_id: str) -> str:
        """The unsent text of a chat; of the next new chat for the id ""."""
        rows = self._db.rows("SELECT text FROM drafts WHERE chat_id = ?", chat_id)
        return str(rows[0][0]) if rows else ""

    def set_draft(self, chat_id: str, text: str) -> None:
        if text:
            sql = "INSERT OR REPLACE INTO drafts (chat_id, owner, text) VALUES (?, '0:', ?)"
            self._db.rows(sql, chat_id, text)
        else:
            self._db.rows("DELETE FROM drafts WHERE chat_id = ?", chat_id)

    def hide(self, chat_id: str) -> None:
        """The first half of deleting: `restore` undoes it, `erase` completes it."""
        self._db.rows("UPDATE chats SET deleted_by = ? WHERE id = ?", this_process(), chat_id)

    def restore(self, chat_id: str) -> None:
        self._db.rows("UPDATE chats SET deleted_by = NULL WHERE id = ?", chat_id)

    def abandoned(self) -> list[str]:
        """Hidden chats whose Undo can no longer come, because their process is gone."""
        rows = self._db.rows("SELECT id, deleted_by FROM chats WHERE deleted_by IS NOT NULL")
        return [chat_id for chat_id, owner in rows if not is_running(owner)]

    def erase(self, chat_id: str) -> None:
        """Leave no byte of a chat. Its hidden row goes last, so a kill leaves it `abandoned`."""
        with self._db.transaction():
            sql = "UPDATE chats SET title = '', options = '{}', deleted_by = ? WHERE id = ?"
            self._db.rows(sql, this_process(), chat_id)
            self._db.rows("DELETE FROM messages WHERE chat_id = ?", chat_id)
            self._db.rows("DELETE FROM timers WHERE chat_id = ?", chat_id)
            self.set_draft(chat_id, "")
            # Until its segments are merged, the index only notes that the words are gone.
            self._db.rows("INSERT INTO search (search) VALUES ('optimize')")
        self._db.scrub()
        self._db.rows("DELETE FROM chats WHERE id = ?", chat_id)

    def search(
        self, query: str, limit: int = 50, *, except_chat: str = "", any_word: bool = False
    ) -> list[Hit]:
        """The best message of each chat that has all the words, as prefixes. Best first."""
        terms = [_term(word) for word in query_words(query)[:_SEARCH_WORDS]]
        if not terms:
            return []
        best = self._db.rows(
            """SELECT chat_id, title, role, messages.id, messages.created, min(rank) AS best
               FROM search JOIN messages ON messages.id = search.rowid
               JOIN chats ON chats.id = chat_id
               WHERE search MATCH ?1 AND deleted_by IS NULL AND chat_id != ?2
               GROUP BY chat_id ORDER BY best, messages.id DESC LIMIT ?3""",
            match := (" OR " if any_word else " AND ").join(terms),
            except_chat,
            limit,
        )
        snippet = """SELECT snippet(search, 0, '', '', '…', 24) FROM search
                     WHERE search MATCH ? AND rowid = ?"""
        return [
            Hit(chat_id, title, role, self._db.rows(snippet, match, rowid)[0][0], created)
            for chat_id, title, role, rowid, created, _rank in best
        ]

"""The list of chats, and search across them."""

import json
import os
import re
import time
from typing import Any, Literal, NamedTuple

from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.store.database import Database, StoreError, stored_object
from tensai_tui.store.drafts import Drafts
from tensai_tui.store.owners import is_running, this_process
from tensai_tui.text import printable, shorten

#: A conversation; only plain requests and commands; or what a script asked.
Kind = Literal["talk", "actions", "script"]

_COLUMNS = """id, CAST(title AS TEXT), CAST(created AS REAL), CAST(updated AS REAL), options,
              CAST(prompt_start AS INTEGER), pinned, kind"""
_IDS = "(SELECT value FROM json_each(?1))"
_TITLE_CHARACTERS = 100
_SEARCH_WORDS = 32
_SNIPPET_WORDS = 24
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
    pinned: bool = False
    kind: Kind = "talk"
    #: Its options cannot be read.
    is_damaged: bool = False


class Hit(NamedTuple):
    chat_id: str
    title: str
    role: str
    snippet: str
    created: float


def _chat(row: Any) -> Chat:
    options = stored_object(row[4])
    chat = Chat(row[0], row[1], row[2], row[3], options or {}, row[5], bool(row[6]), row[7])
    return chat._replace(is_damaged=True) if options is None else chat


def query_words(query: str) -> list[str]:
    """Words as the index cuts them: an accent typed after its letter stays in the word."""
    return re.findall(r"(?:[^\W_]|[\u0300-\u036f])+", query)


def _term(word: str) -> str:
    """Only quoted words reach FTS5, so its operators stay text. It folds é, but not œ."""
    word = word.replace("Œ", "œ").replace("œ", "oe")
    spellings = dict.fromkeys([word, re.sub("(?i)oe", "œ", word)])
    return "(" + " OR ".join(f'"{spelling}"*' for spelling in spellings) + ")"


class Chats:
    def __init__(self, database: Database, drafts: Drafts) -> None:
        self._db, self._drafts = database, drafts

    def create(
        self, title: str = "", options: dict[str, Any] | None = None, kind: Kind = "talk"
    ) -> Chat:
        sql = f"""INSERT INTO chats (id, title, created, updated, options, kind, used)
                  VALUES (?1, ?2, ?3, ?3, ?4, ?5, {NEXT_USE}) RETURNING {_COLUMNS}"""
        values = (os.urandom(5).hex(), title, time.time(), json.dumps(options or {}), kind)
        return _chat(self._db.rows(sql, *values)[0])

    def find(self, chat_id: str) -> Chat | None:
        """Even a damaged one, which can then be renamed or deleted."""
        sql = f"SELECT {_COLUMNS} FROM chats WHERE id = ? AND deleted_by IS NULL"
        return next(map(_chat, self._db.rows(sql, chat_id.strip().lower())), None)

    def get(self, chat_id: str, *, even_damaged: bool = False) -> Chat:
        if not (chat := self.find(chat_id)):
            problem = _("There is no chat {id}. tensai chats list shows them.").format(id=chat_id)
            raise UsageError(problem, code="chat_not_found")
        if chat.is_damaged and not even_damaged:
            problem = _(
                "Chat {id} is damaged in the database. tensai chats export {id} saves its "
                "messages, and tensai chats delete {id} removes it."
            )
            raise StoreError(problem.format(id=chat.id), code="store_damaged")
        return chat

    def recent(self, limit: int = -1, offset: int = 0) -> list[Chat]:
        """The last one used first."""
        return self._in_order("used DESC", limit, offset)

    def listed(self, limit: int = -1, offset: int = 0) -> list[Chat]:
        """Those that are pinned, then conversations, then actions and scripts."""
        return self._in_order("pinned DESC, kind = 'talk' DESC, used DESC", limit, offset)

    def _in_order(self, order: str, limit: int, offset: int) -> list[Chat]:
        sql = f"""SELECT {_COLUMNS} FROM chats WHERE deleted_by IS NULL
                  ORDER BY {order} LIMIT ? OFFSET ?"""
        return [_chat(row) for row in self._db.rows(sql, limit, offset)]

    def titles(self) -> list[tuple[str, str]]:
        """Each chat's id and title, which are much quicker to read than all of it."""
        sql = (
            "SELECT id, CAST(title AS TEXT) FROM chats WHERE deleted_by IS NULL ORDER BY used DESC"
        )
        return self._db.rows(sql)

    def rename(self, chat_id: str, title: str) -> None:
        """A chat that is worth a name is listed with the conversations."""
        if not (title := shorten(printable(title), _TITLE_CHARACTERS)):
            raise UsageError(_("The title is empty."))
        self._db.rows("UPDATE chats SET title = ?, kind = 'talk' WHERE id = ?", title, chat_id)

    def pin(self, chat_id: str, *, pinned: bool) -> None:
        self._db.rows("UPDATE chats SET pinned = ? WHERE id = ?", pinned, chat_id)

    def set_kind(self, chat_id: str, kind: Kind) -> None:
        self._db.rows("UPDATE chats SET kind = ? WHERE id = ?", kind, chat_id)

    def set_options(self, chat_id: str, options: dict[str, Any]) -> None:
        self._db.rows("UPDATE chats SET options = ? WHERE id = ?", json.dumps(options), chat_id)

    def set_prompt_start(self, chat_id: str, message_id: int) -> None:
        self._db.rows("UPDATE chats SET prompt_start = ? WHERE id = ?", message_id, chat_id)

    def draft(self, chat_id: str) -> str:
        return self._drafts.get(chat_id).text

    def hide(self, *chat_ids: str) -> None:
        """The first half of deleting: `restore` undoes it, `erase` completes it."""
        sql = f"UPDATE chats SET deleted_by = ?2 WHERE id IN {_IDS}"
        self._db.rows(sql, json.dumps(chat_ids), this_process())

    def restore(self, *chat_ids: str) -> None:
        self._db.rows(
            f"UPDATE chats SET deleted_by = NULL WHERE id IN {_IDS}", json.dumps(chat_ids)
        )

    def abandoned(self) -> list[str]:
        """Hidden chats whose Undo can no longer come, because their process is gone."""
        rows = self._db.rows("SELECT id, deleted_by FROM chats WHERE deleted_by IS NOT NULL")
        return [chat_id for chat_id, owner in rows if not is_running(owner)]

    def erase(self, *chat_ids: str) -> None:
        """Leave no byte of them. The hidden rows go last, so a kill leaves them `abandoned`."""
        ids = json.dumps(chat_ids)

        def empty() -> None:
            with self._db.transaction():
                self.hide(*chat_ids)
                self._db.rows(
                    f"UPDATE chats SET title = '', options = '{{}}' WHERE id IN {_IDS}", ids
                )
                for table in ("messages", "timers"):
                    self._db.rows(f"DELETE FROM {table} WHERE chat_id IN {_IDS}", ids)
                for chat_id in chat_ids:
                    self._drafts.erase(chat_id)
                # Until its segments are merged, the index only notes that the words are gone.
                self._db.rows("INSERT INTO search (search) VALUES ('optimize')")

        self._db.with_index(empty)
        self._db.scrub()
        self._db.rows(f"DELETE FROM chats WHERE id IN {_IDS}", ids)

    def search(
        self, query: str, limit: int = 50, *, except_chat: str = "", any_word: bool = False
    ) -> list[Hit]:
        """The best message of each chat that has all the words, as prefixes. Best first."""
        terms = [_term(word) for word in query_words(query)[:_SEARCH_WORDS]]
        match = (" OR " if any_word else " AND ").join(terms)
        return self._db.with_index(lambda: self._hits(match, limit, except_chat)) if terms else []

    def _hits(self, match: str, limit: int, except_chat: str) -> list[Hit]:
        # Only ids are sorted. The rest is then read in the order of the file.
        ranked = self._db.rows(
            """SELECT id FROM (
                   SELECT chat_id, messages.id, min(bm25) AS score
                   FROM (SELECT rowid, bm25(search) AS bm25 FROM search
                         WHERE search MATCH ?1 LIMIT -1) AS found
                   JOIN messages ON messages.id = found.rowid GROUP BY chat_id
               ) WHERE chat_id != ?2
                 AND chat_id NOT IN (SELECT id FROM chats WHERE deleted_by IS NOT NULL)
               ORDER BY score, id DESC LIMIT ?3""",
            *(match, except_chat, limit),
        )
        best = [number for (number,) in ranked]
        # Cutting a snippet is slow, and a short message is its own. `sz` is its count of words.
        sql = f"""SELECT messages.id, chat_id, title, role, iif(sz <= ?2, content, NULL),
                         messages.created
                  FROM messages JOIN chats ON chats.id = chat_id
                  LEFT JOIN search_docsize ON search_docsize.id = messages.id
                  WHERE messages.id IN {_IDS}"""
        rows = self._db.rows(sql, json.dumps(sorted(best)), bytes([_SNIPPET_WORDS]))
        hits = {row[0]: Hit._make(row[1:]) for row in rows}
        if long := [number for number, hit in hits.items() if hit.snippet is None]:
            # With the +, the words are looked up once and not again for each row.
            sql = f"""SELECT rowid, snippet(search, 0, '', '', '…', {_SNIPPET_WORDS}) FROM search
                      WHERE +rowid IN {_IDS} AND search MATCH ?2"""
            for number, snippet in self._db.rows(sql, json.dumps(long), match):
                hits[number] = hits[number]._replace(snippet=snippet)
        # One that lacks either has just been deleted.
        return [hit for hit in map(hits.get, best) if hit and hit.snippet]

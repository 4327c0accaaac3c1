"""What was said in a chat, stored as it happens."""

import json
import time
from typing import Any, Literal, NamedTuple

from tensai_tui.store.chats import NEXT_USE
from tensai_tui.store.database import Database
from tensai_tui.store.owners import is_running, this_process

Role = Literal["user", "assistant", "tool", "notice"]

_COLUMNS = "id, role, content, thinking, data, ended, created"


class Message(NamedTuple):
    id: int
    role: Role
    #: For a tool, its output.
    content: str
    thinking: str
    #: A tool's name, arguments, status, sent, intent and links; a user's attachments;
    #: a notice's code.
    data: dict[str, Any]
    #: "" while it is written; then stop, length, cancelled, error, or killed.
    ended: str
    created: float


class Messages:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(
        self,
        chat_id: str,
        role: Role,
        content: str = "",
        data: dict[str, Any] | None = None,
        *,
        ended: str = "stop",
    ) -> int:
        """Store a message and give its id. With `ended` empty, `append` and `finish` follow."""
        now = time.time()
        writer = "" if ended else this_process()
        with self._db.transaction():
            sql = f"UPDATE chats SET updated = ?, used = {NEXT_USE} WHERE id = ?"
            self._db.rows(sql, now, chat_id)
            rows = self._db.rows(
                """INSERT INTO messages (chat_id, role, content, data, ended, writer, created)
                   VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                *(chat_id, role, content, json.dumps(data or {}), ended, writer, now),
            )
        return int(rows[0][0])

    def append(self, message_id: int, content: str = "", thinking: str = "") -> None:
        self._db.rows(
            """UPDATE messages SET content = content || ?, thinking = thinking || ?
               WHERE id = ? AND ended = ''""",
            *(content, thinking, message_id),
        )

    def finish(
        self, message_id: int, ended: str, content: str = "", data: dict[str, Any] | None = None
    ) -> None:
        """End a message, with the last of its content and, if given, its final data."""
        self._db.rows(
            """UPDATE messages SET ended = ?, content = content || ?, data = coalesce(?, data)
               WHERE id = ? AND ended = ''""",
            *(ended, content, data and json.dumps(data), message_id),
        )

    def page(
        self, chat_id: str, *, start: int = 0, before: int | None = None, last: int = -1
    ) -> list[Message]:
        """Oldest first: the `last` messages from the id `start` up to the id `before`."""
        rows = self._db.rows(
            f"""SELECT {_COLUMNS} FROM messages WHERE chat_id = ? AND id >= ? AND id < ?
                ORDER BY id DESC LIMIT ?""",
            *(chat_id, start, before or 2**62, last),
        )
        return [
            Message(row[0], row[1], row[2], row[3], json.loads(row[4]), row[5], row[6])
            for row in reversed(rows)
        ]

    def has_notice(self, chat_id: str, code: str) -> bool:
        sql = "SELECT data FROM messages WHERE chat_id = ? AND role = 'notice'"
        return any(json.loads(data)["code"] == code for (data,) in self._db.rows(sql, chat_id))

    def remove_between(self, chat_id: str, start: int, before: int) -> None:
        sql = "DELETE FROM messages WHERE chat_id = ? AND id >= ? AND id < ?"
        self._db.rows(sql, chat_id, start, before)

    def mark_killed(self) -> None:
        """End the messages whose process died while it wrote them."""
        for (writer,) in self._db.rows("SELECT DISTINCT writer FROM messages WHERE ended = ''"):
            if not is_running(writer):
                sql = "UPDATE messages SET ended = 'killed' WHERE ended = '' AND writer = ?"
                self._db.rows(sql, writer)

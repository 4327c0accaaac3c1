"""What was said in a chat, stored as it happens."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.store.chats import NEXT_USE
from tensai_tui.store.database import Database, stored_object
from tensai_tui.store.owners import is_running, this_process
from tensai_tui.store.reading import Reading
from tensai_tui.store.records import (
    BY_ROLE,
    Called,
    Noticed,
    Record,
    Replied,
    Sent,
    from_json,
    to_json,
)

Role = Literal["user", "assistant", "tool", "notice"]

_COLUMNS = """id, role, CAST(content AS BLOB), CAST(thinking AS BLOB), CAST(data AS BLOB), ended,
              CAST(created AS REAL)"""
#: The data of the notice that stands for a damaged row.
DAMAGED = Noticed("damaged")


class Message(NamedTuple):
    id: int
    role: Role
    #: For a tool, its output.
    content: str
    thinking: str
    data: Record
    #: "" while it is written; then stop, length, cancelled, error, or killed.
    ended: str
    created: float

    # Each of these is blank for a message of another role.

    @property
    def sent(self) -> Sent:
        return self.data if isinstance(self.data, Sent) else Sent()

    @property
    def reply(self) -> Replied:
        return self.data if isinstance(self.data, Replied) else Replied()

    @property
    def card(self) -> Called:
        return self.data if isinstance(self.data, Called) else Called("", {})

    @property
    def notice(self) -> Noticed:
        return self.data if isinstance(self.data, Noticed) else Noticed("")

    @property
    def reading(self) -> Reading:
        return self.sent.reading or Reading(self.sent.language, ())

    @property
    def is_by_model(self) -> bool:
        return self.role == "assistant" and not self.reply.by

    @property
    def typed(self) -> str:
        """The user's own words, without the text that was piped in after them."""
        return self.content[: self.sent.typed]

    @property
    def piped(self) -> str:
        return self.content[len(self.typed) :]


def last_turn(messages: Sequence[Message]) -> list[Message]:
    """What follows the user's last message, oldest first."""
    return [*takewhile(lambda each: each.role != "user", reversed(messages))][::-1]


def _message(number: int, role: Role, *columns: Any) -> Message:
    """A damaged row becomes a notice that says so, and the rest of its chat can be used."""
    content, thinking, text = (column.decode(errors="replace") for column in columns[:3])
    if (stored := stored_object(text)) is not None and role in BY_ROLE:
        with suppress(TypeError, AttributeError):
            data = from_json(BY_ROLE[role], stored)
            return Message(number, role, content, thinking, data, *columns[3:])
    problem = _("This message is damaged in the database.") + f" {content}".rstrip()
    return Message(number, "notice", problem, "", DAMAGED, "stop", columns[4])


def _stored(data: Record | None) -> str:
    return json.dumps(to_json(data) if data else {})


class Messages:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(
        self,
        chat_id: str,
        role: Role,
        content: str = "",
        data: Record | None = None,
        *,
        ended: str = "stop",
    ) -> int:
        """Store a message and give its id. With `ended` empty, `append` and `finish` follow."""
        now = time.time()
        writer = "" if ended else this_process()
        is_models = role == "assistant" and not ended

        def add() -> int:
            with self._db.transaction():
                if not self._db.rows(
                    f"""UPDATE chats SET updated = ?, used = {NEXT_USE},
                        kind = iif(? AND kind = 'actions', 'talk', kind)
                        WHERE id = ? AND deleted_by IS NULL RETURNING 1""",
                    *(now, is_models, chat_id),
                ):
                    raise TensaiError(_("This chat has been deleted."), code="chat_not_found")
                rows = self._db.rows(
                    """INSERT INTO messages (chat_id, role, content, data, ended, writer, created)
                       VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                    *(chat_id, role, content, _stored(data), ended, writer, now),
                )
            return int(rows[0][0])

        return self._db.with_index(add)

    def append(self, message_id: int, content: str = "", thinking: str = "") -> None:
        self._db.rows(
            """UPDATE messages SET content = content || ?, thinking = thinking || ?
               WHERE id = ? AND ended = ''""",
            *(content, thinking, message_id),
        )

    def finish(
        self, message_id: int, ended: str, content: str = "", data: Record | None = None
    ) -> None:
        """End a message, with the last of its content and, if given, its final data."""
        sql = """UPDATE messages SET ended = ?, content = content || ?, data = coalesce(?, data)
                 WHERE id = ? AND ended = ''"""
        self._change(sql, ended, content, data and _stored(data), message_id)

    def annotate(self, message_id: int, data: Record) -> None:
        self._db.rows("UPDATE messages SET data = ? WHERE id = ?", _stored(data), message_id)

    def page(
        self, chat_id: str, *, start: int = 0, before: int | None = None, last: int = -1
    ) -> list[Message]:
        """Oldest first: the `last` messages from the id `start` up to the id `before`."""
        rows = self._db.rows(
            f"""SELECT {_COLUMNS} FROM messages WHERE chat_id = ? AND id >= ? AND id < ?
                ORDER BY id DESC LIMIT ?""",
            *(chat_id, start, before or 2**62, last),
        )
        return [_message(*row) for row in reversed(rows)]

    def has_notice(self, chat_id: str, code: str) -> bool:
        sql = "SELECT data FROM messages WHERE chat_id = ? AND role = 'notice'"
        rows = self._db.rows(sql, chat_id)
        return code in ((stored_object(data) or {}).get("code") for (data,) in rows)

    def remove_between(self, chat_id: str, start: int, before: int) -> None:
        sql = "DELETE FROM messages WHERE chat_id = ? AND id >= ? AND id < ?"
        self._change(sql, chat_id, start, before)

    def mark_killed(self) -> None:
        """End the messages whose process died while it wrote them."""
        for (writer,) in self._db.rows("SELECT DISTINCT writer FROM messages WHERE ended = ''"):
            if not is_running(writer):
                sql = "UPDATE messages SET ended = 'killed' WHERE ended = '' AND writer = ?"
                self._change(sql, writer)

    def _change(self, sql: str, *values: object) -> None:
        self._db.with_index(lambda: self._db.rows(sql, *values))

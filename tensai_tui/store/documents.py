"""The text of documents that are too long for a prompt. Each goes with its message."""

from typing import NamedTuple

from tensai_tui.store.database import Database
from tensai_tui.store.messages import Message
from tensai_tui.store.pictures import Pictures
from tensai_tui.store.records import Attachment, File
from tensai_tui.text import without_marks

_OF_CHAT = "documents JOIN messages ON messages.id = message_id WHERE chat_id = ?"


class Document(NamedTuple):
    id: int
    message_id: int
    name: str
    #: Whether the user attached it. Else a tool read it.
    is_attached: bool


class Documents:
    def __init__(self, database: Database, pictures: Pictures) -> None:
        self._db, self._pictures = database, pictures

    def add(self, chat_id: str, name: str, text: str, *, is_attached: bool) -> None:
        """It belongs to the chat's last message."""
        sql = """INSERT INTO documents SELECT NULL, id, ?, ?, ? FROM messages
                 WHERE chat_id = ? ORDER BY id DESC LIMIT 1"""
        self._db.rows(sql, name, is_attached, text, chat_id)

    def of(self, chat_id: str) -> list[Document]:
        """Oldest first. Of several with one name, only the last."""
        sql = f"""SELECT max(documents.id), message_id, name, is_attached FROM {_OF_CHAT}
                  GROUP BY name ORDER BY 1"""
        return [Document(*row) for row in self._db.rows(sql, chat_id)]

    def text(self, document: Document) -> str:
        rows = self._db.rows("SELECT text FROM documents WHERE id = ?", document.id)
        return "".join(text for (text,) in rows)

    def files(self, message: Message) -> list[Attachment]:
        """Each file that was attached to `message`, whole."""
        if not (files := message.sent.attachments):
            return []
        sql = "SELECT name, text FROM documents WHERE message_id = ?"
        long = dict(self._db.rows(sql, message.id))
        return [
            Attachment(file.name, long.get(file.name, file.text), self._pictures.get(file.picture))
            for file in files
        ]

    def put_back(self, message: Message) -> Message:
        """`message` with the whole text of its files, for an export."""
        files = [File(each.name, without_marks(each.text)) for each in self.files(message)]
        return message._replace(data=message.sent._replace(attachments=files)) if files else message

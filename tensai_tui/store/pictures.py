"""The small copy of each attached picture. It goes with its message (R17)."""

from tensai_tui.store.database import Database


def key_of(jpeg: bytes) -> str:
    """The same for the same picture, in any chat. Empty for none."""
    if not jpeg:
        return ""
    from hashlib import sha256

    return sha256(jpeg).hexdigest()[:32]


class Pictures:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, message_id: int, jpeg: bytes) -> None:
        if jpeg:
            sql = "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)"
            self._db.rows(sql, message_id, key_of(jpeg), jpeg)

    def get(self, key: str) -> bytes:
        """The JPEG that a `File.picture` names. Empty if there is none."""
        rows = self._db.rows("SELECT jpeg FROM pictures WHERE key = ? LIMIT 1", key)
        return b"".join(jpeg for (jpeg,) in rows)

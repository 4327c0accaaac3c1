"""The schema, as an append-only list: a database at version N has run the first N entries."""

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE chats (
            id TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            created REAL NOT NULL,
            updated REAL NOT NULL,
            options TEXT NOT NULL,
            prompt_start INTEGER NOT NULL DEFAULT 0,
            deleted_by TEXT
        )""",
        "CREATE INDEX chats_by_date ON chats (updated)",
        "CREATE INDEX chats_being_deleted ON chats (deleted_by) WHERE deleted_by IS NOT NULL",
        """CREATE TABLE messages (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
            role TEXT NOT NULL,
            content TEXT NOT NULL,
            thinking TEXT NOT NULL DEFAULT '',
            data TEXT NOT NULL,
            ended TEXT NOT NULL,
            writer TEXT NOT NULL DEFAULT '',
            created REAL NOT NULL
        )""",
        "CREATE INDEX messages_by_chat ON messages (chat_id, id)",
        "CREATE INDEX messages_in_progress ON messages (writer) WHERE ended = ''",
        "CREATE TABLE drafts (chat_id TEXT PRIMARY KEY, text TEXT NOT NULL)",
        """CREATE TABLE facts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            text TEXT NOT NULL,
            created REAL NOT NULL
        )""",
        # By reference, so that a forgotten fact leaves every chat at once.
        """CREATE TABLE chat_facts (
            chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
            fact_id INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
            PRIMARY KEY (chat_id, fact_id)
        ) WITHOUT ROWID""",
        # Finished messages of the user and the model; never tool cards.
        """CREATE VIEW searchable AS SELECT id, content FROM messages
            WHERE role IN ('user', 'assistant') AND ended != ''""",
        """CREATE VIRTUAL TABLE search USING fts5 (
            content, content = searchable, content_rowid = id,
            tokenize = 'unicode61 remove_diacritics 2'
        )""",
        """CREATE TRIGGER index_new AFTER INSERT ON messages
            WHEN new.role IN ('user', 'assistant') AND new.ended != ''
            BEGIN INSERT INTO search (rowid, content) VALUES (new.id, new.content); END""",
        """CREATE TRIGGER index_finished AFTER UPDATE OF ended ON messages
            WHEN new.role = 'assistant' AND old.ended = '' AND new.ended != ''
            BEGIN INSERT INTO search (rowid, content) VALUES (new.id, new.content); END""",
        """CREATE TRIGGER unindex AFTER DELETE ON messages
            WHEN old.role IN ('user', 'assistant') AND old.ended != ''
            BEGIN INSERT INTO search (search, rowid, content)
                VALUES ('delete', old.id, old.content); END""",
    ),
)

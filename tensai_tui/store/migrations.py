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
    (
        "ALTER TABLE chats ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE chats ADD COLUMN kind TEXT NOT NULL DEFAULT 'talk'",
        """UPDATE chats SET kind = 'actions' WHERE id IN (
            SELECT chat_id FROM messages WHERE role = 'user'
            GROUP BY chat_id HAVING min(data = '{"direct": true}')
        )""",
        # Rises with each use. Dates cannot order chats, since the clock can be set back.
        "ALTER TABLE chats ADD COLUMN used INTEGER NOT NULL DEFAULT 0",
        """UPDATE chats SET used =
            (SELECT ifnull(max(id), 0) FROM messages WHERE chat_id = chats.id)""",
        "DROP INDEX chats_by_date",
        "CREATE INDEX chats_by_use ON chats (used)",
        "CREATE INDEX chats_as_listed ON chats (pinned, kind = 'talk', used)",
        # One for each interface that has the chat open. "0:" is a process that is gone.
        """CREATE TABLE unsent (
            chat_id TEXT NOT NULL,
            owner TEXT NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (chat_id, owner)
        )""",
        "INSERT INTO unsent SELECT chat_id, '0:', text FROM drafts",
        "DROP TABLE drafts",
        "ALTER TABLE unsent RENAME TO drafts",
        """CREATE TABLE draft_files (
            id INTEGER PRIMARY KEY,
            chat_id TEXT NOT NULL,
            owner TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            FOREIGN KEY (chat_id, owner) REFERENCES drafts ON DELETE CASCADE
        )""",
        """CREATE TABLE documents (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
            name TEXT NOT NULL,
            is_attached INTEGER NOT NULL,
            text TEXT NOT NULL
        )""",
        "CREATE INDEX documents_by_message ON documents (message_id)",
        "CREATE TABLE lists (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE)",
        """CREATE TABLE list_items (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            list_id INTEGER NOT NULL REFERENCES lists ON DELETE CASCADE,
            text TEXT NOT NULL,
            done INTEGER NOT NULL DEFAULT 0,
            created REAL NOT NULL
        )""",
        "CREATE INDEX items_by_list ON list_items (list_id, id)",
        """CREATE TABLE timers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            label TEXT NOT NULL,
            seconds INTEGER NOT NULL,
            started REAL NOT NULL,
            chat_id TEXT REFERENCES chats ON DELETE CASCADE
        )""",
        """CREATE TABLE reminders (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            text TEXT NOT NULL,
            due TEXT NOT NULL,
            repeat TEXT NOT NULL,
            fired REAL,
            snoozed REAL,
            alarm TEXT NOT NULL
        )""",
    ),
    (
        # Repeats become rules of RFC 5545. They were like "1 weekdays 0 2" and "3 month 31".
        """UPDATE reminders SET repeat = 'RRULE:FREQ=WEEKLY;BYDAY=' ||
            replace(replace(replace(replace(replace(replace(replace(replace(substr(repeat, 12),
            ' ', ','), '0', 'MO'), '1', 'TU'), '2', 'WE'), '3', 'TH'), '4', 'FR'), '5', 'SA'),
            '6', 'SU') WHERE repeat GLOB '1 weekdays *'""",
        """UPDATE reminders SET repeat = (
            SELECT 'RRULE:FREQ=' || frequency
                || CASE WHEN every > 1 THEN ';INTERVAL=' || every ELSE '' END
                || CASE WHEN day AND frequency = 'YEARLY' AND due != ''
                    THEN ';BYMONTH=' || CAST(substr(due, 6, 2) AS INTEGER) ELSE '' END
                || CASE WHEN day > 28
                    THEN ';BYMONTHDAY=' || substr('28,29,30,31', 1, 3 * day - 82) || ';BYSETPOS=-1'
                    WHEN day THEN ';BYMONTHDAY=' || day ELSE '' END
            FROM (SELECT CAST(repeat AS INTEGER) AS every,
                CAST(ltrim(ltrim(repeat, '0123456789'), ' adehkmnortuwy') AS INTEGER) AS day,
                replace(upper(trim(repeat, '0123456789 ')), 'DAY', 'DAI') || 'LY' AS frequency)
        ) WHERE repeat GLOB '[1-9]*'""",
    ),
    (
        "ALTER TABLE reminders ADD COLUMN rings TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE reminders ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE reminders ADD COLUMN seen REAL",
        "ALTER TABLE reminders ADD COLUMN is_rewound INTEGER NOT NULL DEFAULT 0",
    ),
    (
        """CREATE TABLE alarms (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            label TEXT NOT NULL,
            first TEXT NOT NULL,
            weekdays TEXT NOT NULL,
            chat_id TEXT REFERENCES chats ON DELETE CASCADE
        )""",
    ),
    (
        """CREATE TABLE pictures (
            message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
            key TEXT NOT NULL,
            jpeg BLOB NOT NULL,
            UNIQUE (message_id, key)
        )""",
        "CREATE INDEX pictures_by_key ON pictures (key)",
        "ALTER TABLE draft_files ADD COLUMN picture BLOB NOT NULL DEFAULT x''",
    ),
    ("ALTER TABLE draft_files ADD COLUMN is_scan INTEGER NOT NULL DEFAULT 0",),
)

"""Deleting chats and clearing up after a kill, without the tools, which are slow to load."""

from contextlib import suppress

from tensai_tui.errors import TensaiError
from tensai_tui.store import Store


def open_store() -> Store:
    """The user's, with what a killed process left undone finished."""
    store = Store()
    with suppress(TensaiError):  # On a full or read-only disk the chats can still be read.
        store.messages.mark_killed()
        if abandoned := store.chats.abandoned():
            erase_chats(store, *abandoned)
    return store


def erase_chats(store: Store, *chat_ids: str) -> None:
    from tensai_tui.engine.local import drop_state

    store.chats.hide(*chat_ids)
    for chat_id in chat_ids:
        drop_state(chat_id)
    store.chats.erase(*chat_ids)

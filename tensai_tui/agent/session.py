"""What a front end opens first: the settings, the store and the model."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

from tensai_tui.agent.conversation import Conversation
from tensai_tui.engine.local import LocalEngine, drop_state
from tensai_tui.engine.protocol import Engine
from tensai_tui.errors import TensaiError
from tensai_tui.models.library import find_model
from tensai_tui.settings import Settings
from tensai_tui.store import Store
from tensai_tui.tools.context import Context, User
from tensai_tui.tools.registry import load_settings

UNDO_SECONDS = 5


class Nobody:
    """A `User` who refuses everything. `present` decides whether `ask_user` is offered."""

    def __init__(self, *, present: bool = False) -> None:
        self.present = present

    async def confirm(self, tool: str, question: str) -> bool:
        return False

    async def ask(self, question: str, options: Sequence[str]) -> None:
        return None


class Session:
    def __init__(self, settings: Settings, store: Store, model: str = "") -> None:
        self.settings = settings
        self.store = store
        #: A name or a path that takes the place of the `model` setting.
        self.model = model
        store.facts.on_forget = drop_state

    @classmethod
    def open(cls, model: str = "") -> Self:
        """Read the user's files, and finish what a killed process left undone."""
        settings = load_settings()
        session = cls(settings, Store(), model)
        with suppress(TensaiError):  # On a full or read-only disk the chats can still be read.
            session.store.messages.mark_killed()
            for chat_id in session.store.chats.abandoned():
                session.erase_chat(chat_id)
        return session

    def close(self) -> None:
        self.store.close()

    def engine(self) -> Engine:
        """The model that the settings name now. Cheap: nothing starts until it is used."""
        spec = find_model(self.settings, self.model)
        if spec.url:
            from tensai_tui.engine.remote import RemoteEngine

            return RemoteEngine(spec, self.settings)
        return LocalEngine(spec, self.settings)

    def chat(self, chat_id: str = "", *, saved: bool = True) -> Conversation:
        return Conversation(self, chat_id, saved=saved)

    def erase_chat(self, chat_id: str) -> None:
        """Delete a chat for good. For an Undo, `store.chats.hide` it first."""
        self.store.chats.hide(chat_id)
        drop_state(chat_id)
        self.store.chats.erase(chat_id)

    def warm_in_background(
        self, chat: Conversation | None = None, user: User | None = None
    ) -> None:
        """Have a chat read and saved as its next message will find it. By default a new chat,
        which is the shared prefix: for after the model or the tools have changed."""
        user = user or Nobody(present=os.isatty(0))
        with suppress(TensaiError):  # The next message reports it.
            if isinstance(engine := self.engine(), LocalEngine):
                engine.warm_later((chat or self.chat()).request(user, draft=""))

    def tool_context(self, name: str, user: User, **details: Any) -> Context:
        return Context(name, self.settings, self.store, user, **details)

    def before_acting(self, ctx: Context, values: dict[str, Any]) -> None:
        """Called when a tool has understood its arguments. A rehearsal stops it here."""

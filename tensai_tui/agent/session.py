"""What a front end opens first."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.resources import Resources
from tensai_tui.engine.local import drop_state
from tensai_tui.errors import TensaiError
from tensai_tui.settings import Settings
from tensai_tui.store import Store
from tensai_tui.tools.executor import Executor
from tensai_tui.tools.plan import Nobody, User
from tensai_tui.tools.toolbox import load_toolbox

UNDO_SECONDS = 5


class Session(Resources):
    @classmethod
    def open(cls, model: str = "") -> Self:
        """Read the user's files, and finish what a killed process left undone."""
        settings = Settings()
        session = cls(settings, Store(), load_toolbox(settings), model)
        with suppress(TensaiError):  # On a full or read-only disk the chats can still be read.
            session.store.messages.mark_killed()
            if abandoned := session.store.chats.abandoned():
                session.erase_chat(*abandoned)
        return session

    def close(self) -> None:
        self.toolbox.close()
        self.store.close()

    def chat(self, chat_id: str = "", *, saved: bool = True) -> Conversation:
        return Conversation(self, chat_id, saved=saved)

    def erase_chat(self, *chat_ids: str) -> None:
        """Delete chats for good. For an Undo, `store.chats.hide` them first."""
        self.store.chats.hide(*chat_ids)
        for chat_id in chat_ids:
            drop_state(chat_id)
        self.store.chats.erase(*chat_ids)

    def executor(self, user: User, said: Sequence[str] = ()) -> Executor:
        """For calls outside any chat."""
        return Executor(self.toolbox, user, lambda: self.context(user, said=said))

    def warm_in_background(self) -> None:
        """Have the shared prefix read and saved: for after the model or the tools have changed."""
        self.chat().warm_in_background(Nobody(present=os.isatty(0)))

"""What a front end opens first."""

import os
from collections.abc import Sequence
from typing import Self

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.resources import Resources
from tensai_tui.agent.upkeep import erase_chats, open_store
from tensai_tui.settings import Settings
from tensai_tui.tools.executor import Executor
from tensai_tui.tools.plan import Nobody, User
from tensai_tui.tools.toolbox import load_toolbox

UNDO_SECONDS = 5


class Session(Resources):
    @classmethod
    def open(cls, model: str = "") -> Self:
        """Read the user's files, and finish what a killed process left undone."""
        settings = Settings()
        return cls(settings, open_store(), load_toolbox(settings), model)

    def close(self) -> None:
        self.toolbox.close()
        self.store.close()

    def chat(self, chat_id: str = "", *, saved: bool = True) -> Conversation:
        return Conversation(self, chat_id, saved=saved)

    def erase_chat(self, *chat_ids: str) -> None:
        """Delete chats for good. For an Undo, `store.chats.hide` them first."""
        erase_chats(self.store, *chat_ids)

    def executor(self, user: User, said: Sequence[str] = ()) -> Executor:
        """For calls outside any chat."""
        return Executor(self.toolbox, user, lambda: self.context(user, said=said))

    def warm_in_background(self) -> None:
        """Have the shared prefix read and saved: for after the model or the tools have changed."""
        self.chat().warm_in_background(Nobody(present=os.isatty(0)))

"""Chats and memory, in one SQLite database. Every write is committed as it happens."""

from functools import cached_property
from typing import TYPE_CHECKING

from tensai_tui.store.chats import Chat, Chats, Hit
from tensai_tui.store.database import Database
from tensai_tui.store.documents import Documents
from tensai_tui.store.drafts import Drafts
from tensai_tui.store.facts import Fact, Facts
from tensai_tui.store.messages import DAMAGED, Message, Messages
from tensai_tui.store.pictures import Pictures
from tensai_tui.store.reminders import Reminder, Reminders
from tensai_tui.store.timers import Timers

if TYPE_CHECKING:
    from tensai_tui.store.alarms import Alarms
    from tensai_tui.store.lists import Lists

__all__ = ["Chat", "Fact", "Hit", "Message", "Reminder", "Store"]


class Store(Database):
    def __init__(self, *, saved: bool = True) -> None:
        super().__init__(saved=saved)
        self.drafts = Drafts(self)
        self.chats = Chats(self, self.drafts)
        self.messages = Messages(self)
        self.pictures = Pictures(self)
        self.documents = Documents(self, self.pictures)
        self.facts = Facts(self)
        self.timers = Timers(self)
        self.reminders = Reminders(self)

    @cached_property
    def lists(self) -> "Lists":
        from tensai_tui.store.lists import Lists

        return Lists(self)

    @cached_property
    def alarms(self) -> "Alarms":
        from tensai_tui.store.alarms import Alarms

        return Alarms(self)

    def whole_chat(self, chat_id: str) -> list[Message]:
        """Its messages, with all the text of their long files."""
        return [self.documents.put_back(message) for message in self.messages.page(chat_id)]

    def damaged_chats(self) -> list[str]:
        """The ids of those with a row that cannot be read."""
        return [
            chat.id
            for chat in self.chats.recent()
            if chat.is_damaged or any(each.data == DAMAGED for each in self.messages.page(chat.id))
        ]

"""One chat, as the front ends use it: send, retry, edit, run a tool."""

from collections.abc import AsyncGenerator, Sequence
from typing import Any

from tensai_tui.agent.events import ToolCall, ToolResult
from tensai_tui.agent.stored_chat import MESSAGE_BYTES, StoredChat
from tensai_tui.agent.turn import Turn
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.tools.plan import User


class Conversation(StoredChat):
    def send(self, text: str, user: User, attachments: Sequence[tuple[str, str]] = ()) -> Turn:
        """Store the message, with its (name, text) files, and give the reply to iterate."""
        self._add_user_message(*_checked(text, attachments))
        return Turn(self, user, text)

    def resend(self, message_id: int, user: User, text: str | None = None) -> Turn:
        """Answer a user message again (retry), or `text` in its place (edit). What follows goes."""
        found = self.store.messages.page(self.id, start=message_id, before=message_id + 1)
        if not found:  # Another tensai may have the same chat open.
            raise UsageError(_("There is no reply to try again."))
        old = found[0]
        files = [(file["name"], file["text"]) for file in old.data.get("attachments", [])]
        text, data = _checked(old.content if text is None else text, files)
        # Add before removing: a kill in between then loses nothing.
        new_id = self._add_user_message(text, data)
        self.store.messages.remove_between(self.id, message_id, new_id)
        if self.store.chats.get(self.id).prompt_start > message_id:
            self.store.chats.set_prompt_start(self.id, 0)
        return Turn(self, user, text)

    def run_tool(
        self, name: str, arguments: dict[str, Any], user: User, typed: str
    ) -> AsyncGenerator[ToolCall | ToolResult, None]:
        """Run a tool with no model. `typed` is stored as the user's message: `/timer 10 min`."""
        self._add_user_message(_checked(typed, ())[0], {"direct": True})
        return self.executor(user).run(name, arguments)


def _checked(text: str, attachments: Sequence[tuple[str, str]]) -> tuple[str, dict[str, Any]]:
    """The message as it is stored."""
    encoded = text.encode(errors="replace")  # A command line can hold bytes that are not text.
    if len(encoded) > MESSAGE_BYTES:
        raise UsageError(_("A message can have at most 1 MB."), code="too_long")
    if not text.strip() and not attachments:
        raise UsageError(_("The message is empty."))
    files = [{"name": name, "text": content} for name, content in attachments]
    return encoded.decode().replace("\r\n", "\n"), {"attachments": files} if files else {}

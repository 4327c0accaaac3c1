"""One chat, as the front ends use it: send, retry, edit, run a tool, warm the model."""

import time
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING, Any

from tensai_tui.agent import rules
from tensai_tui.agent.calls import Calls
from tensai_tui.agent.events import Progress, ToolCall, ToolResult
from tensai_tui.agent.options import ChatOptions
from tensai_tui.agent.prompt import build_request
from tensai_tui.agent.turn import Turn
from tensai_tui.engine.protocol import Request
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.store import Fact, Message, Store
from tensai_tui.text import printable, shorten
from tensai_tui.tools.context import User
from tensai_tui.tools.registry import enabled_tools

if TYPE_CHECKING:
    from tensai_tui.agent.session import Session

MESSAGE_BYTES = 1_000_000
_TITLE_CHARACTERS = 60


class Conversation:
    #: False is the baseline of `tensai eval`: no hints, no examples and no grammar.
    guided = True

    def __init__(self, session: "Session", chat_id: str = "", *, saved: bool = True) -> None:
        """Open a chat. A new one has the id "" and is not stored until its first message.

        With `saved` false it goes on in memory, and the stored chat stays as it is.
        """
        self.session = session
        self.store = session.store
        chat = self.store.chats.get(chat_id) if chat_id else None
        self.id = self._stored_id = chat.id if chat else ""
        self.options = ChatOptions.load(session.settings, chat.options if chat else {})
        if not saved:
            self._move_to_memory()

    def set_options(self, options: ChatOptions) -> None:
        self.options = options
        if self.id:
            self.store.chats.set_options(self.id, options._asdict())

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
        return Calls(self, user).run(name, arguments)

    async def warm(self, user: User, draft: str = "") -> AsyncGenerator[Progress, None]:
        """Load the model and read this chat and `draft`, so that little is left to do at Enter."""
        request = self.request(user, draft[:MESSAGE_BYTES])
        async with aclosing(self.session.engine().warm(request)) as events:
            async for event in events:
                if isinstance(event, Progress):
                    yield event

    def history(self) -> list[Message]:
        """The messages that are still in the prompt."""
        if not self.id:
            return []
        return self.store.messages.page(self.id, start=self.store.chats.get(self.id).prompt_start)

    def request(self, user: User, draft: str | None = None) -> Request:
        """The prompt for the chat as it stands, or as it will once `draft` is sent."""
        session = self.session
        session.settings.refresh()
        history = self.history()
        if draft is not None:
            history.append(Message(0, "user", draft, "", {}, "stop", time.time()))
        spec = session.engine().spec if self.options.tools else None
        has_tools = spec and spec.tools != "off"
        tools = enabled_tools(session.settings, user_present=user.present) if has_tools else []
        # A draft may yet turn into something else, and reading it must not evict the tools.
        if draft is None and self._is_creative_opening(history):
            tools = []
        request = build_request(
            session.settings, self.options, tools, self._facts(), history, spec, guided=self.guided
        )
        return request._replace(chat_id=self.id if self.store.saved else "")

    def drop_turns(self, count: int) -> None:
        """Leave the oldest turns out of every later prompt."""
        starts = [message.id for message in self.history() if message.role == "user"]
        self.store.chats.set_prompt_start(self.id, starts[count])

    def _is_creative_opening(self, history: list[Message]) -> bool:
        said = [message for message in history if message.role == "user"]
        return (
            len(said) == 1
            and not self.store.messages.page(self.id, before=said[0].id, last=1)
            and rules.asks_for_creative_writing(said[0].content)
        )

    def _facts(self) -> list[Fact]:
        facts = self.session.store.facts
        return facts.pinned(self._stored_id) if self._stored_id else facts.newest()

    def _add_user_message(self, text: str, data: dict[str, Any]) -> int:
        if not self.id:
            title = shorten(printable(text[:1000]), _TITLE_CHARACTERS)
            self.id = self.store.chats.create(title, self.options._asdict()).id
            if self.store is self.session.store:
                self._stored_id = self.id
                self.store.facts.pin(self.id)
        return self.store.messages.add(self.id, "user", text, data)

    def _move_to_memory(self) -> None:
        history = self.history()
        self.store = Store(saved=False)
        self.id = self.store.chats.create().id if history else ""
        for message in history:
            self.store.messages.add(self.id, message.role, message.content, message.data)


def _checked(text: str, attachments: Sequence[tuple[str, str]]) -> tuple[str, dict[str, Any]]:
    """The message as it is stored."""
    encoded = text.encode(errors="replace")  # A command line can hold bytes that are not text.
    if len(encoded) > MESSAGE_BYTES:
        raise UsageError(_("A message can have at most 1 MB."), code="too_long")
    if not text.strip() and not attachments:
        raise UsageError(_("The message is empty."))
    files = [{"name": name, "text": content} for name, content in attachments]
    return encoded.decode().replace("\r\n", "\n"), {"attachments": files} if files else {}

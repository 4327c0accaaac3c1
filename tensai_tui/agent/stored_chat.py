"""A chat's messages and options, and what they give the model and the tools."""

import time
from collections.abc import AsyncGenerator, Collection
from contextlib import aclosing, suppress
from itertools import takewhile
from typing import Any

from tensai_tui.agent.events import Progress
from tensai_tui.agent.library import Library, with_passages
from tensai_tui.agent.options import ChatOptions
from tensai_tui.agent.reading.read import with_readings
from tensai_tui.agent.resources import Resources
from tensai_tui.engine.protocol import Request
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.store import Fact, Message, Store
from tensai_tui.store.chats import Kind
from tensai_tui.store.reading import Reading
from tensai_tui.store.records import Noticed, Sent
from tensai_tui.text import printable, shorten
from tensai_tui.tools.executor import Executor
from tensai_tui.tools.plan import Context, User

MESSAGE_BYTES = 1_000_000
CHAT_DELETED = N_("That chat was deleted from another terminal. This is a new one.")
#: A plain request looks no further back, so that it is as quick in a long chat.
RECENT = 60
_TITLE_CHARACTERS = 60


class StoredChat:
    def __init__(self, session: Resources, chat_id: str = "", *, saved: bool = True) -> None:
        """Open a chat. A new one has the id "" and is not stored until its first message.

        With `saved` false it goes on in memory, and the stored chat stays as it is.
        """
        self.session = session
        self.store = session.store
        chat = self.store.chats.get(chat_id) if chat_id else None
        self.id = self._stored_id = chat.id if chat else ""
        self.options = ChatOptions.load(session.settings, chat.options if chat else {})
        self.library = Library()
        #: Nobody reads along, so the chat list keeps it out of the way.
        self.is_script = False
        #: Whether the model is told the saved facts.
        self.has_memory = True
        #: The tools that the user has allowed beforehand, so that a model's call is no proposal.
        self.allowed: Collection[str] = ()
        #: The JSON Schema that each reply must fit, if any.
        self.schema: dict[str, Any] | None = None
        #: For each option that is changed for this process only, the value that stays stored.
        self._overridden: dict[str, Any] = {}
        if not saved:
            self._move_to_memory()

    def set_options(self, options: ChatOptions) -> None:
        self.options = options
        if self.id:
            self.store.chats.set_options(self.id, options._asdict() | self._overridden)

    def override(self, **values: Any) -> None:
        """Change options for this process only."""
        self._overridden = {name: getattr(self.options, name) for name in values} | self._overridden
        self.options = self.options._replace(**values)

    async def warm(self, user: User, draft: str = "") -> AsyncGenerator[Progress, None]:
        """Load the model and read this chat and `draft`, so that little is left to do at Enter."""
        request = self.request(user, draft[:MESSAGE_BYTES])
        async with aclosing(self.session.engine().warm(request)) as events:
            async for event in events:
                if isinstance(event, Progress):
                    yield event

    def warm_in_background(self, user: User) -> None:
        """Have this chat read and saved as its next message will find it."""
        from tensai_tui.engine.local import LocalEngine

        with suppress(TensaiError):  # The next message reports it.
            if isinstance(engine := self.session.engine(), LocalEngine):
                engine.warm_later(self.request(user, draft=""))

    def executor(self, user: User, **details: Any) -> Executor:
        """For the calls of one reply. `details` go to each call's `Context`."""
        last_turn = takewhile(
            lambda message: message.role != "user", reversed(self.history(RECENT))
        )
        done = [message for message in last_turn if message.card.kept]
        return Executor(self.session.toolbox, user, lambda: self._context(user, **details), done)

    def history(self, last: int = -1) -> list[Message]:
        """The messages that are still in the prompt, or the `last` of them."""
        chat = self.store.chats.find(self.id) if self.id else None
        return self.store.messages.page(self.id, start=chat.prompt_start, last=last) if chat else []

    def request(self, user: User, draft: str | None = None) -> Request:
        """The prompt for the chat as it stands, or as it will once `draft` is sent."""
        # A plain request needs none of this.
        from tensai_tui.agent.prompt.errands import without_errands
        from tensai_tui.agent.prompt.request import build_request

        session = self.session
        session.settings.refresh()
        history = list(map(with_passages, self.history()))
        if draft and self.store.documents.of(self.id):
            draft = ""  # Its passages will come before it, so it would be read for nothing.
        if draft is not None:
            unread = Sent(reading=Reading("", ()))  # Its hint comes after it, and may yet change.
            history.append(Message(0, "user", draft, "", unread, "stop", time.time()))
        if session.now:
            history = [each._replace(created=session.now.timestamp()) for each in history]
        spec = session.engine().spec if self.options.tools else None
        tools = []
        # A draft may yet turn into something else, and reading it must not evict the tools.
        is_creative = draft is None and self._is_creative_opening(history)
        if spec and spec.tools != "off" and not is_creative:
            tools = session.toolbox.enabled(session.settings, user_present=user.present)
        has_pictures = any(file.picture for each in history for file in each.sent.attachments)
        sees = has_pictures and session.engine().spec.sees
        request = build_request(
            session.settings, self.options, session.toolbox, tools, self.facts(),
            without_errands(history), spec,
            guided=session.guided, picture_of=self.store.pictures.get if sees else None,
        )  # fmt: skip
        if self.schema is not None:
            request = request.for_json(self.schema)
        return request._replace(chat_id=self.id if self.store.saved else "")

    def drop_turns(self, count: int) -> None:
        """Leave the oldest turns out of every later prompt."""
        from tensai_tui.agent.prompt.errands import without_errands

        starts = [each.id for each in without_errands(self.history()) if each.role == "user"]
        self.store.chats.set_prompt_start(self.id, starts[count])

    def _context(self, user: User, **details: Any) -> Context:
        history = self.history(RECENT if details.get("is_plain") else -1)
        sent = [message for message in history if message.role == "user"]
        found = [link for message in history for link in message.card.links]
        known = {
            "said": [message.typed for message in sent],
            "spoken": sent[-1].sent.language if sent else "",
        }
        return self.session.context(
            user, chat_id=self.id, chat_store=self.store, found=found, **known | details
        )

    def _is_creative_opening(self, history: list[Message]) -> bool:
        said = [message for message in history if message.role == "user"]
        return (
            len(said) == 1
            and not self.store.messages.page(self.id, before=said[0].id, last=1)
            and with_readings(said, self.session.toolbox)[0].reading.has("creative")
        )

    def facts(self) -> list[Fact]:
        if not self.has_memory:
            return []
        facts = self.session.store.facts
        return facts.pinned(self._stored_id) if self._stored_id else facts.newest()

    def _add_user_message(self, text: str, data: Sent) -> int:
        """If another tensai has deleted the chat, the message starts a new one."""
        chat, old_id = self.store.chats.find(self.id), self.id
        if chat and chat.kind == "script" and not self.is_script:
            self.store.chats.set_kind(self.id, "talk")
        if not chat:
            title = shorten(printable(text[:1000]), _TITLE_CHARACTERS)
            kind: Kind = "script" if self.is_script else "actions"
            self.id = self.store.chats.create(
                title, self.options._asdict() | self._overridden, kind
            ).id
            if self.store is self.session.store:
                self._stored_id = self.id
                self.store.facts.pin(self.id)
            if old_id:
                self.store.messages.add(self.id, "notice", _(CHAT_DELETED), Noticed("deleted"))
        return self.store.messages.add(self.id, "user", text, data)

    def _move_to_memory(self) -> None:
        history, stored = self.history(), self.store.documents
        documents = stored.of(self.id)
        self.store = Store(saved=False)
        self.id = self.store.chats.create().id if history else ""
        for message in history:
            copy = self.store.messages.add(self.id, message.role, message.content, message.data)
            for file in message.sent.attachments:
                self.store.pictures.add(copy, self.session.store.pictures.get(file.picture))
            while documents and documents[0].message_id <= message.id:
                each = documents.pop(0)
                text = stored.text(each)
                self.store.documents.add(self.id, each.name, text, is_attached=each.is_attached)

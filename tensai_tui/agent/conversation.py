"""One chat, as the front ends use it: send, retry, edit, run a tool."""

from collections.abc import AsyncGenerator
from typing import Any

from tensai_tui.agent.events import ToolCall, ToolResult
from tensai_tui.agent.library import Files, distinct, room, shown, too_long
from tensai_tui.agent.reading.plain import MOST_CHARACTERS
from tensai_tui.agent.reading.understanding import Understood, understand
from tensai_tui.agent.stored_chat import MESSAGE_BYTES, RECENT, StoredChat
from tensai_tui.agent.turns.base import Turn
from tensai_tui.agent.turns.plain import PlainTurn
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.language.detect import language_of
from tensai_tui.models.library import EngineMissing, ModelNotFound, find_model
from tensai_tui.store import Message
from tensai_tui.store.documents import Document
from tensai_tui.tools.plan import User


class Conversation(StoredChat):
    def understand(self, text: str, user: User) -> Understood | None:
        """What code would make of `text` with no model, if it were sent now (R21)."""
        if len(text) > MOST_CHARACTERS or not self._takes_plain_requests():
            return None
        ctx = self._context(user, is_plain=True)
        return understand(text, self.history(RECENT), self.session.toolbox, ctx)

    def preview(self, text: str, user: User) -> str:
        """What sending `text` would do at once, as in "Timer, 10 minutes". Else empty."""
        if not (understood := self.understand(text, user)):
            return ""
        executor = self.executor(user, is_plain=True, spoken=understood.language)
        previews = (executor.preview(*call) for call in understood.calls)
        return " + ".join(previews) or understood.reply.partition("\n")[0]

    def send(
        self,
        text: str,
        user: User,
        attachments: Files = (),
        *,
        instant: bool = True,
        piped: str = "",
        outside_from: int | None = None,
    ) -> Turn:
        """Store the message, with its (name, text) files, and give the reply to iterate.

        With `instant` false it goes to the model even if it is plain. If it needs a model and
        there is none, this fails before anything is stored. Text that is `piped` in after a
        prompt is material, never a request, and so is `text` past `outside_from`.
        """
        parts = [part for part in (text, piped) if part.strip()]
        text = _checked("\n\n".join(parts), attachments)
        data = {"typed": len(_checked(parts[0]))} if len(parts) > 1 else {}
        if outside_from is not None:
            data["typed"] = outside_from
        understood = self.understand(text, user) if instant and not (data or attachments) else None
        self._begin(text, data, distinct(attachments), understood)
        return self._turn(user, understood)

    def resend(self, message_id: int, user: User, text: str | None = None) -> Turn:
        """Have the model answer a user message again, or send `text` in its place (edit).

        What follows goes, but for the cards of what was done, which is not done again (R23).
        """
        found = self.store.messages.page(self.id, start=message_id)
        if not found or found[0].id != message_id:  # Another tensai may have the same chat open.
            raise UsageError(_("There is no reply to try again."))
        old, *later = found
        files = self.store.documents.files(old)
        understood = None
        if text is not None and not files and self._takes_plain_requests():
            before = [message for message in self.history() if message.id < message_id]
            understood = understand(text, before, self.session.toolbox, self._context(user))
        text, data = _checked(old.content if text is None else text, files), {}
        if "typed" in old.data:  # What was piped in stays outside text through an edit.
            piped = old.content[old.data["typed"] :].strip()
            data["typed"] = text.rfind(piped) if piped in text else len(text.partition("\n\n")[0])
        # Add before removing: a kill in between then loses nothing.
        new_id = self._begin(text, data, files, understood)
        for card in filter(self._has_acted, later):
            kept = card.data | {"kept": True}
            self.store.messages.add(self.id, "tool", card.content, kept, ended=card.ended)
        self.store.messages.remove_between(self.id, message_id, new_id)
        if self.store.chats.get(self.id).prompt_start > message_id:
            self.store.chats.set_prompt_start(self.id, 0)
        return self._turn(user, understood)

    def run_tool(
        self, name: str, arguments: dict[str, Any], user: User, typed: str
    ) -> AsyncGenerator[ToolCall | ToolResult, None]:
        """Run a tool with no model. `typed` is stored as the user's message: `/timer 10 min`."""
        self._add_user_message(_checked(typed), {"direct": True})
        return self.executor(user, is_plain=True).run(name, arguments)

    def _turn(self, user: User, understood: Understood | None) -> Turn:
        if understood:
            return PlainTurn(self, user, understood)
        if documents := self.store.documents.of(self.id):
            return self._document_turn(user, documents)
        if self.schema is not None:
            from tensai_tui.agent.turns.structured import JsonTurn

            return JsonTurn(self, user)
        from tensai_tui.agent.turns.model import ModelTurn  # A plain request need not load it.

        return ModelTurn(self, user)

    def _document_turn(self, user: User, documents: list[Document]) -> Turn:
        from tensai_tui.agent.turns.document import DocumentTurn
        from tensai_tui.agent.turns.summary import SummaryTurn, to_summarise

        if self.schema is not None:
            from tensai_tui.agent.turns.structured import JsonDocumentTurn

            return JsonDocumentTurn(self, user)
        sent = next(message for message in reversed(self.history()) if message.role == "user")
        if wanted := to_summarise(sent, documents):
            return SummaryTurn(self, user, wanted)
        return DocumentTurn(self, user)

    def _takes_plain_requests(self) -> bool:
        session, options = self.session, self.options
        session.settings.refresh()
        if not (session.settings["tools.instant"] and options.tools):
            return False
        if options.thinking or options.instructions.strip():
            return False
        try:
            return session.engine().spec.tools != "off"
        except EngineMissing:
            return find_model(session.settings, session.model).tools != "off"
        except ModelNotFound:  # One that was asked for by name must exist.
            return not session.model

    def _begin(
        self, text: str, data: dict[str, Any], files: Files, understood: Understood | None
    ) -> int:
        if understood:
            return self._add_user_message(text, data | {"language": understood.language})
        long = too_long(files, room(self.session.engine().spec))
        if files:
            data = data | {"attachments": [shown(*file, is_long=file in long) for file in files]}
        said = [message.content for message in self.history() if message.role == "user"]
        language = language_of([*said, text[: data.get("typed")]])
        message_id = self._add_user_message(text, data | {"language": language})
        for file in long:
            self.store.documents.add(self.id, *file, is_attached=True)
        return message_id

    def _has_acted(self, message: Message) -> bool:
        """Also where a kill or Stop came first, since nobody knows how far the action got."""
        tool = self.session.toolbox.get(message.data.get("name", ""))
        is_done = message.data.get("status", "ok") == "ok" and not message.data.get("repeat")
        return bool(tool and tool.action and is_done)


def _checked(text: str, attachments: Files = ()) -> str:
    """The message as it is stored."""
    encoded = text.encode(errors="replace")  # A command line can hold bytes that are not text.
    if len(encoded) > MESSAGE_BYTES:
        raise UsageError(_("A message can have at most 1 MB."), code="too_long")
    if not text.strip() and not attachments:
        raise UsageError(_("The message is empty."))
    return encoded.decode().replace("\r\n", "\n")

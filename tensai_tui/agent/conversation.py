"""One chat, as the front ends use it: send, retry, edit, run a tool."""

from collections.abc import AsyncGenerator, Sequence
from functools import partial
from typing import Any

from tensai_tui.agent.events import ToolCall, ToolResult
from tensai_tui.agent.library import Files, distinct, room, shown, too_long
from tensai_tui.agent.reading.plain import MOST_CHARACTERS
from tensai_tui.agent.reading.read import read, with_cues
from tensai_tui.agent.stored_chat import MESSAGE_BYTES, RECENT, StoredChat
from tensai_tui.agent.turns.plain import Answer, answer_to
from tensai_tui.agent.turns.turn import Turn, Way
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.errors import TensaiError, UsageError
from tensai_tui.i18n import _
from tensai_tui.models.library import EngineMissing, ModelNotFound, find_model
from tensai_tui.store import Message
from tensai_tui.store.reading import Clause, Reading
from tensai_tui.store.records import Sent
from tensai_tui.tools.plan import User
from tensai_tui.tools.toolbox import Toolbox


class Conversation(StoredChat):
    def understand(self, text: str, user: User) -> Answer | None:
        """What code would make of `text` with no model, if it were sent now (R21)."""
        if len(text) > MOST_CHARACTERS:
            return None
        return self._read(text, self.history(RECENT), user)[1]

    def preview(self, text: str, user: User) -> str:
        """What sending `text` would do at once, as in "Timer, 10 minutes". Else empty."""
        if not (answer := self.understand(text, user)):
            return ""
        executor = self.executor(user, is_plain=True, spoken=answer.language)
        previews = (executor.preview(*call, answer.doubt(call)) for call in answer.calls)
        return " + ".join(previews) or answer.reply.partition("\n")[0]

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
        """Store the message, with its files, and give the reply to iterate.

        With `instant` false it goes to the model even if it is plain. If it needs a model and
        there is none, this fails before anything is stored. Text that is `piped` in after a
        prompt is material, never a request, and so is `text` past `outside_from`.
        """
        parts = [part for part in (text, piped) if part.strip()]
        text = _checked("\n\n".join(parts), attachments)
        typed = len(_checked(parts[0])) if len(parts) > 1 else None
        typed = typed if outside_from is None else outside_from
        earlier = self.history(RECENT)
        turn = self._begin(text, typed, distinct(attachments), earlier, user, instant=instant)
        turn.proposes &= instant
        return turn

    def resend(self, message_id: int, user: User, text: str | None = None) -> Turn:
        """Have the model answer a user message again, or send `text` in its place (edit).

        What follows goes, but for the cards of what was done, which is not done again (R23).
        """
        found = self.store.messages.page(self.id, start=message_id)
        if not found or found[0].id != message_id:  # Another tensai may have the same chat open.
            raise UsageError(_("There is no reply to try again."))
        old, *later = found
        files, typed = self.store.documents.files(old), None
        new = _checked(old.content if text is None else text, files)
        if old.sent.typed is not None:  # What was piped in stays outside text through an edit.
            piped = old.piped.strip()
            typed = new.rfind(piped) if piped in new else len(new.partition("\n\n")[0])
        earlier = [message for message in self.history() if message.id < message_id]
        # Add before removing: a kill in between then loses nothing.
        turn = self._begin(
            new, typed, files, earlier, user, instant=text is not None, insists=text is None
        )
        new_id = self.history(1)[0].id
        for each in filter(self._has_acted, later):
            kept = each.card._replace(kept=True)
            self.store.messages.add(self.id, "tool", each.content, kept, ended=each.ended)
        self.store.messages.remove_between(self.id, message_id, new_id)
        if self.store.chats.get(self.id).prompt_start > message_id:
            self.store.chats.set_prompt_start(self.id, 0)
        return turn

    def run_tool(
        self, name: str, arguments: dict[str, Any], user: User, typed: str
    ) -> AsyncGenerator[ToolCall | ToolResult, None]:
        """Run a tool with no model. `typed` is stored as the user's message: `/timer 10 min`."""
        text = _checked(typed)
        reading = Reading("", (Clause(text, "asks", name, 1.0, arguments=arguments),))
        self._add_user_message(text, Sent(direct=True, reading=reading))
        return self.executor(user, is_plain=True).run(name, arguments)

    def _read(
        self,
        typed: str,
        earlier: Sequence[Message],
        user: User,
        *,
        has_document: bool = False,
        insists: bool = False,
    ) -> tuple[Reading, Answer | None]:
        """Where the user `insists` on the model, only a sure reading keeps its words back."""
        ctx = self._context(user, is_plain=True)
        understood = read(typed, earlier, self.session.toolbox, ctx)
        if has_document or any(each.sent.attachments or each.piped for each in earlier):
            from tensai_tui.agent.reading.pointing import about_document

            understood = about_document(understood, typed, self.session.toolbox)
        elif not (understood.is_plain or insists or self.store.documents.of(self.id)):
            from tensai_tui.agent.truth.reach import within_reach

            understood = within_reach(understood.reading, typed, earlier, self, ctx)
        is_ours = understood.answers_offer and self.options.tools
        is_plain = understood.is_plain and (is_ours or self._takes_plain_requests())
        return understood.reading, answer_to(understood, self) if is_plain else None

    def _begin(
        self,
        text: str,
        typed: int | None,
        files: Files,
        earlier: Sequence[Message],
        user: User,
        *,
        instant: bool,
        insists: bool = False,
    ) -> Turn:
        has_document = bool(files) or typed is not None
        reading, answer = self._read(
            text[:typed], earlier, user, has_document=has_document, insists=insists
        )
        is_ours = not has_document or (answer and _takes_document(answer, self.session.toolbox))
        if answer and not is_ours and any(file.picture for file in files):
            from tensai_tui.agent.turns.picture import wants_text

            answer = None if wants_text(text[:typed]) else answer  # Its text, and not an SMS.
        is_alone = typed is None and not (answer and answer.calls)
        answer = answer if instant and is_ours else None
        if answer and not has_document:
            self._add_user_message(text, Sent(language=reading.language, reading=reading))
            turn = Turn(self, user, answer.give, instant=True)
            tools = (self.session.toolbox.get(call.name) for call in answer.calls)
            turn.needs_loop = any(tool and tool.needs_loop for tool in tools)
            return turn
        by_code: Way | None
        if answer:  # It takes its values from the document, and needs no model.
            spec, by_code = None, answer.give
        else:
            spec, by_code = self._answerer(text[:typed], files, earlier, is_alone=is_alone)
        long = too_long(files, room(spec))
        attached = tuple(shown(file, is_long=file in long) for file in files)
        reading = reading if reading.cues else with_cues(reading, text[:typed])
        sent = Sent(typed, reading.language, attachments=attached, reading=reading)
        message_id = self._add_user_message(text, sent)
        for file in files:
            self.store.pictures.add(message_id, file.picture)
        for file in long:
            self.store.documents.add(self.id, file.name, file.text, is_attached=True)
        if by_code:
            return Turn(self, user, by_code, instant=True)
        return Turn(self, user, lambda turn: self._by_model()(turn))

    def _answerer(
        self, typed: str, files: Files, earlier: Sequence[Message], *, is_alone: bool
    ) -> tuple[ModelSpec | None, Way | None]:
        """The model, and code's reply in its place if this is on a picture that needs none."""
        try:
            spec = self.session.engine().spec
        except ModelNotFound:
            is_read = any(file.picture or file.is_scan for file in files)
            if not is_read or self.session.model or self.schema is not None:
                raise
            spec = None
        before = (file for each in earlier for file in each.sent.attachments)
        if spec and not (any(f.picture for f in files) or any(f.picture for f in before)):
            return spec, None
        from tensai_tui.agent.turns.picture import about_pictures

        reply = about_pictures(typed, files, earlier, spec, is_alone=is_alone)
        if reply and reply.remark and self.schema is not None:
            raise TensaiError(reply.remark, code="cannot_see")
        return spec, reply.give if reply and self.schema is None else None

    def _by_model(self) -> Way:
        """A plain request need not load any of these."""
        from tensai_tui.agent.rework.job import job_of
        from tensai_tui.agent.turns.rework import Rework
        from tensai_tui.agent.turns.steps import in_steps

        # A chat's own instructions may say how to translate, and a job would leave them out.
        is_free = self.schema is None and not self.options.instructions.strip()
        if is_free and (job := job_of(self.history(RECENT))):
            return Rework(job)
        way: Way = in_steps
        if self.schema is not None:
            from tensai_tui.agent.turns.structured import as_json

            way = as_json
        if self.store.documents.of(self.id):
            from tensai_tui.agent.turns.document import from_documents

            way = partial(from_documents, way)
        return way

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

    def _has_acted(self, message: Message) -> bool:
        """Also where a kill or Stop came first, since nobody knows how far the action got."""
        card, tool = message.card, self.session.toolbox.get(message.card.name)
        return bool(tool and tool.action and card.status in ("", "ok") and not card.repeat)


def _takes_document(answer: Answer, toolbox: Toolbox) -> bool:
    """Its one call leaves its heading to the document. Any other request with one is a model's."""
    if len(answer.calls) != 1 or answer.calls[0].name not in toolbox:
        return False
    name, arguments = answer.calls[0]
    return any(
        sort == "heading" and key not in arguments for key, sort in toolbox[name].takes.items()
    )


def _checked(text: str, attachments: Files = ()) -> str:
    """The message as it is stored."""
    encoded = text.encode(errors="replace")  # A command line can hold bytes that are not text.
    if len(encoded) > MESSAGE_BYTES:
        raise UsageError(_("A message can have at most 1 MB."), code="too_long")
    if not text.strip() and not attachments:
        raise UsageError(_("The message is empty."))
    return encoded.decode().replace("\r\n", "\n")

"""What Enter does with the box, and every other way in which a turn begins."""

from collections.abc import AsyncGenerator, Callable, Sequence
from typing import Protocol

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Event
from tensai_tui.agent.saved_prompts import fill
from tensai_tui.agent.turns.turn import Turn
from tensai_tui.commands import split
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.models.library import EngineMissing, ModelNotFound
from tensai_tui.screens.composer import Composer
from tensai_tui.screens.shell import Shell
from tensai_tui.screens.talk import Talk
from tensai_tui.screens.voice import Voice
from tensai_tui.store import Message
from tensai_tui.store.records import Attachment
from tensai_tui.widgets.prompt import Prompt
from tensai_tui.widgets.transcript import Transcript
from tensai_tui.widgets.welcome import Starts, needs_model


class Parts(Starts, Protocol):
    transcript: Transcript
    prompt: Prompt
    composer: Composer
    talk: Talk
    voice: Voice

    def follow_settings(self) -> None: ...


class Outbox:
    def __init__(self, app: Shell, chat: Parts) -> None:
        self._app, self._chat = app, chat

    @property
    def conversation(self) -> Conversation:
        return self._chat.transcript.conversation

    def submit(self) -> None:
        prompt, composer = self._chat.prompt, self._chat.composer
        text = prompt.message
        if question := self._chat.transcript.question:
            question.reply_typed(text.strip(), prompt.begun)
            prompt.set_text("")
        elif parts := split(text):
            self._run_command(*parts)
        elif composer.editing:
            if self.resend(composer.editing, text.strip()):
                composer.clear()
        elif text.strip() or composer.attachments:
            self._send_from_box(text)

    def _send_from_box(self, text: str) -> None:
        if self._chat.composer.is_reading:
            raise UsageError(_("Wait for the file to be read, or stop it with Esc."))
        if self.send(text, self._chat.composer.attachments):
            self._chat.composer.attachments = []
            self._empty_box()

    def send(self, text: str, files: Sequence[Attachment] = ()) -> bool:
        user = self._chat.transcript
        return self._start(lambda: self.conversation.send(text.strip(), user, files))

    def resend(self, message: Message, text: str | None = None) -> bool:
        def again() -> Turn:
            turn = self.conversation.resend(message.id, self._chat.transcript, text)
            self._chat.composer.editing = None  # The message under edit may have been replaced.
            self._chat.transcript.open(self.conversation)
            return turn

        return self._start(again)

    def run_tool(self, typed: str) -> None:
        """Run a tool's slash command."""
        self._get_ready()
        name, _text = split(typed) or ("", "")
        if tool := self._app.commands.runnable(name).tool:
            arguments = self._app.commands.arguments(tool, typed)
            calls = self.conversation.run_tool(tool.name, arguments, self._chat.transcript, typed)
            self._follow(calls, is_instant=True)

    def edit(self, message: Message) -> None:
        self._chat.transcript.stop_selecting()
        self._chat.composer.begin(message.content, None if message.sent.direct else message)

    def _run_command(self, name: str, text: str) -> None:
        self._app.follow_settings()
        command = self._app.commands.runnable(name)
        has_input = bool(command.prompt and self._chat.composer.attachments)
        if command.needs_text and not (text.strip() or has_input):
            self._chat.prompt.set_text(self._chat.prompt.text.strip() + " ")
        elif command.prompt:
            self._send_from_box(fill(command.prompt, text, has_files=has_input).text)
        elif command.tool:
            self.run_tool(self._chat.prompt.message.strip())
            self._empty_box()
        else:
            self._chat.composer.clear()
            self._chat.action_command(command.name, text.strip())

    def _start(self, begin: Callable[[], Turn]) -> bool:
        """Follow the turn that `begin` gives, and say if there is one."""
        self._get_ready()
        try:
            turn = begin()
        except ModelNotFound as error:
            self._chat.transcript.set_aside(needs_model(self.conversation, self._chat))
            self._chat.transcript.follow()
            if self._app.session.settings["model"] and not isinstance(error, EngineMissing):
                raise
            return False
        self._follow(turn.events(), is_instant=turn.done.instant)
        return True

    def _follow(self, events: AsyncGenerator[Event, None], *, is_instant: bool) -> None:
        events = self._chat.voice.narrate(self.conversation, events)
        self._chat.talk.start(events, is_instant=is_instant)

    def _get_ready(self) -> None:
        if self._chat.talk.busy:
            raise UsageError(_("Wait for the reply, or stop it with Esc."))
        self._app.session.settings.refresh()  # With a broken file, the message stays in the box.
        self._chat.follow_settings()

    def _empty_box(self) -> None:
        self._chat.composer.clear()
        self._chat.composer.save()
        self._app.notify("")

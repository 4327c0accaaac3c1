"""The chat. The box always has the focus, and every key goes through `_obey` first."""

import asyncio
from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.worker import Worker

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.options import ChatOptions
from tensai_tui.commands import OWN
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.screens.actions import MessageActions
from tensai_tui.screens.composer import Composer
from tensai_tui.screens.navigator import Navigator
from tensai_tui.screens.outbox import Outbox
from tensai_tui.screens.page import Page
from tensai_tui.screens.preview import Preview
from tensai_tui.screens.shell import Shell
from tensai_tui.screens.talk import Talk
from tensai_tui.screens.voice import Voice
from tensai_tui.tools.declare import BUILT_IN_LEVELS
from tensai_tui.widgets.attempt import attempt, reported
from tensai_tui.widgets.bars import Bar, Hint, title_line
from tensai_tui.widgets.lines import styled, tap
from tensai_tui.widgets.prompt import Prompt
from tensai_tui.widgets.status import status_lines
from tensai_tui.widgets.transcript import Transcript
from tensai_tui.widgets.welcome import day_ahead, welcome

_SHORTCUTS = {f"ctrl+{command.key}": command.name for command in OWN if command.key}


class ChatScreen(Page):
    def __init__(self, app: Shell, chat_id: str) -> None:
        super().__init__()
        self.session = session = app.session
        conversation = session.chat(chat_id)
        self.outbox = outbox = Outbox(app, self)
        messages, pages = MessageActions(app, outbox), Navigator(app, self)
        self.transcript = Transcript(conversation, messages, self._question_changed)
        self.prompt = Prompt(self._obey)
        self.preview = Preview(self, self._previewed)
        self.composer = Composer(
            conversation, app.commands, self.prompt, self.preview, self.update_bars, outbox.submit
        )
        self.status = Bar(self._draw_status)
        self.talk = Talk(self, self.transcript, self.status, self.composer.draft)
        self.voice = Voice(self, self.prompt)
        #: What each of the `OWN` commands does, given the text after its name.
        self.handlers: dict[str, Callable[[str], object]] = {
            "new": lambda _text: self.open_chat(),
            "chats": pages.chats,
            "settings": lambda _text: pages.settings(),
            "options": lambda _text: pages.options(),
            "model": lambda name: pages.switch_model(name) if name else pages.models(),
            "tools": lambda _text: pages.tools(),
            "lists": lambda _text: pages.lists(),
            "memory": lambda _text: pages.memory(),
            "retry": lambda _text: messages.retry_last(),
            "edit": lambda _text: messages.edit_last(),
            "copy": lambda _text: messages.copy_last(),
            "attach": self.composer.attach,
            "photo": partial(self.composer.attach_newest, "photo"),
            "screenshot": partial(self.composer.attach_newest, "screenshot"),
            "detach": lambda _text: self.composer.detach(),
            "dictate": lambda _text: self.voice.dictate(),
            "rename": pages.rename,
            "export": lambda _text: pages.export(),
            "help": lambda _text: pages.help(),
            "quit": lambda _text: app.exit(),
        }
        self._defaults = ChatOptions.load(session.settings, {})
        self._title = ""
        self._spec: ModelSpec | None = None

    @property
    def conversation(self) -> Conversation:
        return self.transcript.conversation

    @property
    def busy(self) -> bool:
        return self.talk.busy

    @property
    def _can_stop(self) -> bool:
        return self.busy or self.voice.busy or self.composer.is_reading

    def body(self) -> ComposeResult:
        yield self.transcript
        yield self.composer.suggestions

    def foot(self) -> ComposeResult:
        yield self.composer.extras
        yield self.prompt
        yield self.status

    def on_mount(self) -> None:
        with reported(self):
            self.transcript.open(self.conversation)
            self.composer.open(self.conversation)
        self.run_worker(self._complete_toolbox(), group="toolbox")

    async def _complete_toolbox(self) -> None:
        await self.session.toolbox.complete()
        for warning in self.session.toolbox.warnings(self.session.settings):
            self.notify(warning, severity="warning")

    def open_chat(self, chat_id: str = "") -> None:
        conversation = self.session.chat(chat_id)
        self.talk.stop()
        self.voice.stop()
        with reported(self):  # On a full disk, the chats can still be read.
            self.composer.save()
        self.talk.figures = None
        self.transcript.open(conversation)
        self.composer.open(conversation)
        self.reload()

    def reload(self) -> None:
        self.follow_settings()
        chat, has_model = self.conversation, bool(self._spec)
        self.transcript.set_aside([] if chat.id else welcome(chat, self, has_model=has_model))
        self.update_bars()
        self.call_after_refresh(self.talk.read_ahead)
        if not chat.id:
            self.call_after_refresh(self.run_worker, self._show_day, group="day", exclusive=True)

    async def _show_day(self) -> None:
        chat, shown = self.conversation, [*self.transcript.entries]
        with reported(self):
            day = await asyncio.to_thread(day_ahead, chat)
            # Meanwhile a message may have been sent, or refused with a note that must stay.
            if day and self.transcript.entries == shown and not chat.id:
                self.transcript.set_aside(welcome(chat, self, has_model=bool(self._spec), day=day))

    def follow_settings(self) -> None:
        self.app.follow_settings()
        try:
            self._spec = self.session.engine().spec
        except TensaiError:  # The status line says so, and a message that needs it says why.
            self._spec = None
        # A chat that has not begun takes a change to the settings of new chats.
        old, self._defaults = self._defaults, ChatOptions.load(self.session.settings, {})
        if not self.conversation.id:
            changes = dict(self._defaults._asdict().items() - old._asdict().items())
            self.conversation.set_options(self.conversation.options._replace(**changes))

    def update_bars(self) -> None:
        with reported(self):
            chat = self.session.store.chats.find(self.conversation.id)
            self._title = chat.title if chat else ""
        question = self.transcript.question
        is_asked = question.open_ended if question else self.transcript.asking
        self.prompt.set_placeholder(_("Your answer") if is_asked else _("Message"))
        self._ask_preview()
        super().update_bars()

    def _question_changed(self) -> None:
        if question := self.transcript.question:
            self.voice.say(question.text)
        self.update_bars()

    def _ask_preview(self) -> None:
        text = "" if self.busy else self.composer.request()
        foresee = partial(self.conversation.preview, text, self.transcript)
        self.preview.ask(foresee if text else None)

    def _previewed(self) -> None:
        self.composer.extras.update()
        self.talk.read_after_pause()

    def heading(self) -> str:
        return self._title or "tensai"

    def draw_title(self, width: int) -> list[Text]:
        title = styled(self.heading(), "bold", tap(action="command('chats')"))
        new = styled(" + ", "primary", "bold", tap(action="command('new')"))
        menu = styled("  ≡", "primary", "bold", tap(action="app.command_palette"))
        return [title_line(title, new + menu, width)]

    def hints(self) -> list[Hint]:
        if self.transcript.selected:
            return [Hint("↑↓", _("Move")), Hint(_("Enter"), _("OK"))]
        has_choices = self.transcript.question or (
            (card := self.transcript.asking) and card.choices
        )
        hints = [Hint("Tab", _("Choose"))] if has_choices else []
        if self.session.settings["voice.listen"]:
            hints.append(Hint("^L", _("Dictate"), "command('dictate')"))
        return hints

    def way_out(self) -> list[Hint]:
        if self._can_stop:
            return [Hint(_("Esc"), _("Stop"), "back")]
        if self.transcript.selected:
            return []
        if self.composer.editing:
            return [Hint(_("Esc"), _("Cancel"), "back")]
        menu = Hint("^P", _("Menu"), "app.command_palette")
        return [menu, Hint("^O", _("Chats"), "command('chats')")]

    def _draw_status(self, width: int) -> list[Text]:
        spec, settings = self._spec, self.session.settings
        has_tools = self.conversation.options.tools and not (spec and spec.tools == "off")
        levels = [
            str(level) for level in BUILT_IN_LEVELS if has_tools and settings[f"tools.{level}"]
        ]
        return status_lines(spec, levels, self.talk.news, width)

    def on_text_area_changed(self) -> None:
        with reported(self):
            self.composer.save()
        self._ask_preview()
        self.composer.suggest()
        self.talk.read_after_pause()

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.worker.is_finished:
            self.talk.ended(event.worker)
            self.voice.ended(event.worker)

    def _obey(self, event: events.Key) -> bool:
        key = event.key
        if (self.transcript.selected and self._obey_in_transcript(key)) or self.composer.press(key):
            return True
        if key in _SHORTCUTS:
            self.action_command(_SHORTCUTS[key])
        elif key == "enter":
            self.outbox.submit()
        elif key == "tab":
            self.transcript.start_selecting()
            self.update_bars()
        elif key == "escape" or (key == "ctrl+c" and self._can_stop):
            self.action_back()
        else:
            return key in ("pageup", "pagedown") and self.transcript.press(key)
        return True

    def _obey_in_transcript(self, key: str) -> bool:
        """Any other key ends the selection, and is typed in the box."""
        if self.transcript.press(key):
            return True
        self.transcript.stop_selecting()
        self.update_bars()
        return key == "escape" and not self.busy

    def action_back(self) -> None:
        if self._can_stop:
            self.talk.stop()
            self.voice.stop()
            self.composer.stop_reading()
        elif not self.composer.cancel():
            self.app.banner.dismiss()
            self.transcript.follow()

    def action_command(self, name: str, text: str = "") -> None:
        attempt(self, partial(self.handlers[name], text))

    def action_begin(self, text: str) -> None:
        self.transcript.stop_selecting()
        self.composer.begin(text)

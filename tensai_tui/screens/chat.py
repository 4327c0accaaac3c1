"""The chat. The box always has the focus; every key goes through `_obey` first."""

from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.worker import Worker

from tensai_tui.agent.attachments import Attachment
from tensai_tui.agent.session import Session
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.errors import TensaiError, UsageError
from tensai_tui.i18n import _
from tensai_tui.screens import commands
from tensai_tui.screens.actions import ChatActions
from tensai_tui.screens.page import Page
from tensai_tui.screens.talk import Talk
from tensai_tui.store import Message
from tensai_tui.tools.declare import Level
from tensai_tui.widgets.attempt import attempt, reported
from tensai_tui.widgets.bars import Bar, Hint, title_line
from tensai_tui.widgets.entries import Entries
from tensai_tui.widgets.lines import fit, styled, tap
from tensai_tui.widgets.prompt import History, Prompt
from tensai_tui.widgets.rows import Row
from tensai_tui.widgets.status import status_lines
from tensai_tui.widgets.transcript import Transcript

_SHORTCUTS = {f"ctrl+{command.key}": command.name for command in commands.OWN if command.key}
_RECALLED_MESSAGES = 200


class ChatScreen(Page):
    AUTO_FOCUS = "Prompt"

    def __init__(self, session: Session, chat_id: str) -> None:
        super().__init__()
        self.session = session
        self.conversation = session.chat(chat_id)
        self.actions = ChatActions(self)
        self.talk = Talk(self)
        self.transcript = Transcript(self.conversation, self.actions)
        self.prompt = Prompt(self._obey)
        self.status = Bar(self._draw_status)
        self.attachments: list[Attachment] = []
        self._suggestions = Entries(id="completions")
        self._completions: list[commands.Completion] = []
        self._history = History(self._sent_messages)
        self._extras = Bar(self._draw_extras)
        #: The message being edited, and the draft that waits meanwhile.
        self._editing: tuple[Message, str] | None = None
        self._title = ""
        self._spec: ModelSpec | None = None

    @property
    def busy(self) -> bool:
        return self.talk.busy

    def body(self) -> ComposeResult:
        yield self.transcript
        yield self._suggestions

    def foot(self) -> ComposeResult:
        yield self._extras
        yield self.prompt
        yield self.status

    def on_mount(self) -> None:
        with reported(self):
            self._show_chat()
        self.call_after_refresh(attempt, self, self._need_model)

    def open_chat(self, chat_id: str = "") -> None:
        conversation = self.session.chat(chat_id)
        self.talk.stop()
        self._cancel_edit()
        self._save_draft()
        self.conversation, self.attachments, self.talk.figures = conversation, [], None
        self._show_chat()
        self.reload()

    def _show_chat(self) -> None:
        self.transcript.open(self.conversation)
        self.prompt.set_text(self.session.store.chats.draft(self.conversation.id))

    def reload(self) -> None:
        try:
            self._spec = self.session.engine().spec
        except TensaiError:
            self._spec = None
        chat_id = self.conversation.id
        self._title = self.session.store.chats.get(chat_id).title if chat_id else ""
        super().reload()
        self.call_after_refresh(self.talk.read_ahead)

    def update_bars(self) -> None:
        question = self.transcript.question
        is_open = question and question.open_ended
        self.prompt.set_placeholder(_("Your answer") if is_open else _("Message"))
        super().update_bars()

    def heading(self) -> str:
        return self._title or "tensai"

    def draw_title(self, width: int) -> list[Text]:
        title = styled(self.heading(), "bold", tap(action="command('chats')"))
        new = styled("  + ", "primary", "bold", tap(action="command('new')"))
        menu = styled("  ≡", "primary", "bold", tap(action="app.command_palette"))
        return [title_line(title, new + menu, width)]

    def way_out(self) -> list[Hint]:
        stop = Hint(_("Esc"), _("Stop"), "back")
        if self.transcript.selected:
            return [Hint("↑↓", _("Move")), Hint(_("Enter"), _("OK"))]
        if self.transcript.question:
            return [Hint("Tab", _("Choose")), stop]
        if self.busy:
            return [stop]
        if self._editing:
            return [Hint(_("Esc"), _("Cancel"), "back")]
        menu = Hint("^P", _("Menu"), "app.command_palette")
        return [menu, Hint("^O", _("Chats"), "command('chats')")]

    def _draw_status(self, width: int) -> list[Text]:
        has_tools = self.conversation.options.tools and not (self._spec and self._spec.tools == "off")
        levels = [str(level) for level in Level if self.session.settings[f"tools.{level}"]]
        news = self.talk.progress or self.talk.figures
        return status_lines(self._spec, levels if has_tools else [], news, width)

    def _draw_extras(self, width: int) -> list[Text]:
        lines = [styled(f"+ {file.name}", "primary") for file in self.attachments]
        if self._editing:
            lines.append(styled(_("Editing: what follows is replaced"), "warning"))
        example = commands.usage(self.prompt.text, self.session.settings)
        if example and not self._completions:
            lines.append(styled(_("e.g. {example}").format(example=example), "muted"))
        return [fit(line, width) for line in lines]

    # The box

    def draft(self) -> str:
        """What is worth reading ahead of Enter."""
        is_plain = not (self._editing or self.attachments or commands.split(self.prompt.text))
        return self.prompt.text if is_plain else ""

    def on_text_area_changed(self) -> None:
        with reported(self):
            self._save_draft()
        self._suggest()
        if self.draft():
            self.talk.read_after_pause()

    def _save_draft(self) -> None:
        waiting = self._editing[1] if self._editing else ""
        text = "\n".join(filter(None, [waiting, self.prompt.text]))
        if text != self.session.store.chats.draft(self.conversation.id):
            self.session.store.chats.set_draft(self.conversation.id, text)

    def _suggest(self) -> None:
        text = "" if self._history.shows(self.prompt.text) else self.prompt.text
        found = commands.completions(text, self.session.settings)
        if found != self._completions:
            self._completions = found
            rows = [Row(e.label, partial(self._complete, e), e.help, one_line=True) for e in found]
            self._suggestions.show(rows, select=0)
        self._extras.update()

    def _complete(self, completion: commands.Completion) -> None:
        self.action_fill(completion.text)
        if completion.complete:
            self._submit()

    def action_fill(self, text: str) -> None:
        self.prompt.set_text(text)

    def _sent_messages(self) -> list[str]:
        """Those of this chat or, in a new one, of the last."""
        store = self.session.store
        chat_id = self.conversation.id or next((chat.id for chat in store.chats.recent(1)), "")
        messages = store.messages.page(chat_id, last=_RECALLED_MESSAGES)
        return [message.content for message in messages if message.role == "user"]

    # Keys

    def _obey(self, event: events.Key) -> bool:
        key = event.key
        if self.transcript.selected and self._obey_in_transcript(key):
            return True
        if key in ("up", "down", "tab", "enter"):
            self._suggest()  # The box may have changed since the list was made.
            if self._completions:
                self._obey_in_completions(key)
                return True
        if key in ("up", "down"):
            return self._history.recall(self.prompt, -1 if key == "up" else 1)
        if key in _SHORTCUTS:
            self.action_command(_SHORTCUTS[key])
        elif key == "enter":
            self._submit()
        elif key == "tab":
            self._enter_transcript()
        elif key == "escape" or (key == "ctrl+c" and self.busy):
            self.action_back()
        else:
            return key in ("pageup", "pagedown") and self.transcript.press(key)
        return True

    def _obey_in_completions(self, key: str) -> None:
        if key == "tab":
            self.action_fill(self._completions[self._suggestions.position].text)
        else:
            self._suggestions.press(key)

    def _enter_transcript(self) -> None:
        question, stops = self.transcript.question, self.transcript.stops_in_view()
        if question and question.armed:
            self.transcript.select((question, 0))
        elif stops and not question:
            self.transcript.select(stops[-1])
        self.update_bars()

    def _obey_in_transcript(self, key: str) -> bool:
        """Any other key goes back to the box, and is typed there."""
        question, selected = self.transcript.question, self.transcript.selected
        if key == "tab" and question and selected:
            self.transcript.select((question, (selected[1] + 1) % len(question.buttons())))
            return True
        if self.transcript.press({"left": "up", "right": "down", "tab": "up"}.get(key, key)):
            return True
        self.transcript.select(None)
        self.update_bars()
        return key == "escape" and not self.busy

    def action_back(self) -> None:
        if self.busy:
            self.talk.stop()
        elif self._editing:
            self._cancel_edit()
        elif self._completions:
            self.prompt.set_text("")
        else:
            self.notify("")
            self.transcript.follow()

    def action_command(self, name: str, text: str = "") -> None:
        attempt(self, partial(getattr(self.actions, f"do_{name}"), text))

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.worker.is_finished:
            self.talk.ended(event.worker)

    # Sending

    def _submit(self) -> None:
        text, question = self.prompt.text, self.transcript.question
        if question:
            # Text that was begun before the question came is not its answer.
            if not (question.open_ended and text.strip() and self.prompt.begun >= question.armed_at):
                raise UsageError(_("A question is waiting: tap an answer, or press Tab."))
            question.reply(text.strip())
            self.prompt.set_text("")
        elif parts := commands.split(text):
            self._run_command(*parts)
        elif text.strip() or self.attachments:
            self._send(text.strip())

    def _run_command(self, name: str, text: str) -> None:
        self.app.follow_settings()
        command = commands.find(name, self.session.settings)
        if command.needs_text and not text.strip():
            self.action_fill(f"/{name} ")
        elif command.tool:
            chat_id = self.conversation.id
            self.run_tool(self.prompt.text.strip())
            self._sent(chat_id)
        else:
            self.prompt.set_text("")
            self.action_command(name, text.strip())

    def run_tool(self, typed: str) -> None:
        """Run a tool's slash command."""
        self._need_quiet()
        name, text = commands.split(typed) or ("", "")
        if tool := commands.find(name, self.session.settings).tool:
            arguments = tool.slash_arguments(text)
            calls = self.conversation.run_tool(tool.name, arguments, self.transcript, typed)
            self.talk.start(calls, direct=True)

    def _send(self, text: str) -> None:
        if self._editing:
            self.resend(self._editing[0], text)
            self._cancel_edit()
        elif self._may_ask_model():
            chat_id = self.conversation.id
            self.talk.start(self.conversation.send(text, self.transcript, self.attachments).events())
            self.attachments = []
            self._sent(chat_id)

    def resend(self, message: Message, text: str | None = None) -> None:
        self._need_quiet()
        self.session.engine()  # Without a model, the old answer stays.
        turn = self.conversation.resend(message.id, self.transcript, text)
        self.transcript.open(self.conversation)
        self.talk.start(turn.events())
        self.reload()

    def _sent(self, draft_id: str) -> None:
        self.prompt.set_text("")
        self._cancel_edit()
        self.session.store.chats.set_draft(draft_id, "")
        self.notify("")
        self.reload()

    def _need_quiet(self) -> None:
        if self.busy:
            raise UsageError(_("Wait for the reply, or stop it with Esc."))

    def _may_ask_model(self) -> bool:
        self._need_quiet()
        self.session.settings.refresh()
        self.app.follow_settings()
        return self._need_model()

    def _need_model(self) -> bool:
        """Whether there is a model. If not, offer to get one."""
        try:
            self.session.engine()
        except TensaiError as error:
            if error.code != "model_not_found":
                raise
            self.action_command("model")
            if self.session.settings["model"]:
                raise
            return False
        return True

    def edit(self, message: Message) -> None:
        self._need_quiet()
        self._editing = message, self._editing[1] if self._editing else self.prompt.text
        self.transcript.select(None)
        self.prompt.set_text(message.content)
        self.update_bars()

    def _cancel_edit(self) -> None:
        if self._editing:
            self.prompt.set_text(self._editing[1])
            self._editing = None
            self.update_bars()

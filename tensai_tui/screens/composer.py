"""The message being written: its draft, completions, attachments, and an edit of an old one."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import SuspendNotSupported

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.reading.plain import MOST_CHARACTERS
from tensai_tui.commands import Commands, Completion, split
from tensai_tui.i18n import _
from tensai_tui.screens.dialogs import confirm
from tensai_tui.screens.preview import Preview
from tensai_tui.store import Message
from tensai_tui.store.records import Attachment
from tensai_tui.text import printable, shorten
from tensai_tui.widgets.bars import Bar
from tensai_tui.widgets.entries import Entries
from tensai_tui.widgets.lines import fit, spread, styled, tap, wrap
from tensai_tui.widgets.prompt import History, Prompt
from tensai_tui.widgets.rows import Row

_RECALLED_MESSAGES = 200


class Composer:
    def __init__(
        self,
        conversation: Conversation,
        commands: Commands,
        prompt: Prompt,
        preview: Preview,
        on_change: Callable[[], None],
        on_submit: Callable[[], None],
    ) -> None:
        self._conversation, self._store = conversation, conversation.store
        self._commands, self._prompt, self._preview = commands, prompt, preview
        self._on_change, self._on_submit = on_change, on_submit
        self.suggestions = Entries(id="completions")
        self.extras = Bar(self._draw_extras)
        self.attachments: list[Attachment] = []
        #: The files that are being read, which takes a while for a scan, each with its line.
        self._reading: dict[asyncio.Task[Attachment], str] = {}
        self.editing: Message | None = None
        #: The draft that waits while the box holds a command from the menu, or an edit.
        self._set_aside = ""
        #: The chat that the stored draft belongs to.
        self._draft_id = conversation.id
        self._completions: list[Completion] = []
        self._history = History(self._sent_messages)

    def draft(self) -> str:
        """What is worth reading ahead of Enter."""
        return "" if self._preview.may_be_plain else self._lone_message()

    def request(self) -> str:
        """The text, if it could be a plain request."""
        text = self._lone_message().strip()
        return text if len(text) <= MOST_CHARACTERS else ""

    def _lone_message(self) -> str:
        text = self._prompt.text
        is_other = self.editing or self.attachments or self._prompt.folded or split(text)
        return "" if is_other else text

    def open(self, conversation: Conversation) -> None:
        self.stop_reading()
        self._conversation, self.attachments, self._set_aside = conversation, [], ""
        self._take_draft(conversation.id)
        self.clear()

    def save(self) -> None:
        """If another tensai has deleted the chat, this becomes the draft of a new one."""
        old_id, chat_id = self._draft_id, self._conversation.id
        if chat_id and not self._store.chats.find(chat_id):
            chat_id = ""
        if chat_id != old_id:
            self._take_draft(chat_id)
        text = "\n".join(filter(None, [self._set_aside, self._prompt.message]))
        self._store.drafts.save(chat_id, text, self.attachments)
        if chat_id != old_id:
            self._store.drafts.save(old_id, "")

    def _take_draft(self, chat_id: str) -> None:
        draft, self._draft_id = self._store.drafts.take(chat_id), chat_id
        self._set_aside = "\n".join(filter(None, [draft.text, self._set_aside]))
        self.attachments += draft.files

    def begin(self, text: str, editing: Message | None = None) -> None:
        """Put `text` in the box. The draft comes back at `clear`."""
        if not (self._set_aside or self.editing or split(self._prompt.text)):
            self._set_aside = self._prompt.message
        self.editing = editing
        self._prompt.set_text(text)
        self._on_change()

    def clear(self) -> None:
        self._prompt.set_text(self._set_aside)
        self._set_aside, self.editing = "", None
        self._on_change()

    def cancel(self) -> bool:
        """Give up an edit or a command, and say if there was one."""
        if begun := bool(self.editing or self._set_aside or self._completions):
            self.clear()
        return begun

    async def attach(self, path: str) -> None:
        """With no `path`, the user picks a file."""
        from tensai_tui.screens.files import pick_file

        file = Path(path.strip("'\"")) if path else await pick_file(self._prompt.app)
        if file:
            await self._read(file)

    async def attach_newest(self, kind: str, question: str) -> None:
        """The last "photo" or "screenshot". With a `question`, it is sent too."""
        from tensai_tui.documents.pictures.newest import newest

        if question:
            self.begin(question)
        is_attached = await self._read(await asyncio.to_thread(newest, kind))
        if is_attached and question and self._prompt.text == question:
            self._on_submit()

    @property
    def is_reading(self) -> bool:
        return bool(self._reading)

    def stop_reading(self) -> None:
        for task in self._reading:
            task.cancel()

    async def _read(self, file: Path) -> bool:
        """Say if it was attached."""
        from tensai_tui.documents.attachments import read_attachment
        from tensai_tui.documents.helpers import check_stop, stoppable
        from tensai_tui.documents.pictures.offer import offer_for

        app, loop = self._prompt.app, asyncio.get_running_loop()
        if (offer := offer_for(file)) and await confirm(app, offer.question, _("Install")):
            with suppress(SuspendNotSupported), app.suspend():
                offer.accept()
        label = _("Reading {name}…").format(name=printable(file.name))
        notices: list[str] = []

        def show(done: int, total: int) -> None:
            if task in self._reading and total > 1:
                self._reading[task] = f"{done}/{total} {label}"
                self.extras.update()

        def report(done: int, total: int) -> None:
            check_stop()
            loop.call_soon_threadsafe(show, done, total)

        with stoppable():
            work = asyncio.to_thread(read_attachment, file, notices.append, report)
            task = asyncio.create_task(work)
            self._reading[task] = label
            self._on_change()
            try:
                await asyncio.wait([task])
            finally:
                task.cancel()
                del self._reading[task]
                self._on_change()
        if task.cancelled():
            return False
        self.attachments.append(task.result())
        for notice in notices:
            self._prompt.notify(notice, severity="warning")
        self._on_change()
        self.save()
        return True

    def detach(self) -> None:
        self.attachments.clear()
        self._on_change()
        self.save()

    def suggest(self) -> None:
        text = "" if self._history.shows(self._prompt.text) else self._prompt.text
        found = self._commands.completions(text)
        if found != self._completions:
            self._completions = found
            rows = [
                Row(each.label, partial(self._complete, each), each.help, one_line=True)
                for each in found
            ]
            self.suggestions.show(rows, select=0)
        self.extras.update()

    def press(self, key: str) -> bool:
        """Obey a key that completes or recalls, and say if it was one."""
        if key not in ("up", "down", "tab", "enter"):
            return False
        self.suggest()  # Keys that arrive together outrun the box's change events.
        if not self._completions:
            step = {"up": -1, "down": 1}.get(key)
            return step is not None and self._history.recall(self._prompt, step)
        if key == "tab":
            self._prompt.set_text(self._completions[self.suggestions.position].text)
        else:
            self.suggestions.press(key)
        return True

    def _complete(self, completion: Completion) -> None:
        self._prompt.set_text(completion.text)
        if completion.complete:
            self._on_submit()

    def _sent_messages(self) -> list[str]:
        """Those of this chat or, in a new one, of the last."""
        last = (chat.id for chat in self._store.chats.recent(1))
        chat_id = self._conversation.id or next(last, "")
        messages = self._store.messages.page(chat_id, last=_RECALLED_MESSAGES)
        return [message.content for message in messages if message.role == "user"]

    def _draw_extras(self, width: int) -> list[Text]:
        remove = styled(" ✗", "muted", tap(action="command('detach')"))
        lines = [spread(styled(f"+ {f.name}", "primary"), remove, width) for f in self.attachments]
        lines += (fit(styled(line, "muted"), width) for line in self._reading.values())
        if self.editing:
            lines += wrap(styled(_("Editing: what follows is replaced"), "warning"), width)
        example = self._commands.usage(self._prompt.text)
        if example and not self._completions:
            lines += wrap(styled(_("e.g. {example}").format(example=example), "muted"), width)
        for mark, text in self._prompt.folded.items():
            size = _("{count} characters").format(count=len(text))
            legend = styled(f" {size}: {shorten(text[: 2 * width], width)}", "muted")
            lines.append(fit(styled(mark, "primary") + legend, width))
        return lines + self._preview.draw(width)

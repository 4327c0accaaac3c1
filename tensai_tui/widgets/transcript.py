"""The chat's messages, drawn from the store a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rich.text import Text

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Progress
from tensai_tui.i18n import _
from tensai_tui.store import Message
from tensai_tui.tools import Tool
from tensai_tui.widgets.entries import WHOLE, Entries, Entry
from tensai_tui.widgets.lines import BLANK, indent, styled, tap, wrap
from tensai_tui.widgets.messages import Actions, Card, Reply, Stored, entries_of
from tensai_tui.widgets.question import Question
from tensai_tui.widgets.rows import Drawn
from tensai_tui.widgets.status import progress_text

_PAGE = 12


class Transcript(Entries):
    """Also the `User` of a turn: its questions are cards among the messages."""

    FOLLOWS = True
    present = True

    def __init__(
        self, conversation: Conversation, actions: Actions, on_question: Callable[[], None]
    ) -> None:
        """`on_question` is called when a question comes or goes."""
        super().__init__()
        self.conversation = conversation
        self._toolbox, self._actions = conversation.session.toolbox, actions
        self._on_question = on_question
        self._has_earlier = False
        #: Every message with a lower id is drawn in its final form.
        self._unfinished = 0
        self._progress: Progress | None = None
        self._waiting = Drawn(self._draw_waiting)
        self._waiting.above = 1
        self.question: Question | None = None
        self.load_earlier = self._load_earlier

    def open(self, conversation: Conversation) -> None:
        self.conversation = conversation
        messages = self._page()
        self._unfinished = messages[-1].id + 1 if messages else 0
        self.show(self._entries(messages) or [Drawn(partial(_welcome, self._toolbox.values()))])
        self._fill()

    def sync(self, *, waiting: bool = False, progress: Progress | None = None) -> None:
        """Draw what was stored since the last time. `waiting` adds a line for the model's work."""
        chat = self.conversation
        messages = chat.store.messages.page(chat.id, start=self._unfinished)
        if messages:
            unfinished = (message.id for message in messages if not message.ended)
            self._unfinished = next(unfinished, messages[-1].id + 1)
        if messages or chat.id:
            self.entries = self._updated(messages)
        self._progress = progress
        self._waiting.changed()
        self.entries += [self.question] if self.question else [self._waiting] * waiting
        self.redraw()

    def open_last_card(self) -> None:
        """A result that no words follow is the answer: show all of it."""
        self.sync()
        width = self.size.width - 2
        card = next((entry for entry in reversed(self.entries) if entry.lines(width, None)), None)
        if isinstance(card, Card) and not card.open and "…" in card.draw(width)[0]:
            card.toggle()
            self.redraw()

    def start_selecting(self) -> None:
        """Select a question's first answer, or else the lowest message in view."""
        if self.question:
            self.select((self.question, 0) if self.question.armed else None)
        elif stops := self.stops_in_view():
            self.select(stops[-1])

    def stop_selecting(self) -> None:
        self.select(None)
        self.follow()

    def press(self, key: str) -> bool:
        if key == "tab" and self.question and self.selected:
            self.select((self.question, (self.selected[1] + 1) % len(self.question.buttons())))
            return True
        return super().press({"left": "up", "right": "down", "tab": "up"}.get(key, key))

    def on_resize(self) -> None:
        self.call_next(self._fill)

    async def confirm(self, tool: str, question: str) -> bool:
        choices = [(_("Deny"), None), (_("Allow"), "allow")]
        return bool(await self._put(Question(question, choices, open_ended=False)))

    async def ask(self, question: str, options: Sequence[str]) -> str | None:
        choices = [*((option, option) for option in options), (_("Skip"), None)]
        return await self._put(Question(question, choices, open_ended=True))

    async def _put(self, question: Question) -> str | None:
        self.question, self.selected = question, None
        try:
            self.sync()
            self.follow()
            self.reveal(question, WHOLE)
            self._on_question()
            return await question.answer
        finally:
            self.question = None
            self.entries = [entry for entry in self.entries if entry is not question]
            self.stop_selecting()
            self._on_question()

    def _updated(self, messages: list[Message]) -> list[Entry]:
        new = {message.id: message for message in messages}
        entries = [entry for entry in self.entries if isinstance(entry, Stored)]
        for entry in entries:
            if new.get(entry.message.id, entry.message) != entry.message:
                entry.update(new[entry.message.id])
        last = entries[-1].message.id if entries else 0
        added = [message for message in messages if message.id > last]
        return _linked([*entries, *self._entries(added)])

    def _page(self, before: int | None = None) -> list[Message]:
        chat = self.conversation
        messages = chat.store.messages.page(chat.id, before=before, last=_PAGE)
        self._has_earlier = len(messages) == _PAGE
        return messages

    def _entries(self, messages: Iterable[Message]) -> list[Entry]:
        drawn = (entries_of(each, self._actions, self._toolbox) for each in messages)
        return _linked([entry for entries in drawn for entry in entries])

    def _load_earlier(self) -> None:
        if self._has_earlier and isinstance(first := self.entries[0], Stored):
            self.prepend(self._entries(self._page(first.message.id)))

    def _fill(self) -> None:
        while self._has_earlier and self.line_count < self.size.height and self.size.width:
            self._load_earlier()
            self.redraw()

    def _draw_waiting(self, width: int) -> list[Text]:
        return [progress_text(self._progress, bar=True) if self._progress else styled("…", "muted")]


def _linked(entries: list[Entry]) -> list[Entry]:
    """Let a step that was cut in a call leave it to the card to say so."""
    step = None
    for entry in entries:
        if isinstance(entry, Reply):
            step = entry
        elif isinstance(entry, Card) and step and not step.cut_in_call:
            if entry.message.ended == step.message.ended not in ("", "stop"):
                step.cut_in_call = True
                step.changed()
        else:
            step = None
    return entries


def _welcome(tools: Iterable[Tool], width: int) -> list[Text]:
    intro = _("Ask anything, or type / for a command that needs no model.")
    slashes = sorted((t.slash for t in tools if t.slash), key=lambda slash: slash.welcome)
    examples = [f"/{slash.name} {slash.example}" for slash in slashes if slash.welcome] + ["/help"]
    taps = (styled(text, "primary", tap(action=f"begin({text!r})")) for text in examples)
    return [*wrap(styled(intro, "muted"), width), BLANK, *indent(taps, Text("  "))]

"""The chat's messages, drawn from the store a page at a time."""

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Progress
from tensai_tui.i18n import _
from tensai_tui.store import Message
from tensai_tui.widgets.cards import Card
from tensai_tui.widgets.entries import WHOLE, Entries, Entry
from tensai_tui.widgets.lines import styled
from tensai_tui.widgets.messages import Actions, Remark, Reply, Said, Stored, Thought
from tensai_tui.widgets.question import Question
from tensai_tui.widgets.rows import Drawn
from tensai_tui.widgets.status import progress_text

_PAGE = 12
_KINDS: dict[str, list[type[Stored]]] = {
    "user": [Said], "assistant": [Thought, Reply], "tool": [Card], "notice": [Remark],
}  # fmt: skip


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
        self._is_replying = False
        self._aside: Sequence[Entry] = ()
        self.load_earlier = self._load_earlier

    def open(self, conversation: Conversation) -> None:
        self.conversation = conversation
        messages = self._page()
        self._unfinished = messages[-1].id + 1 if messages else 0
        self._aside, self._is_replying = (), False
        self.show(self._linked(self._entries(messages)))
        self._fill()

    def set_aside(self, entries: Sequence[Entry]) -> None:
        """Show `entries`, which are not stored, below the messages until the next one comes."""
        kept = [entry for entry in self.entries if entry not in self._aside]
        self.entries, self._aside = [*kept, *entries], entries
        self.redraw()

    @property
    def asking(self) -> Card | None:
        """The card whose question the next message may answer."""
        cards = (entry for entry in reversed(self.entries) if isinstance(entry, Card))
        return next((card for card in cards if card.is_asking), None)

    def sync(
        self, *, replying: bool, waiting: bool = False, progress: Progress | None = None
    ) -> None:
        """Draw what was stored since the last time. `waiting` adds a line for the model's work."""
        self._is_replying = replying
        chat = self.conversation
        messages = chat.store.messages.page(chat.id, start=self._unfinished)
        if messages:
            unfinished = (message.id for message in messages if not message.ended)
            self._unfinished = next(unfinished, messages[-1].id + 1)
            self._aside = ()
        self.entries = [*self._updated(messages), *self._aside]
        self._progress = progress
        self._waiting.changed()
        self.entries += [self.question] if self.question else [self._waiting] * waiting
        self.redraw()

    def start_selecting(self) -> None:
        """Select a question's first answer, or else the lowest message in view."""
        if self.question:
            self.select((self.question, 0) if self.question.armed else None)
        elif (card := self.asking) and card.choices:
            self.select((card, 0))
        elif stops := self.stops_in_view():
            self.select(stops[-1])

    def stop_selecting(self) -> None:
        self.select(None)
        self.follow()

    def press(self, key: str) -> bool:
        entry, index = self.selected or (None, WHOLE)
        is_on_a_choice = index != WHOLE and (entry is self.question or entry is self.asking)
        if key == "tab" and entry and is_on_a_choice:
            self.select((entry, (index + 1) % len(entry.buttons())))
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
            self.sync(replying=True)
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
        return self._linked([*entries, *self._entries(added)])

    def _page(self, before: int | None = None) -> list[Message]:
        chat = self.conversation
        messages = chat.store.messages.page(chat.id, before=before, last=_PAGE)
        self._has_earlier = len(messages) == _PAGE
        return messages

    def _entries(self, messages: Iterable[Message]) -> list[Entry]:
        return [
            kind(message, self._actions, self._toolbox)
            for message in messages
            for kind in _KINDS[message.role]
        ]

    def _linked(self, entries: list[Entry]) -> list[Entry]:
        _mark_cut_calls(entries)
        _spare_repeats(entries)
        _place_cards(entries, is_replying=self._is_replying)
        return entries

    def _load_earlier(self) -> None:
        if self._has_earlier and isinstance(first := self.entries[0], Stored):
            earlier = self._entries(self._page(first.message.id))
            self._linked([*earlier, *self.entries])
            self.prepend(earlier)

    def _fill(self) -> None:
        while self._has_earlier and self.line_count < self.size.height and self.size.width:
            self._load_earlier()
            self.redraw()

    def _draw_waiting(self, width: int) -> list[Text]:
        return [progress_text(self._progress, bar=True) if self._progress else styled("…", "muted")]


def _mark_cut_calls(entries: list[Entry]) -> None:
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


def _spare_repeats(entries: list[Entry]) -> None:
    """Tell each reply that code wrote what the cards of its turn say."""
    cards: list[Card] = []
    for entry in entries:
        if isinstance(entry, Said):
            cards = []
        elif isinstance(entry, Card):
            cards.append(entry)
        elif isinstance(entry, Reply) and entry.message.reply.by == "code":
            lines = frozenset(line for card in cards for line in card.sentence.splitlines())
            if lines != entry.on_cards:
                entry.on_cards = lines
                entry.update(entry.message)


def _place_cards(entries: list[Entry], *, is_replying: bool) -> None:
    """Tell each card what follows it."""
    is_read, is_live, is_last = is_replying, not is_replying, True
    for entry in reversed(entries):
        if isinstance(entry, Card):
            entry.place(is_read=is_read, is_live=is_live, is_last=is_last)
            is_last = False
        elif isinstance(entry, Reply):
            is_read = is_read or bool(not entry.message.reply.by and entry.text)
        elif isinstance(entry, Said):
            is_read = is_live = False

"""What a chat holds that a model's values and statements may rest on."""

from collections.abc import Sequence

from tensai_tui.store import Message
from tensai_tui.store.messages import last_turn
from tensai_tui.store.reading import SURE, WORDS
from tensai_tui.tools import Tool
from tensai_tui.tools.toolbox import Toolbox


class Evidence:
    def __init__(
        self, history: Sequence[Message], standing: Sequence[str], toolbox: Toolbox
    ) -> None:
        """`standing` is what the user told every turn of the chat: saved facts, instructions."""
        self._toolbox, self._standing = toolbox, standing
        #: Newest first, as are the cards.
        self.sent = [message for message in reversed(history) if message.role == "user"]
        self.cards = [each for each in reversed(history) if each.card.status == "ok"]
        #: Those of the reply in progress, failed ones too, oldest first.
        self.own_cards = [m for m in history if m.role == "tool" and m.id > self.sent[0].id]
        self._answered = [each for each in history if each.card.status in ("ok", "error")]
        self._last_turn = last_turn([each for each in history if each.id < self.sent[0].id])[::-1]

    def documents(self) -> list[str]:
        """Attachments, the passages of long documents, and piped text."""
        files = [each.text for m in self.sent for each in m.sent.attachments]
        passages = [each.text for m in self.sent for each in m.sent.passages]
        return [*filter(None, (each.piped for each in self.sent)), *files, *passages]

    def actions(self) -> list[Message]:
        """The cards that changed something."""
        return [each for each in self.cards if each.card.values is not None]

    def outside_results(self) -> list[str]:
        """Errors too, which a program may word. A tool that is gone may have given any."""
        return [
            each.content
            for each in self._answered
            if any(t.care.outside if t else each.card.status == "ok" for t in self._sources(each))
        ]

    def private_results(self) -> list[str]:
        cards = ((each, filter(None, self._sources(each))) for each in self._answered)
        return [each.content for each, tools in cards if any(t.care.private for t in tools)]

    def _sources(self, message: Message) -> list[Tool | None]:
        """A map's card may hold the words of a calendar."""
        return [self._toolbox.get(name) for name in (message.card.name, *message.card.drew_on)]

    def texts(self) -> list[str]:
        """Where a call's values may come from. The last reply counts if the user takes it up."""
        said = [message.typed for message in self.sent]
        taken_up = [self._last_reply()] if self.sent[0].reading.has("refers_back") else []
        results = [card.content for card in self.cards]
        return [said[0], *taken_up, *said[1:], *self._standing, *results, *self.documents()]

    def remarks(self) -> list[str]:
        """What the user told as a fact, as opposed to asking for it."""
        return [each.typed for each in self.sent if _tells(each)] + list(self._standing)

    def last_cards(self) -> list[Message]:
        """Those of the turn before this one, whatever came of them."""
        return [each for each in self._last_turn if each.role == "tool"]

    def _last_reply(self) -> str:
        return next((each.content for each in self._last_turn if each.is_by_model), "")


def _tells(message: Message) -> bool:
    reading = message.reading
    is_order = any(c.wants and c.tool != WORDS and c.certainty >= SURE for c in reading.clauses)
    is_terse = len(message.typed.split()) < 4
    return not reading.has("question") and (reading.has("about_me") or not (is_order or is_terse))

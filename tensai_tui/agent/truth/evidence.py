"""What a chat holds that a model's values and statements may rest on."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tensai_tui.agent.reading.classifier import classify
from tensai_tui.agent.reading.wish import says
from tensai_tui.engine.protocol import WORDS
from tensai_tui.store import Message
from tensai_tui.tools.toolbox import Toolbox


def typed(message: Message) -> str:
    """A user's message without the text that was piped in after it."""
    return message.content[: message.data.get("typed")]


class Evidence:
    def __init__(
        self, history: Sequence[Message], standing: Sequence[str], toolbox: Toolbox
    ) -> None:
        """`standing` is what the user told every turn of the chat: saved facts, instructions."""
        self._toolbox, self._standing = toolbox, standing
        #: Newest first, as are the cards.
        self.sent = [message for message in reversed(history) if message.role == "user"]
        self.cards = [each for each in reversed(history) if each.data.get("status") == "ok"]
        #: Those of the reply in progress, failed ones too, oldest first.
        self.own_cards = [m for m in history if m.role == "tool" and m.id > self.sent[0].id]
        self._before = [each for each in reversed(history) if each.id < self.sent[0].id]

    def documents(self) -> list[str]:
        """Attachments, the passages of long documents, and piped text."""
        kinds = ("attachments", "passages")
        files = [file["text"] for m in self.sent for kind in kinds for file in m.data.get(kind, [])]
        return [*filter(None, (each.content[len(typed(each)) :] for each in self.sent)), *files]

    def has_outside(self) -> bool:
        return bool(self.documents() or self.outside_results())

    def outside_results(self) -> list[str]:
        """A tool that is gone may have given any."""
        return [
            card.content
            for card in self.cards
            if card.data["name"] not in self._toolbox
            or self._toolbox[card.data["name"]].care.outside
        ]

    def texts(self) -> list[str]:
        """Where a call's values may come from. The last reply counts if the user takes it up."""
        said = [typed(message) for message in self.sent]
        taken_up = [self._last_reply()] if says("<refers_back>", said[0]) else []
        results = [card.content for card in self.cards]
        return [said[0], *taken_up, *said[1:], *self._standing, *results, *self.documents()]

    def remarks(self) -> list[str]:
        """What the user told as a fact, as opposed to asking for it."""
        said = [typed(message) for message in self.sent]
        told = (text for text in said if not says("^<question_start>", text) and "?" not in text)
        return [text for text in told if not self._is_order(text)] + list(self._standing)

    def previous_label(self) -> str:
        """The last turn's tool, or that of what it ended by offering: "Shall I start a timer?"."""
        if cards := [each for each in self._last_turn() if each.role == "tool"]:
            return str(cards[0].data["name"])
        if (reply := self._last_reply().rstrip()).endswith("?"):
            return classify(re.split(r"[.!] ", reply)[-1])[0].label
        return WORDS if reply else ""

    def _is_order(self, text: str) -> bool:
        label, chance = classify(text)[0]
        is_terse = len(text.split()) < 4
        return (is_terse or (label != WORDS and chance > 0.5)) and not says("^<about_me>", text)

    def _last_turn(self) -> list[Message]:
        return list(takewhile(lambda message: message.role != "user", self._before))

    def _last_reply(self) -> str:
        replies = (each for each in self._last_turn() if each.role == "assistant")
        return next((each.content for each in replies if not each.data.get("by")), "")

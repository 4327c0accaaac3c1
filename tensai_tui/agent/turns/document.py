"""A reply in a chat with long documents: the model gets the passages that answer it (R26)."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import Any

from tensai_tui.agent.events import Event, Said
from tensai_tui.agent.library import room
from tensai_tui.agent.truth.evidence import typed
from tensai_tui.agent.turns.model import ModelTurn
from tensai_tui.documents.marks import unread
from tensai_tui.documents.passages import Passage
from tensai_tui.documents.question import goes_on, named_pages, sought
from tensai_tui.i18n import _, speaking
from tensai_tui.store import Message
from tensai_tui.store.documents import Document
from tensai_tui.text import words

#: As a message stores them: each has a `name`, a `place` and a `text`.
Stored = list[dict[str, Any]]


class DocumentTurn(ModelTurn):
    def start(self) -> None:
        """There is no prompt until the passages are found."""

    async def _steps(self) -> AsyncGenerator[Event, None]:
        chat = self._conversation
        *earlier, sent = [message for message in chat.history() if message.role == "user"]
        documents = chat.store.documents.of(chat.id)
        attached = [each for each in documents if each.is_attached]
        with speaking(self._referee.language):
            passages = await asyncio.to_thread(self._find, sent, earlier, documents)
            names = {each["name"] for each in passages}
            gaps = self._gaps([each for each in documents if each.name in names] or attached)
            sources, nothing = _sources(passages), _nothing(attached)
        if passages:
            chat.store.messages.annotate(sent.id, sent.data | {"passages": passages})
            yield self._notice("passages", "\n".join([sources, *gaps]), passages=passages)
        elif attached and _seeks(typed(sent)) and not self._may_have_other_answer(sent, earlier):
            yield self._say_nothing_found("\n".join([nothing, *gaps]))
            return
        async with aclosing(super()._steps()) as events:
            async for event in events:
                yield event

    def _say_nothing_found(self, text: str) -> Said:
        return self._say(text)

    def _find(self, sent: Message, earlier: list[Message], documents: list[Document]) -> Stored:
        chat, message = self._conversation, typed(sent)
        index = chat.library.index(chat.store, documents)
        tokens = min(
            chat.session.settings["documents.passage_tokens"], room(chat.session.engine().spec)
        )
        if _seeks(message):
            return _stored(index.best(message, tokens, _subject(earlier)))
        # "Why?" is about the passages that the prompt already has.
        is_new = any(each.message_id == sent.id for each in documents)
        has_passages = any(each.data.get("passages") for each in earlier)
        if is_new or (documents[-1].is_attached and not has_passages):
            return _stored(index.opening(tokens))
        return []

    def _gaps(self, documents: Sequence[Document]) -> list[str]:
        stored = self._conversation.store.documents
        return list(filter(None, (unread(each.name, stored.text(each)) for each in documents)))

    def _may_have_other_answer(self, sent: Message, earlier: Sequence[Message]) -> bool:
        """A tool may give it, or a text that the prompt has whole."""
        asked = set(sought(typed(sent)))
        is_told = any(asked.intersection(words(text)) for m in earlier for text in _texts(m))
        return is_told or bool(_texts(sent)) or self._referee.wants_a_tool()


def _texts(message: Message) -> list[str]:
    """What it brought whole: short files, and piped text."""
    files = [each["text"] for each in message.data.get("attachments", []) if "is_long" not in each]
    return list(filter(None, [message.content[len(typed(message)) :], *files]))


def _seeks(message: str) -> bool:
    return bool(sought(message) or named_pages(message))


def _subject(earlier: Sequence[Message]) -> str:
    """The last question that stood alone, with its follow-ups, newest first."""
    said = []
    for message in map(typed, reversed(earlier[-3:])):
        said.append(message)
        if sought(message) and not goes_on(message):
            break
    return " ".join(said)


def _stored(passages: Sequence[Passage]) -> Stored:
    return [{"name": each.name, "place": each.place, "text": each.in_context} for each in passages]


def _sources(passages: Stored) -> str:
    places: dict[str, dict[str, None]] = {}
    for each in passages:
        places.setdefault(each["name"], {})[each["place"]] = None
    line = _("Only passages of {name} were read: {places}")
    return "\n".join(line.format(name=name, places="; ".join(own)) for name, own in places.items())


def _nothing(documents: Sequence[Document]) -> str:
    text = _(
        "I found no passage on that in {names}. I search by words: try those that the document "
        "would use. For another subject, start a new chat."
    )
    return text.format(names=", ".join(each.name for each in documents))

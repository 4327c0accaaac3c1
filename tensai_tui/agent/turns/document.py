"""A reply in a chat with long documents: the model gets the passages that answer it (R26)."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing

from tensai_tui.agent.library import room
from tensai_tui.agent.reading.read import with_readings
from tensai_tui.agent.stored_chat import StoredChat
from tensai_tui.agent.truth.referee import Referee
from tensai_tui.agent.turns.summary import Summary, to_summarise, unread_parts
from tensai_tui.agent.turns.turn import Events, Turn, Way
from tensai_tui.documents.passages import Passage
from tensai_tui.documents.question import goes_on, named_pages, sought
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _, speaking
from tensai_tui.store import Message
from tensai_tui.store.documents import Document
from tensai_tui.store.records import Excerpt
from tensai_tui.text import words


async def from_documents(then: Way, turn: Turn) -> Events:
    """Find the passages, and `then` have the model answer. A summary reads them all."""
    chat = turn.chat
    history = with_readings(chat.history(), chat.session.toolbox)
    *earlier, sent = [message for message in history if message.role == "user"]
    documents = chat.store.documents.of(chat.id)
    attached = [each for each in documents if each.is_attached]
    if chat.schema is None and (wanted := to_summarise(sent, documents)):
        then = Summary(wanted)
    else:
        with speaking(sent.reading.language):
            passages = await asyncio.to_thread(_find, chat, sent, earlier, documents)
            cited = [each for each in documents if each.name in {p.name for p in passages}]
            gaps = unread_parts(chat, cited or attached)
            sources, nothing = (
                "\n".join([line, *gaps]) for line in (_sources(passages), _nothing(attached))
            )
        if passages:
            chat.store.messages.annotate(sent.id, sent.sent._replace(passages=passages))
            yield turn.notice("passages", sources, _by_place(passages))
        elif attached and _seeks(sent.typed) and not _has_other_answer(turn, sent, earlier):
            if chat.schema is not None:
                raise TensaiError(nothing, code="no_passage")
            yield turn.say(nothing)
            return
    async with aclosing(then(turn)) as events:
        async for event in events:
            yield event


def _find(
    chat: StoredChat, sent: Message, earlier: list[Message], documents: list[Document]
) -> list[Excerpt]:
    index = chat.library.index(chat.store, documents)
    tokens = min(
        chat.session.settings["documents.passage_tokens"], room(chat.session.engine().spec)
    )
    if _seeks(sent.typed):
        return _stored(index.best(sent.typed, tokens, _subject(earlier)))
    # "Why?" is about the passages that the prompt already has.
    is_new = any(each.message_id == sent.id for each in documents)
    has_passages = any(each.sent.passages for each in earlier)
    if is_new or (documents[-1].is_attached and not has_passages):
        return _stored(index.opening(tokens))
    return []


def _has_other_answer(turn: Turn, sent: Message, earlier: Sequence[Message]) -> bool:
    """A tool may give it, or a text that the prompt has whole."""
    asked = set(sought(sent.typed))
    is_told = any(asked.intersection(words(text)) for m in earlier for text in _texts(m))
    return is_told or bool(_texts(sent)) or Referee(turn.chat, turn.user).wants_a_tool()


def _texts(message: Message) -> list[str]:
    """What it brought whole: short files, and piped text."""
    files = [each.text for each in message.sent.attachments if not each.is_long]
    return list(filter(None, [message.piped, *files]))


def _seeks(message: str) -> bool:
    return bool(sought(message) or named_pages(message))


def _subject(earlier: Sequence[Message]) -> str:
    """The last question that stood alone, with its follow-ups, newest first."""
    said = []
    for message in (each.typed for each in reversed(earlier[-3:])):
        said.append(message)
        if sought(message) and not goes_on(message):
            break
    return " ".join(said)


def _stored(passages: Sequence[Passage]) -> list[Excerpt]:
    return [Excerpt(each.name, each.place, each.in_context) for each in passages]


def _by_place(passages: Sequence[Excerpt]) -> list[Excerpt]:
    """One for each page or heading, however many passages it gave."""
    texts: dict[tuple[str, str], list[str]] = {}
    for each in passages:
        texts.setdefault((each.name, each.place), []).append(each.text)
    return [Excerpt(*where, "\n…\n".join(own)) for where, own in texts.items()]


def _sources(passages: Sequence[Excerpt]) -> str:
    places: dict[str, dict[str, None]] = {}
    for each in passages:
        places.setdefault(each.name, {})[each.place] = None
    line = _("Only passages of {name} were read: {places}")
    return "\n".join(line.format(name=name, places="; ".join(own)) for name, own in places.items())


def _nothing(documents: Sequence[Document]) -> str:
    text = _(
        "I found no passage on that in {names}. I search by words: try those that the document "
        "would use. For another subject, start a new chat."
    )
    return text.format(names=", ".join(each.name for each in documents))

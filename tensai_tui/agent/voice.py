"""Speaking to a chat, and hearing its replies (R27)."""

import asyncio
from collections import deque

from tensai_tui.agent.events import Event, Failed, Said, Text, ToolResult
from tensai_tui.agent.stored_chat import RECENT, StoredChat
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _, speaking
from tensai_tui.language.aloud import markdown_sentences, sentences
from tensai_tui.language.detect import language_of
from tensai_tui.settings import Settings
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.termux import speech


def require(settings: Settings, key: str) -> None:
    """Fail, with the setting's own warning, unless it is on."""
    if not settings[key]:
        problem = _("{title} is off. {warning} To turn it on: Settings > Voice, or {command}")
        title, warning = _(OPTIONS[key].title), _(OPTIONS[key].help)
        command = f"tensai config set {key} true"
        raise UsageError(
            problem.format(title=title, warning=warning, command=command), code="voice_off"
        )


class Narrator:
    """Reads one reply aloud. It hears only the turn's events, which hold no false claim (R22)."""

    def __init__(self, chat: StoredChat) -> None:
        sent = [message for message in chat.history(RECENT) if message.role == "user"]
        self._language: str = sent[-1].sent.language if sent else ""
        #: The model's words since any other event, and how many of their sentences are queued.
        self._markdown, self._queued = "", 0
        self._waiting: deque[str] = deque()
        self._read: list[str] = []
        #: What the cards say, while no reply has followed them: a slash command gets none.
        self._cards: list[str] = []
        self._news = asyncio.Event()
        self._has_ended = False

    def hear(self, event: Event) -> None:
        if type(event) is Text:
            self._markdown += event.text
        else:
            self._queue_markdown(is_whole=True)
        if isinstance(event, Text):
            self._cards = []
        match event:
            case Said(text):
                self.say(text)
            case Failed(error):
                self._cards.append(error.message)
            case ToolResult(sentence=sentence):
                self._cards.append(sentence)
        self._news.set()

    def say(self, text: str) -> None:
        self._waiting += sentences(text)
        self._news.set()

    def end(self) -> None:
        self._queue_markdown(is_whole=True)
        self.say("\n".join(self._cards))
        self._has_ended = True

    async def speak(self) -> None:
        """Until all is said after `end`. One sentence a call, so that cancelling stops it."""
        while self._waiting or not self._has_ended:
            if not self._waiting:
                await self._news.wait()
                self._news.clear()
                self._queue_markdown(is_whole=False)
                continue
            self._read.append(self._waiting.popleft())
            with speaking(self._language):
                language = language_of(self._read)
            await speech.speak(self._read[-1], language)

    def _queue_markdown(self, *, is_whole: bool) -> None:
        if self._markdown:
            new = markdown_sentences(self._markdown, is_whole=is_whole)[self._queued :]
            self._waiting += new
            self._queued += len(new)
        if is_whole:
            self._markdown, self._queued = "", 0

"""The chat screen's voice: dictation into the box, and replies read aloud (R27)."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from functools import partial

from textual.worker import Worker

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Event
from tensai_tui.agent.voice import Narrator, require
from tensai_tui.screens.page import Page
from tensai_tui.termux import speech
from tensai_tui.widgets.attempt import reported
from tensai_tui.widgets.prompt import Prompt

_Events = AsyncGenerator[Event, None]


class Voice:
    """It listens or it speaks: starting either ends the other."""

    def __init__(self, page: Page, prompt: Prompt) -> None:
        self._page, self._prompt = page, prompt
        self._work: Worker[None] | None = None
        self._is_dictation = False
        self._narrator: Narrator | None = None

    @property
    def busy(self) -> bool:
        return self._work is not None

    def dictate(self) -> None:
        self._page.app.follow_settings()
        require(self._page.app.session.settings, "voice.listen")
        if not self._is_dictation:  # A second dialog would open over the first.
            self._start(self._dictate)
            self._is_dictation = True

    def narrate(self, chat: Conversation, events: _Events) -> _Events:
        """The same events. The reading goes on after them, and the next message need not wait."""
        self.stop()
        return self._narrated(chat, events) if chat.session.settings["voice.speak"] else events

    async def _narrated(self, chat: Conversation, events: _Events) -> _Events:
        self._narrator = narrator = Narrator(chat)
        self._start(narrator.speak)
        try:
            async with aclosing(events):
                async for event in events:
                    narrator.hear(event)
                    yield event
        finally:
            narrator.end()
            self._narrator = None

    def say(self, text: str) -> None:
        """As part of the reply that is being read, if one is."""
        if self._narrator:
            self._narrator.say(text)

    def stop(self) -> None:
        if self._work:
            self._work.cancel()

    def ended(self, worker: Worker[None]) -> None:
        """Told of each worker that has finished."""
        if worker is self._work:
            self._work, self._is_dictation = None, False
            self._page.update_bars()

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        self.stop()
        self._work, self._is_dictation = self._page.run_worker(partial(self._report, work)), False
        self._page.update_bars()

    async def _report(self, work: Callable[[], Awaitable[None]]) -> None:
        with reported(self._page):
            await work()

    async def _dictate(self) -> None:
        self._prompt.add_words(await speech.listen())

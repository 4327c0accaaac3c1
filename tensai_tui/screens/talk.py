"""The chat screen's work with the model: a reply at a time, and reading ahead in between."""

from collections.abc import AsyncGenerator, Callable
from contextlib import ExitStack, aclosing
from functools import partial

from textual.timer import Timer
from textual.worker import Worker

from tensai_tui.agent.events import Done, Event, Progress, Text, Thinking, ToolCall
from tensai_tui.errors import TensaiError
from tensai_tui.screens.page import Page
from tensai_tui.widgets.attempt import reported
from tensai_tui.widgets.bars import Bar
from tensai_tui.widgets.transcript import Transcript

#: Drawing takes the model's cores, so what streams is drawn in batches this far apart.
DRAW_SECONDS = 0.25
TYPING_PAUSE_SECONDS = 0.6
#: Drawing a message takes longer than starting its action, so the action goes first.
HEAD_START_SECONDS = 0.05
_SHOWN_WORK = (Text, Thinking, ToolCall)


class Talk:
    def __init__(
        self, page: Page, transcript: Transcript, status: Bar, draft: Callable[[], str]
    ) -> None:
        """It draws in `transcript` and `status`. Its workers and timers are those of `page`."""
        self._page, self._transcript, self._status, self._draft = page, transcript, status, draft
        self._reply: Worker[None] | None = None
        self._replied_in = transcript.conversation
        self._last_event: Event | None = None
        self._draw_timer: Timer | None = None
        self._head_start = ExitStack()
        self._is_instant = False
        self._reading: Worker[None] | None = None
        self._read: object = None
        self._pause_timer: Timer | None = None
        self._last_problem = ""
        self._progress: Progress | None = None
        self.figures: Done | None = None

    @property
    def busy(self) -> bool:
        return self._reply is not None

    @property
    def news(self) -> Progress | Done | None:
        """For the status line: the progress of reading ahead, or the last reply's figures."""
        return self.figures if self.busy else self._progress or self.figures

    def start(self, events: AsyncGenerator[Event, None], *, is_instant: bool) -> None:
        """Draw a turn, or a slash command's call, as it happens."""
        self._last_event, self._is_instant = None, is_instant
        self._reply = self._page.run_worker(partial(self._follow, events))
        self._replied_in = self._transcript.conversation
        self._transcript.stop_selecting()
        if is_instant:
            self._head_start.enter_context(self._page.app.batch_update())
            self._draw_after(HEAD_START_SECONDS)
        else:
            self._read = None
            self._draw()
        self._page.call_after_refresh(self._page.update_bars)

    def stop(self) -> None:
        if self._reply:
            self._reply.cancel()

    def ended(self, worker: Worker[None]) -> None:
        """Told of each worker that has finished: one that is stopped early never even starts."""
        if worker is self._reply:
            self._reply = None
            self._draw()
            self._page.update_bars()
            if self._replied_in is self._transcript.conversation:
                self.read_after_pause()
            else:
                self.read_ahead()

    async def _follow(self, events: AsyncGenerator[Event, None]) -> None:
        with reported(self._page):
            async with aclosing(events):
                async for event in events:
                    is_more_of_the_same = type(event) is type(self._last_event)
                    self._last_event = event
                    if isinstance(event, Done) and event.context_used:
                        self.figures = event
                    is_about_to_act = self._is_instant and isinstance(event, ToolCall)
                    if is_more_of_the_same or is_about_to_act:
                        self._draw_soon()
                    else:
                        self._draw()

    def _draw_soon(self) -> None:
        if not self._draw_timer:
            self._draw_after(DRAW_SECONDS)

    def _draw_after(self, seconds: float) -> None:
        if self._draw_timer:
            self._draw_timer.stop()
        self._draw_timer = self._page.set_timer(seconds, self._draw)

    def _draw(self) -> None:
        self._head_start.close()
        if self._draw_timer:
            self._draw_timer.stop()
            self._draw_timer = None
        # A reply sent early waits for the load that reading ahead began.
        event = self._last_event or self._progress
        with reported(self._page):
            self._transcript.sync(
                replying=self.busy and self._replied_in is self._transcript.conversation,
                waiting=self.busy and not (self._is_instant or isinstance(event, _SHOWN_WORK)),
                progress=event if isinstance(event, Progress) else None,
            )
        if not self.busy or self._last_event is None:
            self._status.update()

    def read_after_pause(self) -> None:
        if self._pause_timer:
            self._pause_timer.stop()
        if self._draft():
            self._pause_timer = self._page.set_timer(TYPING_PAUSE_SECONDS, self._read_draft)

    def _read_draft(self) -> None:
        # A reading that is under way takes up the newer draft when it ends.
        if self._draft() and (not self._reading or self._reading.is_finished):
            self.read_ahead()

    def read_ahead(self) -> None:
        """Have the model loaded and this chat read, unless that is done already."""
        if self._unread():
            self._reading = self._page.run_worker(self._warm, group="warm", exclusive=True)

    def _unread(self) -> bool:
        """Whether the model, the tools, the chat or the draft changed since this was last asked."""
        if self.busy:
            return False
        try:
            wanted = (
                self._page.app.session.engine().spec,
                self._transcript.conversation.request(self._transcript, self._draft()),
            )
        except TensaiError:  # The screen says that there is no model, or that a file is broken.
            return False
        read, self._read = self._read, wanted
        return read != wanted

    async def _warm(self) -> None:
        if not self._draft():  # It may queue, with no news, behind another client's job.
            self._progress = Progress("waiting")
            self._draw_soon()
        try:
            while True:
                draft = self._draft()
                warming = self._transcript.conversation.warm(self._transcript, draft)
                async with aclosing(warming):
                    async for progress in warming:
                        self._progress = progress
                        self._draw_soon()
                if self._draft() in ("", draft) or not self._unread():
                    break
        except TensaiError as error:
            if error.message != self._last_problem and not self.busy:
                self._page.notify(error.message, severity="error")
            self._last_problem = error.message
        finally:
            self._progress = None
            self._status.update()

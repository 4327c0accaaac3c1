"""`ask --listen` and `--speak`."""

import argparse
import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from functools import partial

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Event, ToolResult
from tensai_tui.agent.session import Session
from tensai_tui.agent.turns.turn import Turn
from tensai_tui.agent.voice import Narrator, require
from tensai_tui.cli import output
from tensai_tui.cli.terminal import TerminalUser
from tensai_tui.cli.turns import Deadline, play
from tensai_tui.cli.views import View
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _, language
from tensai_tui.termux import shortcuts, speech


class VoiceUser(TerminalUser):
    """Answers questions by voice. `confirm` stays with the terminal: anyone near can say yes."""

    def __init__(self, session: Session, args: argparse.Namespace, deadline: Deadline) -> None:
        super().__init__(args.allow, session.toolbox)
        shortcuts.upgrade()
        self._listens, self._speaks, self._deadline = args.listen, args.speak, deadline
        if args.listen:
            require(session.settings, "voice.listen")
        if args.speak:
            require(session.settings, "voice.speak")
        #: Whether the last reply put a question, which the next message may answer.
        self._is_asked = False

    def listen(self) -> str:
        try:
            return asyncio.run(asyncio.wait_for(_listen(), self._deadline.left()))
        except TimeoutError:
            raise self._deadline.missed() from None

    def converse(self, chat: Conversation, turn: Turn, view: View) -> int:
        """Play `turn`, then the answer to each question that is put. Gives the exit code."""
        while True:
            code = play(turn, chat.session, view, self._deadline, partial(self._follow, chat))
            if not (answer := self._answer()):
                return code
            turn = chat.send(answer, self)

    def _answer(self) -> str:
        """To the question that the last reply put. Silence leaves it open."""
        try:
            return self.listen() if self._listens and self._is_asked else ""
        except speech.NothingHeard:
            return ""

    async def ask(self, question: str, options: Sequence[str]) -> str | None:
        if not self._listens:
            return await super().ask(question, options)
        output.note("\n".join([question, *(f"  - {option}" for option in options)]))
        try:
            if self._speaks:
                await speech.speak(f"{question} {', '.join(options)}", language())
            return await _listen()
        except speech.NothingHeard:
            return None

    async def _follow(
        self, chat: Conversation, events: AsyncGenerator[Event, None]
    ) -> AsyncGenerator[Event, None]:
        """The same events. They end only once the reply has been read."""
        narrator, self._is_asked = Narrator(chat), False
        reading = asyncio.create_task(self._read(narrator))
        try:
            async with aclosing(events):
                async for event in events:
                    self._is_asked |= isinstance(event, ToolResult) and bool(event.question)
                    narrator.hear(event)
                    yield event
            narrator.end()
            await reading
        finally:
            reading.cancel()

    async def _read(self, narrator: Narrator) -> None:
        try:
            if self._speaks:
                await narrator.speak()
        except TensaiError as error:  # What was done stays done, and is on the screen.
            output.report(error)


async def _listen() -> str:
    output.note(_("Listening…"))
    said = await speech.listen()
    output.note(f"> {said}")
    return said

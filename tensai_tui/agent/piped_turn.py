"""Text that is piped in after a prompt is read whole, or as a document if it cannot be (R26)."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Event, Notice, Progress
from tensai_tui.agent.library import Files
from tensai_tui.agent.turns.base import Turn
from tensai_tui.errors import TensaiError
from tensai_tui.tools.plan import User

_NAME = "stdin"


class PipedTurn(Turn):
    """Only the engine knows what fits: a context left to it, or a server's, can be of any size."""

    def __init__(
        self, chat: Conversation, user: User, whole: Turn, prompt: str, files: Files, piped: str
    ) -> None:
        """`whole` is the reply to `prompt` and `piped` as one message, with `files`."""
        super().__init__(chat, user)
        self._chat, self._whole = chat, whole
        self._prompt, self._files, self._piped = prompt, files, piped

    def start(self) -> None:
        self._whole.start()

    async def _steps(self) -> AsyncGenerator[Event, None]:
        has_begun = False
        try:
            async with aclosing(self._follow(self._whole)) as events:
                async for event in events:
                    has_begun |= not isinstance(event, Progress | Notice)
                    yield event
            return
        except TensaiError as error:
            if has_begun or error.code != "too_long":  # What a tool did is not done again.
                raise
        async with aclosing(self._follow(self._as_document())) as events:
            async for event in events:
                yield event

    def _as_document(self) -> Turn:
        from tensai_tui.documents.attachments import plain_text

        chat, history = self._chat, self._chat.history()
        refused = next(each for each in reversed(history) if each.role == "user")
        chat.store.messages.remove_between(chat.id, refused.id, history[-1].id + 1)
        return chat.send(self._prompt, self._user, [*self._files, (_NAME, plain_text(self._piped))])

    async def _follow(self, turn: Turn) -> AsyncGenerator[Event, None]:
        try:
            async with aclosing(turn._steps()) as events:
                async for event in events:
                    yield event
        finally:
            self.done, self._reason, self.withheld = turn.done, turn._reason, turn.withheld

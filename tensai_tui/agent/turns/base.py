"""What every reply has in common, whether a model or code makes it."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress

from tensai_tui.agent.events import Done, Event, Failed, Notice, Reason, Said, ToolResult
from tensai_tui.agent.stored_chat import StoredChat
from tensai_tui.engine.protocol import Finished
from tensai_tui.errors import TensaiError
from tensai_tui.tools.plan import User


class Turn(ABC):
    """One reply. Iterate `events()` inside `aclosing`; cancel that task to stop it."""

    def __init__(self, conversation: StoredChat, user: User) -> None:
        self._conversation = conversation
        self._user = user
        self._reason: Reason = "stop"
        #: The model's sentences that were not shown (R22).
        self.withheld: list[str] = []
        #: The figures so far. After a cancellation it is what `Done` would have been.
        self.done = Done(conversation.id if conversation.store.saved else "", "cancelled")
        #: Whether `Done` has gone out.
        self.has_ended = False

    def start(self) -> None:  # noqa: B027
        """Begin already, for a caller that is not ready to iterate."""

    async def events(self) -> AsyncGenerator[Event, None]:
        try:
            async with aclosing(self._steps()) as steps:
                async for event in steps:
                    yield event
        except TensaiError as error:
            self._reason = "error"
            with suppress(TensaiError):  # The failure may be the store's own.
                self._notice(error.code, error.message)
            yield Failed(error)
        self.done = self.done._replace(reason=self._reason)
        self.has_ended = True
        yield self.done

    @abstractmethod
    def _steps(self) -> AsyncGenerator[Event, None]: ...

    def _say(self, text: str, *, from_cards: bool = False) -> Said:
        """A reply in code's words. One `from_cards` only repeats what the cards show."""
        data = {"by": "cards" if from_cards else "code"}
        self._conversation.store.messages.add(self._conversation.id, "assistant", text, data)
        return Said(text)

    def _say_results(self, results: Sequence[ToolResult], rest: str = "") -> Said:
        """The results' own sentences as the reply (R22), with any question last, then `rest`."""
        ordered = sorted(results, key=lambda result: bool(result.question))
        lines = [result.sentence for result in ordered]
        return self._say("\n".join([*lines, rest]).strip(), from_cards=not rest)

    def _notice(self, code: str, text: str, **data: object) -> Notice:
        chat = self._conversation
        chat.store.messages.add(chat.id, "notice", text, {"code": code} | data)
        return Notice(code, text)

    def _add_up(self, step: Finished) -> None:
        done = self.done
        self.done = done._replace(
            prompt_tokens=done.prompt_tokens + step.prompt_tokens,
            cached_tokens=done.cached_tokens + step.cached_tokens,
            output_tokens=done.output_tokens + step.output_tokens,
            write_seconds=done.write_seconds + step.write_seconds,
            context_used=step.prompt_tokens + step.output_tokens,
        )

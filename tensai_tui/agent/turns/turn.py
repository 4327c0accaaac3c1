"""One reply, whoever makes it. What differs from one kind to another is its `Way`."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing, suppress

from tensai_tui.agent.events import Done, Event, Failed, Notice, Reason, Said, ToolResult
from tensai_tui.agent.stored_chat import StoredChat
from tensai_tui.engine.protocol import Finished
from tensai_tui.errors import TensaiError
from tensai_tui.store.records import Excerpt, Noticed, Replied
from tensai_tui.tools.plan import User

Events = AsyncGenerator[Event, None]
#: Gives a reply's events. It may begin its work when it is called, before they are iterated.
Way = Callable[["Turn"], Events]


class Turn:
    """Iterate `events()` inside `aclosing`; cancel that task to stop it."""

    def __init__(self, chat: StoredChat, user: User, way: Way, *, instant: bool = False) -> None:
        self.chat, self.user, self.way = chat, user, way
        self.reason: Reason = "stop"
        #: Whether a model's action that the reading does not bear out is only offered (R21).
        self.proposes = bool(chat.session.settings["tools.instant"])
        #: The model's sentences that were not shown (R22).
        self.withheld: list[str] = []
        #: The figures so far. After a cancellation it is what `Done` would have been.
        self.done = Done(chat.id if chat.store.saved else "", "cancelled", instant=instant)
        #: If not, its events may be taken `without_loop`.
        self.needs_loop = True
        #: Whether `Done` has gone out.
        self.has_ended = False
        self._started: Events | None = None

    def start(self) -> None:
        """Put the model to work already, for a caller that is not ready to iterate."""
        with suppress(TensaiError):  # `events` meets it again, and reports it.
            self._started = self.way(self)

    async def events(self) -> Events:
        try:
            async with aclosing(self._started or self.way(self)) as steps:
                async for event in steps:
                    yield event
        except TensaiError as error:
            self.reason = "error"
            with suppress(TensaiError):  # The failure may be the store's own.
                self.notice(error.code, error.message)
            yield Failed(error)
        self.done = self.done._replace(reason=self.reason)
        self.has_ended = True
        yield self.done

    def say(self, text: str, *, from_cards: bool = False) -> Said:
        """A reply in code's words. One `from_cards` only repeats what the cards show."""
        by = Replied("cards" if from_cards else "code")
        self.chat.store.messages.add(self.chat.id, "assistant", text, by)
        return Said(text)

    def say_results(self, results: Sequence[ToolResult], rest: str = "") -> Said:
        """The results' own sentences as the reply (R22), then `rest`, with any question last."""
        told = [result.sentence for result in results if not result.question]
        asked = [result.sentence for result in results if result.question]
        return self.say("\n".join(filter(None, [*told, rest, *asked])), from_cards=not rest)

    def notice(self, code: str, text: str, passages: Sequence[Excerpt] = ()) -> Notice:
        self.chat.store.messages.add(self.chat.id, "notice", text, Noticed(code, passages))
        return Notice(code, text)

    def add_up(self, step: Finished) -> None:
        done = self.done
        self.done = done._replace(
            prompt_tokens=done.prompt_tokens + step.prompt_tokens,
            cached_tokens=done.cached_tokens + step.cached_tokens,
            output_tokens=done.output_tokens + step.output_tokens,
            write_seconds=done.write_seconds + step.write_seconds,
            context_used=step.prompt_tokens + step.output_tokens,
        )

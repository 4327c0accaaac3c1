"""A tool resolves its arguments into a plan, and only the executor carries a plan out.

Resolving is a plain function, while all that reaches the phone or the network is a coroutine. So
it has no way to act before the switches, the user and the rule on repeats have had their say.
"""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.settings import Settings
from tensai_tui.store import Store
from tensai_tui.store.records import Asked, Back

if TYPE_CHECKING:
    from datetime import datetime


class ToolError(TensaiError):
    """The tool could not do it. The message names the cause and the fix."""

    code = "tool_failed"


class Question(ToolError):
    """A value is missing or ambiguous. Nothing was done, and the user's next message may answer.

    Each of `choices` is a value for `argument`. `offers` are other calls, by their label.
    """

    def __init__(
        self,
        message: str,
        argument: str = "",
        choices: Sequence[str] = (),
        *,
        offers: Mapping[str, tuple[str, dict[str, Any]]] | None = None,
        doubt: str = "",
        advice: str = "",
    ) -> None:
        """A choice takes the place of the words `doubt`, if those are only part of the value."""
        super().__init__(message, advice=advice)
        offers = dict(offers or {})
        self.details = Asked(argument, [*choices, *offers], offers, doubt)


class Denied(TensaiError):
    code = "denied"


class User(Protocol):
    """Whoever can be asked during a turn. Each front end has its own."""

    @property
    def present(self) -> bool:
        """Whether someone can answer a question."""

    async def confirm(self, tool: str, question: str) -> bool: ...

    async def ask(self, question: str, options: Sequence[str]) -> str | None:
        """An option or free text; None if they decline to answer."""


class Nobody:
    """A `User` who refuses everything. `present` decides which tools are offered."""

    def __init__(self, *, present: bool = False) -> None:
        self.present = present

    async def confirm(self, tool: str, question: str) -> bool:
        return False

    async def ask(self, question: str, options: Sequence[str]) -> None:
        return None


class Context:
    """What a tool may know. It is the first argument of each."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        enabled: frozenset[str],
        *,
        chat_id: str = "",
        chat_store: Store | None = None,
        said: Sequence[str] = (),
        found: Sequence[str] = (),
        now: "datetime | None" = None,
        spoken: str = "",
        is_plain: bool = False,
        replaces: dict[str, Any] | None = None,
    ) -> None:
        self.settings = settings
        self.store = store
        #: The tools that are switched on: one never does the work of another that is off.
        self.enabled = enabled
        self.chat_id = chat_id
        #: Where the chat is: in memory, if it is not to be saved.
        self.chat_store = chat_store or store
        #: What the user typed in this chat, oldest first.
        self.said = said
        #: The addresses that searches returned in this chat.
        self.found = found
        self._now = now
        #: The language of the message that the call serves. With none, it is the interface's.
        self.spoken = spoken
        #: The message that a model made the call from, to catch what it dropped or garbled.
        #: Empty where code took the arguments from the user's own words.
        self.sentence = "" if is_plain or not said else said[-1]
        #: If the call corrects one that was carried out, the values of that one's plan.
        self.replaces = replaces
        #: Whether the user's next message may answer a question that the call leaves.
        self.takes_answers = True
        #: The tools whose data gave the call a value. Its card needs the care that theirs do.
        self.drew_on: set[str] = set()

    @cached_property
    def now(self) -> "datetime":
        """The moment of the call, in the phone's zone."""
        from datetime import datetime

        from tensai_tui.language.zones import local_zone

        return self._now or datetime.now(local_zone())

    @property
    def timestamp(self) -> float:
        """`now` for what needs no zone, which is slow to look up."""
        return self._now.timestamp() if self._now else time.time()

    @cached_property
    def language(self) -> str:
        """The language that the user writes this chat in."""
        from tensai_tui.language.detect import language_of

        return self.spoken or language_of(self.said)


class Card:
    """What acting leaves for the user to see, whether or not it succeeds."""

    def __init__(self, user: User) -> None:
        self.user = user
        #: Each host contacted, with what was sent to it.
        self.sent: list[tuple[str, str]] = []
        #: For Open again: the arguments of `am start`.
        self.intent: list[str] = []
        #: Addresses that the call found, which may then be read without asking.
        self.links: list[str] = []
        #: Whom the result is about, for "call her back": each name, number and messaging app.
        self.people: Sequence[Sequence[str]] | None = None
        #: Another app is in front of Termux, since this call or an earlier one of the reply.
        self.covered = False
        #: What the user may want next. It follows the result, and their next message may answer.
        self.offer: Question | None = None
        #: How to take the action back. The executor stores it with the card.
        self.back: Back | None = None
        #: The executor sets these: see `store.records.Called`.
        self.given: dict[str, Any] | None = None
        self.values: dict[str, Any] | None = None


Act = Callable[[Card], Awaitable[str]]


class Plan(NamedTuple):
    #: What the arguments mean. "10 min" and "600 seconds" give the same values.
    values: dict[str, Any]
    #: What to do, which gives the result; or the result itself, where there is nothing to do.
    act: Act | str
    #: What the user must allow first.
    confirm: str = ""
    #: A few words on what it will do, for the line above the box. By default, the arguments.
    summary: str = ""
    #: For what only the other side can tell: it runs before `act`, and may give a reason to ask.
    check: Act | None = None
    #: For the wording of an offer: values as a person reads them, where `values` will not do.
    shown: Mapping[str, Any] = {}

    async def result(self, card: Card) -> str:
        """For a tool that carries out another plan as a part of its own."""
        return self.act if isinstance(self.act, str) else await self.act(card)


def run_question(tool: str, arguments: Mapping[str, Any]) -> str:
    """What the user is asked, where a tool has no question of its own."""
    lines = [f"{name}: {value}" for name, value in arguments.items()]
    return "\n".join([_("Run {name}?").format(name=tool), *lines])

"""What a running tool may know and ask, and what it leaves for its card."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _

if TYPE_CHECKING:
    import asyncio
    from datetime import datetime

    from tensai_tui.settings import Settings
    from tensai_tui.store import Store

T = TypeVar("T")


class ToolError(TensaiError):
    """The tool could not do it. The model reads the message, so it names the cause and the fix."""

    code = "tool_failed"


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


class Context:
    """The first argument of every tool. One is made for each call."""

    def __init__(
        self,
        tool: str,
        settings: "Settings",
        store: "Store",
        user: User,
        *,
        enabled: frozenset[str],
        chat_id: str = "",
        said: Sequence[str] = (),
        found: Sequence[str] = (),
        on_understood: Callable[[dict[str, Any]], None] = lambda values: None,
    ) -> None:
        self.tool = tool
        self.settings = settings
        self.store = store
        self.user = user
        #: The tools that are switched on: one never does the work of another that is off.
        self.enabled = enabled
        self.chat_id = chat_id
        #: What the user typed in this chat, oldest first.
        self.said = said
        #: The addresses that searches returned in this chat.
        self.found = found
        self._on_understood = on_understood
        self.deadline: asyncio.Timeout | None = None

        #: For the card: each host contacted, with what was sent to it.
        self.sent: list[tuple[str, str]] = []
        #: For the card's Open again: the arguments of `am start`.
        self.intent: list[str] = []
        #: Addresses that this call found, which `read_page` may then open without asking.
        self.links: list[str] = []

    @cached_property
    def now(self) -> "datetime":
        """The moment of the call, in the phone's zone."""
        from datetime import datetime

        from tensai_tui.language.zones import local_zone

        return datetime.now(local_zone())

    @cached_property
    def language(self) -> str:
        """The language that the user writes this chat in: "en" or "fr"."""
        from tensai_tui.language.detect import language_of

        return language_of(self.said)

    def understood(self, **values: Any) -> None:
        """Say what the arguments resolved to. Every tool does, before it touches anything.

        A repeated action and a rehearsal (`tensai eval`) both end here.
        """
        self._on_understood(values)

    async def confirm(self, question: str) -> None:
        """Return only if the user allows it."""
        if not await self._untimed(self.user.confirm(self.tool, question)):
            if self.user.present:
                raise Denied(_("The user refused. Nothing was done."))
            problem = _("Not done: {tool} asks first, and needs a terminal or --allow {tool}.")
            raise Denied(problem.format(tool=self.tool))

    async def ask(self, question: str, options: Sequence[str]) -> str:
        answer = await self._untimed(self.user.ask(question, options))
        if answer is None:
            raise Denied(_("The user did not answer."))
        return answer

    async def _untimed(self, waiting: Awaitable[T]) -> T:
        if self.deadline is None or (due := self.deadline.when()) is None:
            return await waiting
        import asyncio

        clock = asyncio.get_running_loop().time
        left = due - clock()
        self.deadline.reschedule(None)
        answer = await waiting
        self.deadline.reschedule(clock() + left)
        return answer

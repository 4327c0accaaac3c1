"""What `ask` and `chat` share: their flags, opening the chat, and playing one turn."""

import argparse
import time
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from contextlib import aclosing, contextmanager, suppress
from typing import Any

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Event, Failed
from tensai_tui.agent.resources import Resources
from tensai_tui.agent.session import Session
from tensai_tui.agent.turns.turn import Turn
from tensai_tui.cli import output, signals
from tensai_tui.cli.terminal import add_allow_flag, allowed_tools
from tensai_tui.cli.values import number, valid_text
from tensai_tui.cli.views import View
from tensai_tui.errors import ExitCode, TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.models.library import ModelNotFound, needs_pull, require_engine
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.tools.plan import Nobody
from tensai_tui.waiting import without_loop

_WATCH_SECONDS = 0.2
_KEPT_BY_THE_CHAT = ("instructions", "thinking", "tools")
_FOR_THIS_RUN = ("temperature", "max_tokens")

_Events = AsyncGenerator[Event, None]


class Deadline:
    """`--timeout`, counted from now."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds, self._start = seconds, time.monotonic()

    def left(self) -> float | None:
        return self._seconds and max(self._start + self._seconds - time.monotonic(), 1e-6)

    def check(self) -> None:
        if self._seconds and time.monotonic() > self._start + self._seconds:
            raise self.missed()

    def missed(self) -> TensaiError:
        problem = _("No complete answer after {seconds:g} seconds.").format(seconds=self._seconds)
        return TensaiError(problem, code="timeout")


def add_chat_flags(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add("-m", "--model", default="", help=N_("a name, a .gguf file or OWNER/REPO[:FILE]"))
    which = parser.add_mutually_exclusive_group().add_argument
    which("-c", "--continue", dest="resume", action="store_true", help=N_("continue the last chat"))
    which("--chat", metavar="ID", help=N_("continue this chat"))
    add("-s", "--instructions", metavar="TEXT", help=N_("instructions for this chat"))
    add("--think", dest="thinking", action=switch, help=N_("let the model think first"))
    add("--tools", action=switch, help=N_("let the model use tools in this chat"))
    add("--no-instant", action="store_true", help=N_("send plain requests to the model too"))
    add("--no-memory", action="store_true", help=N_("leave the saved facts out"))
    add_allow_flag(parser)
    add("--temperature", metavar="T", type=number(float, 0, 2), help=N_("0 is the most precise"))
    length = number(int, *OPTIONS["chat.max_tokens"].bounds or ())
    add("--max-tokens", metavar="N", type=length, help=N_("the maximum reply length"))
    add("--no-save", action="store_true", help=N_("store nothing"))


def open_chat(session: Session, args: argparse.Namespace) -> Conversation:
    """The chat that the flags name, with its model at hand."""
    output.warn(session.toolbox.warnings(session.settings))
    if args.no_instant:
        session.settings.overrides["tools.instant"] = False
    if args.no_memory:
        from tensai_tui.tools.memory.memory import MEMORY_TOOLS

        disabled = [*session.settings["tools.disabled"], *MEMORY_TOOLS]
        session.settings.overrides["tools.disabled"] = disabled
    last = session.store.chats.recent(1) if args.resume else []
    chat_id = last[0].id if last else ""
    if args.chat is not None:
        chat_id = session.store.chats.get(valid_text(args.chat)).id
    if needs_pull(session.settings, args.model):
        import asyncio

        from tensai_tui.cli.models import pull_with_progress

        require_engine()  # Before a download that could not be used.
        session.model = asyncio.run(pull_with_progress(session.settings, args.model))
    return flagged_chat(session, args, chat_id)


def flagged_chat(session: Resources, args: argparse.Namespace, chat_id: str = "") -> Conversation:
    args.instructions = args.instructions and valid_text(args.instructions)
    chat = Conversation(session, chat_id, saved=not args.no_save)
    chat.has_memory = not args.no_memory
    chat.allowed = allowed_tools(args.allow)
    if kept := _given(args, _KEPT_BY_THE_CHAT):
        chat.set_options(chat.options._replace(**kept))
    chat.override(**_given(args, _FOR_THIS_RUN))
    return chat


def _given(args: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(args, name)) is not None}


@contextmanager
def offering_what_works(chat: Conversation) -> Iterator[None]:
    """Where a message needs a model and none is chosen, add what can be asked without one."""
    try:
        yield
    except ModelNotFound as error:
        from tensai_tui.tools.groups import things_to_try

        session = chat.session
        tries = things_to_try(session.toolbox.enabled_names(session.settings))
        if session.model or not (tries and chat.understand(tries[0], Nobody())):
            raise
        lines = [error.message, _("These need no model:"), *(f"  {each}" for each in tries)]
        raise ModelNotFound("\n".join(lines), code=error.code) from None


def play(
    turn: Turn,
    session: Resources,
    view: View,
    deadline: Deadline | None = None,
    through: Callable[[_Events], _Events] = lambda events: events,
    *,
    may_block: bool = False,
) -> int:
    """Show the reply as it comes `through`, and give the exit code.

    It `may_block` if neither `through` nor the turn's user needs an event loop.
    """
    deadline = deadline or Deadline(None)
    if not turn.done.instant and (host := session.engine().spec.host):
        output.note(_("Remote model: this chat goes to {host}.").format(host=host))
    turn.start()  # Importing asyncio is a third of our start-up, and the model need not wait.
    try:
        events = through(turn.events())
        if may_block and not (turn.needs_loop or deadline.left() or signals.reader_is_gone()):
            error = without_loop(_show(events, view))
        else:
            error = show_all(events, view, deadline.left())
    except TimeoutError:
        error = deadline.missed()
        view.show(Failed(error))
        if not turn.has_ended:
            view.show(turn.done)
    except KeyboardInterrupt:
        with suppress(OSError):  # After a hang-up there is nobody to tell.
            if not turn.has_ended:
                view.show(turn.done)
        raise
    if error:
        return error.exit_code
    return ExitCode.TOOL_FAILED if turn.done.tool_failed else ExitCode.DONE


async def _show(events: _Events, view: View) -> TensaiError | None:
    error = None
    async with aclosing(events):
        async for event in events:
            view.show(event)
            if isinstance(event, Failed):
                error = event.error
    return error


def show_all(events: _Events, view: View, timeout: float | None = None) -> TensaiError | None:
    """Show each event, and give the failure if there was one."""
    import asyncio

    def stop_when_unread(task: "asyncio.Task[object] | None") -> None:
        """Free the engine even while it reads a long prompt, when no write would fail."""
        if task and signals.reader_is_gone():
            task.cancel()
        else:
            asyncio.get_running_loop().call_later(_WATCH_SECONDS, stop_when_unread, task)

    async def show() -> TensaiError | None:
        stop_when_unread(asyncio.current_task())
        async with asyncio.timeout(timeout):
            return await _show(events, view)

    try:
        return asyncio.run(show())
    except asyncio.CancelledError:
        raise BrokenPipeError from None

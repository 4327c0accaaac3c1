"""Doing what the user asked. A failure that they can act on is shown, and the app goes on."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from inspect import iscoroutine

from textual.dom import DOMNode

from tensai_tui.errors import TensaiError

#: A function or a coroutine function. The second may wait for a dialog.
Action = Callable[[], object]


@contextmanager
def reported(node: DOMNode) -> Iterator[None]:
    try:
        yield
    except TensaiError as error:
        node.app.notify(error.message, severity="error")


def attempt(node: DOMNode, action: Action) -> None:
    app = node.app

    async def finish(rest: Awaitable[object]) -> None:
        with reported(app):
            await rest

    with reported(app):
        if iscoroutine(result := action()):
            app.run_worker(finish(result))

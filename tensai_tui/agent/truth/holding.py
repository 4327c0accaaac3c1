"""A model's events, with its words passed through a check that may hold some back."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from tensai_tui.engine.protocol import BadCall, Call, Event, Finished, Text
from tensai_tui.errors import TensaiError


async def held_back(
    stream: AsyncGenerator[Event, None],
    feed: Callable[[str], str],
    flush: Callable[[], str],
    is_lost: Callable[[], bool] = lambda: False,
) -> AsyncGenerator[Event, None]:
    """`feed` gives what may show so far, and `flush` the rest. Once it `is_lost`, it is stopped."""
    try:
        async with aclosing(stream) as events:
            async for event in events:
                if isinstance(event, Text):
                    text = feed(event.text)
                else:
                    text = flush() if isinstance(event, Call | BadCall | Finished) else ""
                if text:
                    yield Text(text)
                if not isinstance(event, Text):
                    yield event
                if is_lost():
                    break
    except TensaiError:
        if text := flush():  # A cut reply is kept (R19).
            yield Text(text)
        raise
    if text := flush():
        yield Text(text)

"""Waiting, inside an event loop or with none.

Importing asyncio takes longer than a plain request does. Work that waits for one thing at a time,
and only through this module, can be run by `without_loop`: each wait then simply blocks.
"""

import math
import select
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

T = TypeVar("T")

#: With no loop, the moment at which the nearest `limit` runs out.
_end: ContextVar[float | None] = ContextVar("end", default=None)


class _Overdue(BaseException):
    """Passes every `except Exception` on its way to its `limit`, as a cancellation does."""


def without_loop(work: Coroutine[Any, Any, T]) -> T:
    outside = _end.set(math.inf)
    try:
        work.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    finally:
        work.close()
        _end.reset(outside)
    raise RuntimeError(f"{work} needs an event loop")


def has_loop() -> bool:
    return _end.get() is None


def seconds_left(at_most: float | None = None) -> float | None:
    """How long a wait may block. If that is no time at all, its `limit` raises TimeoutError."""
    if (end := _end.get()) is None or end == math.inf:
        return at_most
    if (left := end - time.monotonic()) <= 0:
        raise _Overdue
    return left if at_most is None else min(left, at_most)


@asynccontextmanager
async def limit(seconds: float | None) -> AsyncIterator[None]:
    """`asyncio.timeout`."""
    if (outer := _end.get()) is None:
        import asyncio

        async with asyncio.timeout(seconds):
            yield
        return
    end = math.inf if seconds is None else time.monotonic() + seconds
    _end.set(min(end, outer))
    try:
        yield
    except _Overdue:
        if end < outer:
            raise TimeoutError from None
        raise
    finally:
        _end.set(outer)


async def sleep(seconds: float) -> None:
    if has_loop():
        import asyncio

        await asyncio.sleep(seconds)
    else:
        time.sleep(seconds_left(seconds) or 0)
        seconds_left()


async def readable(descriptor: int) -> None:
    if not has_loop():
        while not select.select([descriptor], [], [], seconds_left())[0]:
            pass
        return
    import asyncio

    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(descriptor)


async def in_thread(work: Callable[..., T], /, *arguments: Any) -> T:
    """`asyncio.to_thread`: a screen goes on drawing, and a `limit` need not wait for the end."""
    if has_loop():
        import asyncio

        return await asyncio.to_thread(work, *arguments)
    results: list[T] = []
    failures: list[BaseException] = []

    def attempt() -> None:
        _end.set(None)
        try:
            results.append(work(*arguments))
        except BaseException as failure:
            failures.append(failure)

    thread = threading.Thread(target=copy_context().run, args=(attempt,))
    thread.start()
    while thread.is_alive():
        thread.join(seconds_left())
    if failures:
        raise failures[0]
    return results[0]

"""The ways in which a command is told to end."""

import select
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_told_to_leave = False


@contextmanager
def hangups_as_interrupts() -> Iterator[None]:
    """Let SIGHUP and SIGTERM unwind the program as Ctrl+C does."""
    global _told_to_leave
    _told_to_leave = False
    # One that is ignored, as under nohup, stays so.
    numbers = [n for n in (signal.SIGHUP, signal.SIGTERM) if signal.getsignal(n) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, _interrupt)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def _interrupt(_number: int, frame: FrameType | None) -> None:
    global _told_to_leave
    if _told_to_leave:  # A closing terminal sends SIGHUP twice; the clean-up must go on.
        return
    _told_to_leave = True
    # Inside `asyncio.run` the handler of SIGINT cancels the main task.
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def told_to_leave() -> bool:
    """Whether an interrupt was meant for the process, and not just for the reply."""
    return _told_to_leave


def reader_is_gone() -> bool:
    """Whether stdout leads nowhere. Without a terminal, a dropped SSH link sends no signal."""
    poll = select.poll()
    poll.register(1, 0)
    return any(flags & (select.POLLERR | select.POLLHUP) for _fd, flags in poll.poll(0))

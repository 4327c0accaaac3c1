import asyncio
import os
import signal
import threading

import pytest

from tensai_tui import waiting
from tensai_tui.termux import process


@pytest.fixture(params=[asyncio.run, waiting.without_loop])
def run(request):
    return request.param


async def limited(work, *limits):
    """Which of the nested limits ran out, counted from the innermost."""
    if not limits:
        return await work()
    try:
        async with waiting.limit(limits[0]):
            return await limited(work, *limits[1:])
    except TimeoutError:
        return len(limits)


@pytest.mark.parametrize(("limits", "first"), [((30, 0.02), 1), ((0.02, 30), 2), ((0.02, None), 2)])
def test_the_nearest_limit_ends_a_wait(run, limits, first):
    assert run(limited(lambda: waiting.sleep(30), *limits)) == first


def test_a_limit_ends_a_command(run):
    assert run(limited(lambda: process.run(["sleep", "30"], timeout=20), 0.05)) == 1


def test_a_command_has_its_own_limit_too(run):
    with pytest.raises(process.NoAnswer):
        run(limited(lambda: process.run(["sleep", "30"], timeout=0.05), 20))


def test_a_limit_ends_the_wait_for_a_thread_and_for_a_lock(run):
    async def stuck():
        over = threading.Event()
        try:
            await waiting.in_thread(over.wait)
        finally:
            over.set()

    async def twice():
        async with process.alone("it"), process.alone("it"):
            pass

    assert run(limited(stuck, 0.02)) == run(limited(twice, 0.05)) == 1


def test_a_thread_gives_its_result_or_its_failure(run):
    assert run(waiting.in_thread(int, "7")) == 7
    with pytest.raises(ValueError, match="seven"):
        run(waiting.in_thread(int, "seven"))


def test_an_interrupt_as_a_command_starts_ends_it(monkeypatch):
    started, start = [], process._start

    def interrupted(*arguments):
        started.append(start(*arguments))
        signal.raise_signal(signal.SIGINT)
        return started[0]

    monkeypatch.setattr(process, "_start", interrupted)
    with pytest.raises(KeyboardInterrupt):
        waiting.without_loop(process.run(["sleep", "30"], timeout=20))
    started[0].communicate()
    assert started[0].returncode == -signal.SIGKILL


def test_waiting_for_input(run):
    out, into = os.pipe()
    assert run(limited(lambda: waiting.readable(out), 0.02)) == 1
    os.close(into)
    assert run(limited(lambda: waiting.readable(out), 30)) is None
    os.close(out)


def test_work_that_needs_a_loop_is_never_left_half_done_in_silence():
    with pytest.raises(RuntimeError, match="needs an event loop"):
        waiting.without_loop(asyncio.sleep(0))
    assert waiting.has_loop()

"""How fast this device runs a model, at the depth where it works: after the real tool list."""

import re
import statistics
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tensai_tui.agent.events import Failed, ToolCall
from tensai_tui.agent.session import Session
from tensai_tui.engine.local import stop_worker
from tensai_tui.engine.protocol import Finished, Progress, Sampling
from tensai_tui.i18n import _
from tensai_tui.measure.rehearsal import USER

#: Told what is going on, and how far it is.
Report = Callable[[str, float], None]

_PASSAGE = (
    "Sum this up. The ferry left at dawn with twelve passengers, two bicycles and a crate of hens. "
    "By the time it had cleared the harbour wall the wind had turned, and the captain chose the "
    "longer way, behind the islands, where the water stays calm. Nobody complained. The baker "
    "handed round what was left of the morning's bread, a child counted seals, and the vet slept "
    "on a coil of rope until the bell rang for the first stop."
)
_QUESTION = "Explain in detail how a bicycle works, part by part."
_SHORT_REPLY, _LONG_REPLY = 8, 40
_ACTION_TOKENS = 48
_passages = count(1)


class Round(NamedTuple):
    """`depth` tokens were in the context already. Speeds are in tokens a second."""

    depth: int
    read_tokens: int
    reading: float
    written_tokens: int
    writing: float


class Memory(NamedTuple):
    resident_bytes: int
    peak_bytes: int
    #: The part that is not a mapped file, and that the system therefore cannot take back.
    private_bytes: int


def median_round(rounds: Sequence[Round]) -> Round:
    return Round(*map(statistics.median_low, zip(*rounds, strict=True)))


def memory_of(pid: int) -> Memory | None:
    with suppress(OSError, KeyError):
        sizes = dict(re.findall(r"(\w+):\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text()))
        return Memory(*(1024 * int(sizes[name]) for name in ("VmRSS", "VmHWM", "RssAnon")))
    return None


async def _reply(
    rehearsal: Session, text: str, max_tokens: int, report: Report | None = None
) -> Finished:
    request = rehearsal.chat().request(USER, draft=text)
    request = request._replace(
        may_call=False, thinking=False, max_tokens=max_tokens, sampling=Sampling()
    )
    async for event in rehearsal.engine().generate(request):
        if isinstance(event, Finished):
            finished = event
        elif isinstance(event, Progress) and report:
            reading = event.stage == "reading"
            report(
                _("Reading the tool list") if reading else _("Loading the model"), event.fraction
            )
    return finished


async def read_prefix(rehearsal: Session, report: Report) -> None:
    """Have the model loaded and the tool list read, so that nothing else is timed with them."""
    await _reply(rehearsal, ".", 1, report)


async def load_seconds(rehearsal: Session, report: Report) -> float:
    """From no engine to a model that holds the tool list, which comes from the disk."""
    await read_prefix(rehearsal, report)  # It also waits for any reply under way to end.
    stop_worker()
    report(_("Loading the model"), 0.0)
    started = time.perf_counter()
    async for _event in rehearsal.engine().warm(rehearsal.chat().request(USER, draft="")):
        pass
    return time.perf_counter() - started


async def one_round(rehearsal: Session) -> Round:
    # The number keeps the passage from being found in the cache.
    read = await _reply(rehearsal, f"{next(_passages)}. {_PASSAGE}", 1)
    # A reply's first tokens may come with the prompt, and its last is never read back. The
    # difference between two replies holds only tokens that were written one at a time.
    short = await _reply(rehearsal, _QUESTION, _SHORT_REPLY)
    long = await _reply(rehearsal, _QUESTION, _LONG_REPLY)
    written = long.output_tokens - short.output_tokens
    seconds = long.write_seconds - short.write_seconds
    if written < _SHORT_REPLY or seconds <= 0:  # The model had little to say.
        written, seconds = long.output_tokens, long.write_seconds
    new = read.prompt_tokens - read.cached_tokens
    return Round(read.cached_tokens, new, new / read.read_seconds, written, written / seconds)


async def rounds(rehearsal: Session, number: int, report: Report, label: str) -> list[Round]:
    await read_prefix(rehearsal, report)
    results = []
    for done in range(number):
        report(label, done / number)
        results.append(await one_round(rehearsal))
    return results


async def action_seconds(rehearsal: Session, report: Report) -> AsyncIterator[float | None]:
    """For each everyday request whose tool is on, the wait for a call; None if there was none."""
    offered = rehearsal.toolbox.enabled(rehearsal.settings)
    requests = [_(tool.checks.timed) for tool in offered if tool.checks.timed]
    for done, text in enumerate(requests):
        report(_("Timing actions"), done / len(requests))
        yield await _until_call(rehearsal, text)


async def _until_call(rehearsal: Session, text: str) -> float | None:
    chat = rehearsal.chat()
    chat.set_options(chat.options._replace(max_tokens=_ACTION_TOKENS))
    started = time.perf_counter()
    async with aclosing(chat.send(text, USER).events()) as events:
        async for event in events:
            if isinstance(event, Failed):
                raise event.error
            if isinstance(event, ToolCall):
                return time.perf_counter() - started
    return None

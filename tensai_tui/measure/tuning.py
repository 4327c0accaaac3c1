"""Looking for faster engine settings, one at a time: on a phone each trial takes minutes."""

import os
from collections.abc import AsyncGenerator, Sequence
from pathlib import Path
from typing import NamedTuple

from tensai_tui import paths
from tensai_tui.engine.local import stop_worker
from tensai_tui.engine.protocol import EngineError
from tensai_tui.engine.states import SHARED
from tensai_tui.measure import speed
from tensai_tui.measure.rehearsal import rehearsal
from tensai_tui.settings import Settings
from tensai_tui.termux import hardware
from tensai_tui.tools.toolbox import Toolbox

THREADS, FLASH_ATTENTION, CACHE_TYPE = (
    f"engine.{name}" for name in ("threads", "flash_attention", "cache_type")
)
_ROUNDS = 2
_CLEAR_WIN = 0.95
# What an everyday request has the model read and write.
_READ_TOKENS, _WRITTEN_TOKENS = 50, 30

Change = tuple[str, int | str]


class Trial(NamedTuple):
    key: str
    value: int | str
    #: Empty if the engine could not run that way, and `problem` says why.
    rounds: list[speed.Round]
    kept: bool
    problem: str = ""


def changes(settings: Settings) -> list[Change]:
    usual, cores = hardware.thread_count(), len(os.sched_getaffinity(0))
    counts = {usual // 2, usual - 1, usual, min(usual + 2, cores), cores}
    found: list[Change] = [(THREADS, n) for n in sorted(counts - {0, settings[THREADS] or usual})]
    if settings[CACHE_TYPE] != "f16":  # Such a cache always has flash attention.
        return [*found, (CACHE_TYPE, "f16")]
    flash = "off" if settings[FLASH_ATTENTION] == "on" else "on"
    return [*found, (FLASH_ATTENTION, flash), (CACHE_TYPE, "q8_0")]


def expected_seconds(planned: Sequence[Change], usual: speed.Round, load_seconds: float) -> float:
    """Any change but the threads has the model loaded and the tool list read again."""
    one_round = 1.5 * (usual.read_tokens / usual.reading + usual.written_tokens / usual.writing)
    reloads = sum(key != THREADS for key, _value in planned)
    reload = load_seconds + usual.depth / usual.reading
    return len(planned) * _ROUNDS * one_round + reloads * reload


def clearly_wins(trial: Sequence[speed.Round], best: Sequence[speed.Round]) -> bool:
    """Its worst round must beat the other's best: a phone's speed drifts as it heats."""

    def wait(each: speed.Round) -> float:
        return _READ_TOKENS / each.reading + _WRITTEN_TOKENS / each.writing

    return max(map(wait, trial)) < _CLEAR_WIN * min(map(wait, best))


def _prefix_files() -> set[Path]:
    return set(paths.cache_dir().rglob(f"{SHARED}-*"))


async def tune(
    toolbox: Toolbox,
    model: str,
    planned: Sequence[Change],
    best: Sequence[speed.Round],
    report: speed.Report,
) -> AsyncGenerator[Trial, None]:
    """Try each change on top of those kept so far. Only a run that ends saves them."""
    kept: dict[str, int | str] = {}
    before = _prefix_files()
    winners: set[Path] = set()
    spared: set[Path] = set()
    try:
        for key, value in planned:
            earlier = _prefix_files()
            session = rehearsal(Settings(kept | {key: value}), toolbox, model)
            try:
                label = f"{key.removeprefix('engine.')} {value}"
                rounds = await speed.rounds(session, _ROUNDS, report, label)
            except EngineError as error:
                if error.code == "engine_stopped":
                    raise
                yield Trial(key, value, [], kept=False, problem=error.message)
                continue
            finally:
                session.close()
            if wins := clearly_wins(rounds, best):
                kept[key], best, winners = value, rounds, _prefix_files() - earlier
            yield Trial(key, value, rounds, wins)
        if kept:
            Settings().update(kept)
        spared = winners
    finally:
        stop_worker()  # It may hold the last trial's model, and be about to save its state.
        for file in _prefix_files() - before - spared:
            file.unlink(missing_ok=True)

import asyncio
import os

import pytest

from tensai_tui import paths
from tensai_tui.engine.local import stop_worker, worker_status
from tensai_tui.engine.protocol import EngineError, Finished
from tensai_tui.measure import speed, tuning
from tensai_tui.settings import Settings
from tests.support.tools import TOOLBOX

USUAL = speed.Round(depth=600, read_tokens=100, reading=15, written_tokens=32, writing=8)
FLASH_ON, SMALL_CACHE = (tuning.FLASH_ATTENTION, "on"), (tuning.CACHE_TYPE, "q8_0")


def at(*paces):
    return [USUAL._replace(reading=15 * pace, writing=8 * pace) for pace in paces]


def states():
    return sorted(file.name for file in paths.cache_dir().rglob("*.state"))


@pytest.fixture
def model(settings, small_model):
    """A real model with two tools, so that its prefix is quickly read."""
    disabled = sorted(TOOLBOX.keys() - {"calculate", "set_timer"})
    chosen = {"model": "small", "models.small.path": str(small_model)}
    others = {"models.small.tools": "generic", "tools.disabled": disabled, "engine.threads": 1}
    settings.update(chosen | others)
    yield
    stop_worker()


@pytest.fixture
def trials(monkeypatch):
    """Tunes with the given outcome for each change. Each trial leaves a state."""

    def tune(outcomes):
        async def rounds(rehearsal, number, report, label):
            tried.append(rehearsal.settings.overrides)
            (paths.private_dir(paths.cache_dir() / "states") / f"shared-{label}.state").touch()
            if isinstance(outcome := next(remaining), BaseException):
                raise outcome
            return at(outcome, outcome)

        async def run():
            return [
                trial async for trial in tuning.tune(TOOLBOX, "", list(outcomes), at(1, 1), print)
            ]

        remaining = iter(outcomes.values())
        monkeypatch.setattr(speed, "rounds", rounds)
        return asyncio.run(run())

    tried = tune.tried = []
    return tune


def test_bench_measures_without_acting_or_storing(tensai, model, phone, store, monkeypatch):
    monkeypatch.setattr("tensai_tui.cli.bench._ROUNDS", 2)
    [figures] = tensai("bench", "--json").events
    assert (figures["type"], figures["model"], figures["requests"]) == ("summary", "small", 2)
    assert figures["depth"] > 50
    assert 90 < figures["read_tokens"] < 200  # The passage every time, and never the prefix.
    assert (figures["action_seconds"] is None) == (figures["calls"] == 0)
    assert figures["peak_bytes"] >= figures["resident_bytes"] > 100e6
    assert (phone.opened, store.chats.recent(1)) == ([], [])
    assert [name.partition("-")[0] for name in states()] == ["shared"]


def test_a_real_trial_that_loses_leaves_no_state(tensai, model, settings, monkeypatch):
    settings.update({"language": "fr", "tools.local": False, "tools.phone": False})
    before = settings.file.read_text()
    monkeypatch.setattr("tensai_tui.cli.bench._ROUNDS", 1)
    monkeypatch.setattr(tuning, "_ROUNDS", 1)
    monkeypatch.setattr(tuning, "changes", lambda settings: [FLASH_ON])
    monkeypatch.setattr(tuning, "clearly_wins", lambda trial, best: False)
    done = tensai("bench", "--tune")
    assert "Demandes suivies d'un appel : 0 sur 0." in done.out
    assert "flash_attention on" in done.out
    assert max(map(len, (done.out + done.err).splitlines())) <= 50
    assert (len(states()), worker_status(), settings.file.read_text()) == (1, None, before)


def test_a_remote_model_is_refused(tensai, settings):
    settings.update({"model": "far", "models.far.url": "https://models.example/v1"})
    done = tensai("bench")
    assert (done.code, done.out) == (2, "")
    assert "far runs on a server" in done.err


@pytest.mark.parametrize(("long_reply", "written", "writing"), [(40, 32, 10), (8, 8, 20)])
def test_writing_leaves_out_tokens_that_came_with_the_prompt(
    monkeypatch, long_reply, written, writing
):
    async def reply(rehearsal, text, max_tokens):
        tokens = min(max_tokens, long_reply)
        return Finished("length", 700, 600, tokens, 0, 5.0, (tokens - 4) / 10)

    monkeypatch.setattr(speed, "_reply", reply)
    assert asyncio.run(speed.one_round(None)) == pytest.approx((600, 100, 20, written, writing))


@pytest.mark.parametrize(
    ("trial", "best", "wins"),
    [((1.2, 1.3), (1, 1.1), True), ((1.03, 1.04), (1, 1), False), ((2, 1), (1, 1), False)],
)
def test_only_a_clear_win_counts(trial, best, wins):
    assert tuning.clearly_wins(at(*trial), at(*best)) == wins


def test_changes_differ_from_the_settings(monkeypatch):
    monkeypatch.setattr(tuning.hardware, "thread_count", lambda: 4)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(8))
    planned = tuning.changes(Settings())
    assert planned == [*((tuning.THREADS, n) for n in (2, 3, 6, 8)), FLASH_ON, SMALL_CACHE]
    assert tuning.expected_seconds(planned, USUAL, 5) == pytest.approx(6 * 32 + 2 * 45)
    others = tuning.changes(Settings({tuning.THREADS: 2, tuning.CACHE_TYPE: "q8_0"}))
    assert [value for _key, value in others] == [3, 4, 6, 8, "f16"]


def test_tuning_builds_on_its_wins_and_keeps_the_last_winners_state(trials):
    results = trials({(tuning.THREADS, 3): 1.2, FLASH_ON: 1.5, SMALL_CACHE: 1.4})
    assert [trial.kept for trial in results] == [True, True, False]
    tried = {key: value for key, value in trials.tried[-1].items() if key.startswith("engine.")}
    assert tried == dict([(tuning.THREADS, 3), FLASH_ON, SMALL_CACHE])
    assert [Settings()[trial.key] for trial in results] == [3, "on", "f16"]
    assert states() == ["shared-flash_attention on.state"]


def test_a_setting_that_the_model_refuses_is_passed_over(trials):
    results = trials({SMALL_CACHE: EngineError("No such cache."), FLASH_ON: 2})
    assert [(each.kept, each.problem) for each in results] == [
        (False, "No such cache."),
        (True, ""),
    ]


def test_stopped_tuning_saves_nothing(trials):
    with pytest.raises(EngineError):
        trials({FLASH_ON: 2, SMALL_CACHE: EngineError("Stopped.", code="engine_stopped")})
    assert (Settings()[tuning.FLASH_ATTENTION], states()) == ("auto", [])

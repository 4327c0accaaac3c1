"""The background worker as its clients meet it: a real process, on real and tiny models."""

import asyncio
import fcntl
import json
import os
import random
import signal
import socket
import subprocess
import sys
from contextlib import aclosing, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui import i18n, paths
from tensai_tui.engine import local, wire
from tensai_tui.engine.local import LocalEngine, drop_state, stop_worker, worker_status
from tensai_tui.engine.protocol import (
    EngineError,
    Finished,
    ModelSpec,
    Progress,
    Ready,
    Request,
    Text,
)
from tests.support.cli import TENSAI, events_of, wait_until
from tests.support.headers import grow, write_gguf
from tests.support.real_templates import template_files, turns

HELLO = Request("Be brief.", turns("Hello"), max_tokens=3)
LONG = HELLO._replace(messages=turns("one two three four " * 900))
BACKGROUND = {"engine.idle_minutes": 1, "engine.notifications": True, "engine.wake_lock": False}


@pytest.fixture(autouse=True)
def no_worker_left(home):
    yield
    stop_worker()


def engine_for(file, background=(), **options):
    return LocalEngine(
        ModelSpec("test", str(file), threads=1, **options),
        BACKGROUND | {"language": "en"} | dict(background),
    )


@pytest.fixture
def tiny(tiny_models):
    return engine_for(tiny_models["llama"])


async def ask(engine, request=HELLO):
    events = [event async for event in engine.generate(request)]
    assert isinstance(events[-1], Finished)
    return events


async def refusal(engine, request=HELLO):
    with pytest.raises(EngineError) as caught:
        await ask(engine, request)
    assert "\n" not in caught.value.message
    return caught.value


def fractions(events, stage):
    return [each.fraction for each in events if isinstance(each, Progress) and each.stage == stage]


async def reading(stream):
    async for event in stream:
        if isinstance(event, Progress) and event.stage == "reading" and event.fraction:
            return


def states():
    return sorted(file.name.partition("-")[0] for file in paths.cache_dir().glob("states/*.state"))


def tensai(*arguments):
    done = subprocess.run([*TENSAI, *arguments], capture_output=True, text=True, input="")
    assert done.returncode == 0, done.stderr
    return done.stdout


async def test_a_real_model_loads_once_stops_while_reading_and_survives_a_kill(small_model):
    engine = engine_for(small_model)
    first = await ask(engine)
    loading = fractions(first, "loading")
    assert loading == sorted(loading) and loading[0] == 0 and loading[-1] > 0.9
    assert isinstance(first[len(loading)], Ready) and any(isinstance(e, Text) for e in first)
    assert await engine.count_tokens("one two three") == 3

    async with aclosing(engine.generate(LONG)) as stream:
        await reading(stream)
    wait_until(lambda: worker_status()["requests"] == 0)
    assert 64 <= worker_status()["cached"] < 2000
    again = await ask(engine)
    assert not fractions(again, "loading") and again[-1].cached_tokens

    story = HELLO._replace(messages=turns("Tell a very long story."), max_tokens=2000)
    with pytest.raises(EngineError, match="stopped unexpectedly") as caught:
        async for event in engine.generate(story):
            if isinstance(event, Text) and (status := worker_status()):
                os.kill(status["pid"], signal.SIGKILL)
    assert caught.value.code == "engine_died"
    assert (await ask(engine))[-1].cached_tokens


async def test_a_second_client_waits_and_a_stopped_engine_says_so(small_model):
    engine = engine_for(small_model)
    async with aclosing(engine.generate(LONG)) as first, aclosing(engine.generate(HELLO)) as second:
        await reading(first)
        assert await anext(second) == Progress("waiting")
        assert await asyncio.to_thread(stop_worker)
        for stream in (first, second):
            with pytest.raises(EngineError) as caught:
                [event async for event in stream]
            assert caught.value.code == "engine_stopped"


async def test_warming_gives_way_to_a_reply(small_model):
    engine = engine_for(small_model)
    engine.warm_later(LONG)
    wait_until(lambda: worker_status().get("cached"))
    assert not fractions(await ask(engine), "waiting")
    assert worker_status()["requests"] == 0


async def test_a_client_that_warms_behind_a_detached_job_sees_all_the_progress(small_model):
    engine, events = engine_for(small_model), []
    engine.warm_later(LONG)
    async with aclosing(engine.warm(LONG)) as stream:
        async for event in stream:
            events.append(event)
            if fractions(events, "reading"):
                break
        assert fractions(events, "loading") and fractions(events, "reading")
        assert worker_status()["cached"] < 2000


def test_a_real_model_runs_under_qwen3s_template_with_thinking(small_model, settings):
    template = str(template_files()["Qwen-Qwen3-0.6B"])
    options = {"models.small.path": str(small_model), "models.small.template": template}
    settings.update(options | {"model": "small", "engine.threads": 1, "tools.local": False})
    *events, done = events_of(tensai("ask", "--think", "--json", "--max-tokens=6", "Hello"))
    assert {"text", "thinking"} & {event["type"] for event in events}
    assert done["reason"] in ("stop", "length")
    assert "small is loaded" in tensai("engine")
    assert json.loads(tensai("engine", "stop", "--json")) == {"running": False, "stopped": True}
    assert tensai("engine", "status") == "The engine is not running.\n"


async def test_bad_models_get_one_sentence_and_the_next_request_works(tiny, tmp_path):
    whole = Path(tiny.spec.path).read_bytes()
    for name, data in {"empty": b"", "cut": whole[:-1], "text": b"<html>" * 9}.items():
        (tmp_path / name).write_bytes(data)
    write_gguf(tmp_path / "strange", architecture="strange")
    write_gguf(tmp_path / "hollow")
    grow(write_gguf(tmp_path / "huge"), 1 << 40)
    await ask(tiny)
    worker = worker_status()["pid"]
    for name, code, words in [
        ("missing", "model_not_found", "does not exist"),
        ("empty", "bad_model", "is empty"),
        ("cut", "bad_model", "cut short"),
        ("text", "bad_model", "not a GGUF"),
        ("huge", "will_not_fit", "tensai models use test --load-anyway"),
        ("strange", "unsupported_model", "architecture strange"),
        ("hollow", "bad_model", "could not be loaded"),
    ]:
        error = await refusal(engine_for(tmp_path / name))
        assert error.code == code and words in error.message
        if name == "huge":
            assert worker_status()["path"] == tiny.spec.path
    for template in (tmp_path / "missing", tmp_path / "text"):
        assert (
            await refusal(engine_for(tiny.spec.path, template=str(template)))
        ).code == "bad_template"
    i18n.use("fr")
    assert "ne prend pas en charge" in (await refusal(engine_for(tmp_path / "strange"))).message
    await ask(tiny)
    assert worker_status()["pid"] == worker


async def test_r20_a_long_chat_goes_on_and_a_long_message_is_refused_unread(tiny):
    assert (await refusal(tiny, LONG)).code == "too_long"
    assert worker_status()["cached"] == 0
    events = await ask(tiny, HELLO._replace(messages=turns(*["words " * 20] * 21)))
    (ready,) = [event for event in events if isinstance(event, Ready)]
    assert ready.dropped_turns and events[-1].prompt_tokens <= ready.context / 2


async def test_a_worker_of_another_build_is_replaced(tiny, monkeypatch):
    await ask(tiny)
    old, builds, ours = worker_status()["pid"], iter(["newer"]), wire.encode

    def encode(message):
        """Only the first worker finds that it differs from this client."""
        return ours(message | {"build": next(builds, wire.build())})

    monkeypatch.setattr(wire, "encode", encode)
    assert fractions(await ask(tiny), "loading")
    assert worker_status()["pid"] != old


@pytest.mark.parametrize("folder", ["deep/" * 30, "relative"], ids=["over 108 bytes", "relative"])
async def test_any_home_will_do(tiny, tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TENSAI_HOME", folder)
    await ask(tiny)
    assert (tmp_path / folder / "run" / "engine.sock").is_socket() and states() == ["shared"]
    assert paths.run_dir().stat().st_mode & 0o777 == 0o700


async def test_r18_notifications_last_until_the_idle_worker_leaves(tiny, phone):
    def shown():
        return " ".join(map(str, phone.state["notifications"].values()))

    await ask(tiny)
    wait_until(lambda: "kept in memory" in shown())
    assert "Unload" in shown()
    await ask(engine_for(tiny.spec.path, {"engine.idle_minutes": 0.001}))
    wait_until(lambda: not local._lock_holder())
    assert not shown() and not wire.socket_file().exists()


async def test_r18_a_notification_shows_the_loading(small_model, phone):
    await ask(engine_for(small_model))
    wait_until(lambda: any("%" in str(call) for call in phone.calls("termux-notification")))


def test_nobody_waits_for_a_worker_that_is_starting(tiny, monkeypatch):
    workers, popen = [], subprocess.Popen

    def frozen(*arguments, **options):
        workers.append(popen(*arguments, **options))
        workers[-1].send_signal(signal.SIGSTOP)

    monkeypatch.setattr(subprocess, "Popen", frozen)
    try:
        tiny.warm_later(HELLO._replace(messages=turns("A", "Hi", ""), chat_id="a1"))
        drop_state("a1")
        tiny.warm_later(HELLO._replace(messages=turns("B", "Hi", ""), chat_id="b2"))
        assert asyncio.run(tiny.count_tokens("some words")) > 0
    finally:
        (worker,) = workers
        worker.send_signal(signal.SIGCONT)
    wait_until(lambda: "b2" in states())
    assert states() == ["b2", "shared"]


async def test_a_worker_that_is_leaving_is_waited_for_by_replies_only(tiny):
    with (paths.private_dir(paths.run_dir()) / "engine.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        tiny.warm_later(HELLO)
        stream = tiny.generate(HELLO)
        assert await anext(stream) == Progress("waiting")
    assert isinstance([event async for event in stream][-1], Finished)


async def test_clients_that_start_together_share_one_worker(tiny):
    replies = await asyncio.gather(*(asyncio.to_thread(asyncio.run, ask(tiny)) for _n in range(4)))
    assert sum(bool(fractions(events, "loading")) for events in replies) == 1


async def test_a_worker_that_cannot_start_points_to_the_doctor(tiny, tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise ImportError('a broken build')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "Run tensai doctor" in (await refusal(tiny)).message
    assert "a broken build" in local.log_file().read_text()


def test_the_bindings_import_on_android():
    # A desktop Python cannot look up its own build or library under that name, so it does so first.
    program = (
        "import ctypes, sys, sysconfig; sysconfig.get_config_vars(); sys.platform = 'android'\n"
        "from tensai_tui.engine.worker.bindings import llama\n"
        "print(sys.platform, llama.llama_max_devices() > 0)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "android True\n"


def damaged(value, dice):
    """`value` with one part of it replaced or left out."""
    if not isinstance(value, dict | list) or not value or dice.random() < 0.15:
        return dice.choice([None, -1, 1.5, "", "x", [], {}, [[]], True])
    copy = value.copy()
    key = dice.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if dice.random() < 0.2:
        del copy[key]
    else:
        copy[key] = damaged(copy[key], dice)
    return copy


async def test_no_message_crashes_or_hangs_the_worker(tiny):
    await ask(tiny)
    worker, dice = worker_status()["pid"], random.Random(0)
    job = json.loads(wire.encode(tiny._job("generate", HELLO)))
    build = {"build": job.pop("build")}
    others = [{"type": "count", "path": tiny.spec.path, "text": "a"}, {"type": "drop", "chat": "a"}]
    messages = [damaged(dice.choice([job] * 8 + others), dice) for _n in range(150)]
    lines = [json.dumps(each | build if isinstance(each, dict) else each) for each in messages]
    for line in [*map(str.encode, lines), b"", b"\xff\0", b"[" * 100_000]:
        with socket.socket(socket.AF_UNIX) as client, wire.socket_address() as address:
            client.connect(address)
            client.sendall(line + b"\n")
            last = client.makefile("rb").readlines()[-1]
        assert wire.decode(last)["type"] in ("end", "error", "count"), line
    await ask(tiny)
    assert worker_status()["pid"] == worker


JSON = st.recursive(st.none() | st.integers() | st.text(max_size=3), st.lists, max_leaves=6)
KINDS = st.sampled_from(["Text", "Call", "Finished", "error", "other"]) | JSON


@given(
    st.binary() | st.fixed_dictionaries({"type": KINDS}, optional={"fields": JSON}).map(wire.encode)
)
def test_any_line_from_a_worker_is_an_event_or_a_clear_error(line):
    with suppress(EngineError):
        event = wire.unpack_event(wire.decode(line))
        assert wire.unpack_event(wire.decode(wire.encode(wire.pack_event(event)))) == event


async def test_a_worker_whose_socket_file_is_gone_makes_way_for_a_new_one(tiny):
    await ask(tiny)
    first = worker_status()["pid"]
    wire.socket_file().unlink()
    await asyncio.wait_for(ask(tiny), 60)
    assert worker_status()["pid"] != first

import asyncio
import io
import json
import resource
import subprocess
import sys
import time

import pytest

from tensai_tui import paths
from tensai_tui.cli import main
from tensai_tui.engine.local import stop_worker, worker_status
from tensai_tui.settings.keys import get_key
from tests.support.fake_server import fake_server  # noqa: F401
from tests.support.headers import gguf_files, grow, write_gguf

REPO, FILE = "bartowski/Qwen_Qwen3-1.7B-GGUF", "Qwen_Qwen3-1.7B-Q4_K_M.gguf"
TEMPLATE = (
    "{{ tools|tojson if tools }}{% for m in messages %}{{ m.content }}"
    "{% for c in m.tool_calls %}<tool_call>\n{{ c.function|tojson }}\n</tool_call>{% endfor %}"
    "{% endfor %}{% if not enable_thinking %}<think></think>{% endif %}"
)
DATA = gguf_files(FILE, template=TEMPLATE)[FILE]
TENSAI = [sys.executable, "-m", "tensai_tui"]


@pytest.fixture
def models(hub, ram, warmed, capsys, monkeypatch):
    ram(6)
    hub.repos[REPO] = {FILE: DATA}

    def run(*arguments, code=0, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main(["models", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert status == code, err
        return out + err

    return run


def wait_for(condition):
    while not condition():
        time.sleep(0.02)


def test_first_run_from_the_suggestion_to_its_removal(models, hub, warmed):
    assert "Qwen3-1.7B (suggested, Apache-2.0)\n    1.3 GB · runs well · tools" in models()
    assert not hub.requests
    hub.faults = ["cut", "no_range"]
    said = models("pull")
    assert "* Qwen3-1.7B\n    0 MB · runs well · tools · thinking" in said
    assert "Downloading" in said
    assert warmed == ["Qwen3-1.7B"]
    rows = [json.loads(line) for line in models("list", "--json").splitlines()]
    assert [row["in_use"] for row in rows if row["name"] == "Qwen3-1.7B"] == [True]
    assert "add --yes" in models("remove", "qwen3-1.7b", code=2)
    models("remove", "qwen3-1.7b", "--yes")
    assert not list(paths.models_dir().iterdir())
    assert "no model yet" in models("list")


def test_a_refused_download_says_why_and_offers_other_ways(models, hub):
    hub.gated.add(REPO)
    said = models("pull", code=1)
    assert "is gated" in said
    assert "tensai models add FILE" in said


def test_a_killed_download_is_listed_then_resumed(models, hub):
    hub.faults = ["stall"]
    with subprocess.Popen([*TENSAI, "models", "pull", REPO], stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: any(file.stat().st_size for file in paths.models_dir().rglob("*.part")))
        process.kill()
    assert f"{REPO}:{FILE} (" in models("list")
    assert "* Qwen3-1.7B" in models("pull", f"{REPO}:{FILE}")
    assert hub.ranges()[-1].startswith("bytes=")
    assert "Unfinished" not in models("list")


def test_a_disk_that_fills_up_is_explained_and_can_be_freed(models):
    # The kernel refuses the write, as it does when the disk is full.
    full = subprocess.run(
        [*TENSAI, "models", "pull", REPO],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
        capture_output=True,
        text=True,
    )
    assert full.returncode == 1
    assert "Cannot write" in full.stderr
    assert "Deleted the unfinished" in models("remove", "Qwen3-1.7B")
    assert not list(paths.models_dir().iterdir())


def test_a_model_that_will_not_fit_is_loaded_only_if_asked(models, tmp_path, warmed, settings):
    file = grow(write_gguf(tmp_path / "big.gguf"), 5_000_000_000)
    said = models("add", file, "--tools", "Generic")
    assert "5.0 GB · will not fit · generic tools" in said
    assert "tensai models use big --load-anyway" in said
    assert not warmed
    models("use", "BIG", "--load-anyway")
    settings.refresh()
    assert settings["models.big.load_anyway"]
    assert warmed == ["big"]


def test_use_takes_a_file_and_refuses_a_spoilt_one(models, tmp_path, settings):
    first, second = write_gguf(tmp_path / "a.gguf"), write_gguf(tmp_path / "b.gguf")
    models("add", first)
    assert "* b\n" in models("use", second)
    first.write_bytes(b"")
    assert "is empty" in models("use", "a", code=1)
    assert "is empty" in models("list")
    settings.refresh()
    assert settings["model"] == "b"


def test_search(models, hub):
    assert "No model found" in models("search", "nothing")
    hub.found = [{"id": "a/b\x1b[2J", "downloads": 12, "gated": "auto", "gguf": {"total": 6e8}}]
    assert "a/b[2J\n    0.6B parameters · downloads: 12 · gated" in models("search", "two", "words")


async def test_r13_a_server_needs_the_internet_level_and_is_never_chosen_for_the_user(
    models, server, settings, monkeypatch
):
    def in_thread(*arguments, **options):
        return asyncio.to_thread(models, *arguments, **options)

    monkeypatch.setattr("signal.signal", lambda *arguments: None)  # For the main thread only.
    assert "Internet level is off" in await in_thread("add", server.url, code=1)
    assert not server.connections
    settings.set("tools.internet", True)
    server.key, server.models = "secret", [{"id": "big"}, {"id": "org/huge:8b"}]
    assert "Add --key" in await in_thread("add", server.url, code=1)
    keyed = ("add", server.url, "--key")
    assert "It lists: big, org/huge:8b" in await in_thread(*keyed, stdin="secret\n", code=2)
    said = await in_thread(*keyed, "--remote-model", "org/huge:8b", stdin="secret\r\n")
    assert "whole chats go to 127.0.0.1" in said
    settings.refresh()
    assert (settings["model"], get_key("huge-8b-remote")) == ("", "secret")
    assert settings["models.huge-8b-remote.url"] == f"{server.url}/v1"
    await in_thread("remove", "huge-8b-remote")
    assert not get_key("huge-8b-remote")


def test_a_real_model_is_pulled_answers_and_is_unloaded_when_removed(hub, small_model, settings):
    def tensai(*arguments):
        return subprocess.run([*TENSAI, *arguments], capture_output=True, text=True, input="")

    hub.repos["a/b"] = {"small-Q8_0.gguf": small_model.read_bytes()}
    hub.faults = ["cut"]
    settings.update({"engine.threads": 1, "chat.max_tokens": 4})
    try:
        asked = tensai("ask", "-m", "a/b", "--temperature=0", "Hello")
        assert asked.stdout.strip(), asked.stderr
        assert worker_status()["model"] == "small-Q8_0"
        assert tensai("models", "remove", "a/b", "--yes").returncode == 0
        assert worker_status() is None
    finally:
        stop_worker()

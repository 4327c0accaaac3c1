import asyncio
import shutil
from pathlib import Path

import pytest

from tensai_tui import paths
from tensai_tui.errors import TensaiError
from tensai_tui.models import manage
from tensai_tui.models.catalogue import resolve
from tensai_tui.models.library import find_model, needs_pull
from tensai_tui.models.pull import choose_gguf, pull
from tensai_tui.settings.keys import set_key
from tensai_tui.web.hub import HubFile, search
from tests.support.headers import gguf_files
from tests.support.hub import TOKEN

REPO, FILE = "acme/Tiny-GGUF", "tiny-Q4_K_M.gguf"
DATA = gguf_files()[FILE]
HALF = len(DATA) // 2


@pytest.fixture
def fetch(hub, settings):
    hub.repos[REPO] = {"README.md": b"Hello", FILE: DATA}

    async def fetch(reference=REPO, on_progress=lambda progress: None):
        return Path(find_model(settings, await pull(settings, reference, on_progress)).path)

    return fetch


def stored():
    return [file.name for file in paths.models_dir().rglob("*") if file.is_file()]


async def test_a_pull_registers_the_model_once_and_reports_progress(fetch, hub, settings):
    assert needs_pull(settings, REPO)
    seen = []
    file = await fetch(on_progress=seen.append)
    assert file.read_bytes() == DATA
    assert settings["model"] == "tiny-Q4_K_M"
    assert seen[-1] == ("checking", 1.0, len(DATA))
    hub.requests.clear()
    for spelling in (REPO.upper(), f"{REPO}:{FILE}", f"hf.co/{REPO}:q4_k_m"):
        assert not needs_pull(settings, spelling)
        assert await fetch(spelling) == file
    assert not hub.requests
    assert needs_pull(settings, f"{REPO}:Q8_0")


async def test_a_second_model_neither_takes_the_first_ones_name_nor_its_place(fetch, hub, settings):
    hub.repos["other/repo"] = {FILE: DATA}
    assert await fetch() != await fetch("other/repo")
    assert settings.model_names() == ["tiny-Q4_K_M", "tiny-Q4_K_M-2"]
    assert settings["model"] == "tiny-Q4_K_M"


async def test_a_spoilt_model_is_fetched_again_and_keeps_its_settings(fetch, settings):
    (await fetch()).write_bytes(DATA[:-1])
    settings.set("models.tiny-Q4_K_M.tools", "off")
    assert (await fetch()).read_bytes() == DATA
    assert find_model(settings).tools == "off"


@pytest.mark.parametrize(
    ("faults", "ranges"),
    [
        (["cut"], [None, f"bytes={HALF}-"]),
        (["cut", "no_range"], [None, f"bytes={HALF}-"]),
        (["cut", 416], [None, f"bytes={HALF}-", None]),
        ([503, 502], [None] * 3),
    ],
)
async def test_a_faulty_network_still_gives_the_whole_file(fetch, hub, faults, ranges):
    hub.faults = faults
    assert (await fetch()).read_bytes() == DATA
    assert hub.ranges() == ranges


async def test_tries_are_not_counted_while_they_get_further(fetch, hub):
    hub.faults = ["cut"] * 8
    assert (await fetch()).read_bytes() == DATA


async def test_a_download_that_never_gets_further_ends_and_resumes_later(fetch, hub):
    hub.faults = ["no_range, cut"] * 5
    with pytest.raises(TensaiError, match="it will resume"):
        await fetch()
    assert (await fetch()).read_bytes() == DATA
    assert hub.ranges()[-1] == f"bytes={HALF}-"


async def test_a_cancelled_pull_lets_a_waiting_one_resume(fetch, hub, settings):
    hub.faults = ["stall"]
    halfway, waiting = asyncio.Event(), asyncio.Event()
    first = asyncio.create_task(fetch(REPO, lambda seen: seen.fraction > 0.49 and halfway.set()))
    await halfway.wait()
    second = asyncio.create_task(
        fetch(REPO, lambda seen: seen.stage == "waiting" and waiting.set())
    )
    await waiting.wait()
    with pytest.raises(TensaiError, match="being downloaded"):
        manage.discard_unfinished(settings, REPO)
    first.cancel()
    assert (await second).read_bytes() == DATA
    assert hub.ranges() == [None, f"bytes={HALF}-"]


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize("served", [DATA[:HALF] + bytes(len(DATA) - HALF), DATA * 50], ids=len)
async def test_a_wrong_file_is_deleted_and_never_registered(fetch, hub, settings, served, masked):
    hub.served[FILE], hub.masks_hashes = served, masked
    with pytest.raises(TensaiError, match="arrived damaged"):
        await fetch()
    assert not stored()
    assert not settings.model_names()


async def test_a_file_that_is_no_model_is_not_kept(fetch, hub):
    hub.repos[REPO][FILE] = b"<html>"
    with pytest.raises(TensaiError, match="not a model"):
        await fetch()
    assert not stored()


async def test_too_little_space_is_said_before_downloading(fetch, hub, monkeypatch):
    usage = shutil.disk_usage("/")._replace(free=50_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    with pytest.raises(TensaiError, match="needs 100 MB of free space, and there is 50 MB"):
        await fetch()
    assert not hub.cdn_requests


@pytest.mark.parametrize("place", ["environment", "keys", "file"])
async def test_a_gated_model_needs_a_token_which_the_cdn_never_sees(
    fetch, hub, monkeypatch, tmp_path, place
):
    hub.gated.add(REPO)
    with pytest.raises(TensaiError, match=r"is gated.*set-key huggingface"):
        await fetch()
    if place == "environment":
        monkeypatch.setenv("HF_TOKEN", TOKEN)
    elif place == "keys":
        set_key("huggingface", TOKEN)
    else:
        (tmp_path / "hf-token").write_text(f"\ufeff{TOKEN}\r\n")
    assert (await fetch()).read_bytes() == DATA
    assert [request.headers["Authorization"] for request in hub.cdn_requests] == [None]


@pytest.mark.parametrize("token", ["hf_wrong", "hf_wrong\nHost: x", "hf_wrongé"])
async def test_a_bad_token_is_named_but_not_quoted(fetch, monkeypatch, token):
    monkeypatch.setenv("HF_TOKEN", token)
    with pytest.raises(TensaiError, match="refused your token") as caught:
        await fetch()
    assert "hf_wrong" not in caught.value.message


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((401,), "no repository acme/Tiny-GGUF"),
        ((403, {"X-Error-Code": "GatedRepo"}), "Accept its terms at http"),
        ((403,), "refused access"),
        ((429, {"RateLimit": '"api";r=0;t=188'}), "in 188 seconds"),
        ((500,), "error 500"),
        ((200, {}, b"<html>Wi-Fi sign-in</html>"), "sign-in"),
        ((200, {}, b'[{"path": 3}]'), "did not answer as"),
        ((200, {}, b"[]"), "no GGUF model"),
        ((200, {}, b"[", 100), "Cannot reach"),
    ],
)
async def test_a_refusal_says_why(fetch, hub, answer, said):
    hub.answer = answer
    with pytest.raises(TensaiError, match=said):
        await fetch()


@pytest.mark.parametrize(
    "name",
    ["../../../x.gguf", "{tmp}/x.gguf", "a/../../../x.gguf", "\x1b[2J.gguf", "x" * 300 + ".gguf"],
)
async def test_a_hostile_file_name_is_never_written(fetch, hub, tmp_path, name):
    hub.repos[REPO] = {name.format(tmp=tmp_path): DATA}
    with pytest.raises(TensaiError, match="no GGUF model"):
        await fetch()
    assert not list(tmp_path.rglob("*.gguf*"))


async def test_an_odd_file_name_stays_text(fetch, hub, settings):
    hub.repos[REPO] = {'a "b" [c] #1?%20.gguf': DATA}
    assert (await fetch()).read_bytes() == DATA
    assert settings["model"] == "a-b-c-1-20"


async def test_a_split_model_comes_whole_and_goes_whole(fetch, hub, settings):
    parts = gguf_files(tensors=["output.weight"], split_max_tensors=1)
    hub.repos[REPO] = {f"Q4_K_M/{name}": data for name, data in parts.items()}
    hub.page_size = 1
    assert (await fetch()).name == "tiny-Q4_K_M-00001-of-00002.gguf"
    assert sorted(stored()) == list(parts)
    assert not manage.unfinished(settings)
    await manage.remove(settings, "tiny-Q4_K_M")
    assert not list(paths.models_dir().iterdir())
    hub.repos[REPO].popitem()
    with pytest.raises(TensaiError, match="lacks Q4_K_M/tiny-Q4_K_M-00002"):
        await fetch()


FILES = [
    HubFile(REPO, path, 1, "")
    for path in ("mmproj-Q4_K_M.gguf", "m-BF16.gguf", "m-F16.gguf", "m.Q8_0.gguf", "m-Q4_0.gguf")
]


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (REPO, "m-Q4_0.gguf"),
        (f"{REPO}:f16", "m-F16.gguf"),
        (f" {REPO}:M.q8_0.GGUF ", "m.Q8_0.gguf"),
        (f"https://huggingface.co/{REPO}/tree/main", "m-Q4_0.gguf"),
        (f"https://huggingface.co/{REPO}/resolve/main/m%2DF16.gguf?download=true", "m-F16.gguf"),
    ],
)
def test_the_file_that_a_reference_means(text, path):
    assert [file.path for file in choose_gguf(resolve(text), FILES)] == [path]


def test_an_unknown_or_ambiguous_file_lists_the_choices():
    with pytest.raises(TensaiError, match=r"It has: m-BF16\.gguf, m-F16"):
        choose_gguf(resolve(f"{REPO}:Q2_K"), FILES)
    with pytest.raises(TensaiError, match=r"It has: m-Q4_0\.gguf, big-Q4_0\.gguf$"):
        choose_gguf(resolve(REPO), [*FILES, HubFile(REPO, "big-Q4_0.gguf", 1, "")])


@pytest.mark.parametrize(
    "text", ["", "qwen", "../x", "a/..", "a/b/c", "a b/c", "https://x.org/a/b"]
)
def test_what_is_not_a_reference_is_wrong_usage(text):
    with pytest.raises(TensaiError) as caught:
        resolve(text)
    assert caught.value.exit_code == 2


async def test_search_keeps_chat_models_and_sends_the_text_as_one_value(hub):
    hub.found = [
        {"id": "a/chat", "downloads": 9, "gated": "auto", "gguf": {"total": 1_700_000_000}},
        {"id": "a/pictures", "pipeline_tag": "text-to-image"},
    ]
    assert await search("a&limit=1 é") == [("a/chat", 9, 1_700_000_000, True)]
    assert "search=a%26limit%3D1" in hub.requests[0].path

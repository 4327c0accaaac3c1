import pytest

from tensai_tui import paths
from tensai_tui.agent.session import Session
from tensai_tui.models import manage
from tensai_tui.screens.models import ModelsScreen
from tensai_tui.settings.keys import get_key
from tests.support.headers import gguf_files, grow, write_gguf
from tests.support.hub import TOKEN
from tests.support.ui import launch

REPO, FILE = "bartowski/Qwen_Qwen3-1.7B-GGUF", "Qwen_Qwen3-1.7B-Q4_K_M.gguf"


@pytest.fixture
def session(hub, ram, warmed):
    """A real session, with no model, on a 6 GB phone."""
    ram(6)
    hub.repos[REPO] = {FILE: gguf_files(FILE)[FILE] + bytes(4_000_000)}
    opened = Session.open()
    yield opened
    opened.close()


async def back_in_the_chat(ui):
    await ui.until(lambda: ui.app.screen is ui.app.chat, "the chat")


async def test_first_run_suggests_downloads_on_request_and_resumes(session, hub, warmed):
    hub.faults = ["stall"]
    async with launch(session, command="model") as ui:
        await ui.snapshot("models_first_run")
        await ui.press("enter")
        await ui.sees("Licence: Apache-2.0")
        assert not hub.requests
        await ui.press("enter")
        await ui.sees("50%")
        await ui.snapshot("models_downloading")
        await ui.press("escape")
        await ui.sees("Unfinished downloads")
        await ui.tap("bartowski/")
        await ui.tap("Resume")
        await back_in_the_chat(ui)
    assert session.settings["model"] == "Qwen3-1.7B"
    assert "Qwen3-1.7B" in warmed
    assert hub.ranges()[-1].startswith("bytes=")


async def test_a_refusal_stays_on_screen_with_the_other_ways(session, hub):
    hub.gated.add(REPO)
    async with launch(session, command="model") as ui:
        await ui.tap("Qwen3-1.7B")
        await ui.tap("Download 1.3 GB")
        await ui.sees("is gated")
        await ui.snapshot("models_refused")
        await ui.press(*["down"] * 17, "enter")
        await ui.sees("Sent to Hugging Face only")
        await ui.type(f"{TOKEN}\n")
        await ui.loses("Sent to Hugging Face only")
        assert get_key("huggingface") == TOKEN
        await ui.press(*["up"] * 14)
        await ui.tap("Any repository")
        await ui.sees("OWNER/REPO:FILE")
        await ui.type(f"{REPO}\n")
        await back_in_the_chat(ui)


async def test_search_then_download_on_the_smallest_screen(session, hub):
    hub.repos["acme/b"] = gguf_files()
    hub.found = [{"id": "[red]x/y"}, {"id": "acme/b", "downloads": 7}]
    async with launch(session, size=(40, 16), command="model") as ui:
        await ui.tap("Search Hugging Face")
        await ui.sees("These words go to Hugging Face.")
        await ui.type("tiny\n")
        await ui.sees("[red]x/y")
        await ui.tap("acme/b")
        await back_in_the_chat(ui)
    assert session.settings["model"] == "tiny-Q4_K_M"


async def test_a_local_file_that_will_not_fit_needs_load_anyway(session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    grow(write_gguf(tmp_path / "big.gguf"), 5_000_000_000)
    async with launch(session, command="model") as ui:
        await ui.tap("A file on this device")
        await ui.sees("never deleted")
        await ui.type("big\n")
        await ui.sees("does not exist")
        await ui.type(".gguf\n")
        await ui.sees("big will not fit")
        assert not session.settings["models.big.load_anyway"]
        await ui.tap("Load anyway")
        await back_in_the_chat(ui)
    assert session.settings["models.big.load_anyway"]


async def test_generic_tools_use_and_remove(session, tmp_path):
    settings = session.settings
    manage.add_file(settings, str(grow(write_gguf(tmp_path / "mine.gguf"), 700_000_000)))
    manage.folder_of(REPO).mkdir(parents=True)
    file = grow(write_gguf(manage.folder_of(REPO) / FILE), 1_282_439_584)
    manage.set_options(settings, "Qwen3-1.7B", path=str(file), source=f"{REPO}:{FILE}")
    manage.set_options(settings, "box", url="http://127.0.0.1/v1")
    async with launch(session, screen=ModelsScreen(session)) as ui:
        await ui.sees("700 MB · runs well · no tools")
        await ui.press("tab")
        await ui.tap("Tools")
        await ui.tap("Generic tool prompt")
        await ui.sees("runs well · generic tools")
        await ui.snapshot("models")
        await ui.press("down", "tab")
        await ui.tap("Remove")
        await ui.sees("Remove Qwen3-1.7B and delete its 1.3 GB?")
        await ui.press("down", "enter")
        await ui.sees("Suggested")
        assert not list(paths.models_dir().iterdir())
        await ui.tap("box")
        await ui.sees("whole chats go to 127.0.0.1")
        assert settings["model"] == "mine"
        await ui.tap("Use it")
        await back_in_the_chat(ui)
    assert settings["model"] == "box"

"""tensai after install.sh --no-engine."""

import sys

import pytest

from tensai_tui.agent.session import Session
from tensai_tui.engine.local import log_file
from tensai_tui.engine.remote import RemoteEngine
from tests.support.headers import write_gguf
from tests.support.ui import launch

ADVICE = "need the engine, which is not installed. To add it: "


@pytest.fixture(autouse=True)
def no_engine(monkeypatch):
    monkeypatch.setitem(sys.modules, "llama_cpp", None)


@pytest.fixture
def model(tensai, tmp_path):
    write_gguf(tmp_path / "tiny.gguf")
    added = tensai("models", "add", tmp_path / "tiny.gguf")
    assert added.code == 0 and ADVICE in added.err


@pytest.mark.parametrize("command", ["ask why", "bench", "doctor", "engine", "models list"])
def test_with_no_model_each_command_says_how_to_add_it(tensai, command):
    done = tensai(*command.split())
    assert ADVICE in done.out + done.err and "install.sh" in done.out + done.err
    assert done.code == (command in ("ask why", "bench"))


@pytest.mark.parametrize("command", ["ask why", "bench", "doctor", "eval", "ask -m a/b why"])
def test_a_local_model_cannot_be_used(tensai, model, command):
    done = tensai(*command.split())
    assert done.code == 1 and ADVICE in done.out + done.err
    assert not log_file().exists()


def test_a_script_gets_a_code_and_no_chat_is_left(tensai, model):
    assert tensai("ask", "--json", "why").events[-1]["code"] == "engine_missing"
    assert tensai("chats", "list", "--json").events == []


@pytest.mark.parametrize("named", [(), ("-m", "tiny")])
def test_plain_requests_work_beside_a_local_model(tensai, model, named):
    done = tensai("ask", *named, "what is 15% of 80")
    assert done.code == 0 and "12" in done.out


def test_a_remote_model_needs_no_engine(tensai):
    tensai("config", "set", "models.big.url", "http://127.0.0.1:1/v1")
    session = Session.open("big")
    assert isinstance(session.engine(), RemoteEngine)
    session.close()


async def test_the_interface_keeps_the_message_and_says_how_to_add_it(model):
    async with launch(Session.open()) as ui:
        await ui.sees("no engine")
        assert ui.shows("need the engine")
        await ui.type("Why is the sky blue?\n")
        await ui.sees("Nothing was sent or lost")
        assert ui.shows("need the engine") and ui.app.chat.prompt.text == "Why is the sky blue?"
        await ui.tap("no engine")
        await ui.sees("‹ Models")
        assert ui.shows("need the engine")

"""Past each limit comes a clear refusal or a marked cut, within a cap on memory and time."""

import subprocess

import pytest

from tensai_tui.text import estimate_tokens
from tests.support.cli import TENSAI, events_of, scripted
from tests.support.limits import INPUTS, read_input, run_capped


@pytest.mark.parametrize("name", INPUTS)
def test_an_input_past_its_limit_is_refused(name, tmp_path, store):
    limit = INPUTS[name][0]
    result = read_input(name, limit * 11 // 10, tmp_path)
    assert result.code in (1, 2) and f"{limit // 1_000_000} MB" in result.output
    assert store.chats.recent() == []


@pytest.mark.parametrize("name", ["message", "attachment"])
def test_an_input_at_its_limit_is_kept_whole(name, tmp_path, store):
    assert read_input(name, INPUTS[name][0], tmp_path).code == 0
    message = store.whole_chat(store.chats.recent()[0].id)[0]
    stored = message.content if name == "message" else message.sent.attachments[0].text
    assert stored == (tmp_path / "input.txt").read_text()


def test_a_long_page_reaches_the_model_cut(tmp_path):
    result = read_input("page", 500_000, tmp_path)
    assert result.code == 0 and "The tide" in result.output
    assert estimate_tokens(result.output) < 560


@pytest.mark.parametrize("command", [["ask", "hi"], ["chat"], ["config", "set-key", "brave"]])
def test_an_endless_stdin_is_refused(command):
    assert run_capped([*scripted(), *command], "/dev/zero").code == 2


def test_a_huge_fact_is_refused():
    result = run_capped([*TENSAI, "memory", "add", "word " * 20_000])
    assert result.code == 1 and "300 characters" in result.output


@pytest.mark.usefixtures("real_engine")
def test_what_does_not_fit_the_context_is_said_before_reading():
    command = [*TENSAI, "ask", "--json"]
    done = subprocess.run(command, input=b"The tide came in. " * 50_000, capture_output=True)
    events = events_of(done.stdout)
    assert done.returncode != 0 and "tokens" in events[-2]["message"]
    assert "reading" not in [event.get("stage") for event in events]

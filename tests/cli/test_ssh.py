"""Through a real sshd, with and without a terminal."""

import subprocess
from subprocess import PIPE

import pytest

from tensai_tui.engine.local import worker_status
from tests.support.cli import PATIENCE, TENSAI, Terminal, scripted, wait_until

FORGET = scripted([["forget", {"fact": "tea"}]], ["Fine."])


def messages(store):
    return [each for chat in store.chats.recent(1) for each in store.messages.page(chat.id)]


@pytest.mark.usefixtures("real_engine")
def test_ssh_returns_though_stdin_stays_open_and_the_worker_lives_on(ssh):
    command = ssh([*TENSAI, "ask", "--max-tokens", "4", "hi"])
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE) as client:
        assert client.wait(PATIENCE) == 0 and client.stdout.read().strip()
    assert worker_status()


@pytest.mark.parametrize(
    ("words", "message"), [(["Sum up"], "Sum up"), (["Sum up", "-"], "Sum up\n\nthé"), ([], "thé")]
)
def test_stdin_is_read_only_when_asked_for(ssh, store, words, message):
    command = ssh([*scripted(["Ok."]), "ask", *words])
    done = subprocess.run(command, input="thé\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout, messages(store)[0].content) == (0, "Ok.\n", message)
    assert done.stderr.count("stdin was not read") == (message == "Sum up")


def test_a_confirmation_needs_ssh_t(ssh, store):
    store.facts.add("I like tea")
    refused = subprocess.run(ssh([*FORGET, "ask", "hi"]), input=b"y\n", capture_output=True)
    assert (refused.returncode, len(store.facts.all())) == (3, 1)
    with Terminal(ssh([*FORGET, "ask", "hi"], "-t")) as terminal:
        terminal.expect("Allow? [y/N]")
        terminal.type("y\r")
        assert (terminal.wait(), store.facts.all()) == (0, [])


@pytest.mark.parametrize("option", ["-T", "-tt"])
def test_a_dropped_connection_stops_the_turn(ssh, store, option):
    command = ssh([*scripted(["Once", None]), "ask", "hi"], option)
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE) as client:
        assert client.stdout.read(4) == b"Once"
        client.kill()
    assert wait_until(lambda: messages(store)[-1].ended) == "cancelled"

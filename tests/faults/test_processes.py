"""Kills and crowds, with the real worker and a real model."""

import json
import signal
import subprocess
from contextlib import ExitStack

import pytest

from tensai_tui.engine.local import worker_status
from tests.support.cli import PATIENCE, TENSAI, Terminal, events_of, wait_until
from tests.support.faults import (
    VICTIMS,
    Harness,
    exchange,
    reply_to,
    start_ask,
    text_of,
    type_message,
)

pytestmark = pytest.mark.usefixtures("real_engine")

#: About 2,800 tokens: reading them keeps the engine busy, whatever the model would answer.
LONG = "The tide came in over the flats. " * 350 + "Sum this up."


def test_r19_nothing_is_lost_to_a_kill():
    harness = Harness(seed=1)
    for victim in VICTIMS:
        harness.kill(victim, "writing")
    harness.kill("client")
    harness.finish()
    assert harness.outcomes.total() == 4


def wait_for_stage(client, stage):
    assert any(json.loads(line).get("stage") == stage for line in client.stdout)


def test_the_ui_and_four_asks_at_once_each_get_their_own_answer():
    questions = ["Hello. " * count + "Who are you?" for count in (1, 10, 20)]
    typed = "What is the capital of Spain?"
    with ExitStack() as stack:
        terminal = stack.enter_context(Terminal(TENSAI))
        type_message(terminal, typed)
        first = stack.enter_context(start_ask(LONG))
        stack.callback(first.kill)
        wait_for_stage(first, "reading")
        worker = worker_status()["pid"]
        others = [stack.enter_context(start_ask("--temperature=0", each)) for each in questions]
        terminal.type("\r")
        for client in others:
            wait_for_stage(client, "waiting")
        terminal.expect("Waiting")
        first.send_signal(signal.SIGINT)
        answers = [events_of(client.communicate(timeout=PATIENCE)[0]) for client in others]
        wait_until(lambda: terminal.read() and reply_to(typed) and exchange(typed)[-1].ended)
        assert [client.wait() for client in (first, *others)] == [130, 0, 0, 0]
    assert list(map(text_of, answers)) == list(map(reply_to, questions))
    sizes = [events[-1]["prompt_tokens"] for events in answers]
    assert sizes[0] < sizes[1] < sizes[2], "each was answered from its own prompt"
    assert exchange(typed)[-1].ended in ("stop", "length") and reply_to(typed)
    assert exchange(LONG)[-1].ended == "cancelled" and worker_status()["pid"] == worker


def test_a_dropped_ssh_connection_frees_the_engine_while_it_reads(ssh):
    command = ssh([*TENSAI, "ask", "--json", LONG])
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        wait_for_stage(client, "reading")
        client.kill()
    wait_until(lambda: worker_status()["requests"] == 0)
    assert wait_until(lambda: exchange(LONG)[-1].ended) == "cancelled"
    assert worker_status()["cached"] < 2000

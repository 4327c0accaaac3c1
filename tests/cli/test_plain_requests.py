"""Plain requests as `ask` and `chat` print them."""

import json
import os
import sys

import pytest

from tensai_tui.agent.reading.plain import understand
from tensai_tui.cli import main
from tensai_tui.i18n import LANGUAGES, _, speaking
from tensai_tui.tools.groups import TRIES
from tests.support.engine import call
from tests.support.tools import TOOLBOX


def test_r23_a_question_is_no_failure_and_a_number_answers_it(tensai, phone):
    asked = tensai("ask", "set an alarm")
    assert (asked.code, asked.out) == (3, "For what time?\n")
    assert asked.err.splitlines()[1:] == ["  ? For what time?"]
    chosen = tensai("chat", stdin=b"/minuteur 10\n1\n")
    assert "\n    1. 10 " in chosen.err and len(phone.opened) == 1


def test_r22_a_terminal_shows_a_sentence_once_and_a_pipe_gets_it(tensai, phone, monkeypatch):
    assert tensai("ask", "timer 10 min").out.count("10 minutes") == 1
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setattr("tensai_tui.cli.terminal.has_controlling_terminal", lambda: False)
    shown = tensai("ask", "timer 10 min")
    assert (shown.out + shown.err).count("10 minutes") == 1


def test_with_no_model_the_error_says_what_works(tensai, phone):
    result = tensai("ask", "Why is the sky blue?")
    assert (result.code, result.out) == (1, "")
    assert "tensai models pull" in result.err and "What is 15% of 80?" in result.err


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", TRIES)
def test_each_thing_to_try_is_a_plain_request(name, language):
    with speaking(language):
        assert [each.name for each in understand(_(TRIES[name]), TOOLBOX).calls] == [name]


def test_the_timeout_covers_an_idle_pipe(monkeypatch, capsys):
    reader, writer = os.pipe()
    with open(reader) as source, open(writer, "w"):  # noqa: PTH123
        monkeypatch.setattr(sys, "stdin", source)
        assert main(["ask", "--json", "--timeout", "0.05", "hi"]) == 1
    assert json.loads(capsys.readouterr().out)["code"] == "timeout"


def test_one_runs_sampling_is_never_stored(tensai, engine, store, monkeypatch):
    stored, generate = [], engine.generate

    def look_meanwhile(request):
        stored.append(store.chats.recent()[0].options["temperature"])
        return generate(request)

    monkeypatch.setattr(engine, "generate", look_meanwhile)
    engine.script("One.", "Two.")
    for flags in ([], ["-c", "--think"]):
        tensai("ask", *flags, "--temperature", "1.5", "hi")
    assert stored == [None, None] and engine.requests[1].sampling.temperature == 1.5


def test_json_has_no_number_that_json_lacks(tensai, engine):
    engine.script(call("calculate", expression=float("nan"), more=[float("-inf")]), "No.")
    arguments = tensai("ask", "--json", "hi").events[0]["arguments"]
    assert arguments == {"expression": "NaN", "more": ["-Infinity"]}

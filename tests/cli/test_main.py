import os
import subprocess
import sys

import pytest

from tensai_tui import __version__
from tensai_tui.cli import COMMANDS, memory
from tests.support.cli import ROOT, TENSAI, scripted


def test_version(tensai):
    result = tensai("--version")
    assert (result.code, result.out) == (0, f"tensai {__version__}\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(tensai, command):
    assert command in tensai("--help").out
    result = tensai(command, "--help")
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith(f"usage: tensai {command}")


def test_help_follows_the_language(tensai, settings):
    settings.set("language", "fr")
    assert "continuer la dernière discussion" in tensai("ask", "--help").out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "needs a terminal"),
        (["-c"], "needs a terminal"),
        (["modles"], "Did you mean models?"),
        (["--nope"], "tensai --help"),
        (["ask", "--temp", "1", "hi"], "tensai ask --help"),
        (["chats", "delete"], "tensai chats delete --help"),
    ],
)
def test_wrong_usage_is_one_line_and_code_2(tensai, arguments, said):
    result = tensai(*arguments)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert said in result.err


def test_under_json_an_error_is_an_event(tensai):
    result = tensai("ask", "--json", "-m", "nothing", "hi")
    assert (result.code, result.err) == (1, "")
    assert [(each["type"], each["code"]) for each in result.events] == [
        ("error", "model_not_found")
    ]
    assert tensai("ask", "--json", "--nope").events[0]["code"] == "usage"


def test_a_traceback_needs_debug(tensai, monkeypatch):
    monkeypatch.setattr(memory, "run", lambda args: 1 / 0)
    quiet = tensai("memory")
    assert quiet.code == 1 and "--debug" in quiet.err and "Traceback" not in quiet.err
    assert "Traceback" in tensai("--debug", "memory").err
    assert "Traceback" in tensai("memory", "list", "--debug").err


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TENSAI, "config", "show"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_closed_stdin_is_an_empty_one():
    command = ["sh", "-c", 'exec "$@" <&-', "sh", *scripted(["Hello."]), "ask", "hi"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"Hello.\n")


def test_ask_imports_nothing_heavy(tmp_path):
    code = "import sys, tensai_tui.cli as c; c.main(['ask', 'hi']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], input="", capture_output=True, text=True)
    assert "No model" in done.stderr
    heavy = {"rich", "textual", "httpx", "jinja2", "tomlkit", "polib", "pint", "llama_cpp"}
    assert not heavy.intersection(done.stdout.split())

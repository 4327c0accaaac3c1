"""chat, tools, chats, memory and config."""

import json
import re
import tomllib

import pytest

from tensai_tui import paths
from tensai_tui.agent.session import Session
from tensai_tui.engine import local
from tensai_tui.engine.protocol import EngineError
from tensai_tui.settings.keys import get_key
from tests.support.engine import call
from tests.support.tools import TOOLBOX


@pytest.fixture
def chat(tensai, engine):
    engine.script(call("calculate", expression="6*7"), "Des crêpes pour 42.")
    return tensai("ask", "--json", "--think", "Une recette ?").events[-1]["chat"]


def test_chat_answers_line_by_line(tensai, engine, store, tmp_path):
    (tmp_path / "a b.txt").write_text("alpha")
    engine.script("One.", "Uno.", "Two.", "Three.")
    lines = f"one\r\n\n/retry\n/calc 2^10\n/attach {tmp_path}/a b.txt\ntwo\n"
    lines += "/new\n/etc/hosts?\n/quit\nnever read"
    result = tensai("chat", stdin=b"\xef\xbb\xbf" + lines.encode())
    assert (result.code, result.out) == (0, "One.\nUno.\nTwo.\nThree.\n")
    assert "1024" in result.err
    second = [
        re.sub(r"^\(Today is .*\)\n", "", getattr(each, "before", "")) + each.content
        for each in engine.requests[2].messages
    ]
    assert second[:2] == ["one", "Uno."] and "alpha" in second[-1]
    assert [chat.title for chat in store.chats.recent()] == ["/etc/hosts?", "one"]


def test_chat_goes_on_after_a_failure(tensai, engine):
    engine.script(EngineError("It died."), "Back.")
    result = tensai("chat", stdin=b"/nope\n/retry\n\xff\none\n/help\ntwo\n")
    assert (result.code, result.out) == (1, "Back.\n")
    for said in ("no command /nope", "no reply", "not UTF-8", "It died.", "/calc"):
        assert said in result.err


def test_tools_list_says_why_not(tensai, settings):
    settings.set("tools.disabled", ["calculate"])
    listed = {tool["name"]: tool for tool in tensai("tools", "list", "--json").events}
    assert list(listed) == list(TOOLBOX)
    assert listed["forget"]["offered"] and listed["forget"]["asks"]
    assert not listed["calculate"]["offered"]
    out = tensai("tools").out
    assert "✗ weather: tools.internet is off" in out and "✓ get_time(place?)" in out


def test_tools_run(tensai, store):
    result = tensai("tools", "run", "calculate", '{"expression": "2^10"}')
    assert (result.code, result.out, store.chats.recent()) == (0, "2^10 = 1024\n", [])
    assert tensai("tools", "run", "list_memory").code == 0


@pytest.mark.parametrize(
    ("name", "arguments", "status"),
    [
        ("calculate", "{}", "error"),
        ("calculator", "{}", "error"),
        ("wikipedia", '{"query": "tea"}', "denied"),
        ("forget", '{"fact": "tea"}', "denied"),
        ("ask_user", '{"question": "Why?"}', "denied"),
    ],
)
def test_r2_tools_run_obeys_switches_and_confirmations(tensai, store, name, arguments, status):
    store.facts.add("I like tea")
    result = tensai("tools", "run", name, arguments, "--json")
    assert [(each["type"], each["status"]) for each in result.events] == [("tool_result", status)]
    assert (result.code, len(store.facts.all())) == (1, 1)


@pytest.mark.parametrize("arguments", ["2^10", "[1]", "{expression: 1}", "[" * 100_000], ids=len)
def test_tools_run_wants_an_object(tensai, arguments):
    result = tensai("tools", "run", "calculate", arguments)
    assert result.code == 2 and "JSON object" in result.err


def test_chats_list_search_and_show(tensai, chat):
    assert [each["id"] for each in tensai("chats", "list", "--json").events] == [chat]
    assert chat in tensai("chats").out
    assert "Des crêpes" in tensai("chats", "search", "CREPE").out
    assert tensai("chats", "search", "--json", "gaufre").events == []
    assert 'calculate(expression="6*7")' in tensai("chats", "show", chat.upper()).out
    (shown,) = tensai("chats", "show", "--json").events
    assert [message["role"] for message in shown["messages"]] == ["user", "tool", "assistant"]


def test_chats_export_never_overwrites(tensai, chat, tmp_path):
    file = tmp_path / "chat.JSON"
    assert tensai("chats", "export", chat, "-o", file).code == 0
    assert tensai("chats", "export", chat, "-o", file).code == 1
    assert json.loads(file.read_text()) == tensai("chats", "export", "--json").events[0]
    assert file.stat().st_mode & 0o777 == 0o600


def test_chats_delete_needs_yes_and_known_ids(tensai, chat, store):
    assert "--yes" in tensai("chats", "delete", chat, stdin=b"y\n").err
    assert tensai("chats", "delete", "--yes", chat, "nope").code == 2
    assert len(store.chats.recent()) == 1
    assert tensai("chats", "delete", "--yes", chat).code == 0
    assert store.chats.recent() == [] and tensai("chats", "show").code == 2


def test_memory(tensai):
    for fact in ("I have 1 cat", "I live in Lyon", "I like tea"):
        assert fact in tensai("memory", "add", *fact.split()).out
    assert tensai("memory", "forget", "lyon").code == 2
    assert tensai("memory", "forget", "--yes").code == 2
    assert tensai("memory", "forget", "--yes", "lyon").out == "Forgotten: I live in Lyon\n"
    assert tensai("memory", "forget", "--yes", "3").code == 0
    assert tensai("memory", "forget", "--yes", "3").code == 1
    assert [fact["text"] for fact in tensai("memory", "list", "--json").events] == ["I have 1 cat"]
    assert tensai("memory", "add", "x" * 301).code == 1
    assert tensai("memory", "forget", "--all", "-y").code == 0
    assert tensai("memory").out == ""


@pytest.mark.parametrize(
    ("key", "typed", "shown"),
    [
        ("tools.local", "Off", "false"),
        ("engine.threads", "4", "4"),
        ("instructions", "true", "true"),
        ("chat.style", "Precise", "precise"),
        ("tools.disabled", "torch, calculate", '["torch", "calculate"]'),
        ("tools.disabled", "", "[]"),
        ("calendar.paths", "~/a.ics", '["~/a.ics"]'),
    ],
)
def test_config_set_and_get(tensai, key, typed, shown):
    assert tensai("config", "set", key, typed).code == 0
    assert tensai("config", "get", key).out == shown + "\n"
    assert tomllib.loads(tensai("config", "show").out)
    assert key in tensai("config", "show", "--json").events[0]


def test_config_anchors_a_relative_path(tensai, tmp_path, monkeypatch, settings):
    monkeypatch.chdir(tmp_path)
    tensai("config", "set", "models.a.b.path", "m.gguf")
    assert tensai("config", "get", "models.a.b.path").out == f"{tmp_path}/m.gguf\n"


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("tools.internt", "true", "Did you mean tools.internet?"),
        ("tools.internet", "maybe", "true or false"),
        ("models.ghost.tools", "generic", "no model called ghost"),
    ],
)
def test_config_refuses_a_mistake(tensai, key, value, said):
    result = tensai("config", "set", key, value)
    assert result.code == 2 and said in result.err and not paths.config_file().exists()


def test_r13_turning_the_internet_on_warns(tensai):
    assert "from the whole chat" in tensai("config", "set", "tools.internet", "true").err


def test_only_a_running_engine_is_warmed_and_only_for_a_new_prompt(tensai, monkeypatch):
    warmed = []
    monkeypatch.setattr(Session, "warm_in_background", lambda session: warmed.append(session))
    tensai("config", "set", "instructions", "Be brief")
    monkeypatch.setattr(local, "worker_status", lambda: {"type": "status"})
    tensai("config", "set", "theme", "light")
    tensai("config", "set", "instructions", "Be brief")
    assert not warmed
    tensai("config", "set", "tools.phone", "off")
    assert len(warmed) == 1


def test_a_broken_file_can_be_found_and_mended(tensai, monkeypatch):
    paths.write_atomically(paths.config_file(), b"theme = light\n")
    assert tensai("config", "path").out == f"{paths.config_file()}\n"
    assert tensai("config", "set", "mouse", "off").code == tensai("ask", "hi").code == 2
    monkeypatch.setenv("VISUAL", "true")
    assert "line 1" in tensai("config", "edit").err
    monkeypatch.setenv("VISUAL", """sed -i 's/light/"light"/'""")
    assert tensai("config", "edit").code == 0
    assert tensai("config", "get", "theme").out == "light\n"


def test_edit_starts_from_an_explained_file(tensai, monkeypatch):
    monkeypatch.setenv("VISUAL", "sed -i 's/^# internet = false/internet = true/'")
    assert tensai("config", "edit").code == 0
    assert tensai("config", "get", "tools.internet").out == "true\n"


def test_r14_set_key_reads_stdin_and_never_shows_it(tensai):
    saved = tensai("config", "set-key", "Brave", stdin=b"\xef\xbb\xbfs3cret\r\n")
    assert get_key("brave") == "s3cret" and paths.keys_file().stat().st_mode & 0o777 == 0o600
    empty, misplaced = tensai("config", "set-key", "brave"), tensai("config", "set-key", "s3cret")
    assert (empty.code, misplaced.code, get_key("brave")) == (2, 2, "s3cret")
    assert "s3cret" not in saved.err + misplaced.err + tensai("config", "show").out
    tensai("config", "set-key", "brave", stdin=b"\n")
    assert get_key("brave") == ""


def test_chat_has_the_commands_that_need_no_screen(tensai, engine):
    engine.script("Half.")
    result = tensai("chat", stdin=b"/help\n /NEW \n/2 is what?\n/settings\n/exit\nnever read\n")
    assert (result.code, result.out) == (2, "Half.\n")
    for said in ("/new —", "/retry —", "/attach ", "/quit —", "/calc 15% of 80 —", "New chat."):
        assert said in result.err
    assert "no command /settings" in result.err and "/settings —" not in result.err

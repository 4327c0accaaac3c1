import os
import re
import subprocess
import sys

import pytest

from tensai_tui import paths
from tensai_tui.cli import main, models
from tensai_tui.engine.protocol import EngineError, Finished, ModelSpec, Progress, Thinking
from tests.support.cli import ROOT, scripted
from tests.support.engine import HANG, call


def sent(engine):
    message = engine.requests[-1].messages[-1]
    return re.sub(r"^\(Today is .*\)\n", "", message.before) + message.content


def test_the_answer_is_on_stdout_and_the_rest_on_stderr(tensai, engine):
    engine.script(
        [Progress("waiting"), Thinking("Hmm."), call("calculate", expression="3817*2946")],
        ["\n\nIt is ", "**11244882**.", "\n\n"],
    )
    result = tensai("ask", "What is", "--think", "3817 times 2946?")
    assert (result.code, result.out) == (0, "It is **11244882**.\n")
    assert result.err.splitlines()[:3] == [
        "Waiting for another request to finish…",
        "Hmm.",
        '→ calculate(expression="3817*2946")',
    ]
    assert "11244882" in result.err
    assert engine.requests[0].messages[0].content == "What is 3817 times 2946?"


def test_json_events_have_the_promised_keys(tensai, engine, store):
    engine.script([Thinking("Hm"), call("calculate", expression="2^10")], "1024")
    events = tensai("ask", "--json", "--think", "2^10?").events
    promised = [
        {"type": "thinking", "text": "Hm"},
        {"type": "tool_call", "id": "1", "name": "calculate", "arguments": {"expression": "2^10"}},
        {"type": "tool_result", "id": "1", "status": "ok", "output": "2^10 = 1024", "hosts": []},
        {"type": "text", "text": "1024"},
        {"type": "done", "chat": store.chats.recent()[0].id, "reason": "stop"},
    ]
    promised[-1] |= {"prompt_tokens": 200, "cached_tokens": 180, "output_tokens": 20}
    promised[-1] |= {"tools_offered": len(engine.requests[0].tools)}
    assert [event | keys for event, keys in zip(events, promised, strict=True)] == events


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["Sum up"], "  café\n  thé\n".encode(), "Sum up\n\n  café\n  thé"),
        (["Sum up"], "\ufeffcafé\r\nthé\r\n".encode(), "Sum up\n\ncafé\nthé"),
        ([], b"hello\n", "hello"),
        (["-"], b"hello", "hello"),
        (["Sum up", "-"], b"x" * 200_000, "Sum up\n\n" + "x" * 200_000),
        (["--", "--json is what?"], b"", "--json is what?"),
    ],
    ids=range(6),
)
def test_stdin_is_added_to_the_prompt(tensai, engine, arguments, stdin, message):
    engine.script("ok")
    assert tensai("ask", *arguments, stdin=stdin).code == 0
    assert sent(engine) == message


def test_a_slow_non_blocking_pipe_is_read_to_its_end(engine, monkeypatch):
    engine.script("ok")
    slow = ["sh", "-c", r"printf 'caf\303'; sleep 0.2; printf '\251'"]
    with subprocess.Popen(slow, stdout=subprocess.PIPE) as writer:
        os.set_blocking(writer.stdout.fileno(), False)
        monkeypatch.setattr(sys, "stdin", writer.stdout)
        assert main(["ask"]) == 0
    assert sent(engine) == "café"


@pytest.mark.parametrize(
    ("arguments", "stdin", "said"),
    [
        ([], b" \n", "no message"),
        (["hi"], "café".encode("latin-1"), "not UTF-8"),
        (["hi"], "cafe".encode("utf-16-le"), "not UTF-8"),
        (["caf\udce9"], b"", "not UTF-8"),
        (["hi"], b"x" * 1_000_001, "1 MB"),
        (["hi", "-f", "missing.txt"], b"", "missing.txt"),
        (["hi", "--chat", "abc"], b"", "no chat abc"),
        (["hi", "--chat", ""], b"", "no chat"),
        (["hi", "--allow", "forgot"], b"", "Did you mean forget?"),
        (["hi", "--temperature", "nan"], b"", "from 0 to 2"),
        (["hi", "--max-tokens", "0"], b"", "from 1 to"),
        (["hi", "--timeout", "-1"], b"", "a number from"),
    ],
    ids=range(12),
)
def test_bad_input_is_refused_and_stores_nothing(tensai, engine, store, arguments, stdin, said):
    result = tensai("ask", *arguments, stdin=stdin)
    assert (result.code, result.out, store.chats.recent()) == (2, "", [])
    assert said in result.err


def test_files_are_attached(tensai, engine, tmp_path):
    (tmp_path / "a.md").write_text("alpha")
    (tmp_path / "b.html").write_text("<p>beta</p>")
    engine.script("ok")
    tensai("ask", "-f", tmp_path / "a.md", "-f", tmp_path / "b.html", "Compare")
    assert all(word in sent(engine) for word in ("a.md", "alpha", "beta", "Compare"))
    assert "<p>" not in sent(engine)


def test_a_chat_keeps_its_switches_but_not_one_runs_sampling(tensai, engine, store):
    engine.script("Arr.", "Other.", "Aye.", "Aye aye.")
    flags = ["-s", "Be a pirate", "--think", "--no-tools", "--temperature=1.5", "--max-tokens=9"]
    chat = tensai("ask", "--json", *flags, "one").events[-1]["chat"]
    tensai("ask", "another chat")
    tensai("ask", "--chat", chat, "two")
    tensai("ask", "-c", "--tools", "--no-think", "three")
    first, other, second, third = engine.requests
    assert (first.sampling.temperature, first.max_tokens) == (1.5, 9)
    assert (second.sampling, second.max_tokens) == (other.sampling, other.max_tokens)
    assert "Be a pirate" in second.preface and second.thinking and not second.tools
    assert third.tools and not third.thinking
    assert [each.content for each in third.messages] == ["one", "Arr.", "two", "Aye.", "three"]


def test_no_save_leaves_nothing(tensai, engine, home):
    engine.script("First.", "About zebrafish.")
    tensai("ask", "kept")
    done = tensai("ask", "-c", "--no-save", "-s", "zebrafish", "--json", "zebrafish").events[-1]
    assert done["chat"] == engine.requests[1].chat_id == ""
    assert len(engine.requests[1].messages) == 3
    assert not [f for f in home.rglob("*") if f.is_file() and b"zebrafish" in f.read_bytes()]


def test_r8_without_a_terminal_only_allow_confirms(tensai, engine, store):
    store.facts.add("I like tea")
    engine.script(call("forget", fact="tea"), "No.", call("forget", fact="tea"), "Done.")
    refused = tensai("ask", "--allow", "open_link", "forget about tea", stdin=b"y\n")
    assert (refused.code, refused.out[:8], len(store.facts.all())) == (3, "Not done", 1)
    assert "--allow forget" in refused.err and "I like tea" in refused.err
    assert "ask_user" not in [tool.name for tool in engine.requests[0].tools]
    assert tensai("ask", "--allow", "forget", "forget about tea").code == 0
    assert store.facts.all() == []


def test_only_the_last_tool_step_sets_code_3(tensai, engine):
    engine.script(call("calculate", expression="1/0"), call("calculate", expression="1/2"), "Half.")
    assert tensai("ask", "hi").code == 0


def test_a_cut_reply_says_why(tensai, engine):
    engine.script(["Once", Finished("length")], ["Once", EngineError("It died.")], ["Once", HANG])
    long, failed = tensai("ask", "hi"), tensai("ask", "hi")
    assert (long.code, long.out) == (0, "Once\n") and "--max-tokens" in long.err
    assert (failed.code, failed.out, failed.err) == (1, "Once\n", "tensai: It died.\n")
    late = tensai("ask", "--json", "--timeout", "0.2", "hi")
    assert (late.code, late.events[-2]["code"]) == (1, "timeout")
    assert late.events[-1]["reason"] == "cancelled"


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_remote_models_host_is_always_shown(tensai, engine, flags):
    engine.spec = ModelSpec("big", url="http://me:secret@desk.example:8080/v1")
    engine.script("ok")
    assert tensai("ask", *flags, "hi").err == "Remote model: this chat goes to desk.example:8080.\n"


def test_a_repository_is_pulled_on_first_use(tensai, engine, monkeypatch):
    pulled = []

    async def pull(settings, reference):
        pulled.append(reference)
        settings.update({"models.m.path": str(paths.config_file()), "models.m.source": reference})
        return "m"

    monkeypatch.setattr(models, "pull_with_progress", pull)
    engine.script("one", "two")
    assert [tensai("ask", "-m", "owner/repo", "hi").out for _run in "12"] == ["one\n", "two\n"]
    assert pulled == ["owner/repo"]


def test_text_is_utf8_whatever_the_locale(store):
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    command = [*scripted(["thé"]), "ask", "café"]
    done = subprocess.run(command, input=b"", capture_output=True, cwd=ROOT, env=environment)
    assert (done.returncode, done.stdout) == (0, "thé\n".encode())
    assert store.chats.recent()[0].title == "café"

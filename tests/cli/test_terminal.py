"""`ask` and `chat` as children on a real pty."""

import re
import signal
import subprocess

import pytest

from tests.support.cli import ROOT, Terminal, events_of, scripted

FORGET = [["forget", {"fact": "tea"}]]


def last_reply(store):
    reply = store.messages.page(store.chats.recent()[0].id)[-1]
    return reply.content, reply.ended


def screen(output):
    """What stays visible, for lines that do not wrap."""
    lines = re.sub(r"\x1b\[[\d;]*m", "", output).split("\r\n")
    return [re.split(r"\r\x1b\[[JK]", line)[-1] for line in lines]


@pytest.mark.parametrize(
    ("keys", "code", "left"), [("oui\n", 0, 0), ("\n", 3, 1), ("\x04", 3, 1), ("\x03", 130, 1)]
)
def test_r8_a_confirmation_is_asked_on_the_terminal(store, keys, code, left):
    store.facts.add("I like green tea")
    command = [*scripted(FORGET, ["Fine."]), "ask", "forget it"]
    with Terminal(command, stdin=subprocess.DEVNULL) as terminal:
        terminal.type("y\n")  # Typed ahead, so not an answer.
        terminal.expect("I like green tea\r\nAllow? [y/N]")
        terminal.type(keys)
        assert (terminal.wait(), len(store.facts.all())) == (code, left)


@pytest.mark.parametrize(
    ("options", "typed", "answer"),
    [(["tea", "coffee"], "2", "coffee"), (["tea"], "thé vert", "thé vert"), (["2", "4"], "2", "2")],
)
def test_the_model_can_ask_a_question(options, typed, answer):
    question = [["ask_user", {"question": "Which?", "options": options}]]
    with Terminal([*scripted(question, ["Ok."]), "ask", "hi"]) as terminal:
        terminal.expect("Your answer:")
        terminal.type(typed + "\n")
        terminal.expect(f"The user answered: {answer}\r\n")


def test_markdown_is_rendered_and_loses_nothing():
    answer = (
        "# Plan\nA **bold** List<int> [red]x[/red]\n- `a*b` is 2*3*4 or 2**8**1\n"
        "[site](https://example.org) &#x202e;&#27;\n```py\n# x = **y\n```\n|a|b|\n|-|-|\n|1|2|"
        "\n\n__init__ costs $5, or $x^2$\n$$\n\\frac{1}{2}\n$$"
    )
    with Terminal([*scripted(list(answer)), "ask", "hi"]) as terminal:
        assert terminal.wait() == 0
        shown = [" ".join(line.split()) for line in screen(terminal.read())]
    assert shown[:3] == ["Plan", "A bold List<int> [red]x[/red]", "• a*b is 2*3*4 or 2**8**1"]
    assert shown[3].startswith("site (https://example.org)") and shown[4] == "# x = **y"
    assert {"a b", "1 2", "__init__ costs $5, or x²", "1/2"} <= set(shown)
    assert "\x1b[1mbold" in terminal.read() and "\u202e" not in terminal.read()


def test_a_plain_answer_is_only_printed():
    command = scripted(["Hello ", "there."])
    with Terminal([command[0], "-X", "importtime", *command[1:], "ask", "hi"]) as terminal:
        terminal.expect("Hello there.")
        assert terminal.wait() == 0
        assert " rich" not in terminal.read() and "\x1b" not in terminal.read()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_r19_a_signal_keeps_the_partial_reply(store, number):
    command = [*scripted(["Once upon", None]), "ask", "--json", "hi"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as child:
        child.stdout.readline()
        child.send_signal(number)
        out, err = child.communicate()
    assert (child.returncode, err, events_of(out)[-1]["reason"]) == (130, b"", "cancelled")
    assert last_reply(store) == ("Once upon", "cancelled")


def test_a_reader_that_leaves_ends_a_silent_turn(store):
    command = [*scripted(["Once", None]), "ask", "hi"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as child:
        child.stdout.read(4)
        child.stdout.close()
        assert (child.wait(), child.stderr.read()) == (1, b"")
    assert last_reply(store) == ("Once", "cancelled")


def test_in_a_chat_ctrl_c_stops_the_reply_and_a_hang_up_leaves(store):
    with Terminal([*scripted(["First", None], ["**Second**", None]), "chat"]) as terminal:
        terminal.expect("> ")
        terminal.type("thé\n")
        terminal.expect("First")
        terminal.type("\x03")
        terminal.expect("> ", 2)
        terminal.type("two\n")
        terminal.expect("**Second**")
        terminal.hang_up()
        assert terminal.wait() in (1, 130)
    assert store.chats.recent()[0].title == "thé"
    assert last_reply(store) == ("**Second**", "cancelled")


@pytest.mark.parametrize(("keys", "code", "left"), [("y\n", 0, 0), ("n\n", 1, 1)])
def test_deleting_asks(store, keys, code, left):
    chat = store.chats.create("Holidays")
    with Terminal([*scripted(), "chats", "delete", chat.id]) as terminal:
        terminal.expect("Holidays\r\nDelete for good? [y/N]")
        terminal.type(keys)
        assert (terminal.wait(), len(store.chats.recent())) == (code, left)


def test_r14_a_typed_key_is_not_echoed(home):
    with Terminal([*scripted(), "config", "set-key", "brave"]) as terminal:
        terminal.expect("Key for brave")
        terminal.type("s3cret\n")
        assert terminal.wait() == 0 and "s3cret" not in terminal.read()
    assert "s3cret" in (home / "keys.toml").read_text()

"""Piped text that the model's context cannot hold."""

import pytest

from tensai_tui.engine.protocol import EngineError
from tests.support.engine import call

FILLER = "The parties have read each line with care.\r\n\r\n" * 400
LEASE = f"{FILLER}\x1b[31mThe deposit is 900 euros.\x1b[0m\r\n\r\n{FILLER}".encode()
TOO_LONG = EngineError("It does not fit.", code="too_long")


@pytest.mark.parametrize("arguments", [["How much is the deposit?"], ["-t", "deposit"]])
def test_r26_it_is_searched_like_a_file(tensai, engine, store, settings, arguments):
    settings.set("prompts.deposit.prompt", "How much is {input}the deposit?")
    engine.script(TOO_LONG, "900.", "Yes.")
    done = tensai("ask", *arguments, stdin=LEASE)
    assert (done.code, done.out) == (0, "900.\n") and "Only passages of stdin" in done.err
    [message] = engine.requests[-1].messages
    assert message.content == "How much is the deposit?" and len(message.before) < 2100
    assert "\nThe deposit is 900 euros.\n" in message.before
    roles = [each.role for each in store.whole_chat(store.chats.recent()[0].id)]
    assert roles == ["user", "notice", "assistant", "notice"]
    tensai("ask", "-c", "Have the parties read it?")
    assert "with care" in engine.requests[-1].messages[-1].before


def test_the_events_are_those_of_one_turn(tensai, engine):
    engine.script(TOO_LONG, "900.")
    events = tensai("ask", "--json", "The deposit?", stdin=LEASE).events
    assert [each["type"] for each in events] == ["notice", "text", "notice", "done"]
    assert events[2]["code"] == "quote" and "The deposit is 900 euros." in events[2]["text"]
    assert (events[-1]["reason"], events[-1]["output_tokens"]) == ("stop", 10)


@pytest.mark.parametrize(
    ("arguments", "steps"),
    [
        ([], [TOO_LONG]),
        (["The deposit?"], [EngineError("It died.", code="engine_died")]),
        (["What is 2 times 900?"], [call("calculate", expression="2*"), TOO_LONG]),
    ],
    ids=["no prompt", "another failure", "after a call"],
)
def test_otherwise_a_failure_stands(tensai, engine, arguments, steps):
    engine.script(*steps)
    events = tensai("ask", "--json", *arguments, stdin=LEASE).events
    assert events[-2]["code"] == steps[-1].code and len(engine.requests) == len(steps)

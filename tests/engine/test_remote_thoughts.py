"""The shapes in which servers send thoughts and JSON."""
# ruff: noqa: F811

import pytest

from tensai_tui.agent.library import room
from tensai_tui.engine.protocol import AssistantMessage, Text, Thinking, UserMessage
from tests.engine.test_remote import ask, remote, request  # noqa: F401
from tests.support.fake_server import delta, end, fake_server  # noqa: F401

OPENED = "They like nuts.</think>\n\nA walnut."
THOUGHT = {"type": "thinking", "thinking": [{"type": "text", "text": "They like nuts."}]}


def parts(events):
    return ["".join(e.text for e in events if type(e) is kind) for kind in (Thinking, Text)]


@pytest.mark.parametrize(
    "reply",
    [
        [delta(content=[THOUGHT, {"type": "text", "text": "A walnut."}])],
        [delta(content=[THOUGHT]), "A walnut."],
        [OPENED],
        ["<think>They like</think>\n<think></think><think>nuts.</think>A walnut."],
        list("<think>They like</think><think>nuts.</think>A walnut."),
    ],
)
async def test_a_thought_is_no_part_of_the_reply(ask, reply):
    thought, text = parts(await ask(request(), [*reply, end()]))
    assert (thought.replace(" ", ""), text) == ("Theylikenuts.", "A walnut.")


async def test_an_opened_thought_is_waited_for_when_thinking_is_on(ask):
    events = await ask(request(thinking=True), [*OPENED, end()])
    assert parts(events) == ["They like nuts.", "A walnut."]


async def test_one_that_came_unexpected_is_not_sent_back_and_is_then_expected(ask, server):
    _, shown = parts(await ask(request(), [*OPENED, end()]))
    earlier = [UserMessage("Hi"), AssistantMessage(shown)]
    assert parts(await ask(request(earlier=earlier), [*OPENED, end()]))[1] == "A walnut."
    assert server.bodies[1]["messages"][2]["content"] == "A walnut."


async def test_a_model_that_opens_no_thought_streams_from_its_second_reply(ask):
    for expected in (["A walnut."], ["A", " walnut."]):
        events = await ask(request(thinking=True), ["A", " walnut.", end()])
        assert [event.text for event in events[1:-1]] == expected


@pytest.mark.parametrize("text", ["Close it with `</think>`.", "Put <think> before </think>."])
async def test_words_about_the_marks_stay(ask, text):
    assert parts(await ask(request(), [text, end()])) == ["", text]


@pytest.mark.parametrize("form", ["{}", "```json\n{}\n```", "\n```JSON\r\n{}```\n", "```\n{}\n```"])
async def test_json_comes_out_of_its_fence(ask, form):
    value = '{"nut": "``` </think>"}'
    events = await ask(request(schema={}), [*form.format(value), end()])
    assert parts(events) == ["", value]


async def test_the_room_for_files_follows_the_server(ask, remote, server):
    assert room(remote().spec) == 2048
    server.models = [{"id": "big", "max_model_len": 32000}]
    await ask(request(), [end()])
    assert room(remote().spec) == 16000

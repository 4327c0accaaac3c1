"""Where servers depart from OpenAI's API."""
# ruff: noqa: F811

from contextlib import closing

import pytest

from tensai_tui.agent.session import Session
from tensai_tui.engine.protocol import Call
from tensai_tui.errors import TensaiError
from tests.engine.test_remote import TOOLS, ask, remote, request, turns  # noqa: F401
from tests.support.fake_server import call_piece, delta, end, fake_server  # noqa: F401
from tests.support.tools import FakeUser

ONE, TWO = '{"expression": "1+1"}', '{"expression": "2+2"}'
SIGNED = {"extra_content": {"google": {"thought_signature": "c2ln[ABCD]"}}}


@pytest.mark.parametrize("index", [0, None])
@pytest.mark.parametrize("call_id", [None, "", "same"])
@pytest.mark.parametrize(
    "pieces",
    [
        [(ONE, "calculate"), (TWO, "calculate")],
        [("", "calculate"), (ONE, None), ("", "calculate"), (TWO[:5], None), (TWO[5:], None)],
        [(part, "calculate") for part in (ONE[:5], ONE[5:], "", TWO[:1], TWO[1:], "")],
    ],
)
async def test_calls_that_share_an_index_and_an_id_stay_apart(ask, pieces, index, call_id):
    reply = [*(call_piece(*piece, index, call_id) for piece in pieces), end()]
    events = await ask(request(tools=TOOLS), reply)
    assert events[1:-1] == [Call("calculate", {"expression": each}) for each in ("1+1", "2+2")]


async def test_another_name_opens_another_call(ask):
    reply = [call_piece("", "get_time"), call_piece(ONE, "calculate"), end()]
    events = await ask(request(tools=TOOLS), reply)
    assert events[1:-1] == [Call("get_time", {}), Call("calculate", {"expression": "1+1"})]


async def test_a_call_goes_back_with_its_fields_to_its_own_server_only(remote, server, settings):
    async def send(text, *replies, chat_id=""):
        server.replies += replies
        with closing(Session.open()) as session:
            chat = session.chat(chat_id)
            [event async for event in chat.send(text, FakeUser()).events()]
        return chat.id, next(each for each in server.bodies[-1]["messages"] if "tool_calls" in each)

    function = {"name": "calculate", "arguments": ONE, "seal": "abc"}
    sealed = {"type": "reasoning.encrypted", "data": "xyz"}
    calls = [
        delta(tool_calls=[{"id": "a", "function": function, **SIGNED}]),
        delta(reasoning_details=[sealed | {"id": "a"}]),
        call_piece(TWO, "calculate", id="b"),
        end("tool_calls"),
    ]
    words = ["Hm.", end()]
    chat_id, next_step = await send("Which is more, 1+1 or 2+2, and why?", calls, words)
    first, second = next_step["tool_calls"]
    assert first == {"id": first["id"], "type": "function", "function": function, **SIGNED}
    assert second.keys() == {"id", "type", "function"}
    assert next_step["reasoning_details"] == [sealed | {"id": first["id"]}]
    assert (await send("Is 1+1 so small?", words, chat_id=chat_id))[1] == next_step
    server.models = [{"id": "another"}]
    elsewhere = (await send("Is 2+2 so large?", words, chat_id=chat_id))[1]
    assert not any(word in str(elsewhere) for word in ("signature", "seal", "xyz"))


def running(**fields):
    return {
        "models": [{"name": "other", "context_length": 99}, {"name": "me/big:latest", **fields}]
    }


@pytest.mark.parametrize(
    ("owner", "paths", "chosen", "context"),
    [
        ("library", {}, 0, 4096),
        ("library", {}, 16384, 16384),
        ("me", {"/api/ps": {"models": []}}, 0, 4096),
        ("me", {"/api/ps": running(context_length=32768)}, 0, 32768),
        ("me", {"/api/ps": running(context_length=2048)}, 16384, 2048),
        ("me", {"/api/ps": running(), "/api/show": {"parameters": "num_ctx   6000"}}, 0, 6000),
    ],
)
async def test_ollama_is_known_by_its_api_and_held_to_its_context(
    ask, server, settings, owner, paths, chosen, context
):
    server.models, server.paths = [{"id": "me/big", "owned_by": owner}], paths
    settings.set("models.far.context", chosen)
    ready, _finished = await ask(request(earlier=turns(60)), [end()])
    assert (ready.context, bool(ready.dropped_turns)) == (context, context < 7000)
    assert server.bodies[0]["reasoning_effort"] == "none"


async def test_ollama_loads_the_model_to_tell_its_context_and_is_sent_no_more(ask, server):
    def load():
        server.paths["/api/ps"] = running(context_length=1000)
        return {"done": True}

    server.models = [{"id": "me/big"}]
    server.paths = {"/api/ps": {"models": []}, "/api/generate": load}
    with pytest.raises(TensaiError, match="too long for far"):
        await ask(request("word " * 1000))
    assert server.bodies == []

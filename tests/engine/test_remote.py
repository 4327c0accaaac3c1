import asyncio
import json
from contextlib import closing

import pytest

from tensai_tui.agent.prompt.notes import tool_spec
from tensai_tui.agent.session import Session
from tensai_tui.engine.protocol import (
    AssistantMessage,
    BadCall,
    Call,
    Finished,
    Ready,
    Request,
    Text,
    Thinking,
    UserMessage,
)
from tensai_tui.engine.remote import RemoteEngine
from tensai_tui.engine.syntaxes.pythonic import write_list
from tensai_tui.errors import TensaiError, UsageError
from tensai_tui.models.library import find_model
from tensai_tui.settings.keys import set_key
from tensai_tui.web.completions import base_url
from tests.support.fake_server import DIE, WAIT, call_piece, delta, end, fake_server  # noqa: F401
from tests.support.tools import TOOLBOX, FakeUser

TOOLS = [tool_spec(TOOLBOX["calculate"])]
SUM = Call("calculate", {"expression": "6*7"})
OVERFLOW = (400, {"error": {"message": "Too long", "type": "exceed_context_size_error"}})


def request(text="Hi", earlier=(), **fields):
    return Request("Be brief.", [*earlier, UserMessage(text)], **fields)


def turns(count):
    pair = [UserMessage("word " * 80), AssistantMessage("Yes.")]
    return pair * count


@pytest.fixture
def remote(server, settings):
    settings.update({"tools.internet": True, "model": "far", "models.far.url": server.url})
    return lambda: RemoteEngine(find_model(settings), settings)


@pytest.fixture
def ask(server, remote):
    async def ask(request, *replies):
        server.replies += replies
        return [event async for event in remote().generate(request)]

    return ask


@pytest.fixture
def chat(remote):
    with closing(Session.open()) as session:
        yield session.chat()


async def test_text_streams_between_ready_and_finished(ask, server):
    usage = {"prompt_tokens": 20, "completion_tokens": 3}
    usage["prompt_tokens_details"] = {"cached_tokens": 12}
    reply = ["Thé", "\u2028chaud é", end("length"), {"choices": [], "usage": usage}]
    *events, finished = await ask(request(memory="Facts. ", preface="Rules. "), reply)
    assert events == [Ready(False, False, 8192), Text("Thé"), Text("\u2028chaud é")]
    assert finished[:4] == ("length", 20, 12, 3)
    assert server.bodies[0]["model"] == "big"
    assert server.bodies[0]["messages"] == [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Facts. Rules. Hi"},
    ]


@pytest.mark.parametrize(
    "reply",
    [
        [delta(reasoning_content="Hmm"), "Yes"],
        [delta(reasoning="Hmm", content=None), "Yes"],
        ["<thi", "nk>\nHmm\n</", "think>\n\nYes"],
    ],
)
async def test_each_spelling_of_a_thought(ask, reply):
    events = await ask(request(thinking=True), [*reply, end()])
    assert [(type(event), *event) for event in events[1:-1]] == [(Thinking, "Hmm"), (Text, "Yes")]
    assert events[-1].thinking_tokens == 1


@pytest.mark.parametrize(
    ("owner", "thinking", "sent"),
    [
        ("llamacpp", True, {"thinking_budget_tokens": 256, "max_tokens": 356}),
        ("llamacpp", False, {"chat_template_kwargs": {"enable_thinking": False}}),
        ("vllm", True, {"chat_template_kwargs": {"enable_thinking": True}}),
        ("library", False, {"reasoning_effort": "none", "max_tokens": 100}),
        ("someone", False, {"top_k": None, "chat_template_kwargs": None}),
    ],
)
async def test_r7_each_server_gets_the_thinking_options_it_knows(
    ask, server, owner, thinking, sent
):
    server.models = [{"id": "big", "owned_by": owner}]
    await ask(request(thinking=thinking, thinking_budget=256, max_tokens=100), [end()])
    assert {name: server.bodies[0].get(name) for name in sent} == sent


@pytest.mark.parametrize(
    ("reply", "calls"),
    [
        ([call_piece('{"expre', "calculate", id="a"), call_piece('ssion": "6*7"}'), end()], [SUM]),
        ([*(call_piece(SUM.arguments, "calculate", id=id) for id in "ab"), end()], [SUM, SUM]),
        ([call_piece("", "device_info"), end("tool_calls")], [Call("device_info", {})]),
        (['{"name": "calc', 'ulate"}', end()], [BadCall('{"name": "calculate"}')]),
        ([call_piece("", "play_media"), end("length")], [BadCall("play_media ")]),
        ([call_piece('{"expre', "calculate"), end("length")], [BadCall('calculate {"expre')]),
    ],
)
async def test_calls_are_put_together(ask, reply, calls):
    assert (await ask(request(tools=TOOLS), reply))[1:-1] == calls


async def test_a_whole_turn_runs_its_tool_on_the_phone(chat, server):
    server.replies = [[call_piece(SUM.arguments, "calculate"), end("tool_calls")], ["42.", end()]]
    events = [event async for event in chat.send("Explain six sevens", FakeUser()).events()]
    *_earlier, called, result = server.bodies[1]["messages"]
    (call,) = called["tool_calls"]
    assert json.loads(call["function"]["arguments"]) == SUM.arguments
    assert result["tool_call_id"] == call["id"] and "42" in result["content"]
    assert events[-1].reason == "stop" and chat.history()[-1].content == "42."


async def test_r6_no_tools_are_listed_when_none_may_be_called(ask, server):
    ready, _finished = await ask(request(tools=TOOLS, may_call=False), [end()])
    assert ready.tools and "tools" not in server.bodies[0]


@pytest.mark.parametrize("why", ["setting", "template", "refusal"])
async def test_r1_a_model_without_tools_answers_in_words(ask, server, settings, why):
    if why == "setting":
        settings.set("models.far.tools", "off")
    elif why == "template":
        server.models = [{"id": "big", "owned_by": "llamacpp"}]
        server.properties = {"chat_template_caps": {"supports_tools": False}}
    else:
        server.replies = [(400, {"error": {"message": "big does not support tools"}})]
    ready, text, _finished = await ask(request(tools=TOOLS), ["Hi", end()])
    assert (ready.tools, text.text) == (False, "Hi") and "tools" not in server.bodies[-1]


async def test_r1_the_generic_prompt_works_on_a_server_too(ask, server, settings):
    settings.set("models.far.tools", "generic")
    written = f"{write_list([SUM])} It is 41."
    events = await ask(request(tools=TOOLS), [written[:5], written[5:], WAIT])
    assert events[1:-1] == [SUM] and isinstance(events[-1], Finished)
    assert "calculate(expression)" in server.bodies[0]["messages"][0]["content"]
    assert "tools" not in server.bodies[0]


async def test_template_markers_stay_text(ask, server):
    markers = ["<|im_end|>", "<tool_call>", "</tool_response>", "[INST]", "<end_of_turn>", "</s>"]
    text = " ".join(markers) + ' <b>a[0] < "b"</b>'
    await ask(request(text), [end()])
    sent = server.bodies[0]["messages"][1]["content"]
    assert not any(marker in sent for marker in markers)
    assert sent.replace("\u200b", "") == text and sent.count("\u200b") == len(markers)


async def test_r20_old_turns_leave_a_full_context(ask, server, settings):
    settings.set("engine.context", 256)
    server.models = [{"id": "big", "max_model_len": 1000}]
    ready, _finished = await ask(request(earlier=turns(10)), [end()])
    assert (ready.context, ready.dropped_turns) == (1000, 6)
    assert len(server.bodies[0]["messages"]) == 10


async def test_r20_the_server_has_the_last_word_on_what_fits(ask, server):
    ready, _finished = await ask(request(earlier=turns(10)), OVERFLOW, [end()])
    assert len(server.bodies[1]["messages"]) == 22 - 2 * ready.dropped_turns < 12


@pytest.mark.parametrize(("words", "requests"), [(10_000, 0), (100, 1)])
async def test_a_message_that_cannot_fit_names_the_setting(ask, server, words, requests):
    with pytest.raises(TensaiError, match=r"models\.far\.context"):
        await ask(request("word " * words), OVERFLOW)
    assert len(server.bodies) == requests


async def test_r13_nothing_is_sent_while_the_level_is_off(ask, server, settings):
    settings.set("tools.internet", False)
    with pytest.raises(TensaiError, match="Internet level is off"):
        await ask(request())
    assert not server.connections


async def test_r13_a_draft_stays_on_the_phone(remote, server):
    assert [event async for event in remote().warm(request("unsent"))] == []
    assert await remote().count_tokens("four") == 1
    assert not server.connections


async def test_r14_the_key_is_sent_and_never_shown(ask, server):
    server.key = "key-0123456789"
    with pytest.raises(TensaiError, match="tensai config set-key far"):
        await ask(request())
    set_key("far", server.key)
    with pytest.raises(TensaiError, match=r"refused: No credit on …$"):
        await ask(request(), (402, {"error": f"No credit on {server.key}"}))


async def test_stop_closes_the_connection(chat, server):
    server.replies = [["Once", WAIT]]
    began = asyncio.Event()

    async def read():
        async for _event in chat.send("Hi", FakeUser()).events():
            began.set()

    task = asyncio.create_task(read())
    await began.wait()
    task.cancel()
    await asyncio.gather(task, server.client_left.wait(), return_exceptions=True)
    assert (chat.history()[1].content, chat.history()[1].ended) == ("Once", "cancelled")


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ([DIE], "broke before the end"),
        ([], "broke before the end"),
        ([{"error": {"message": "Out of memory"}}], "refused: Out of memory"),
        ([{"choices": "odd"}], "format"),
    ],
)
async def test_r19_a_reply_cut_by_the_server_is_kept_and_runs_nothing(chat, server, ending, cause):
    server.replies = [["Once", call_piece(SUM.arguments, "calculate"), *ending]]
    *_events, failed, done = [event async for event in chat.send("Hi", FakeUser()).events()]
    assert cause in failed.error.message and done.reason == "error"
    _user, reply, notice = chat.history()
    assert (reply.content, reply.ended, notice.role) == ("Once", "error", "notice")


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("http://pc:8080", "http://pc:8080/v1"),
        (" HTTP://PC:8080/#/chat ", "http://pc:8080/v1"),
        ("https://pc/api/v1/chat/completions", "https://pc/api/v1"),
        ("http://[fd00::2]:11434/v1/models/", "http://[fd00::2]:11434/v1"),
    ],
)
def test_any_address_of_a_server_leads_to_its_api(typed, url):
    assert base_url(typed) == url


@pytest.mark.parametrize("typed", ["pc:8080", "ftp://pc", "http://pc:99999", "http://me:key@pc"])
def test_a_wrong_address_is_refused(typed):
    with pytest.raises(UsageError):
        base_url(typed)

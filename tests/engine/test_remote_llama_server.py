"""The remote engine against a real llama-server on loopback: $LLAMA_SERVER, or the one on PATH."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest

from tensai_tui.agent.prompt.notes import tool_spec
from tensai_tui.engine.protocol import (
    AssistantMessage,
    Call,
    PastCall,
    Request,
    Text,
    Thinking,
    ToolMessage,
    UserMessage,
)
from tensai_tui.engine.remote import RemoteEngine
from tensai_tui.errors import TensaiError
from tensai_tui.models.library import find_model
from tensai_tui.models.manage import add_server
from tests.support.tools import TOOLBOX

PROGRAM = os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")
KEY = "key-0123456789"
TORCH = tool_spec(TOOLBOX["torch"])
# ChatML, which the model speaks, with tools and thoughts.
TEMPLATE = """{%- if tools %}<|im_start|>system
Tools: {{ tools | tojson }}<|im_end|>
{% endif %}
{%- for message in messages %}<|im_start|>{{ message.role }}
{% if message.reasoning_content %}<think>{{ message.reasoning_content }}</think>{% endif %}
{{- message.content }}
{%- for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% if enable_thinking %}<think>{% endif %}{% endif %}"""

pytestmark = pytest.mark.skipif(not PROGRAM, reason="llama-server is not installed")


@pytest.fixture
def start(small_model, settings):
    """Starts a server, adds it as a user would, and gives its process and its engine."""
    processes = []

    async def start(*options):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        fixed = f"--host 127.0.0.1 --port {port} --api-key {KEY} -t 1 -c 512 -np 1 --no-warmup"
        command = [PROGRAM, "-m", small_model, *fixed.split(), *options]
        processes.append(process := subprocess.Popen(command, stdin=subprocess.DEVNULL))
        url = f"http://127.0.0.1:{port}"
        while process.poll() is None:
            with suppress(OSError), build_opener(ProxyHandler({})).open(f"{url}/health"):
                break
            time.sleep(0.1)
        settings.set("tools.internet", True)
        name = await add_server(settings, url, "", "", KEY)
        return process, RemoteEngine(find_model(settings, name), settings)

    yield start
    for process in processes:
        process.kill()
        process.wait()


def request(text, earlier=(), **fields):
    return Request("Be brief.", [*earlier, UserMessage(text)], **fields)


async def collect(engine, request):
    return [event async for event in engine.generate(request)]


def joined(events, kind):
    return "".join(event.text for event in events if isinstance(event, kind))


async def test_a_reply_a_stop_a_full_context_then_death_in_mid_reply(start):
    process, engine = await start()
    question = request("What is the capital of France?", tools=[TORCH], max_tokens=12)
    ready, *events, finished = await collect(engine, question)
    assert (ready.tools, ready.context) == (False, 512)  # This model's template has no tools.
    assert "Paris" in joined(events, Text) and 0 < finished.output_tokens <= 12

    story = request("Write a long story about a cat.", max_tokens=400)
    stream = engine.generate(story)
    assert isinstance([await anext(stream), await anext(stream)][1], Text)
    await stream.aclose()

    # One token a letter: far more than the estimate, so the server has to refuse it first.
    earlier = [UserMessage("q z " * 100), AssistantMessage("Yes.")] * 3
    ready, *events = await collect(engine, request("Hello", earlier, max_tokens=4))
    assert ready.dropped_turns >= 2 and joined(events, Text)

    with pytest.raises(TensaiError, match="broke before the end"):
        async for event in engine.generate(story):
            if isinstance(event, Text):
                process.kill()
    process.wait()
    with pytest.raises(TensaiError, match="Cannot reach"):
        await collect(engine, question)


async def test_a_thought_within_its_budget_a_call_and_its_result(start):
    _process, engine = await start("--chat-template", TEMPLATE, "-c", "1024")
    question = request("What is 2 + 2?", thinking=True, thinking_budget=4, max_tokens=12)
    events = await collect(engine, question)
    assert 0 < len(joined(events, Thinking).split()) <= 5

    # The model is too small to think of a call, but it copies those that it has seen.
    earlier = []
    for index, state in enumerate(["on", "off", "on"]):
        call = {"id": f"{index:09d}", "name": "torch", "arguments": {"state": state}}
        earlier += [
            UserMessage(f"Torch {state}"),
            AssistantMessage(calls=(PastCall(**call),)),
            ToolMessage("Done.", call["name"], call["id"]),
            AssistantMessage("Done."),
        ]
    question = request("Torch off", earlier, tools=[TORCH], max_tokens=40)
    ready, *events = await collect(engine, question)
    assert ready.tools and Call("torch", {"state": "off"}) in events

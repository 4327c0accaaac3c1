"""From Enter to the whole reply: a sample of requests, and llama-server's side."""

import json
import os
import random
import time
from contextlib import closing

from comparison import ours
from comparison.prompts import message
from tensai_tui.agent.session import Session
from tensai_tui.tools.plan import Nobody


def draw(file, size, seed):
    """Each line of `file` is a JSON object with a "text" or, as for `tensai eval`, a "prompt"."""
    lines = file.read_text("utf-8-sig").split("\n")
    rows = (json.loads(line) for line in lines if line.strip())
    texts = [" ".join((row.get("text") or row["prompt"]).split()) for row in rows]
    texts = [text for text in texts if not text.startswith("/")]
    return random.Random(seed).sample(texts, min(size, len(texts)))


def reach_the_model(texts):
    with closing(Session.open()) as session:
        return [not session.chat().understand(text, Nobody()) for text in texts]


def server_words(server, prompts):
    """The seconds and the tokens that it takes to answer, once it has read what chats share."""
    seconds = tokens = 0
    for exact in prompts:
        server.restore_slot()
        server.read(exact.prompt.tokens[: exact.prompt.shared])
        started = time.perf_counter()
        tokens += server.words_with_tokens(exact)
        seconds += time.perf_counter() - started
    return seconds, tokens


def server_wait(server, prompts, text):
    """As any client goes on: the model calls, the tool runs, and the model words the result.

    Only the server's time counts: neither building the prompts, nor the tool.
    """
    asked = message("user", text)
    seconds, calls = _step(server, prompts.exact(prompts.request(asked)))
    if calls:
        request = prompts.request(asked, *map(_result, calls))._replace(may_call=False)
        seconds += _step(server, prompts.exact(request))[0]
    return seconds


def _step(server, exact):
    server.wait()
    started = time.perf_counter()
    calls = server.calls_with_tokens(exact)
    return time.perf_counter() - started, calls


def _result(call):
    # In a home of its own, or tensai would find the server's facts and lists in its own.
    env = os.environ | {"TENSAI_HOME": os.environ["TENSAI_HOME"] + "-of-the-server"}
    arguments = ("tools", "run", "--json", call.name, json.dumps(call.arguments))
    with ours.start(*arguments, env=env) as process:
        result = json.loads((process.communicate()[0].splitlines() or ["{}"])[-1])
    output = result.get("output") or result.get("message", "")
    return message("tool", output, **call._asdict(), status=result.get("status", "error"))

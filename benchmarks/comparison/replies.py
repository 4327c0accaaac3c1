"""From Enter to the complete reply, over a sample of requests that want a tool."""

import json
import random
import time
from contextlib import closing

from comparison import ours
from comparison.prompts import message
from tensai_tui.agent.session import Session
from tensai_tui.measure.cases import read_cases
from tensai_tui.tools.plan import Nobody


def draw(file, size, seed):
    """Each request of the sample, and whether tensai needs the model for it."""
    with closing(Session.open()) as session:
        enabled = {tool.name for tool in session.toolbox.enabled(session.settings)}
        texts = [
            " ".join(case.prompt.split())
            for case in read_cases(file, session.toolbox)
            if case.answers[0] and not (case.history or case.memory)
            if all(call.name in enabled for call in case.answers[0])
        ]
        sample = random.Random(seed).sample(texts, min(size, len(texts)))
        return [(text, not session.chat().understand(text, Nobody())) for text in sample]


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
    with ours.start("tools", "run", "--json", call.name, json.dumps(call.arguments)) as process:
        result = json.loads(process.communicate()[0].splitlines()[-1])
    output = result.get("output") or result.get("message", "")
    return message("tool", output, **call._asdict(), status=result.get("status", "error"))

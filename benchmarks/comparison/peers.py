"""llama-server and llama-bench, as benchmarks/build-peers builds them."""

import json
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress

import httpx

from tensai_tui.engine.protocol import Call


class Server:
    """One slot on a Unix socket. What is not in `flags` keeps llama-server's default."""

    def __init__(self, program, flags):
        self._command = [program, "--parallel", "1", *map(str, flags)]

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        address = f"{self._folder.name}/server.sock"
        transport = httpx.HTTPTransport(uds=address)
        self._client = httpx.Client(transport=transport, base_url="http://localhost", timeout=900)
        self._log = tempfile.TemporaryFile("w+")
        self.launched = time.perf_counter()
        self.process = subprocess.Popen(
            [*self._command, "--host", address], stdout=self._log, stderr=self._log
        )
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self._client.close()
        self._log.close()
        self._folder.cleanup()

    def wait(self):
        """Until it has loaded the model and has nothing to do."""
        while self.process.poll() is None:
            with suppress(httpx.TransportError):
                slots = self._client.get("/slots")
                if slots.is_success and not slots.json()[0]["is_processing"]:
                    return
            time.sleep(0.02)
        self._log.seek(0)
        sys.exit(f"llama-server stopped:\n{self._log.read()[-2000:]}")

    def timed(self, call, request):
        self.wait()
        started = time.perf_counter()
        called = call(request)
        return called and called - started

    @contextmanager
    def _stream(self, path, body):
        body |= {"stream": True, "temperature": 0, "cache_prompt": True}
        with self._client.stream("POST", path, json=body) as response:
            if response.is_error:
                sys.exit(f"llama-server: {response.read().decode()}")
            lines = (line for line in response.iter_lines() if line.startswith("data: {"))
            yield (json.loads(line.removeprefix("data: ")) for line in lines)

    def call_with_schemas(self, request):
        """When the first call's arguments were complete, or None if there was no call."""
        message = request.messages[-1]
        body = {
            "messages": [
                {"role": "system", "content": f"{request.system}\n\n{request.tool_rules}"},
                {
                    "role": "user",
                    "content": f"(Today is {time.strftime('%A %d %B %Y')}.)\n{message.content}",
                },
            ],
            "tools": [{"type": "function", "function": tool.schema()} for tool in request.tools],
            "max_tokens": request.max_tokens,
        }
        arguments = ""
        with self._stream("/v1/chat/completions", body) as chunks:
            for choice in (choice for chunk in chunks for choice in chunk.get("choices", [])):
                for call in choice["delta"].get("tool_calls", []):
                    arguments += call["function"].get("arguments", "")
                    with suppress(ValueError):
                        json.loads(arguments)
                        return time.perf_counter()
        return None

    def _completion(self, exact):
        body = {
            "prompt": exact.prompt.tokens + exact.first_tokens,
            "n_predict": exact.request.max_tokens - len(exact.first_tokens),
            "preserved_tokens": exact.markers,
        }
        return self._stream("/completion", body)

    def words_with_tokens(self, exact):
        """Have it answer tensai's own prompt to the end. Gives the length of its reply."""
        with self._completion(exact) as chunks:
            return list(chunks)[-1]["tokens_predicted"] + len(exact.first_tokens)

    def calls_with_tokens(self, exact):
        """Have it answer tensai's own prompt, until tensai's own parser has read the calls."""
        with self._completion(exact) as chunks:
            for chunk in chunks:
                events = exact.parser.feed(chunk.get("content", ""))
                if calls := [event for event in events if isinstance(event, Call)]:
                    return calls
        return []

    def call_with_tokens(self, exact):
        """When the first call was complete, or None if there was no call."""
        return time.perf_counter() if self.calls_with_tokens(exact) else None

    def read(self, tokens):
        self.wait()
        self._client.post("/completion", json={"prompt": tokens, "n_predict": 0}).raise_for_status()

    def save_slot(self, tokens):
        """Have it read `tokens`, and write its state under its --slot-save-path."""
        self.read(tokens)
        self._slot("save")

    def restore_slot(self):
        self.wait()
        self._slot("restore")

    def _slot(self, action):
        body = {"filename": "prefix.slot"}
        self._client.post("/slots/0", params={"action": action}, json=body).raise_for_status()


def bench(program, flags):
    """Tokens a second, for reading and for writing, as often as `flags` repeat those two tests.

    One process reads the tokens before them only once. It is frozen between the pairs, in the
    delay that comes before a test, so that tensai can have its turn.
    """
    command = [program, *map(str, flags), "-r", "1", "--no-warmup", "--delay", "1", "-o", "jsonl"]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            for tests in zip(process.stdout, process.stdout, strict=False):
                process.send_signal(signal.SIGSTOP)
                yield [json.loads(test)["avg_ts"] for test in tests]
                process.send_signal(signal.SIGCONT)
        finally:
            process.kill()
        log.seek(0)
        sys.exit(f"llama-bench stopped:\n{log.read()[-2000:]}")

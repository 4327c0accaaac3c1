"""An OpenAI-compatible server on loopback, which says what the test tells it to."""

import asyncio
import json

import pytest

#: In a reply: drop the connection; or wait for the client to drop it.
DIE, WAIT = object(), object()


def delta(**fields):
    return {"choices": [{"delta": fields}]}


def end(reason="stop", **extra):
    return {"choices": [{"delta": {}, "finish_reason": reason}], **extra}


def call_piece(arguments, name=None, index=0, id=None):
    function = {"name": name, "arguments": arguments}
    return delta(tool_calls=[{"index": index, "id": id, "function": function}])


class FakeServer:
    def __init__(self):
        self.url = self.key = ""
        self.models = [{"id": "big"}]
        self.properties = {}
        #: What else it answers, by path: a body, or a function that gives one.
        self.paths = {}
        #: Each is a list of texts and chunks to stream, or a (status, body) refusal.
        self.replies = []
        self.bodies, self.connections = [], 0
        self.client_left = asyncio.Event()

    async def serve(self, reader, writer):
        self.connections += 1
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        body = await reader.readexactly(int(headers.get("Content-Length", 0)))
        if headers.get("Authorization", "") != (self.key and f"Bearer {self.key}"):
            reply = (401, {"error": {"message": "Invalid API Key"}})
        elif first.startswith("POST /v1/chat/completions "):
            self.bodies.append(json.loads(body))
            reply = self.replies.pop(0)
        elif body := self.paths.get(first.split()[1]):
            reply = (200, body() if callable(body) else body)
        else:
            reply = (200, self.properties if "/props" in first else {"data": self.models})
        if isinstance(reply, tuple):
            writer.write(f"HTTP/1.1 {reply[0]} X\r\n\r\n{json.dumps(reply[1])}".encode())
        else:
            await self._stream(reply, reader, writer)
        writer.close()

    async def _stream(self, reply, reader, writer):
        def send(text):
            data = text.encode()
            for part in (data[:-9], data[-9:]):  # A line can arrive in pieces.
                writer.write(b"%x\r\n%b\r\n" % (len(part), part))

        writer.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
        send(": still there\n\n")
        for item in reply:
            if item is WAIT:
                await reader.read()
                self.client_left.set()
            if item is WAIT or item is DIE:
                return
            chunk = delta(content=item) if isinstance(item, str) else item
            send(f"data: {json.dumps(chunk, ensure_ascii=False)}\r\n\r\n")
        send("data: [DONE]\n\n")
        writer.write(b"0\r\n\r\n")


@pytest.fixture(name="server")
async def fake_server():
    fake = FakeServer()
    async with await asyncio.start_server(fake.serve, "127.0.0.1", 0) as listener:
        fake.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        yield fake

"""Streamable HTTP: the official package's server on loopback, then made-up ones."""

import json
import random
import socket
import subprocess
import sys

import httpx
import pytest

from tensai_tui.agent.prompt.notes import tool_spec
from tensai_tui.engine import grammar
from tensai_tui.engine.parser import ReplyParser
from tensai_tui.mcp import headers, record, servers
from tensai_tui.web.events import event_data
from tests.support.calls import SYNTAXES, random_walk
from tests.support.cli import ROOT

OFFICIAL = [sys.executable, "-I", str(ROOT / "tests/support/mcp_official.py")]
TRIP = {"stops": [{"place": "Lyon", "minutes": "5"}], "by": "vélo"}


async def test_the_official_server_on_stdio_and_its_schema_in_each_syntax(session, use):
    session.settings.set("mcp.it.command", OFFICIAL)
    assert (await use("it_plan_trip", **TRIP)).output == "vélo: Lyon 5"
    tool = session.toolbox["it_plan_trip"]
    for syntax in SYNTAXES.values():
        text = random_walk(
            grammar.Position.start(syntax.grammar([tool_spec(tool)])), random.Random(0)
        )
        parser = ReplyParser(syntax, [tool_spec(tool)], None)
        assert (parser.feed(text) + parser.finish())[0].arguments.keys() == TRIP.keys()


@pytest.fixture(scope="module")
def official():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        number = listener.fileno()
        with subprocess.Popen([*OFFICIAL, str(number)], pass_fds=[number]) as process:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
            process.kill()


@pytest.mark.parametrize("version", ["2026-07-28", "2025-11-25"])
async def test_the_official_server_over_http_in_each_era(official, session, use, version):
    record.write("it", record.Record(version=version))
    token = {"Authorization": "Bearer abcdef"}
    session.settings.update(
        {"tools.internet": True, "mcp.it.url": official, "mcp.it.headers": token}
    )
    result = await use("it_plan_trip", **TRIP)
    assert result.output == "vélo: Lyon 5" and record.read("it").version == version
    ((host, what),) = result.sent
    assert host == "127.0.0.1" and what.startswith("plan_trip {") and "Lyon" in what
    assert (await use("it_whoami")).output == "You sent [hidden]"


class Stream(httpx.AsyncByteStream):
    def __init__(self, *chunks):
        self.chunks = chunks

    async def __aiter__(self):
        for chunk in self.chunks:
            yield chunk


class Legacy:
    """A server with sessions, which refuses the modern probe in plain text."""

    def __init__(self):
        self.session, self.heard, self.refusal = "s1", [], None

    def __call__(self, request):
        message = json.loads(request.content or "{}")
        method = message.get("method", request.method)
        self.heard.append(method)
        results = {
            "initialize": {"protocolVersion": "2025-06-18"},
            "tools/list": {"tools": [{"name": "go"}]},
            "tools/call": {"content": [{"type": "text", "text": "Gone."}]},
        }
        if self.refusal or method == "server/discover":
            return httpx.Response(self.refusal or 400, stream=Stream(b"No"))
        if method != "initialize":
            assert request.headers["MCP-Protocol-Version"] == "2025-06-18"
            if request.headers["Mcp-Session-Id"] != self.session:
                return httpx.Response(404, stream=Stream())
        body = {"jsonrpc": "2.0", "id": message.get("id"), "result": results.get(method)}
        stream = Stream(json.dumps(body).encode())
        return httpx.Response(200, headers={"Mcp-Session-Id": self.session}, stream=stream)


@pytest.fixture
def legacy(session, monkeypatch):
    server = Legacy()
    monkeypatch.setattr(httpx, "AsyncHTTPTransport", lambda **_: httpx.MockTransport(server))
    session.settings.update({"tools.internet": True, "mcp.it.url": "https://mcp.example/mcp"})
    yield server
    servers.stop_all()


async def test_a_session_is_opened_again_when_it_expires_and_ended_at_the_end(legacy, use, session):
    assert (await use("it_go")).output == "Gone."
    legacy.session = "s2"
    assert (await use("it_go")).output == "Gone."
    session.toolbox.close()
    assert (legacy.heard.count("initialize"), legacy.heard.count("tools/call")) == (2, 2)
    assert legacy.heard[-1] == "DELETE"


async def test_r25_a_server_with_a_url_needs_the_internet_level(legacy, use, session):
    session.settings.set("tools.internet", False)
    await session.toolbox.complete()
    assert not legacy.heard
    session.settings.set("tools.internet", True)
    await session.toolbox.complete()
    legacy.heard.clear()
    session.settings.set("tools.internet", False)
    result = await use("it_go")
    session.toolbox.close()
    assert result.status == "denied" and "tools.internet" in result.output and not legacy.heard


@pytest.mark.parametrize(("status", "said"), [(401, "token"), (307, "redirects"), (500, "500")])
async def test_a_refusal_names_its_cause_and_the_card_its_host(legacy, use, session, status, said):
    await session.toolbox.complete()
    legacy.refusal = status
    result = await use("it_go")
    assert result.status == "error" and said in result.output and result.hosts == ["mcp.example"]


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
async def test_events_are_read_however_they_are_cut(end):
    text = b": hi\n\nid: 1\ndata:\n\nevent: message\ndata: [1,\ndata:2]\n\ndata: 3\n\ndata: 4"
    text = text.replace(b"\n", end)
    for cut in range(1, len(text)):
        response = httpx.Response(200, stream=Stream(text[:cut], text[cut:]))
        assert [json.loads(data) async for data in event_data("", response)] == [[1, 2], 3]


def marked(name, kind="string"):
    return {"type": kind, "x-mcp-header": name}


def test_marked_arguments_become_headers_that_nothing_can_break():
    inner = {"properties": {"on": marked("On", "boolean"), "absent": marked("No")}}
    schema = {"properties": {"a": marked("A"), "b": inner}}
    params = {"name": "=?base64?x?=", "arguments": {"a": "1\r\nX: 2", "b": {"on": False}}}
    assert headers.is_well_marked(schema)
    assert headers.mirrored("tools/call", params, schema) == {
        "Mcp-Method": "tools/call",
        "Mcp-Name": "=?base64?PT9iYXNlNjQ/eD89?=",
        "Mcp-Param-A": "=?base64?MQ0KWDogMg==?=",
        "Mcp-Param-On": "false",
    }


@pytest.mark.parametrize(
    "other", [marked(""), marked("a b"), marked("a"), marked("B", "number"), {"items": marked("B")}]
)
def test_a_wrong_marking_is_seen(other):
    assert not headers.is_well_marked({"properties": {"a": marked("A"), "b": other}})

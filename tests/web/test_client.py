"""The HTTP layer on real sockets, all of them on loopback."""

import asyncio
import socket
import ssl
import subprocess
from shutil import which

import pytest

from tensai_tui.agent.events import ToolResult
from tensai_tui.web import client
from tensai_tui.web.client import Web, WebError
from tensai_tui.web.page import main_text
from tests.support.engine import call
from tests.support.tools import FakeUser


@pytest.fixture
def network_use(monkeypatch):
    """Every look-up and connection that is attempted. None goes through."""
    attempts = []

    def refuse(*arguments, **options):
        attempts.append(arguments)
        raise OSError("no network in this test")

    for name in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, refuse)
    for name in ("getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, refuse)
    return attempts


@pytest.mark.parametrize("level", [False, True])
async def test_r13_a_turn_uses_the_network_only_with_the_level_on(
    session, engine, network_use, level
):
    session.settings.set("tools.internet", level)
    calls = [
        call("web_search", query="tea"),
        call("read_page", url="https://example.org/"),
        call("weather", place="Lyon"),
        call("wikipedia", query="tea"),
    ]
    engine.script(calls, "I could not.")
    turn = session.chat().send("Look up tea on https://example.org/", FakeUser())
    results = [event async for event in turn.events() if isinstance(event, ToolResult)]
    offered = {tool.name for tool in engine.requests[0].tools}
    assert [result.status for result in results] == ["error" if level else "denied"] * 4
    assert [each.name in offered for each in calls] == [level] * 4
    assert bool(network_use) == level


async def test_r13_the_http_layer_itself_refuses_while_the_level_is_off(settings, network_use):
    web = Web(settings, sent := [])
    for request in (
        web.fetch("GET", "https://example.org/", what="tea"),
        main_text(web, "https://example.org/"),
    ):
        with pytest.raises(WebError, match="Internet level is off"):
            await request
    assert not network_use and not sent


@pytest.fixture
async def tls_site(tmp_path, monkeypatch):
    """The port of a site that echoes its request, with a trusted certificate for site.example."""
    if not which("openssl"):
        pytest.skip("openssl is not installed")
    command = """openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2
        -subj /CN=site.example -addext subjectAltName=DNS:site.example -keyout key -out cert"""
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    monkeypatch.setattr(client, "_tls", client._tls.__wrapped__)

    async def echo(reader, writer):
        request = await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(request), request))
        writer.close()

    async with await asyncio.start_server(echo, "127.0.0.1", 0, ssl=context) as server:
        yield server.sockets[0].getsockname()[1]


async def test_r14_a_checked_address_is_still_held_to_the_sites_certificate(settings, tls_site):
    settings.set("tools.internet", True)

    def fetch(host):
        url = f"https://{host}:{tls_site}/tea"
        return Web(settings, []).fetch("GET", url, what="", address="127.0.0.1")

    assert f"Host: site.example:{tls_site}\r\n" in (await fetch("site.example")).body.decode()
    with pytest.raises(WebError, match=r"certificate of other\.example is not valid"):
        await fetch("other.example")

"""A made-up Internet: replies by host and a resolver, with no socket and no real look-up."""

import inspect
import ipaddress
import json
import socket

import httpx
import pytest

PUBLIC_IP = "93.184.215.14"


def reply(body="", status=200, **headers):
    """A response still to be streamed. `content_type=…` is the header Content-Type."""
    if isinstance(body, dict | list):
        body = json.dumps(body)
    if isinstance(body, str):
        body = body.encode()
    stream = httpx.ByteStream(body) if isinstance(body, bytes) else body
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return httpx.Response(status, headers=headers, stream=stream)


class Internet:
    def __init__(self):
        #: By host: a function of the request, a body, or a (body, status) pair.
        self.sites = {}
        #: By host: its IP addresses. Any other name is at PUBLIC_IP.
        self.dns = {}
        self.requests, self.lookups = [], []

    @property
    def hosts(self):
        return [request.headers["Host"] for request in self.requests]

    async def answer(self, request):
        self.requests.append(request)
        site = self.sites.get(request.headers["Host"])
        if site is None:
            raise httpx.ConnectError("no route")
        if not callable(site):
            return reply(*site) if isinstance(site, tuple) else reply(site)
        response = site(request)
        return await response if inspect.isawaitable(response) else response

    def resolve(self, host, port, *args, **kwargs):
        self.lookups.append(host)
        try:
            ips = [str(ipaddress.ip_address(host))]
        except ValueError:
            ips = self.dns.get(host, [PUBLIC_IP])
        if not ips:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, port or 0)) for ip in ips]


@pytest.fixture
def internet(monkeypatch, settings):
    """Turns the Internet level on."""
    settings.set("tools.internet", True)
    internet = Internet()
    transport = httpx.MockTransport(internet.answer)
    monkeypatch.setattr(httpx, "AsyncHTTPTransport", lambda **options: transport)
    monkeypatch.setattr(socket, "getaddrinfo", internet.resolve)
    return internet

"""A Hugging Face on loopback, with its CDN on a second port, that fails as the real ones do."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, unquote, urlsplit

import pytest

from tensai_tui.termux import hardware
from tensai_tui.web import download

TOKEN = "hf_right"


class Hub:
    def __init__(self):
        self.repos = {}
        #: Served in place of the content that the listing describes, by path.
        self.served = {}
        #: One for each request to the CDN, in turn: "cut", "no_range", "stall" or a status.
        self.faults = []
        self.gated = set()
        #: (status, headers, body) given to every request to the hub.
        self.answer = None
        self.page_size = 1000
        self.masks_hashes = False
        self.found = []
        self.requests, self.cdn_requests = [], []
        self.released = threading.Event()
        self.url = self.cdn_url = ""

    def ranges(self):
        return [request.headers["Range"] for request in self.cdn_requests]

    def entry(self, path, data):
        oid = "*" * 64 if self.masks_hashes else hashlib.sha256(data).hexdigest()
        return {"type": "file", "path": path, "size": len(data), "lfs": {"oid": oid}}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def reply(self, status, headers=(), body=b"", length=None):
        self.send_response(status)
        for name, value in {"Content-Length": length or len(body), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)


class HubHandler(Handler):
    def do_GET(self):
        hub, url = self.server.hub, urlsplit(self.path)
        hub.requests.append(self)
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        listing = url.path.startswith("/api/models/")
        owner, name, *rest = [*unquote(url.path).removeprefix("/api/models").split("/")[1:], "", ""]
        repo, path = f"{owner}/{name}", "/".join(rest[2:-2])
        if hub.answer:
            self.reply(*hub.answer)
        elif token not in ("", TOKEN):
            self.reply(401, {"X-Error-Message": "Invalid credentials in Authorization header"})
        elif url.path == "/api/models":
            self.reply(200, body=json.dumps(hub.found).encode())
        elif repo not in hub.repos:
            self.reply(401)
        elif listing:
            self.list_files(hub, repo, url)
        elif repo in hub.gated and not token:
            self.reply(401, {"X-Error-Code": "GatedRepo"})
        else:
            etag = f'"{hashlib.sha256(hub.repos[repo][path]).hexdigest()}"'
            location = f"{hub.cdn_url}/{repo}/{quote(path)}"
            self.reply(302, {"Location": location, "X-Linked-ETag": etag})

    def list_files(self, hub, repo, url):
        entries = [hub.entry(*item) for item in hub.repos[repo].items()]
        start = int(parse_qs(url.query).get("cursor", ["0"])[0])
        end = start + hub.page_size
        link = {"Link": f'<{hub.url}{url.path}?cursor={end}>; rel="next"'}
        self.reply(200, link if entries[end:] else {}, json.dumps(entries[start:end]).encode())


class CdnHandler(Handler):
    def do_GET(self):
        hub = self.server.hub
        hub.cdn_requests.append(self)
        owner, name, path = unquote(self.path)[1:].split("/", 2)
        data = hub.served.get(path) or hub.repos[f"{owner}/{name}"][path]
        fault = hub.faults.pop(0) if hub.faults else ""
        if isinstance(fault, int):
            self.reply(fault)
            return
        status, headers = 200, {"ETag": f'"{"0" * 64}"'}
        if self.headers["Range"] and "no_range" not in fault:
            start = int(self.headers["Range"][len("bytes=") : -1])
            headers["Content-Range"] = f"bytes {start}-{len(data) - 1}/{len(data)}"
            status, data = 206, data[start:]
        sent = data[: len(data) // 2] if "cut" in fault or fault == "stall" else data
        self.reply(status, headers, sent, len(data))
        if fault == "stall":
            hub.released.wait()


@pytest.fixture
def hub(monkeypatch, tmp_path):
    hub, servers = Hub(), []
    for handler in (HubHandler, CdnHandler):
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        server.hub = hub
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
    hub.url, hub.cdn_url = (f"http://127.0.0.1:{server.server_port}" for server in servers)
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("HF_TOKEN_PATH", str(tmp_path / "hf-token"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(download, "PAUSES", (0, 0, 0))
    yield hub
    hub.released.set()
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def ram(monkeypatch):
    """`ram(6)` makes this a phone sold with 6 GB, which reports a tenth less."""
    return lambda gb: monkeypatch.setattr(hardware, "total_ram", lambda: int(gb * 0.9 * 2**30))

"""Running `tensai`: in this process, or as a child on a terminal of its own.

As a script, this file is `tensai` with a scripted model: `cli.py STEPS_AS_JSON ARGUMENTS…`.
With PAGE_FILE set, its Internet is made up too, and page.example serves that file.
"""

import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tensai_tui.cli import main

ROOT = Path(__file__).parents[2]
TENSAI = [sys.executable, "-m", "tensai_tui"]
PATIENCE = 90


def scripted(*steps):
    """The command. A step is a list of texts, [name, arguments] calls, and None to hang."""
    return [sys.executable, "-m", "tests.support.cli", json.dumps(steps)]


def events_of(output):
    return [json.loads(line) for line in output.splitlines()]


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up, "waited in vain"
        time.sleep(0.02)
    return result


@pytest.fixture
def tensai(capsys, monkeypatch, tmp_path):
    """`tensai("ask", "hi", stdin=b"…")` gives code, out, err and, with --json, events."""

    def run(*arguments, stdin=b""):
        (tmp_path / "stdin").write_bytes(stdin)
        with (tmp_path / "stdin").open() as source:
            monkeypatch.setattr(sys, "stdin", source)
            code = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        events = events_of(out) if "--json" in arguments else None
        return SimpleNamespace(code=code, out=out, err=err, events=events)

    return run


class Terminal:
    """A child whose controlling terminal is a 50x24 pty."""

    def __init__(self, command, **options):
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 50, 0, 0))
        self.process = subprocess.Popen(
            command,
            **{"stdin": slave, "stdout": slave, "stderr": slave, "cwd": ROOT} | options,
            env=os.environ | {"TERM": "xterm-256color"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(2, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self._seen = b""

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def read(self):
        """All that the child has written so far."""
        while self._master is not None and select.select([self._master], [], [], 0)[0]:
            try:
                self._seen += os.read(self._master, 65536)
            except OSError:
                break
        return self._seen.decode(errors="replace")

    def expect(self, text, count=1):
        try:
            wait_until(lambda: self.read().count(text) >= count or self.process.poll() is not None)
        finally:
            assert self.read().count(text) >= count, self.read()[-2000:]

    def type(self, text):
        os.write(self._master, text.encode())

    def wait(self):
        wait_until(lambda: (self.read(), self.process.poll())[1] is not None)
        return self.process.returncode


if __name__ == "__main__":
    from tensai_tui.agent.session import Session
    from tensai_tui.engine.protocol import Call
    from tests.support.engine import HANG, ScriptedEngine

    def item_of(item):
        return HANG if item is None else Call(*item) if isinstance(item, list) else item

    if page := os.environ.get("PAGE_FILE"):
        import socket

        import httpx

        from tests.support.web import Internet, reply

        internet, body = Internet(), Path(page).read_bytes()
        internet.sites["page.example"] = lambda request: reply(body, content_type="text/html")
        httpx.AsyncHTTPTransport = lambda **options: httpx.MockTransport(internet.answer)
        socket.getaddrinfo = internet.resolve
    model = ScriptedEngine()
    model.script(*[list(map(item_of, step)) for step in json.loads(sys.argv[1])])
    Session.engine = lambda session: model
    sys.exit(main(sys.argv[2:]))

import json
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tensai_tui.mcp import servers
from tests.support.cli import ROOT, wait_until
from tests.support.tools import FakeUser


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


class Fake:
    """One of `tests/support/mcp_server.py`."""

    def __init__(self, file):
        self.file = file
        self.command = [sys.executable, "-IS", str(ROOT / "tests/support/mcp_server.py"), str(file)]
        self.behave()

    def behave(self, **how):
        self.file.write_text(json.dumps(how))
        return self

    def noted(self, kind):
        file = Path(f"{self.file}.{kind}")
        return list(map(json.loads, file.read_text().splitlines())) if file.exists() else []

    def methods(self):
        return [message.get("method") for message in self.noted("heard")]

    def running(self):
        return list(filter(is_running, self.noted("pids")))


@pytest.fixture
def fakes(tmp_path):
    """`fakes("name")` makes a server. No test may leave one of its processes behind."""
    made = []

    def make(name="fake"):
        made.append(Fake(tmp_path / f"{name}.json"))
        return made[-1]

    yield make
    servers.stop_all()
    wait_until(lambda: not any(each.running() for each in made))


@pytest.fixture
def add(fakes, session):
    """`add(fault="silent")` writes a server into the settings, as if by hand."""

    def add(name="fake", **how):
        server = fakes(name).behave(**how)
        session.settings.set(f"mcp.{name}.command", server.command)
        return server

    add.settings = session.settings
    return add


@pytest.fixture
def use(session):
    async def use(tool="fake_echo", user=None, **arguments):
        await session.toolbox.complete()
        return await session.executor(user or FakeUser()).result(tool, arguments)

    return use

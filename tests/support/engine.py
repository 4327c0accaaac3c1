"""A model that says what the test tells it to. Everything around it is real."""

import asyncio

import pytest

from tensai_tui.agent.session import Session
from tensai_tui.engine.protocol import Call, Finished, ModelSpec, Ready, Text
from tensai_tui.text import estimate_tokens

#: In a step: wait here until the turn is cancelled.
HANG = object()


def call(name, /, **arguments):
    return Call(name, arguments)


class ScriptedEngine:
    """Each step is a text, an event, an exception, an `asyncio.Event` to wait for, or a list."""

    def __init__(self):
        self.spec = ModelSpec("scripted")
        self.ready = Ready(tools=True, thinking=True, context=4096)
        self.steps = []
        self.requests = []
        self.warmed = []

    def script(self, *steps):
        self.steps += steps

    async def generate(self, request):
        self.requests.append(request)
        step = self.steps.pop(0)
        items = step if isinstance(step, list) else [step]
        if not any(isinstance(item, Ready) for item in items):
            yield self.ready
        for item in items:
            await asyncio.sleep(0)
            if item is HANG:
                await asyncio.Event().wait()
            elif isinstance(item, asyncio.Event):
                await item.wait()
            elif isinstance(item, BaseException):
                raise item
            else:
                yield Text(item) if isinstance(item, str) else item
        if not (items and isinstance(items[-1], Finished)):
            yield Finished("stop", 100, 90, 10, write_seconds=1.0)

    async def warm(self, request):
        self.warmed.append(request)
        yield self.ready

    async def count_tokens(self, text):
        return estimate_tokens(text)


@pytest.fixture
def engine(monkeypatch):
    """Every `Session` of this test, in this process, gets this engine."""
    scripted = ScriptedEngine()
    monkeypatch.setattr(Session, "engine", lambda session: scripted)
    return scripted


@pytest.fixture
def session(engine):
    opened = Session.open()
    yield opened
    opened.close()

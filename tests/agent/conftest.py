from types import SimpleNamespace

import pytest

from tensai_tui.agent.events import Text, ToolResult
from tests.support.tools import FakeUser


@pytest.fixture
def talk(session, engine, phone):
    """`await talk("hi", step, step…)` sends a message. With steps, it goes to the model."""
    chat = session.chat()

    async def follow(turn):
        events = [event async for event in turn.events()]
        pieces = [event.text for event in events if isinstance(event, Text)]
        results = [event for event in events if isinstance(event, ToolResult)]
        statuses = [result.status for result in results]
        return SimpleNamespace(
            text="".join(pieces), pieces=pieces, results=results, statuses=statuses, done=events[-1]
        )

    async def talk(text, *steps, user=None, files=(), piped=""):
        engine.steps = list(steps)
        return await follow(
            chat.send(text, user or FakeUser(), files, instant=not steps, piped=piped)
        )

    talk.chat, talk.follow = chat, follow
    return talk

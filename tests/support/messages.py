"""Stored messages, for tests that need no store."""

from tensai_tui.agent.reading.read import with_readings
from tensai_tui.store import Message
from tensai_tui.store.records import BY_ROLE, from_json
from tests.support.tools import TOOLBOX


def stored(role, content="", thinking="", created=1_800_000_000, **data):
    return Message(7, role, content, thinking, from_json(BY_ROLE[role], data), "stop", created)


def reading_of(text, *earlier, toolbox=TOOLBOX):
    """As it is read where no template matches."""
    return with_readings([*earlier, stored("user", text)], toolbox)[-1].reading

import pytest

from tensai_tui.screens import talk
from tensai_tui.widgets import question


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """The pauses that suit a person are short here. The tests of those pauses set their own."""
    monkeypatch.setattr(talk, "DRAW_SECONDS", 0.01)
    monkeypatch.setattr(talk, "TYPING_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(question, "ARMING_SECONDS", 0)


@pytest.fixture
def stored(session):
    """`stored("Title", "question", "answer", …)` makes a chat and gives its id."""

    def stored(title, *texts):
        chat_id = session.store.chats.create(title).id
        for index, text in enumerate(texts):
            session.store.messages.add(chat_id, "assistant" if index % 2 else "user", text)
        return chat_id

    return stored

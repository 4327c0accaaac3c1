import pytest

from tensai_tui.agent.session import Session
from tests.support.hub import hub, ram  # noqa: F401


@pytest.fixture
def warmed(monkeypatch):
    """The model in use, each time that its prefix is asked for."""
    names = []
    monkeypatch.setattr(Session, "warm_in_background", lambda s: names.append(s.settings["model"]))
    return names

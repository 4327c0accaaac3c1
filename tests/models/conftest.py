import pytest

from tensai_tui.agent.session import Session
from tensai_tui.engine.local import LocalEngine
from tests.support.hub import hub, ram  # noqa: F401


@pytest.fixture
def warmed(monkeypatch):
    """The model in use, each time that its prefix is asked for."""
    names = []

    async def no_worker(engine, request):
        return
        yield

    monkeypatch.setattr(LocalEngine, "warm", no_worker)  # The chat warms whatever it opens on.
    monkeypatch.setattr(Session, "warm_in_background", lambda s: names.append(s.settings["model"]))
    return names

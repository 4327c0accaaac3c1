import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tensai_tui import i18n
from tensai_tui.engine.local import stop_worker
from tensai_tui.reminders import sleeper
from tensai_tui.settings import Settings
from tensai_tui.store import Store
from tests.support.cli import tensai  # noqa: F401
from tests.support.engine import engine, session  # noqa: F401
from tests.support.phone import Phone
from tests.support.real_model import small_model  # noqa: F401
from tests.support.tools import run  # noqa: F401

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
hypothesis_settings.load_profile("seeded")


def pytest_configure():
    """A run started with `&` or nohup ignores these signals, and its children would too."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in (signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM):
        if signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own files and worker, speaks English and lives in Paris."""
    monkeypatch.setenv("TENSAI_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TZ", "Europe/Paris")
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "SSH_CONNECTION", "TERMUX_VERSION"):
        monkeypatch.delenv(name, raising=False)
    i18n.use("en")
    yield tmp_path / "home"
    # Choosing a model is enough to start a worker, which would then idle long after the run.
    monkeypatch.setenv("TENSAI_HOME", str(tmp_path / "home"))
    stop_worker()
    sleeper.dismiss()


@pytest.fixture
def settings():
    return Settings()


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


@pytest.fixture
def samples():
    """Recorded pages and calendars that are not ours to ship."""
    if not (folder := os.environ.get("TENSAI_SAMPLES")):
        pytest.skip("TENSAI_SAMPLES is not set")
    return Path(folder)


@pytest.fixture
def phone(tmp_path, monkeypatch):
    phone = Phone(tmp_path / "phone", monkeypatch)
    yield phone
    for pid in filter(phone.runs, phone.hung()):
        os.kill(pid, 9)

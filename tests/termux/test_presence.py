import shlex
import subprocess
import sys
import time

import pytest

from tensai_tui import i18n
from tensai_tui.termux import api, presence
from tensai_tui.termux.presence import Presence, clear_stale


def eventually(condition):
    for _attempt in range(1500):
        if result := condition():
            return result
        time.sleep(0.02)
    pytest.fail("It never happened.")


def shown(phone, text):
    """The options of the notification that holds `text`, once there is one."""

    def find():
        found = (each for each in phone.state["notifications"].values() if text in " ".join(each))
        return next(found, None)

    return eventually(find)


def option(arguments, name):
    return arguments[arguments.index(name) + 1]


@pytest.fixture
def start(phone, monkeypatch):
    monkeypatch.setattr(presence, "CLOSE_SECONDS", 30)
    started = []

    def start(notifications=True, wake_lock=True):
        started.append(Presence(notifications, wake_lock))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def killed_engine(phone):
    script = "from tensai_tui.termux.presence import Presence as P; p = P(True, True)"
    script += "; p.loaded('qwen'); p.busy(True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as engine:
        eventually(lambda: phone.state["notifications"] and phone.state["wake_lock"])
        engine.kill()


def test_r18_progress_then_a_notification_that_stays_until_the_engine_ends(phone, start):
    engine = start()
    engine.loading("qwen", 0.42)
    assert "--ongoing" not in shown(phone, "qwen: 40%")
    engine.loaded("qwen")
    kept = shown(phone, "qwen is kept in memory.")
    assert "--ongoing" in kept
    assert option(kept, "--button1") == "Unload"
    assert len(phone.state["notifications"]) == 1
    engine.close()
    assert phone.state["notifications"] == {}


def test_r18_unload_stops_this_home_and_holds_no_model_text(phone, start, tmp_path, monkeypatch):
    home = tmp_path / "it's $(here)"
    monkeypatch.setenv("TENSAI_HOME", str(home))
    start().loaded("-x; reboot")
    action = option(shown(phone, "-x; reboot"), "--button1-action")
    stop = [sys.executable, "-P", "-m", "tensai_tui", "engine", "stop"]
    assert shlex.split(action.partition("; ")[2]) == [f"TENSAI_HOME={home}", *stop]


def test_progress_is_merged(phone, start, monkeypatch):
    monkeypatch.setattr(presence, "PROGRESS_SECONDS", 600)
    engine = start()
    engine.loading("qwen", 0)
    shown(phone, "0%")
    for step in range(1000):
        engine.loading("qwen", step / 1000)
    engine.loaded("qwen")
    shown(phone, "kept")
    assert len(phone.calls("termux-notification")) == 2


def test_progress_goes_on_and_a_failed_load_removes_it(phone, start, monkeypatch):
    monkeypatch.setattr(presence, "PROGRESS_SECONDS", 0.01)
    i18n.use("fr")
    engine = start()
    for fraction, text in ((0.1, "qwen : 10 %"), (0.75, "qwen : 70 %")):
        engine.loading("qwen", fraction)
        shown(phone, text)
    engine.unloaded()
    eventually(lambda: not phone.state["notifications"])


def test_the_wake_lock_spans_the_steps_of_a_reply(phone, start, monkeypatch):
    monkeypatch.setattr(presence, "LINGER_SECONDS", 600)
    engine = start()
    engine.busy(True)
    eventually(lambda: phone.state["wake_lock"])
    for on in (False, True, False):
        engine.busy(on)
        time.sleep(0.02)
    engine.close()
    assert [call["command"] for call in phone.calls()] == ["termux-wake-lock", "termux-wake-unlock"]


def test_the_wake_lock_is_released_when_idle_even_while_the_api_hangs(phone, start, monkeypatch):
    monkeypatch.setattr(presence, "LINGER_SECONDS", 0.01)
    monkeypatch.setattr(presence, "CLOSE_SECONDS", 0.1)
    monkeypatch.setattr(api, "SECONDS", 600)
    phone.set(hangs=["termux-notification"])
    engine = start()
    engine.loaded("qwen")
    eventually(phone.hung)
    for on in (True, False):
        engine.busy(on)
        eventually(lambda on=on: phone.state["wake_lock"] == on)
    engine.close()
    assert phone.survivors() == []


def test_switched_off_it_calls_nothing_and_keeps_the_users_own_lock(phone, start):
    phone.set(wake_lock=True)
    engine = start(notifications=False, wake_lock=False)
    engine.loaded("qwen")
    engine.busy(True)
    engine.close()
    clear_stale()
    assert phone.calls() == []


def test_a_change_of_the_settings_is_followed(phone, start, monkeypatch):
    monkeypatch.setattr(presence, "LINGER_SECONDS", 0.01)
    engine = start(notifications=False, wake_lock=False)
    engine.configure(notifications=True, wake_lock=True)
    engine.loaded("qwen")
    engine.busy(True)
    eventually(lambda: phone.state["notifications"] and phone.state["wake_lock"])
    engine.configure(notifications=False, wake_lock=False)
    eventually(lambda: not phone.state["notifications"] and not phone.state["wake_lock"])


def test_without_the_api_app_no_call_is_left_to_hang(phone, start):
    phone.without_api()
    engine = start()
    engine.loaded("qwen")
    eventually(phone.calls)
    engine.close()
    assert [call["command"] for call in phone.calls()] == ["pm"]


def test_off_termux_it_does_nothing(phone, start, monkeypatch):
    monkeypatch.delenv("TERMUX_VERSION")
    engine = start()
    engine.loading("qwen", 0.5)
    engine.busy(True)
    engine.close()
    assert phone.calls() == []


@pytest.mark.parametrize("by_next_engine", [True, False])
def test_r18_what_a_killed_engine_left_is_cleared(phone, start, killed_engine, by_next_engine):
    start() if by_next_engine else clear_stale()
    eventually(lambda: not phone.state["notifications"] and not phone.state["wake_lock"])


def test_a_removal_that_hangs_is_tried_again_later(phone, killed_engine, monkeypatch):
    phone.set(hangs=["termux-notification-remove"])
    with monkeypatch.context() as patch:
        patch.setattr(presence, "CLOSE_SECONDS", 0.5)
        clear_stale()
    assert phone.survivors() == []
    assert phone.state["notifications"]
    phone.set(hangs=[])
    clear_stale()
    assert phone.state["notifications"] == {}

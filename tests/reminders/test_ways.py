"""The sleeper as a real process, what a command brings back, and what the doctor says."""

import asyncio
import os
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from tensai_tui import paths
from tensai_tui.cli.checks import android as checks
from tensai_tui.reminders import sleeper, timing
from tensai_tui.reminders.keeper import Keeper
from tests.support import android
from tests.support.cli import wait_until


def keep(store, text, seconds):
    due = timing.Due((timing.present() + timedelta(seconds=seconds)).isoformat())
    return asyncio.run(Keeper(store).set(text, due)).reminder


@pytest.fixture
def sleepers(phone, home):
    """Lets them live, and gives the ids of this test's."""

    def find():
        found = []
        for file in Path("/proc").glob("[0-9]*/cmdline"):
            try:
                words = file.read_bytes().split(b"\0")
            except OSError:
                continue
            if words[1:2] == [b"-IS"] and os.fsencode(home / "run/reminders.wake") in words:
                found.append(int(file.parent.name))
        return found

    phone.uninstall("nohup")
    yield find
    for pid in find():
        os.kill(pid, 9)


def test_the_sleeper_posts_offline_and_then_ends(phone, store, sleepers):
    phone.set(online=False)
    keep(store, "tea", 1)
    wait_until(lambda: phone.state["alerts"])
    wait_until(lambda: not sleeper.is_running() and not sleepers())
    assert phone.state["alerts"] == android.titles(phone) == ["tea"]


def test_there_is_one_which_holds_nothing_of_ours_and_comes_back(store, sleepers, tensai):
    keep(store, "tea", 3600)
    keep(store, "rent", 7200)
    (pid,) = wait_until(sleepers)
    held = {"null", "reminders.sleeper"}
    wait_until(lambda: {os.path.realpath(f).split("/")[-1] for f in open_files(pid)} == held)
    assert os.getsid(pid) != os.getsid(0)
    os.kill(pid, 9)
    wait_until(lambda: not sleeper.is_running())
    assert any("has ended the process" in each[1] for each in checks.reminders())
    tensai("ask", "2 + 2")
    assert any("even offline" in each[1] for each in checks.reminders())


def open_files(pid):
    return Path(f"/proc/{pid}/fd").iterdir()


@pytest.mark.parametrize("command", [("ask", "2 + 2"), ("reminders",)])
def test_data_from_another_phone_gets_its_job_and_alarm(phone, store, tensai, command):
    keep(store, "rent", 7200)
    shutil.rmtree(paths.run_dir())
    phone.set(jobs={}, alarms=[])
    assert tensai(*command).code == 0
    assert (len(phone.state["jobs"]), len(phone.state["alarms"])) == (1, 1)


def test_a_job_that_cannot_be_brought_back_is_admitted(phone, store, tensai):
    keep(store, "rent", 7200)
    phone.set(jobs={}, outputs={"termux-job-scheduler": ""})
    assert "may not come" in tensai("reminders").err


@pytest.mark.parametrize(("overlay", "words"), [(True, "can be set"), (False, "over other apps")])
def test_the_doctor_says_whether_clock_can_be_reached(phone, overlay, words):
    phone.set(overlay=overlay)
    assert any(words in each[1] for each in checks.reminders())
    assert phone.opened == []

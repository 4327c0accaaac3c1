"""A disk that is really full, or really read-only: a small tmpfs in a private mount namespace.

File modes would not do, since they do not bind root.
"""

import shlex
import subprocess

import pytest

from tests.support.cli import ROOT, TENSAI, scripted
from tests.support.faults import use_model


class Disk:
    def __init__(self, shell, home):
        self._shell, self._home = shell, home
        self._out = home.parent / "out"

    def sh(self, line):
        self._shell.stdin.write(f"{{ {line}; }} </dev/null >{self._out} 2>&1; echo $?\n")
        return int(self._shell.stdout.readline()), self._out.read_text()

    def tensai(self, *arguments, steps=(["Fine."],)):
        return self.sh(shlex.join([*scripted(*steps), *arguments]))

    def fill(self, leave=0):
        self.sh(f"cat /dev/zero >{self._home}/filler; truncate -s -{leave} {self._home}/filler")

    def lock(self):
        assert self.sh(f"mount -o remount,bind,ro {self._home}")[0] == 0

    def mend(self):
        assert self.sh(f"mount -o remount,bind,rw {self._home}; rm -f {self._home}/filler")[0] == 0


@pytest.fixture
def disk(home):
    home.mkdir()
    mount = f"mount -t tmpfs -o size=6m,mode=700 none {home}"
    if subprocess.run(f"unshare -rm {mount}", shell=True, capture_output=True).returncode:
        pytest.skip("this system gives no private mount namespace")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(["unshare", "-rm", "sh"], cwd=ROOT, **pipes) as shell:
        disk = Disk(shell, home)
        assert disk.sh(mount)[0] == 0
        yield disk


@pytest.mark.parametrize(("fault", "cause"), [(Disk.fill, "full|space"), (Disk.lock, "read-only")])
def test_a_bad_disk_is_explained_loses_nothing_and_can_be_read(disk, fault, cause):
    assert disk.tensai("config", "set", "theme", "light")[0] == disk.tensai("ask", "kept")[0] == 0
    fault(disk)
    for command in (["ask", "lost"], ["config", "set", "theme", "dark"], ["memory", "add", "tea"]):
        code, said = disk.tensai(*command)
        assert (code, said.count("\n")) == (1, 1), said
        assert any(word in said.lower() for word in cause.split("|")), said
    code, said = disk.tensai("chats", "show")
    assert code == 0 and "kept" in said and "Fine." in said
    disk.mend()
    assert disk.tensai("config", "get", "theme") == (0, "light\n")
    assert disk.tensai("ask", "-c", "again") == (0, "Fine.\n")


def test_what_a_kill_left_in_the_log_is_read_from_a_read_only_disk(disk):
    code = "import os, tensai_tui.store as t; s = t.Store(); s.facts.add('tea'); os._exit(0)"
    disk.sh(shlex.join([TENSAI[0], "-c", code]))
    disk.lock()
    assert disk.tensai("memory", "list") == (0, "1  tea\n")


def test_r19_a_disk_that_fills_mid_reply_keeps_what_was_shown(disk):
    disk.tensai("ask", "first")
    disk.fill(leave=200_000)
    code, said = disk.tensai("ask", "second", steps=[[f"w{n} " for n in range(500)]])
    shown, complaint = said.splitlines()
    assert code == 1 and shown.startswith("w0 w1") and "full" in complaint
    disk.mend()
    stored = disk.tensai("chats", "show")[1]
    assert shown in stored and "*Cut" in stored


def test_the_real_engine_answers_with_no_room_for_its_state(disk, small_model, home):
    use_model(small_model)  # Outside the namespace, under the mount.
    settings = shlex.quote((home / "config.toml").read_text())
    disk.sh(f"printf %s {settings} >{home}/config.toml")
    tensai = shlex.join(TENSAI)
    try:
        long = "The tide came in over the flats. " * 20
        codes = [disk.sh(f"{tensai} ask -c --max-tokens 2 '{long}'") for _turn in "12"]
    finally:
        disk.sh(f"{tensai} engine stop")
    assert [code for code, _said in codes] == [0, 0], codes

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOOLS = ("clang", "c++", "cmake", "ninja")
FAKED = (*TOOLS, "pkg", "dpkg-query", "pacman", "uname", "nproc", "df", "grep", "curl")
FAKED += ("apt-get", "sudo")


class Machine:
    """A copy of the installer, on a machine whose package managers and compiler are fakes."""

    def __init__(self, folder, monkeypatch):
        self.fake, self.home = folder / "fake", folder / "user"
        self.root = self.home / "it's my tensai"
        self.launcher = self.home / ".local/bin/tensai"
        shutil.copytree(ROOT / "install", self.root / "install")
        (self.root / "scripts").mkdir()
        for name in ("install.sh", "pyproject.toml", "scripts/test"):
            shutil.copy(ROOT / name, self.root / name)
        (self.fake / "bin").mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("fakes.sh"), self.fake)
        for name in FAKED:
            (self.fake / "bin" / name).symlink_to(self.fake / "fakes.sh")
        self.set(uname="x86_64", nproc=8, meminfo="MemTotal: 7650000 kB", macros="")
        self.set_free(20_000)
        self.set_python("3.14")
        for name in list(os.environ):
            is_option = name.startswith(
                ("XDG_", "CMAKE_", "PREBUILT_", "TERMUX_MAIN_", "TERMUX_APP_PACKAGE_")
            )
            if is_option or name in ("PYTHON", "PREFIX", "CXX"):
                monkeypatch.delenv(name)
        monkeypatch.setenv("HOME", str(self.home))
        monkeypatch.setenv("FAKE", str(self.fake))
        monkeypatch.setenv("REAL_PYTHON", sys.executable)
        monkeypatch.setenv("PYTHON", "python3")
        monkeypatch.setenv("PATH", str(self.fake / "bin"), prepend=os.pathsep)

    def set(self, **files):
        for name, text in files.items():
            (self.fake / name.replace("_", "-")).write_text(f"{text}\n")

    def set_free(self, megabytes):
        self.set(df=f"Filesystem\n/dev/block/dm-5 99000000 1 {megabytes * 1024} 1% /data")

    def set_python(self, version):
        """As a package upgrade does it: the old version goes, and the link moves."""
        for old in (self.fake / "bin").glob("python*"):
            old.unlink()
        shutil.copy(self.fake / "fakes.sh", self.fake / f"bin/python{version}")
        (self.fake / "bin/python3").symlink_to(f"python{version}")
        self.set(python_version=version)

    def run(self, program, *arguments, stdin=""):
        (self.fake / "calls").write_text("")
        command = [program, *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=self.home)

    def install(self, *arguments, stdin="", status=0):
        done = self.run(self.root / "install.sh", *arguments, stdin=stdin)
        assert done.returncode == status, done.stderr
        return done

    def calls(self, start=""):
        """What the last run asked of the fakes."""
        lines = (self.fake / "calls").read_text().splitlines()
        return [line for line in lines if line.startswith(start)]

    @property
    def engine(self):
        """The CMake arguments of the installed engine."""
        return (self.root / ".venv/engine").read_text().splitlines()[1]


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)


@pytest.fixture
def termux(phone, desktop, monkeypatch):
    desktop.set(uname="aarch64", cpuinfo="Features\t: fp asimd fphp asimdhp asimddp")
    monkeypatch.setenv("PREFIX", str(desktop.fake))
    desktop.launcher = desktop.fake / "bin/tensai"
    return desktop

"""What has been done since the phone started, noted in a way that a full disk still allows.

A mark is an empty file, dated with the time of the boot.
"""

import os
from contextlib import suppress
from pathlib import Path

from tensai_tui import paths
from tensai_tui.termux import system

#: Setting the clock moves the time of the boot too. A reboot moves it by more than this.
_DRIFT_SECONDS = 60


def file(name: str) -> Path:
    return paths.run_dir() / f"reminders.{name}"


def date(name: str, moment: float) -> None:
    with suppress(OSError):  # No reminder is held back for want of a mark.
        paths.private_dir(paths.run_dir())
        file(name).touch()
        os.utime(file(name), (moment, moment))


def put(name: str) -> None:
    date(name, system.boot_time())


def has(name: str) -> bool:
    try:
        return abs(file(name).stat().st_mtime - system.boot_time()) < _DRIFT_SECONDS
    except OSError:
        return False


def drop(name: str) -> None:
    with suppress(OSError):
        file(name).unlink()

"""What has been done since the phone started, noted in a way that a full disk still allows.

A mark is an empty file, whose two dates are the time of the boot and the time it was put.
"""

import os
from contextlib import suppress
from pathlib import Path

from tensai_tui import paths
from tensai_tui.termux import system

#: A reboot moves the time of the boot by more than this.
_DRIFT_SECONDS = 60


def file(name: str) -> Path:
    return paths.run_dir() / f"reminders.{name}"


def date(name: str, moment: float, later: float = 0) -> None:
    with suppress(OSError):  # No reminder is held back for want of a mark.
        paths.private_dir(paths.run_dir())
        file(name).touch()
        os.utime(file(name), (moment + later, moment))


def put(name: str) -> None:
    date(name, system.boot_time(), system.uptime())


def has(name: str, *, surely: bool = False) -> bool:
    """Setting the clock moves the time of the boot too, which only `surely` takes for a reboot."""
    try:
        mark, boot = file(name).stat(), system.boot_time()
    except OSError:
        return False
    if abs(mark.st_mtime - boot) < _DRIFT_SECONDS:
        return True
    # A reboot would have come after the mark, and begun the uptime again.
    has_run_on = system.uptime() > mark.st_atime - mark.st_mtime - _DRIFT_SECONDS
    return not surely and has_run_on and boot < mark.st_atime - _DRIFT_SECONDS


def drop(name: str) -> None:
    with suppress(OSError):
        file(name).unlink()

"""Where reminders show: their channel, and whether Android still holds what was posted there."""

from contextlib import suppress
from pathlib import Path

from tensai_tui import paths
from tensai_tui.i18n import _
from tensai_tui.termux import notifications, system

CHANNEL = "tensai-reminders-high"
#: Earlier versions made this one with an importance that brings no banner and cannot be raised.
_OLD_CHANNEL = "tensai-reminders"
#: Setting the clock moves the time of the boot too. A reboot moves it by more than this.
_DRIFT_SECONDS = 60


def _record() -> Path:
    return paths.run_dir() / "reminders.boot"


async def open_channel() -> None:
    await notifications.open_channel(CHANNEL, _("Reminders"))


async def drop_old_channel() -> None:
    """Its notifications go with it."""
    await notifications.delete_channel(_OLD_CHANNEL)


def is_intact() -> bool:
    """False after a reboot, which clears notifications, and after an upgrade, with no record."""
    try:
        return abs(float(_record().read_text()) - system.boot_time()) < _DRIFT_SECONDS
    except (OSError, ValueError):
        return False


def record_intact() -> None:
    with suppress(OSError):  # A full disk must not hold back those that are due.
        paths.write_atomically(_record(), str(system.boot_time()).encode())

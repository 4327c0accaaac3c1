"""Time zones, and the hours that a clock change skips or doubles."""

import os
import time
import warnings
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from tensai_tui.termux import system

#: The phone may travel while tensai is open.
_KEPT_SECONDS = 10


def local_zone() -> tzinfo:
    """The phone's zone; its present offset if the zone has no name that we know."""
    return _zone_for(os.environ.get("TZ", "").lstrip(":"), time.time() // _KEPT_SECONDS)


@lru_cache(maxsize=1)
def _zone_for(variable: str, _period: float) -> tzinfo:
    time.tzset()
    try:
        return ZoneInfo(variable or _system_zone_name())
    except (LookupError, ValueError, OSError):
        return datetime.now().astimezone().tzinfo or UTC


def _system_zone_name() -> str:
    if system.is_termux():
        return system.getprop("persist.sys.timezone")
    import tzlocal

    with warnings.catch_warnings(action="ignore"):
        tzlocal.reload_localzone()
        return tzlocal.get_localzone_name() or ""


def format_offset(moment: datetime) -> str:
    """Like "UTC+5:30"."""
    offset = f"{moment:%z}"
    hours, minutes = int(offset[1:3]), int(offset[3:5])
    if not hours and not minutes:
        return "UTC"
    return f"UTC{offset[0]}{hours}" + (f":{minutes:02}" if minutes else "")


def is_skipped(moment: datetime) -> bool:
    """Whether the clocks jump over this time."""
    return moment.astimezone(UTC).astimezone(moment.tzinfo).time() != moment.time()


def is_doubled(moment: datetime) -> bool:
    """Whether the clocks show this time twice."""
    differs = moment.replace(fold=0).utcoffset() != moment.replace(fold=1).utcoffset()
    return differs and not is_skipped(moment)

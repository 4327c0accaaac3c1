"""The phone's position. Its exact value never leaves this module."""

from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.termux import api, system
from tensai_tui.termux.process import NoAnswer, TermuxError

FIX_SECONDS = 8.0
#: A cached fix older than this is used only when no new one comes.
FRESH_MINUTES = 30


class Position(NamedTuple):
    """Two decimals of a degree: about 1 km."""

    latitude: float
    longitude: float
    age_minutes: int = 0


async def _ask(provider: str, request: str, timeout: float | None = None) -> Position | None:
    try:
        fix = await api.call_json("termux-location", "-p", provider, "-r", request, timeout=timeout)
        latitude, longitude = (round(float(fix[key]), 2) + 0.0 for key in ("latitude", "longitude"))
        return Position(latitude, longitude, int(fix.get("elapsedMs", 0)) // 60_000)
    except (KeyError, TypeError, ValueError):
        return None
    except TermuxError as error:
        # With no signal, a request for a new fix waits and then prints nothing.
        if error.code == "garbled" or (request == "once" and isinstance(error, NoAnswer)):
            return None
        raise


async def position() -> Position:
    """A recent cached fix, else a new one, else the least old."""
    cached = []
    for provider in ("network", "passive"):
        if fix := await _ask(provider, "last"):
            if fix.age_minutes <= FRESH_MINUTES:
                return fix
            cached.append(fix)
    # A phone without Google's services often has no network provider.
    for provider in ("network", "gps"):
        if fix := await _ask(provider, "once", FIX_SECONDS):
            return fix
    if cached:
        return min(cached, key=lambda fix: fix.age_minutes)
    problem = _("The phone has no position. Turn on Location, open a map app once, then ask again.")
    if system.over_ssh():
        problem += " " + _("Over SSH, Termux:API needs location allowed all the time.")
    raise TermuxError(problem, code="no_position")

"""Private iCal addresses. Each is a password, so it is kept with the keys and shown as its host."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from tensai_tui import paths
from tensai_tui.settings import keys

_PREFIX = "ical:"


class Feed(NamedTuple):
    #: Its name among the keys.
    owner: str
    #: Its host, with a number if another has the same.
    name: str

    @property
    def address(self) -> str:
        return keys.get_key(self.owner)

    @property
    def copy(self) -> Path:
        name = _digest(self.owner)
        return paths.database_file().with_name("calendars") / f"{name}.ics"

    @property
    def fetched(self) -> float | None:
        with suppress(OSError):
            return self.copy.stat().st_mtime
        return None


def feeds() -> list[Feed]:
    """In the order in which they were added."""
    found: list[Feed] = []
    hosts: list[str] = []
    for name, address in keys.starting_with(_PREFIX).items():
        host = "?"
        with suppress(ValueError):
            host = urlsplit(address).hostname or host
        hosts.append(host)
        number = hosts.count(host)
        found.append(Feed(_PREFIX + name, host if number == 1 else f"{host} ({number})"))
    return found


def add(address: str) -> Feed:
    """The same address is never there twice."""
    owner = _PREFIX + _digest(address)
    keys.set_key(owner, address)
    return next(feed for feed in feeds() if feed.owner == owner)


def events_file() -> Path:
    """The coming events of every calendar, as they were last worked out."""
    return paths.cache_dir() / "events.json"


def remove(feed: Feed) -> None:
    events_file().unlink(missing_ok=True)
    feed.copy.unlink(missing_ok=True)
    keys.store({feed.owner: ""})


def _digest(text: str) -> str:
    import hashlib  # It costs the first screen memory, also where there is no calendar.

    return hashlib.sha256(text.encode()).hexdigest()[:16]

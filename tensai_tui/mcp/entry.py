"""How to reach a server: its table in the settings."""

import json
import re
import zlib
from typing import Any, NamedTuple

from tensai_tui.i18n import _
from tensai_tui.settings import Settings

#: `${NAME}` or `${NAME:-default}`.
PLACE = re.compile(r"\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}", re.ASCII)
# The host is written out, so that a card can name it and a key can never be taken for it.
_ADDRESS = re.compile(
    r"(?i)https?://(?:[^/?#\s]*@)?(?P<host>[\w.-]+|\[[\da-f:.]+\])(?::(?:\d{1,5}|\$\{\w+\}))?"
    r"(?:[/?#]\S*)?"
)


class Entry(NamedTuple):
    command: list[str] = []  # noqa: RUF012
    url: str = ""
    cwd: str = ""
    env: dict[str, str] = {}  # noqa: RUF012
    headers: dict[str, str] = {}  # noqa: RUF012

    @classmethod
    def of(cls, settings: Settings, name: str) -> "Entry":
        return cls(*(settings[f"mcp.{name}.{key}"] for key in cls._fields))

    def as_settings(self, name: str) -> dict[str, Any]:
        return {f"mcp.{name}.{key}": value for key, value in self._asdict().items() if value}

    @property
    def places(self) -> list[str]:
        """The names of the values that it leaves to the keys file."""
        return [name for name, _default in PLACE.findall(json.dumps(self))]

    @property
    def checksum(self) -> int:
        return zlib.crc32(json.dumps(self, sort_keys=True).encode())

    @property
    def mistake(self) -> str:
        """Why it can never work. Empty if it may."""
        if bool(self.command) == bool(self.url):
            return _("It needs either a command or a url.")
        if self.url and not host_of(self.url):
            return _("Its url must be an address such as https://example.org/mcp.")
        return ""


def host_of(url: str) -> str:
    return address["host"].lower() if (address := _ADDRESS.fullmatch(url)) else ""

"""A server's keys. The settings hold `${NAME}` in their place, and no output holds them."""

import json
import os
import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.mcp.entry import PLACE
from tensai_tui.settings import keys

HIDDEN = "[hidden]"
SECRET_NAME = re.compile(r"(?i)key|token|secret|passw|pass\b|auth(?!or\b)|credential|cookie")

_HARMLESS_NAME = re.compile(
    r"(?i)(.*[_-])?(TZ|TIMEZONE|LANG|LANGUAGE|LOCALE|HOST|HOSTNAME|USER|USERNAME|LEVEL|ENV|MODE"
    r"|REGION|VERSION|ACCEPT|AGENT|TYPE)|LC_.*"
)
# A file, or an address with no password, query or long random part.
_LOCATION = re.compile(r"(~|\.{0,2})/[^+=]*|\w+://[\w.:-]+(/[\w.-]{0,19})*")


def is_secret(name: str, value: str) -> bool:
    """Hiding every value would cut "true" or "Europe/Paris" out of the results."""
    if SECRET_NAME.search(name) and not re.search(r"(?i)(file|path|dir|url)$", name):
        return len(value) >= 4 and value.lower() not in ("true", "false", "none")
    return len(value) >= 8 and not _HARMLESS_NAME.fullmatch(name) and not _LOCATION.fullmatch(value)


class Secrets:
    def __init__(self, server: str) -> None:
        self._server, self._stored = server, keys.of_server(server)
        self._hidden: set[str] = set()

    def filled(self, text: str) -> str:
        """Each `${NAME}` comes from the keys file, or else from the environment."""

        def value_of(place: re.Match[str]) -> str:
            name, default = place.groups()
            if (value := self._stored.get(name) or os.environ.get(name) or default) is None:
                problem = _("{name} has no value. Set it with: tensai config set-key {key}")
                raise UsageError(problem.format(name=name, key=f"mcp.{self._server}.{name}"))
            self._note(name, value)
            return value

        return PLACE.sub(value_of, text)

    def filled_table(self, table: Mapping[str, str]) -> dict[str, str]:
        filled = {name: self.filled(text) for name, text in table.items()}
        for name, value in filled.items():
            self._note(name, value)
        return filled

    def hide(self, text: str) -> str:
        for secret in sorted(self._hidden, key=len, reverse=True):
            text = text.replace(secret, HIDDEN)
        return text

    def _note(self, name: str, value: str) -> None:
        if not is_secret(name, value):
            return
        # A server may quote a part: the token after "Bearer", a password, a line of a long key.
        inner = re.findall(r"(?i)^(?:bearer|basic|token) +(.{4,})|://[^/:]*:([^/]{4,})@", value)
        parts = [value, *map("".join, inner), *(s for s in value.splitlines() if len(s) >= 16)]
        for part in parts:
            self._hidden |= {part, json.dumps(part)[1:-1], quote(part, safe=""), unquote(part)}

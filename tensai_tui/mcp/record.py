"""What is remembered of a server, so that tensai can offer its tools without starting it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tensai_tui import paths


class Offer(NamedTuple):
    description: str
    schema: dict[str, Any]


class Record(NamedTuple):
    #: A checksum of the settings that it was last tried with.
    tried_with: int = 0
    #: The protocol's, once the server has listed its tools.
    version: str = ""
    #: By the server's own names for them.
    tools: dict[str, Offer] = {}  # noqa: RUF012
    #: Those that are new or different since the first list, until the user allows a call.
    changed: list[str] = []  # noqa: RUF012
    unusable: list[str] = []  # noqa: RUF012
    #: Why it could not be listed the last time, and what it wrote then.
    problem: str = ""
    log: list[str] = []  # noqa: RUF012

    def listing(self, tools: dict[str, Offer]) -> "Record":
        differing = {name for name in tools if self.version and tools[name] != self.tools.get(name)}
        changed = [name for name in tools if name in differing or name in self.changed]
        return self._replace(tools=tools, changed=changed, problem="", log=[])


def file_of(server: str) -> Path:
    """Not in the cache folder: emptying that must not make a changed tool look new and trusted."""
    return paths.database_file().parent / "mcp" / f"{server}.json"


def read(server: str) -> Record | None:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        record = Record(**json.loads(file_of(server).read_bytes()))
        return record._replace(tools={name: Offer(*each) for name, each in record.tools.items()})
    return None


def write(server: str, record: Record) -> None:
    with suppress(OSError):  # On a full disk the server is only asked again next time.
        paths.write_atomically(file_of(server), json.dumps(record._asdict()).encode())

"""The model's state on disk, so that no prompt is read twice.

A state is two files: llama.cpp's data, and a record of its tokens, size and checksum. The shared
prefix is stored whole. Any other state holds only what follows that prefix, which keeps a chat at
a tenth of the size and spares the phone's flash memory.
"""

import json
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tensai_tui import paths

CAP_BYTES = 1_000_000_000
_SPARE_BYTES = 50_000_000
#: Owners that are not chats: the system text with the tools, and that plus the memory block.
SHARED = "shared"
MEMORY = "memory"


class State(NamedTuple):
    file: Path
    tokens: list[int]
    #: The data covers `tokens[start:]`; a shared state has the rest.
    start: int
    size: int
    checksum: int

    def is_intact(self) -> bool:
        """llama.cpp checks nothing: a short file aborts it, a flipped byte changes its answers."""
        with suppress(OSError):
            os.utime(self.file)  # About to be used, so the last to be evicted.
        try:
            return self.file.stat().st_size == self.size and _checksum(self.file) == self.checksum
        except OSError:
            return False

    def erase(self) -> None:
        _erase(self.file)


def _folder() -> Path:
    return paths.cache_dir() / "states"


def _checksum(file: Path) -> int:
    """Covers the name too, so that another model's state cannot pass for this one's."""
    checksum = zlib.crc32(file.stem.encode())
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _erase(file: Path) -> None:
    for suffix in (".json", ".state", ".part"):
        with suppress(OSError):
            file.with_suffix(suffix).unlink()


def erase_states(chat_id: str = "") -> None:
    """Erase one chat's states or, with no id, all but the shared prefixes."""
    for file in _folder().glob("*"):
        owner = file.name.partition("-")[0]
        if owner == chat_id or (not chat_id and owner != SHARED):
            _erase(file)


def model_key(path: str) -> str:
    """What the key of every state of this model file starts with."""
    return f"{zlib.crc32(os.fsencode(path)):08x}"


def erase_model_states(path: str) -> None:
    for file in _folder().glob(f"*-{model_key(path)}*-*"):
        _erase(file)


class StateFiles:
    """The states of one model. `key` covers everything that the data depends on."""

    def __init__(self, key: str) -> None:
        self._key = key
        for leftover in _folder().glob("*.part"):
            with suppress(OSError):
                leftover.unlink()

    def of(self, *owners: str) -> list[State]:
        states = []
        for owner in filter(None, owners):
            for record in _folder().glob(f"{owner}-{self._key}-*.json"):
                try:
                    state = State(record.with_suffix(".state"), **json.loads(record.read_bytes()))
                    if record.stem != self._file(owner, state.tokens, state.start).stem:
                        raise ValueError("the record is not the one that its name promises")
                except (OSError, ValueError, TypeError):
                    _erase(record)
                else:
                    states.append(state)
        return states

    def save(
        self, owner: str, tokens: Sequence[int], start: int, write: Callable[[Path], bool]
    ) -> None:
        """Store what `write` puts in a file. On a full disk it is simply not stored."""
        file = self._file(owner, tokens, start)
        with suppress(OSError):
            os.utime(file)  # In use, so the last to be evicted.
            if file.with_suffix(".json").exists():
                return
        partial = file.with_suffix(".part")
        try:
            paths.private_dir(file.parent)
            # A write that fails fills the disk for a moment, and a chat could not be saved then.
            room = os.statvfs(file.parent)
            if room.f_bavail * room.f_frsize < _SPARE_BYTES or not write(partial):
                raise OSError("llama.cpp could not write the state")
            record = {"tokens": tokens, "start": start, "size": partial.stat().st_size}
            record["checksum"] = _checksum(partial)
            partial.replace(file)
            file.with_suffix(".json").write_text(json.dumps(record))
        except OSError:
            _erase(file)
            return
        if owner != SHARED:
            for older in self.of(owner):
                if older.file != file:
                    older.erase()
        _keep_under_cap()

    def _file(self, owner: str, tokens: Sequence[int], start: int) -> Path:
        digest = zlib.crc32(json.dumps([tokens, start]).encode())
        return _folder() / f"{owner}-{self._key}-{len(tokens)}x{digest:08x}.state"


def _keep_under_cap() -> None:
    with suppress(OSError), os.scandir(_folder()) as entries:
        files = [(each.stat(), Path(each)) for each in entries if each.name.endswith(".state")]
        files.sort(key=lambda pair: -pair[0].st_mtime_ns)
        # The latest shared prefix is the last to go: a chat's state is useless without it.
        prefix = next((file for _stat, file in files if file.name.startswith(SHARED)), None)
        room = CAP_BYTES
        for stat, file in sorted(files, key=lambda pair: pair[1] != prefix):
            if stat.st_size > room:
                _erase(file)
            else:
                room -= stat.st_size

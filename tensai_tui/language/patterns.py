"""The lexicons' regular expressions, kept compiled from one short run to the next.

Python cannot save a compiled pattern, so this saves what `re` hands to its engine. That is not
public: a pattern is kept only if it comes back equal, and only for the same build of Python.
"""

import marshal
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tensai_tui import paths

#: Each run reads them all. The oldest go first.
_MOST_KEPT = 800
_inside: Any = re
_kept: dict[str, bytes] = {}
_new: dict[str, re.Pattern[str]] = {}


def compiled(pattern: str) -> re.Pattern[str]:
    if pattern in _kept:
        return _restored(pattern, _kept[pattern])
    _new[pattern] = re.compile(pattern)
    return _new[pattern]


@contextmanager
def kept_between_runs(*, adding: bool = True) -> Iterator[None]:
    file = paths.cache_dir() / "patterns"
    _new.clear()
    with suppress(OSError):
        checksum, _line, data = file.read_bytes().partition(b"\n")
        if checksum == _checksum(data):
            _kept.update(marshal.loads(data))
    try:
        yield
        if adding and (added := dict(_saved())):
            data = marshal.dumps(dict([*_kept.items(), *added.items()][-_MOST_KEPT:]))
            with suppress(OSError):
                paths.write_atomically(file, _checksum(data) + b"\n" + data)
    finally:
        _kept.clear()


def _checksum(data: bytes) -> bytes:
    return b"%d" % zlib.crc32(data, zlib.crc32(sys.version.encode()))


def _saved() -> Iterator[tuple[str, bytes]]:
    for text, pattern in [*_new.items()]:
        with suppress(Exception):  # Another Python may work otherwise inside.
            code = [*map(int, _inside._compiler._code(_inside._parser.parse(text), 0))]
            data = marshal.dumps((pattern.flags, code, pattern.groups, dict(pattern.groupindex)))
            if _restored(text, data) == pattern:
                yield text, data


def _restored(text: str, data: bytes) -> re.Pattern[str]:
    flags, code, groups, numbers = marshal.loads(data)
    names = {number: name for name, number in numbers.items()}
    by_number = tuple(map(names.get, range(groups + 1)))
    make = _inside._compiler._sre.compile
    pattern: re.Pattern[str] = make(text, flags, code, groups, numbers, by_number)
    return pattern

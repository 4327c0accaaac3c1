"""What a remote model was last seen to do, for choices that are made before it is asked."""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tensai_tui import paths
from tensai_tui.engine.protocol import ModelSpec


class Habits(NamedTuple):
    #: 0 until it is known.
    context: int = 0
    #: Whether its template opens a thought, with thinking off and on. None until it is known.
    opens_thought: Sequence[bool | None] = (None, None)


def _file(spec: ModelSpec) -> Path:
    key = zlib.crc32(ascii((spec.url, spec.remote_model)).encode())
    return paths.cache_dir() / "servers" / f"{key:08x}.json"


def of(spec: ModelSpec) -> Habits:
    try:
        context, (off, on) = json.loads(_file(spec).read_bytes())
        return Habits(int(context), (off, on))
    except (OSError, ValueError, TypeError):
        return Habits()


def remember(spec: ModelSpec, **seen: Any) -> None:
    if (now := (before := of(spec))._replace(**seen)) != before:
        with suppress(OSError):
            paths.private_dir(_file(spec).parent)
            _file(spec).write_text(json.dumps(now))

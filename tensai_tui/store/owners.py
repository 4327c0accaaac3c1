"""Naming the process that left work half done, so that a later one can tell if it was killed."""

import os
from pathlib import Path


def _identity(pid: int) -> str:
    """A process's id and start time, since ids are reused. The time is empty once it is gone."""
    try:
        state, *fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return f"{pid}:"
    return f"{pid}:" if state == b"Z" else f"{pid}:{int(fields[18])}"


def this_process() -> str:
    return _identity(os.getpid())


def is_running(owner: str) -> bool:
    return not owner.endswith(":") and _identity(int(owner.partition(":")[0])) == owner

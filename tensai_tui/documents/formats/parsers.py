"""The child process of `extract`: a document on stdin, and a block a line on stdout, as JSON.

If it cannot be read, the last line is `["problem", NAME]`.
"""

import json
import resource
import signal
import sys

from tensai_tui.documents.blocks import Problem
from tensai_tui.documents.formats.archives import is_past_a_limit
from tensai_tui.documents.formats.readers import blocks

_MEMORY_BYTES = 800_000_000
_SLOWEST_CHARACTERS_A_SECOND, _SLOWEST_PAGE_SECONDS = 5000, 2


def _earn(seconds: float) -> None:
    """A long document may take long, as long as text keeps coming out of it."""
    left, _interval = signal.getitimer(signal.ITIMER_REAL)
    signal.setitimer(signal.ITIMER_REAL, left + seconds)


def main(kind: str, charset: str, seconds: str) -> None:
    signal.alarm(int(seconds))  # Ends this process even if its parent was killed.
    if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        for block in blocks(sys.stdin.buffer.read(), kind, charset):
            is_page = block.role == "page"
            print(json.dumps(block), flush=is_page)
            _earn(len(block.text) / _SLOWEST_CHARACTERS_A_SECOND + _SLOWEST_PAGE_SECONDS * is_page)
    except Problem as problem:
        print(json.dumps(["problem", str(problem)]))
    except Exception as error:
        if not (isinstance(error, MemoryError) or is_past_a_limit(error)):
            raise
        print(json.dumps(["problem", "complex"]))


if __name__ == "__main__":
    main(*sys.argv[1:])

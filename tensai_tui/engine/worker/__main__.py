"""Start the one worker of this user, unless there is one already."""

import fcntl
import os
import socket
import sys

from tensai_tui import paths
from tensai_tui.engine import wire

_LOG_BYTES = 200_000


def main() -> None:
    os.umask(0o077)
    with (paths.private_dir(paths.run_dir()) / "engine.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        lock.truncate(0)
        print(os.getpid(), file=lock, flush=True)
        if os.fstat(sys.stderr.fileno()).st_size > _LOG_BYTES:
            os.ftruncate(sys.stderr.fileno(), 0)
        # Listening comes before the slow imports, so that clients wait without polling.
        wire.socket_file().unlink(missing_ok=True)
        listener = socket.socket(socket.AF_UNIX)
        with wire.socket_address() as address:
            listener.bind(address)
        listener.listen()

        import asyncio

        from tensai_tui.engine.worker.server import Server

        asyncio.run(Server().serve(listener))
        os._exit(0)  # Freeing a gigabyte piece by piece would only delay the next worker.


main()

"""The worker. Its arguments are two descriptors from the client: the held lock, and the socket."""

import os
import socket
import sys

_LOG_BYTES = 200_000


def main() -> None:
    lock, listener = map(int, sys.argv[1:])
    os.umask(0o077)
    if os.fstat(sys.stderr.fileno()).st_size > _LOG_BYTES:
        os.ftruncate(sys.stderr.fileno(), 0)
    # Before the slow imports, so that it can be stopped during them.
    os.write(lock, b"%d\n" % os.getpid())

    from tensai_tui.engine.death import record_crashes

    record_crashes()

    import asyncio

    from tensai_tui.engine.worker.server import Server

    asyncio.run(Server().serve(socket.socket(fileno=listener)))
    os._exit(0)  # Freeing a gigabyte piece by piece would only delay the next worker.


main()

"""`tensai mcp serve`: the tools on stdin and stdout, for an MCP client."""

import argparse
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, redirect_stdout, suppress
from typing import TYPE_CHECKING, BinaryIO

from tensai_tui.cli import output, signals
from tensai_tui.cli.terminal import TerminalUser, add_allow_flag
from tensai_tui.i18n import N_, _
from tensai_tui.mcp import wire

if TYPE_CHECKING:
    from tensai_tui.mcp.server import Service

_WATCH_SECONDS = 0.5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_allow_flag(parser, N_("serve this tool even if it is private or asks first"))


def run(args: argparse.Namespace) -> None:
    import asyncio

    from tensai_tui.agent.served_chat import ServedChat
    from tensai_tui.agent.session import Session

    protocol = sys.stdout.buffer
    with redirect_stdout(sys.stderr), closing(Session.open()) as session:
        output.warn(session.toolbox.warnings(session.settings))
        user = TerminalUser(args.allow, session.toolbox)
        user.present = False  # Even on a terminal: what is typed there is the protocol.
        if sys.stdin.isatty():
            output.note(_("This command is for an MCP client to start. Ctrl+C leaves."))
        asyncio.run(_serve(ServedChat(session, user, user.allowed), protocol))


async def _serve(service: "Service", protocol: BinaryIO) -> None:
    """Until the input has ended and each call has its answer, or nobody reads the answers."""
    import asyncio

    from tensai_tui.mcp.server import MOST_BYTES, Server

    loop = asyncio.get_running_loop()
    input_ended = loop.create_future()
    failures: list[OSError] = []

    def send(message: wire.Message) -> None:
        try:
            protocol.write(wire.encode(message))
            protocol.flush()
        except OSError as failure:
            failures.append(failure)

    server = Server(service, send)
    # A thread, since the loop cannot watch a file. Python aborts at exit if one holds `sys.stdin`.
    source = io.BufferedReader(io.FileIO(os.dup(sys.stdin.fileno())))

    def read() -> None:
        is_taken = threading.Semaphore(0)
        with source, suppress(RuntimeError):  # The loop has closed.
            for line in _lines(source, MOST_BYTES):
                loop.call_soon_threadsafe(server.receive, line)
                loop.call_soon_threadsafe(is_taken.release)
                is_taken.acquire()
            loop.call_soon_threadsafe(input_ended.set_result, None)

    threading.Thread(target=read, daemon=True).start()
    while not failures and (server.calls or not input_ended.done()):
        if signals.reader_is_gone():
            raise BrokenPipeError  # `asyncio.run` then cancels the calls.
        awaited = server.calls.values() if input_ended.done() else [input_ended]
        await asyncio.wait(awaited, timeout=_WATCH_SECONDS)
    if failures:
        raise failures[0]


def _lines(source: BinaryIO, limit: int) -> Iterator[bytes]:
    """Of a line past the `limit`, only enough to tell that it is."""
    with suppress(OSError):  # A connection that is reset has ended too.
        while line := source.readline(limit + 1):
            if line.strip() or len(line) > limit:
                yield line
            while line and not line.endswith(b"\n"):
                line = source.readline(limit)

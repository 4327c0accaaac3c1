"""A server that is a child process, with one message a line on its stdin and stdout."""

import asyncio
import subprocess
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO

from tensai_tui.i18n import _
from tensai_tui.mcp import wire
from tensai_tui.mcp.transport import Gone, ServerError, answer_to
from tensai_tui.mcp.wire import Message
from tensai_tui.programs import GRACE_SECONDS, Program, bare_environment

_LOG_LINE_BYTES = 16_384


class Stdio:
    """Each pipe has a thread, so a server that neither reads nor writes holds up nothing else."""

    def __init__(
        self, command: Sequence[str], env: Mapping[str, str], folder: str, log: deque[bytes]
    ) -> None:
        """`log` gets its stderr, and whatever on stdout is no message."""
        self._program = Program(command, bare_environment() | dict(env), folder)
        self._process, self._log = self._program.process, log
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        #: None in place of a reply means that none will come.
        self._waiting: dict[str, Future[Message | None]] = {}
        self._is_over = self._is_too_large = self._has_notified = False
        self._ending = Lock()
        self._logger = _thread(self._keep_log, self._process.stderr)
        self._reader = _thread(self._read, self._process.stdout)
        _thread(self._write, self._process.stdin)
        _thread(self._outlive)

    @property
    def is_alive(self) -> bool:
        return not self._is_over

    async def exchange(self, request: Message, schema: Message) -> Message:
        future = self._waiting[str(request["id"])] = Future()
        self._outbox.put(wire.encode(request))
        if not self._is_over and (reply := await asyncio.wrap_future(future)):
            return reply
        if self._is_too_large:
            raise ServerError(_("Its reply is larger than 5 MB."))
        raise Gone(_("It stopped, with exit code {code}.").format(code=self._process.returncode))

    async def notify(self, notification: Message) -> None:
        self._has_notified = True
        self._outbox.put(wire.encode(notification))

    def abandon(self, notification: Message) -> None:
        self._outbox.put(wire.encode(notification))

    def close(self) -> None:
        self._outbox.put(b"")  # The end of its input asks a server to leave.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE_SECONDS)
        with self._ending:
            self._program.end()

    def _outlive(self) -> None:
        """However the server ends, its children go too, and nobody is left waiting."""
        self._process.wait()
        self.close()
        for thread in (self._reader, self._logger):  # For its last words.
            thread.join(GRACE_SECONDS)
        self._is_over = True
        for id in list(self._waiting):
            self._settle(id, None)

    def _settle(self, id: str, reply: Message | None) -> None:
        with suppress(KeyError, InvalidStateError):  # Nobody asked, or they have given up.
            self._waiting.pop(id).set_result(reply)

    def _write(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:
            while line := self._outbox.get():
                stdin.write(line)
                stdin.flush()

    def _keep_log(self, stderr: IO[bytes]) -> None:
        with stderr:
            while line := stderr.readline(_LOG_LINE_BYTES):
                self._log.append(line)

    def _read(self, stdout: IO[bytes]) -> None:
        with stdout:
            while line := stdout.readline(wire.MAX_BYTES + 1):
                if len(line) > wire.MAX_BYTES:
                    self._is_too_large = True
                    break
                self._take(line)
        self.close()

    def _take(self, line: bytes) -> None:
        try:  # What was printed with no line end stands before the next message.
            message = wire.decode(line[line.find(b"{") :])
        except wire.RpcError:
            self._log.append(line[:_LOG_LINE_BYTES])
            return
        if wire.is_stray_error(message):
            # Some servers object to a notification, and then answer the request after it.
            if not self._has_notified or message["error"].get("code") == wire.Code.PARSE_ERROR:
                for id in list(self._waiting):
                    self._settle(id, message)
            self._has_notified = False
        elif "method" not in message:
            self._has_notified = False
            self._settle(str(message.get("id")), message)
        elif "id" in message:
            self._outbox.put(wire.encode(answer_to(message)))


def _thread(work: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread

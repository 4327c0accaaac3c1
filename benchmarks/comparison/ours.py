"""tensai, as a user runs it. Everything here works in the TENSAI_HOME of the environment."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import bench_ui

from tensai_tui import paths
from tensai_tui.agent.events import Failed
from tensai_tui.agent.session import Session
from tensai_tui.engine import wire
from tensai_tui.engine.local import LocalEngine, log_file, stop_worker, worker_status
from tensai_tui.engine.protocol import EngineError, Finished, Request
from tensai_tui.tools.plan import Nobody

TENSAI = str(Path(sys.executable).with_name("tensai"))
_PATIENCE = 60


def start(*arguments):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    return subprocess.Popen([TENSAI, *arguments], start_new_session=True, **pipes)


def run(*arguments):
    with start(*arguments) as process:
        process.communicate()
    if process.returncode:
        sys.exit(f"tensai {' '.join(arguments)} failed")


def pause():
    """Until the worker has read and saved what it was left with, as while a person thinks."""
    time.sleep(0.2)
    while (status := worker_status()) and status["requests"]:
        time.sleep(0.1)


def ask(text):
    """The seconds from launch to the first call (None with no call), and the `done` event."""
    started, seconds = time.perf_counter(), None
    with start("ask", "--json", text) as process:
        for event in map(json.loads, process.stdout):
            if event["type"] == "tool_call":
                seconds = seconds or time.perf_counter() - started
            elif event["type"] == "error":
                # The log goes with the scratch home.
                log = log_file().read_text() if log_file().exists() else ""
                sys.exit(f"{log}tensai ask: {event['message']}")
    pause()
    return seconds, event


class Waits(NamedTuple):
    """Seconds from Enter to the first card, if there is one, and to the end of the reply."""

    action: float | None
    reply: float


def chat_waits(texts):
    """In `tensai chat`, each text in a new chat. Opening the next chat marks the reply's end."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([TENSAI, "chat"], text=True, start_new_session=True, **pipes) as chat:
        for text in texts:
            started, seconds = time.perf_counter(), None
            print(text, "/new", sep="\n", file=chat.stdin, flush=True)
            for line in iter(chat.stderr.readline, "New chat.\n"):
                if not line or line.startswith("tensai:"):
                    sys.exit(line or "tensai chat ended")
                if line.startswith("→"):
                    seconds = seconds or time.perf_counter() - started
            waits = Waits(seconds, time.perf_counter() - started)
            pause()
            yield waits


@contextmanager
def listener():
    """A socket in the worker's place."""
    stop_worker()
    paths.private_dir(paths.run_dir())
    with socket.socket(socket.AF_UNIX) as server, wire.socket_address() as address:
        wire.socket_file().unlink(missing_ok=True)
        server.bind(address)
        server.listen()
        server.settimeout(_PATIENCE)
        try:
            yield server
        finally:
            wire.socket_file().unlink()


def intercept(server, text):
    """The seconds from the launch of `tensai ask` to its request arriving, and that request."""
    started = time.perf_counter()
    with start("ask", "--json", text) as process:
        with server.accept()[0] as connection, connection.makefile("rb") as stream:
            line = stream.readline()
            seconds = time.perf_counter() - started
            connection.sendall(wire.encode(wire.pack_error(EngineError("Intercepted."))))
        process.communicate()
    return seconds, wire.unpack_request(wire.decode(line)["request"])


def plain_request(text):
    """The seconds that the whole process takes, where Android's commands return at once."""
    with tempfile.TemporaryDirectory() as folder:
        for command in ("am", "getprop"):
            Path(folder, command).symlink_to(shutil.which("true"))
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        started = time.perf_counter()
        subprocess.run(
            [TENSAI, "ask", text], env=os.environ | {"PATH": folder}, check=True, **quiet
        )
        return time.perf_counter() - started


def writing_speed(role):
    """Tokens a second for one same reply: `drawing` on a 50x24 terminal, or `headless`."""
    with bench_ui.Terminal(bench_ui.__file__, "--child", role) as terminal:
        if role == "drawing":
            terminal.first_screen()
            terminal.timed(bench_ui.STORY + "\r", "t/s")
            os.write(terminal.screen, b"\x11")
        speed = float(terminal.wait_for(r"speed=([\d.]+);")[1])
    pause()
    return speed


class Step(NamedTuple):
    request: Request
    read_tokens: int
    text_tokens: int


class _Watched(Session):
    """`tensai ask --json` sums a turn's steps; this keeps what each one read."""

    def engine(self):
        steps = self.steps

        class Watching(LocalEngine):
            async def generate(self, request):
                async for event in super().generate(request):
                    if isinstance(event, Finished):
                        steps.append((request, event.prompt_tokens - event.cached_tokens))
                    yield event

        return Watching(super().engine().spec, self.settings)


def first_step(text, chat_id=""):
    """Answer `text` in a session of its own. Gives the chat's id and the turn's first step."""

    async def answer():
        async for event in chat.send(text, Nobody()).events():
            if isinstance(event, Failed):
                raise event.error
        return await session.engine().count_tokens(text)

    with closing(_Watched.open()) as session:
        session.steps = []
        chat = session.chat(chat_id)
        text_tokens = asyncio.run(answer())
    pause()
    return chat.id, Step(*session.steps[0], text_tokens)

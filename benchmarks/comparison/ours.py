"""tensai, as a user runs it. Everything here works in the TENSAI_HOME of the environment."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import aclosing, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import bench_ui

from tensai_tui.agent.events import Failed
from tensai_tui.agent.session import Session
from tensai_tui.engine.local import LocalEngine, log_file, worker_status
from tensai_tui.engine.protocol import Finished, Request
from tensai_tui.store.records import Attachment
from tensai_tui.tools.plan import Nobody

TENSAI = str(Path(sys.executable).with_name("tensai"))


def start(*arguments, env=None):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    return subprocess.Popen([TENSAI, *arguments], start_new_session=True, env=env, **pipes)


def run(*arguments):
    with start(*arguments) as process:
        process.communicate()
    if process.returncode:
        sys.exit(f"tensai {' '.join(arguments)} failed")


def pause():
    """Until the worker has read and saved what it was left with, as while a person thinks."""
    time.sleep(0.1)
    while (status := worker_status()) and status["requests"]:
        time.sleep(0.05)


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
    """Seconds from Enter to the first card, and to the end of a reply that did not fail."""

    action: float | None
    reply: float | None


@contextmanager
def chat():
    """Gives a function that sends a text in a new chat of `tensai chat`, with the model loaded."""

    def send(text):
        started, action, has_failed = time.perf_counter(), None, False
        # Opening the next chat marks the reply's end.
        print(text, "/new", sep="\n", file=process.stdin, flush=True)
        for line in iter(process.stderr.readline, "New chat.\n"):
            if not line:
                sys.exit("tensai chat ended")
            if line.startswith("tensai:"):
                has_failed = True
                print(line, end="", file=sys.stderr)
            if line.startswith("→"):
                action = action or time.perf_counter() - started
        waits = Waits(action, None if has_failed else time.perf_counter() - started)
        pause()
        return waits

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([TENSAI, "chat"], text=True, start_new_session=True, **pipes) as process:
        send("Why do cats purr? One word.")
        yield send


def needs_only_the_reader(text):
    """Whether `tensai ask` acts on it with the trained reader, and with no model."""
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    command = [TENSAI, "ask", "--json", text]
    done = subprocess.run(
        command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    pause()
    is_instant = not done.returncode and json.loads(done.stdout.splitlines()[-1]).get("instant")
    return is_instant and "reading.learnt" in done.stderr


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
    end: Finished | None


class Answer(NamedTuple):
    chat_id: str
    seconds: float
    steps: list[Step]
    text_tokens: int

    @property
    def written_tokens(self):
        return sum(step.end.output_tokens for step in self.steps if step.end)


class _Watched(Session):
    """`tensai ask --json` sums a turn's steps; this keeps what each one read."""

    def engine(self):
        steps = self.steps

        class Watching(LocalEngine):
            async def generate(self, request):
                steps.append(Step(request, None))
                async with aclosing(super().generate(request)) as events:
                    async for event in events:
                        if isinstance(event, Finished):
                            steps[-1] = Step(request, event)
                        yield event

        return Watching(super().engine().spec, self.settings)


def answer(text, document="", chat_id="", *, is_last=False, **options):
    """Answer `text` in a session of this process. With `is_last`, no follow-up is prepared."""

    async def timed():
        files = [Attachment("document.txt", document)] if document else []
        started = time.perf_counter()
        async for event in opened.send(text, Nobody(), files).events():
            if isinstance(event, Failed):
                raise event.error
        return time.perf_counter() - started, await session.engine().count_tokens(text)

    with closing(_Watched.open()) as session:
        session.steps = []
        opened = session.chat(chat_id)
        opened.set_options(opened.options._replace(**options))
        if is_last:
            opened.warm_in_background(Nobody())  # As when the interface opens a chat.
            pause()
            opened.warm_in_background = lambda user: None
        seconds, text_tokens = asyncio.run(timed())
    pause()
    return Answer(opened.id, seconds, session.steps, text_tokens)

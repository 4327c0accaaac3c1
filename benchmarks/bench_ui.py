#!/usr/bin/env python3
"""Measure the terminal UI: real processes on a 50x24 pseudo-terminal, in turn, as medians.

    benchmarks/bench_ui.py [--runs 7] [--model FILE.gguf] [--only action]

With a model it also compares the writing speed with the UI drawing and without, and a plain
request with the same one sent through the warm model. `--only action` measures just that.
"""

import argparse
import asyncio
import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from tensai_tui.agent.session import Session
from tensai_tui.engine.local import stop_worker
from tensai_tui.engine.protocol import Finished, ModelSpec, Ready, Text
from tensai_tui.tools.plan import Nobody

BARE = """
from textual.app import App
from textual.widgets import Markdown, TextArea
class Bare(App):
    def compose(self):
        yield Markdown("Hello")
        yield TextArea("> Quit")  # The cursor must not split the word.
Bare().run()
"""
REPLY = """Here is **one way** to do it, with a few remarks on what to watch for as you go along.

1. Read the file a line at a time, so that a large one never has to fit in memory.
2. Skip the lines that are empty, and those that start with `#`.

```python
def total(path):
    with open(path) as lines:
        return sum(float(line) for line in lines if line.strip() and line[0] != "#")
```

| Size | Time |
|---|---|
| 1 MB | a blink |
| 1 GB | a coffee |

"""
TOKENS_A_SECOND = 20
IDLE_SECONDS = 2
#: Around Enter, for a plain request and for a model, which reads the draft and saves the chat.
SETTLING_SECONDS = {True: 1, False: 8}
STORY = "Explain in detail how a bicycle works, part by part."


class Terminal:
    def __init__(self, *arguments, **variables):
        self.screen, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("4H", 24, 50, 0, 0))
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=child,
            stdout=child,
            stderr=child,
            env=os.environ | {"TERM": "xterm-256color", "COLUMNS": "50", "LINES": "24"} | variables,
            start_new_session=True,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def wait_for(self, pattern):
        output = b""
        while not (match := re.search(pattern.encode(), output)):
            if not select.select([self.screen], [], [], 300)[0]:
                sys.exit(f"The screen never showed {pattern}")
            output += os.read(self.screen, 65536)
        return match

    def rest(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([self.screen], [], [], left)[0]:
                os.read(self.screen, 65536)

    def cpu(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(file.read_text().split()[0]) for file in threads) / 1e9

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    def first_screen(self):
        self.wait_for("Quit")
        return time.perf_counter() - self.started, self.cpu()

    def timed(self, keys, pattern):
        """The time and the CPU time from typing `keys` to seeing `pattern`."""
        self.rest(0.5)
        start, cpu = time.perf_counter(), self.cpu()
        os.write(self.screen, keys.encode())
        self.wait_for(pattern)
        return time.perf_counter() - start, self.cpu() - cpu


class SteadyEngine:
    """Writes at a fixed pace and uses no CPU, so that what is measured is the UI."""

    spec = ModelSpec("steady")

    async def generate(self, request):
        yield Ready(tools=True, thinking=False, context=4096)
        for token in re.findall(r"\s*\S{1,5}", REPLY * 3):
            await asyncio.sleep(1 / TOKENS_A_SECOND)
            yield Text(token)
        yield Finished("stop", 1, 0, 1, write_seconds=1)

    async def warm(self, request):
        yield Ready(tools=True, thinking=False, context=4096)


def child(role):
    """The processes that the ordinary command line cannot start."""
    session = Session.open()
    if role == "headless":
        turn = session.chat().send(STORY, Nobody(present=True))

        async def finish():
            async for _event in turn.events():
                pass

        asyncio.run(finish())
        print(f"speed={turn.done.output_tokens / turn.done.write_seconds};")
        return
    from tensai_tui.app import TensaiApp

    if role == "steady":
        session.engine = SteadyEngine
    app = TensaiApp(session)
    app.run()
    done = app.chat.talk.figures
    print(f"speed={done.output_tokens / done.write_seconds};")


@contextmanager
def home(folder):
    os.environ["TENSAI_HOME"] = str(folder)
    try:
        yield
    finally:
        stop_worker()


def fill(folder, chats, messages):
    """Chats of which the newest has `messages`, and a model that is refused as soon as read."""
    with home(folder):
        session = Session.open()
        (model := folder / "empty.gguf").touch()
        session.settings.update({"model": "empty", "models.empty.path": str(model)})
        for number in range(chats):
            chat = session.store.chats.create("Newest" if number == chats - 1 else f"No. {number}")
            session.store.messages.add(chat.id, "user", "Hello")
        for number in range(messages - 2):
            role, text = ("user", "And then?") if number % 2 else ("assistant", REPLY)
            session.store.messages.add(chat.id, role, text)
        session.store.messages.add(chat.id, "assistant", "Farewell")
        session.close()


def measure_opening(root, samples):
    with Terminal("-c", BARE) as bare:
        samples["first screen", "base"].append(bare.first_screen())
        bare.rest(0.5)
        samples["memory", "base"].append((bare.megabytes(),))
    for side in ("base", "ours"):
        with home(root / side), Terminal("-m", "tensai_tui") as ui:
            first = ui.first_screen()
            ui.rest(1.5)
            if side == "ours":
                samples["first screen", side].append(first)
                samples["memory", side].append((ui.megabytes(),))
            samples["list", side].append(ui.timed("\x0f", "Newest"))
            samples["chat", side].append(ui.timed("\r", "Farewell"))
            samples["memory in use", side].append((ui.megabytes(),))


def measure_streaming(root):
    with home(root / "steady"), Terminal(__file__, "--child", "steady") as ui:
        ui.first_screen()
        seconds, cpu = ui.timed("Go\r", "t/s")
        ui.rest(1)
        before = ui.cpu()
        ui.rest(IDLE_SECONDS)
        idle = (ui.cpu() - before) / IDLE_SECONDS
    print(f"CPU at {TOKENS_A_SECOND} tokens a second: {cpu / seconds:.1%} of a core (target 5%)")
    print(f"CPU when idle: {idle:.2%} of a core")


def measure_writing(root, model, runs):
    speeds = defaultdict(list)
    with home(root / "model"):
        session = Session.open()
        chat = {"chat.style": "precise", "chat.max_tokens": 128, "models.it.tools": "off"}
        session.settings.update({"model": "it", "models.it.path": str(model.absolute())} | chat)
        session.close()
        for role in ["headless", "drawing"] * runs:
            with Terminal(__file__, "--child", role) as terminal:
                if role == "drawing":
                    terminal.first_screen()
                    terminal.timed(STORY + "\r", "t/s")
                    os.write(terminal.screen, b"\x11")
                speeds[role].append(float(terminal.wait_for(r"speed=([\d.]+);")[1]))
    drawing, headless = (statistics.median(speeds[role]) for role in ("drawing", "headless"))
    print(
        f"Writing: {drawing:.1f} tokens/s with the UI, {headless:.1f} headless, "
        f"ratio {drawing / headless:.2f} (target 0.9)"
    )
    for role, values in speeds.items():
        print(f"  {role}:", *(f"{value:.1f}" for value in values))


def action_times(folder, settings, runs):
    """From Enter to the start of `am`, here a script that writes to a pipe. Not the first time."""
    with home(folder):
        session = Session.open()
        session.settings.update(settings)
        session.close()
        os.mkfifo(folder / "started")
        (folder / "am").write_text(f"#!/bin/sh\necho > '{folder}/started'\n")
        (folder / "am").chmod(0o700)
        started, times = os.open(folder / "started", os.O_RDWR), []
        path = f"{folder}:{os.environ['PATH']}"
        with Terminal("-m", "tensai_tui", PATH=path) as ui:
            ui.first_screen()
            for minutes in range(10, 11 + runs):
                os.write(ui.screen, f"Set a timer for {minutes} minutes".encode())
                ui.rest(SETTLING_SECONDS[settings["tools.instant"]])
                start, cpu = time.perf_counter(), ui.cpu()
                os.write(ui.screen, b"\r")
                while started not in (ready := select.select([started, ui.screen], [], [], 600)[0]):
                    if not ready:
                        sys.exit("The timer was never started")
                    os.read(ui.screen, 65536)
                times.append((time.perf_counter() - start, ui.cpu() - cpu))
                os.read(started, 100)
                ui.rest(SETTLING_SECONDS[settings["tools.instant"]])
        os.close(started)
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def measure_action(root, model, runs):
    chosen = {"model": "it", "models.it.path": str(model and model.absolute())}
    chosen |= {"models.it.tools": "generic", "chat.style": "precise"}
    plain, cpu = action_times(root / "plain", {"tools.instant": True}, runs)
    print(f"Enter to action, plain: {plain * 1000:.0f} ms, {cpu * 1000:.0f} of CPU (target 50)")
    if model:
        slow, _cpu = action_times(root / "asked", chosen | {"tools.instant": False}, runs)
        print(
            f"  through the warm model: {slow * 1000:.0f} ms, {slow / plain:.0f} times (target 15)"
        )


def report(samples):
    medians = {
        key: [statistics.median(column) for column in zip(*values, strict=True)]
        for key, values in samples.items()
    }
    print(f"{'':36}{'ms':>6}{'against':>9}{'ratio':>7}{'by CPU':>8}{'target':>8}")
    for name, title, target in (
        ("first screen", "First screen, against bare Textual", 1.5),
        ("chat", "2,000 messages, against 20", 2),
        ("list", "5,000 chats, against 20", 2),
    ):
        (ours, our_cpu), (base, base_cpu) = medians[name, "ours"], medians[name, "base"]
        times = f"{ours * 1000:6.0f}{base * 1000:9.0f}"
        print(f"{title:36}{times}{ours / base:7.2f}{our_cpu / base_cpu:8.2f}{target:8}")
    print(
        f"Memory: {medians['memory', 'ours'][0]:.0f} MB at the first screen, "
        f"{medians['memory in use', 'ours'][0]:.0f} MB in the long chat (target 70); "
        f"bare Textual {medians['memory', 'base'][0]:.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--only", choices=["action"])
    parser.add_argument("--child", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.child:
        child(args.child)
        return
    os.environ["LC_ALL"] = "C.UTF-8"
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        measure_action(root, args.model, args.runs)
        if args.only:
            return
        fill(root / "base", chats=20, messages=20)
        fill(root / "ours", chats=5000, messages=2000)
        samples = defaultdict(list)
        for _run in range(args.runs):
            measure_opening(root, samples)
        report(samples)
        measure_streaming(root)
        if args.model:
            measure_writing(root, args.model, args.runs)


if __name__ == "__main__":
    main()

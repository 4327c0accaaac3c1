"""Each row of the table. A contender runs alone: the worker is stopped while a peer runs."""

import asyncio
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import compress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from comparison import ours, peers, replies
from comparison.prompts import OurPrompts, message
from tensai_tui import paths
from tensai_tui.engine import fit
from tensai_tui.engine.local import stop_worker, worker_status
from tensai_tui.measure import speed
from tensai_tui.measure.rehearsal import rehearsal
from tensai_tui.models.library import find_model
from tensai_tui.termux import hardware
from tensai_tui.tools.toolbox import load_toolbox
from tests.support.engine_source import engine_source

REQUESTS = Path(__file__).with_name("requests.txt").read_text("utf-8").splitlines()
TEMPLATE = "vendor/llama.cpp/models/templates/Qwen-Qwen2.5-7B-Instruct.jinja"
FACT = "My bicycle is locked in the cellar"


class Row(NamedTuple):
    measure: str
    ours: str = ""
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: str = "not measured"


def _sooner(measure, our_waits, their_waits, target):
    both = [pair for pair in zip(our_waits, their_waits, strict=True) if None not in pair]
    measure += f" ({len(both)} of {len(our_waits)} with a call from both)"
    if not both:
        calls = [
            f"{sum(wait is not None for wait in waits)} calls" for waits in (our_waits, their_waits)
        ]
        return Row(measure, *calls, target=f"≥ {target}")
    mine, theirs = map(median, zip(*both, strict=True))
    return _row(measure, "{:.3f} s", mine, theirs, theirs / mine, at_least=target)


def _row(measure, pattern, mine, theirs, ratio=None, *, at_least=None, at_most=None):
    ratio = ratio or mine / theirs
    target, met = "", ""
    if at_least or at_most:
        target = f"≥ {at_least}" if at_least else f"≤ {at_most}"
        met = "yes" if (ratio >= at_least if at_least else ratio <= at_most) else "**no**"
    return Row(measure, pattern.format(mine), pattern.format(theirs), f"{ratio:.2f}", target, met)


class Comparison:
    """Each public method gives the rows of its name. What they share is measured once."""

    def __init__(self, settings, rows, args):
        self._settings, self._rows, self._args = settings, rows, args
        self._folder, self._repeats = args.peers.absolute(), args.repeats
        self.spec = spec = find_model(settings)
        self.threads = spec.threads or hardware.thread_count()
        self.context = fit.plan(spec).context
        is_on = spec.flash_attention == "on" or spec.cache_type != "f16"
        self.flash_attention = "on" if is_on else "off"
        self._common = ["-m", spec.path, "-t", self.threads]
        self._common += ["-ctk", spec.cache_type, "-ctv", spec.cache_type]
        self._like_ours = ["-fa", self.flash_attention]
        self._prompts = OurPrompts(settings, spec, self.context)
        self._requests = [self._prompts.request(message("user", text)) for text in REQUESTS]

    def _server(self, *flags):
        stop_worker()
        flags = [*self._common, "-c", self.context, *flags]
        return peers.Server(self._folder / "llama-server", flags)

    @cached_property
    def _best_flags(self):
        """The first use has a server save tensai's prefix, as tensai does after a download."""
        slots = paths.private_dir(paths.cache_dir() / "slots")
        flags = [*self._like_ours, "--slot-save-path", slots, *self._args.server_flags.split()]
        prompt = self._prompts.exact(self._requests[0]).prompt
        with self._server(*flags) as server:
            server.save_slot(prompt.tokens[: prompt.shared])
        return flags

    @contextmanager
    def _best_server(self):
        with self._server(*self._best_flags) as server:
            server.restore_slot()
            yield server

    @cached_property
    def _our_warm(self):
        waits = [each.action for each in ours.chat_waits(["Hello", *REQUESTS])][1:]
        return waits, speed.memory_of(worker_status()["pid"])

    @cached_property
    def _exact_warm(self):
        with self._best_server() as server:
            prompts = map(self._prompts.exact, self._requests)
            waits = [server.timed(server.call_with_tokens, exact) for exact in prompts]
            return waits, speed.memory_of(server.process.pid)

    @cached_property
    def _with_schemas(self):
        """The wait from each launch, and then for each request on the last server."""
        requests, template = self._requests, engine_source() / TEMPLATE
        launches, cold, warm = self._repeats if "launch" in self._rows else 1, [], []
        for request in requests[:launches]:
            with self._server("--jinja", "--chat-template-file", template) as server:
                server.wait()
                called = server.call_with_schemas(request)
                cold.append(called and called - server.launched)
                if len(cold) == launches and "warm" in self._rows:
                    # Backwards: one of the first requests is in its cache just now.
                    warm = [server.timed(server.call_with_schemas, each) for each in requests[::-1]]
        return cold, warm[::-1]

    def reply(self):
        args = self._args
        self._settings.set("tools.instant", True)
        texts, reached = zip(*replies.draw(args.cases, args.sample, args.seed), strict=True)
        mine = [each.reply for each in ours.chat_waits(["Hello", *texts])][1:]
        self._settings.set("tools.instant", False)
        with self._best_server() as server:
            theirs = [replies.server_wait(server, self._prompts, text) for text in texts]
        for name, kept, target in (
            ("requests", [True] * len(texts), 20),
            ("that reach the model", reached, 1.8),
        ):
            measure = (
                f"Enter to the complete reply, {sum(kept)} {name}, against llama-server at its best"
            )
            if any(kept):
                ours_took, it_took = (median(compress(waits, kept)) for waits in (mine, theirs))
                yield _row(
                    measure, "{:.3f} s", ours_took, it_took, it_took / ours_took, at_least=target
                )

    @cached_property
    def _our_launches(self):
        waits = []
        for text in REQUESTS[: self._repeats]:
            stop_worker()
            waits.append(ours.ask(text)[0])
        return waits

    def restored(self):
        theirs = []
        for exact in map(self._prompts.exact, self._requests[: self._repeats]):
            with self._best_server() as server:
                called = server.call_with_tokens(exact)
                theirs.append(called and called - server.launched)
        measure = "Launch to first action, against llama-server at its best"
        yield _sooner(measure, self._our_launches, theirs, 1)

    def launch(self):
        measure = "Launch to first action, against llama-server with full schemas"
        yield _sooner(measure, self._our_launches, self._with_schemas[0], 8)

    def warm(self):
        measure = "Enter to action, against llama-server with full schemas"
        yield _sooner(measure, self._our_warm[0], self._with_schemas[1], 2.5)

    def exact(self):
        measure = "Enter to action, against llama-server at its best"
        yield _sooner(measure, self._our_warm[0], self._exact_warm[0], 1)

    def speed(self):
        with closing(rehearsal(self._settings, load_toolbox())) as session:
            rounds = speed.rounds(session, self._repeats, lambda label, fraction: None, "")
            rounds = asyncio.run(rounds)
        stop_worker()
        depth, read, _reading, written, _writing = speed.median_round(rounds)
        flags = [*self._common, *self._like_ours, "-r", self._repeats]
        flags += ["-d", depth, "-p", read, "-n", written]
        theirs = peers.bench(self._folder / "llama-bench", flags)
        for name, samples, size in zip(
            ("reading", "writing"), theirs, (read, written), strict=True
        ):
            measure = f"{name.title()} {size} tokens after {depth}, against llama-bench"
            mine = median(getattr(each, name) for each in rounds)
            yield _row(measure, "{:.1f} tokens/s", mine, median(samples), at_least=0.97)

    def ui(self):
        tools = f"models.{self.spec.name}.tools"
        self._settings.set(tools, "off")  # So that the reply is words, whatever the model.
        ours.ask("Hello")
        roles = ("drawing", "headless")
        pairs = [list(map(ours.writing_speed, roles)) for _repeat in range(self._repeats)]
        self._settings.set(tools, self.spec.tools)
        speeds = map(median, zip(*pairs, strict=True))
        yield _row(
            "Writing with the UI, against headless", "{:.1f} tokens/s", *speeds, at_least=0.9
        )

    def cache(self):
        ours.ask("Hello")
        steps = {}
        chat, steps["a new chat"] = ours.first_step(REQUESTS[0])
        steps["a follow-up"] = ours.first_step(REQUESTS[4], chat)[1]
        ours.ask(REQUESTS[5])
        steps["a reopened chat"] = ours.first_step(REQUESTS[6], chat)[1]
        ours.run("engine", "stop")
        steps["a chat after engine stop"] = ours.first_step(REQUESTS[10], chat)[1]
        ours.run("memory", "add", FACT)
        ours.pause()
        steps["a new chat after a new fact"] = ours.first_step(REQUESTS[12])[1]
        ours.run("memory", "forget", "--all", "--yes")
        prompts = [self._prompts.exact(step.request) for step in steps.values()]
        for (name, step), exact in zip(steps.items(), prompts, strict=True):
            prompt, has_fact = exact.prompt, name.endswith("fact")
            framed = len(prompt.tokens) - (prompt.shared if has_fact else prompt.history)
            yield Row(
                f"Tokens read for {name}",
                f"{step.read_tokens} of {len(prompt.tokens)}",
                f"{step.text_tokens} typed, {framed} with {'the fact and ' * has_fact}framing",
                f"{step.read_tokens / framed:.2f}",
                "≤ 1",
                "yes" if step.read_tokens <= framed else "**no**",
            )

    def startup(self):
        def python(*flags):
            started = time.perf_counter()
            subprocess.run([sys.executable, *flags, "-c", "pass"], check=True)
            return time.perf_counter() - started

        with ours.listener() as listener:
            runs = [
                (ours.intercept(listener, REQUESTS[0])[0], python(), python("-S"))
                for _repeat in range(5 * self._repeats)
            ]
        mine, bare, barest = (1000 * median(column) for column in zip(*runs, strict=True))
        measure = "`tensai ask` to its request, against `python {}-c pass`"
        yield _row(measure.format(""), "{:.1f} ms", mine, bare, at_most=6)
        # The environment's .pth files, tensai's included, slow down even the bare interpreter.
        yield _row(measure.format("-S "), "{:.1f} ms", mine, barest)
        self._settings.set("tools.instant", True)
        runs = [
            (ours.plain_request("timer 5 min"), python()) for _repeat in range(5 * self._repeats)
        ]
        self._settings.set("tools.instant", False)
        mine, bare = (1000 * median(column) for column in zip(*runs, strict=True))
        measure = "The whole of `tensai ask` for a plain request, against `python -c pass`"
        yield _row(measure, "{:.1f} ms", mine, bare, at_most=10)

    def memory(self):
        names = ("Resident memory", "Peak memory", "Resident memory that is no mapped file")
        sizes = zip(names, self._our_warm[1], self._exact_warm[1], (None, None, 0.8), strict=True)
        for name, mine, theirs, target in sizes:
            measure = f"{name}, against llama-server"
            yield _row(measure, "{:.0f} MB", mine / 1e6, theirs / 1e6, at_most=target)

"""What the rows share: one model, the same settings on each side, and the servers."""

import time
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from comparison import peers
from comparison.prompts import OurPrompts, message
from tensai_tui import paths
from tensai_tui.engine import fit
from tensai_tui.models.library import find_model
from tensai_tui.termux import hardware

REQUESTS = Path(__file__).with_name("requests.txt").read_text("utf-8").splitlines()


class Contest:
    def __init__(self, settings, args, started):
        self.settings, self.args = settings, args
        self._deadline = started + 60 * args.minutes
        self.spec = spec = find_model(settings)
        self.threads = spec.threads or hardware.thread_count()
        self.context = fit.plan(spec).context
        is_on = spec.flash_attention == "on" or spec.cache_type != "f16"
        self.flash_attention = "on" if is_on else "off"
        self._common = ["-m", spec.path, "-ctk", spec.cache_type, "-ctv", spec.cache_type]
        self._like_ours = ["-fa", self.flash_attention]
        self.prompts = OurPrompts(settings, spec, self.context)

    def has_time(self):
        return time.monotonic() < self._deadline

    def request(self, text):
        return self.prompts.request(message("user", text))

    def exact(self, text):
        return self.prompts.exact(self.request(text))

    @contextmanager
    def plain_requests(self):
        self.settings.set("tools.instant", True)
        try:
            yield
        finally:
            self.settings.set("tools.instant", False)

    def bench(self, *flags):
        program = self.args.peers.absolute() / "llama-bench"
        threads = ",".join([str(self.threads)] * self.args.repeats)  # Each repeats the tests.
        return peers.bench(program, [*self._common, "-t", threads, *self._like_ours, *flags])

    def server(self, *flags):
        program = self.args.peers.absolute() / "llama-server"
        return peers.Server(
            program, [*self._common, "-t", self.threads, "-c", self.context, *flags]
        )

    @cached_property
    def _best_flags(self):
        """The first use has a server save tensai's prefix, as tensai does after a download."""
        slots = paths.private_dir(paths.cache_dir() / "slots")
        flags = [*self._like_ours, "--slot-save-path", slots, *self.args.server_flags.split()]
        prompt = self.exact(REQUESTS[0]).prompt
        with self.server(*flags) as server:
            server.save_slot(prompt.tokens[: prompt.shared])
        return flags

    @contextmanager
    def best_server(self, *flags):
        with self.server(*self._best_flags, *flags) as server:
            server.restore_slot()
            yield server

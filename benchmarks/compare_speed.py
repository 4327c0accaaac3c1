#!/usr/bin/env python3
"""Measure tensai against llama-server and llama-bench on one GGUF, and print a Markdown table.

    benchmarks/compare_speed.py FILE.gguf --peers "$(benchmarks/build-peers)" --cases CASES.jsonl

tensai runs on the simulated phone, in a scratch home. Leave the machine otherwise idle.
"""

import argparse
import compileall
import os
import platform
import re
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import pytest

sys.path.append(str(ROOT := Path(__file__).resolve().parents[1]))

from comparison import ours
from comparison.rows import Comparison

from tensai_tui.engine.local import stop_worker
from tensai_tui.measure.cases import built_in
from tensai_tui.settings import Settings
from tensai_tui.termux import hardware
from tests.support.phone import Phone

ROWS = ("reply", "restored", "launch", "warm", "exact", "speed", "ui", "cache", "startup", "memory")
HEADING = ("Measure", "tensai", "Against", "Ratio", "Target", "Met")
NOTES = """
Ratios of waits for an action say how many times sooner tensai is; the others are tensai over the
peer. Warm waits start at Enter in `tensai chat`, and at llama-server's socket.
Only the complete replies are timed with plain requests on: all else goes to the model.
With full schemas llama-server has Qwen2.5's template, its own default for flash attention and no
saved state. At its best, also for memory, it has tensai's prompt and flash attention, a slot
restored from disk, and no grammar. For a complete reply it then words the tool's result.
The model and the saved state are in the page cache."""


def set_up(args):
    """Have the model chosen and its prefix on disk, as after `tensai models pull`."""
    ours.run("config", "set", "chat.style", "precise")
    ours.run("config", "set", "chat.max_tokens", "96")
    ours.run("config", "set", "tools.instant", "false")
    for setting in args.set:
        ours.run("config", "set", *setting.split("=", 1))
    settings = Settings()
    settings.update({"model": "it", "models.it.path": str(args.model.absolute())})
    if not ours.ask("Hello")[1]["tools_offered"]:
        settings.set("models.it.tools", "generic")
        ours.ask("Hello")
    return settings


def describe(args, comparison):
    named = re.search(r"^model name\s*: (.+)", hardware.CPUINFO.read_text(), re.MULTILINE)
    return (
        f"{named[1] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{hardware.total_ram() / 1e9:.1f} GB; Python {platform.python_version()}, "
        f"llama-cpp-python {version('llama-cpp-python')}.\n"
        f"{args.model.name} ({args.model.stat().st_size / 1e6:.0f} MB), "
        f"tools {comparison.spec.tools}, threads {comparison.threads}, "
        f"context {comparison.context}, cache {comparison.spec.cache_type}, "
        f"flash attention {comparison.flash_attention}, greedy; medians of {args.repeats}.\n"
    )


def compare(args):
    started = time.monotonic()
    rows = [row for row in ROWS if row in (args.only or ROWS)]
    comparison = Comparison(set_up(args), rows, args)
    print(describe(args, comparison))
    print(f"| {' | '.join(HEADING)} |\n|{'---|' * len(HEADING)}", flush=True)
    for name in rows:
        for row in getattr(comparison, name)():
            print(f"| {' | '.join(row)} |", flush=True)
    print(NOTES)
    print(f"This took {(time.monotonic() - started) / 60:.1f} min.", file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL", help="a GGUF file")
    add("--peers", type=Path, required=True, metavar="DIR", help="from benchmarks/build-peers")
    add("--only", action="append", choices=ROWS, help="measure this row; may be repeated")
    add("--cases", type=Path, default=built_in("tune"), metavar="FILE", help="as for tensai eval")
    add("--sample", type=int, default=40, metavar="N", help="how many of them to time")
    add("--seed", type=int, default=0, metavar="N", help="draws the sample")
    add("--server-flags", default="", metavar="FLAGS", help="more for llama-server at its best")
    add("--repeats", type=int, default=3, metavar="N", help="for all but the 20 warm requests")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="such as engine.threads=4")
    args = parser.parse_args()
    for file in (args.model, args.cases, args.peers / "llama-server", args.peers / "llama-bench"):
        if not file.is_file():
            parser.error(f"there is no {file}")
    if args.sample < 1:
        parser.error("--sample must be at least 1")
    if not 1 <= args.repeats <= 19:
        parser.error("--repeats must be from 1 to 19")
    compileall.compile_dir(ROOT / "tensai_tui", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TENSAI_HOME"] = f"{folder}/home"
        Phone(Path(folder, "phone"), pytest.MonkeyPatch())
        try:
            compare(args)
        finally:
            stop_worker()


if __name__ == "__main__":
    main()

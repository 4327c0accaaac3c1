#!/usr/bin/env python3
"""Measure tensai against llama-server and llama-bench on one GGUF, and print a Markdown table.

    benchmarks/compare_speed.py FILE.gguf --peers "$(benchmarks/build-peers)" --cases CASES.jsonl

tensai runs on the simulated phone, in a scratch home. Leave the machine otherwise idle.
"""

import argparse
import compileall
import gc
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
# Some rows answer in this process, which must be set up as tensai's is: BLAS threads would spin.
import tensai_tui.agent.reading.learnt.numpy_core  # noqa: F401

# isort: split
from comparison import more_rows, ours, rows
from comparison.contest import Contest

from tensai_tui.cli import OBJECTS_BETWEEN_COLLECTIONS
from tensai_tui.engine.local import stop_worker
from tensai_tui.measure.cases import built_in
from tensai_tui.settings import Settings
from tensai_tui.termux import hardware
from tests.support.phone import Phone

USUAL = (rows.startup, rows.speed, rows.action, rows.quoting, rows.chat, rows.mixed)
OTHERS = (
    more_rows.restored,
    more_rows.launch,
    more_rows.warm,
    more_rows.ui,
    more_rows.cache,
    more_rows.memory,
)
ROWS = {measure.__name__: measure for measure in (*USUAL, *OTHERS)}
HEADING = ("Measure", "tensai", "Against", "Ratio", "Spread", "Target", "Met")
# Its defaults wait for 12 equal tokens and then draft 48, which does not suit a CPU.
DRAFTING = "--spec-type ngram-simple --spec-ngram-simple-size-n 3 --spec-ngram-simple-size-m 3"
NOTES = """
Figures are means, but medians for start-up. Ratios of seconds say how many times sooner tensai is;
the others are tensai over the peer. The spread is that of the ratios of single pairs.
Waits start at Enter, and at llama-server's socket. Only start-up and the mixed requests are timed
with plain requests on: all else goes to the model.
llama-server has tensai's prompt and flash attention, a slot restored from disk, and no grammar. For
a whole reply it then words the tool's result, and the tool's own time counts only for tensai.
With full schemas it has Qwen2.5's template, its own default for flash attention and no saved state.
The model and the saved state are in the page cache."""


def set_up(args):
    """Have the model chosen and its prefix on disk, as after `tensai models pull`."""
    ours.run("config", "set", "chat.style", "precise")
    ours.run("config", "set", "chat.max_tokens", str(args.max_tokens))
    ours.run("config", "set", "tools.instant", "false")
    for setting in args.set:
        ours.run("config", "set", *setting.split("=", 1))
    settings = Settings()
    settings.update({"model": "it", "models.it.path": str(args.model.absolute())})
    if not ours.ask("Hello")[1]["tools_offered"]:
        settings.set("models.it.tools", "generic")
        ours.ask("Hello")
    return settings


def describe(args, contest):
    named = re.search(r"^model name\s*: (.+)", hardware.CPUINFO.read_text(), re.MULTILINE)
    return (
        f"{named[1] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{hardware.total_ram() / 1e9:.1f} GB; Python {platform.python_version()}, "
        f"llama-cpp-python {version('llama-cpp-python')}.\n"
        f"{args.model.name} ({args.model.stat().st_size / 1e6:.0f} MB), "
        f"tools {contest.spec.tools}, threads {contest.threads}, "
        f"context {contest.context}, cache {contest.spec.cache_type}, "
        f"flash attention {contest.flash_attention}, greedy, "
        f"replies of at most {args.max_tokens} tokens but for those that quote.\n"
    )


def compare(args):
    started = time.monotonic()
    contest = Contest(set_up(args), args, started)
    print(describe(args, contest))
    print(f"| {' | '.join(HEADING)} |\n|{'---|' * len(HEADING)}", flush=True)
    for measure in [ROWS[name] for name in args.only] if args.only else USUAL:
        for row in measure(contest):
            print(f"| {' | '.join(row)} |", flush=True)
        print(f"{measure.__name__} ended at {time.monotonic() - started:.0f} s.", file=sys.stderr)
    print(NOTES)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL", help="a GGUF file")
    add("--peers", type=Path, required=True, metavar="DIR", help="from benchmarks/build-peers")
    add("--only", action="extend", nargs="+", choices=ROWS, help="measure these rows")
    add(
        "--cases",
        type=Path,
        default=built_in("tune"),
        metavar="FILE",
        help='JSON lines, each with a "text"',
    )
    add("--sample", type=int, default=100, metavar="N", help="how many of them to time")
    add("--seed", type=int, default=0, metavar="N", help="draws the sample")
    add("--server-flags", default="", metavar="FLAGS", help="more for llama-server at its best")
    add("--drafting-flags", default=DRAFTING, metavar="FLAGS", help="for its own drafting")
    add("--max-tokens", type=int, default=48, metavar="N", help="of a reply, on both sides")
    add("--minutes", type=float, default=15.7, help="when to stop sending mixed requests")
    add("--repeats", type=int, default=4, metavar="N", help="how many pairs; more of short ones")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="such as engine.threads=4")
    args = parser.parse_args()
    for file in (args.model, args.cases, args.peers / "llama-server", args.peers / "llama-bench"):
        if not file.is_file():
            parser.error(f"there is no {file}")
    if args.sample < 1:
        parser.error("--sample must be at least 1")
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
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

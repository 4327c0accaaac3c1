"""The long run of the fault harness. From the checkout, with the tests' packages installed:

python -m benchmarks.faults kills MODEL.gguf [--count 200] [--seed 0] [--seconds N]
python -m benchmarks.faults data [--count 200] [--seed 0] [--seconds N]
python -m benchmarks.faults growth [INPUT...]
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.support.data_faults import CHANGES, DataHarness
from tests.support.faults import VICTIMS, Harness, use_model
from tests.support.limits import DOCUMENTS, INPUTS, read_input
from tests.support.phone import Phone

_NOISE_SECONDS = 0.1
_ALLOWED_GROWTH = 12


def _kill_in_turn(
    harness: Harness | DataHarness, victims: tuple[str, ...], args: argparse.Namespace
) -> None:
    started = time.monotonic()
    try:
        for index in range(args.count):
            if time.monotonic() - started > args.seconds:
                break
            harness.kill(victims[(args.seed + index) % len(victims)])
    finally:
        for (victim, ended), count in sorted(harness.outcomes.items()):
            print(f"{victim:12}{ended:24}{count:4}")


def kills(args: argparse.Namespace, _folder: Path) -> bool:
    use_model(args.model.absolute())
    harness = Harness(args.seed)
    try:
        _kill_in_turn(harness, VICTIMS, args)
    finally:
        harness.finish()
    return True


def data(args: argparse.Namespace, folder: Path) -> bool:
    phone = Phone(folder / "phone", pytest.MonkeyPatch())
    _kill_in_turn(DataHarness(args.seed, phone), CHANGES, args)
    return True


def growth(args: argparse.Namespace, folder: Path) -> bool:
    """Compare nine tenths of each limit with a tenth of that."""
    is_linear = True
    for name, (limit, _write) in (INPUTS | DOCUMENTS).items():
        if args.inputs and name not in args.inputs:
            continue
        sizes = (1000, limit * 9 // 100, limit * 9 // 10)
        tiny, usual, large = runs = [read_input(name, size, folder) for size in sizes]
        for size, run in zip(sizes, runs, strict=True):
            print(f"{name:11}{size:>11,} bytes {run.seconds:6.2f} s {run.peak / 1e6:5.0f} MB")
            assert run.code == 0, run.output
        # Start-up can be taken off a time, but not off a peak, which is one process's alone.
        extra_seconds = max(usual.seconds - tiny.seconds, _NOISE_SECONDS)
        time_factor = (large.seconds - tiny.seconds) / extra_seconds
        memory_factor = large.peak / usual.peak
        print(f"{name}: input x10, time x{time_factor:.1f}, memory x{memory_factor:.1f}")
        is_linear &= max(time_factor, memory_factor) <= _ALLOWED_GROWTH
    return is_linear


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    runs = parser.add_subparsers(required=True, prog="python -m benchmarks.faults")
    growing = runs.add_parser("growth")
    growing.set_defaults(run=growth)
    growing.add_argument("inputs", nargs="*")
    killing = runs.add_parser("kills")
    killing.set_defaults(run=kills)
    killing.add_argument("model", type=Path)
    changing = runs.add_parser("data")
    changing.set_defaults(run=data)
    for each in (killing, changing):
        each.add_argument("--count", type=int, default=200)
        each.add_argument("--seed", type=int, default=0)
        each.add_argument("--seconds", type=float, default=float("inf"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TENSAI_HOME=f"{folder}/home", LC_ALL="C.UTF-8")
        return 0 if args.run(args, Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Plain requests are never understood worse than floors.toml says."""

import json
import os
import tomllib
import warnings
from pathlib import Path

import pytest

from benchmarks.label_requests import labelled_cases
from tensai_tui.measure.cases import built_in

FLOORS = tomllib.loads(Path(__file__).with_name("floors.toml").read_text(encoding="utf-8"))
OWN = sorted(file.stem for file in built_in("test").parent.glob("*.jsonl"))


def check(tensai, file, floors):
    run = tensai("eval", file, "--no-model", "--internet", "--json")
    summary = run.events[-1]
    assert (run.code, summary.get("skipped")) == (0, 0), summary
    gains = {"right": summary["all"]["right"], "doable": summary["categories"]["doable"]["right"]}
    faults = {
        "misread": summary["acted"]["cases"] - summary["acted"]["right"],
        "wrong_actions": summary["all"]["wrong_actions"],
    }
    worse = [name for name, count in gains.items() if count < floors[name]]
    worse += [name for name, count in faults.items() if count > floors[name]]
    misread = [case["id"] for case in run.events[:-1] if case["acted"] and not case["right"]]
    figures = f"{file.stem} has {gains | faults}, and floors.toml says {floors}"
    assert not worse, f"{figures}. Misread: {misread}"
    if gains | faults != floors:
        warnings.warn(f"Raise the floors: {figures}", stacklevel=2)


@pytest.mark.parametrize("name", OWN)
def test_our_own_cases(tensai, name):
    check(tensai, built_in(name), FLOORS[name])


def test_public_requests(tensai, tmp_path):
    if not (folder := os.environ.get("TENSAI_REQUESTS")):
        pytest.skip("TENSAI_REQUESTS is not set")
    file = tmp_path / "public.jsonl"
    # Never the even rows: they are kept for the figures that are reported.
    cases = list(labelled_cases(Path(folder), rows="odd"))
    # Most want no tool, and all of those would take this test near its time limit.
    cases = [case for at, case in enumerate(cases) if case["calls"] or at % 2]
    file.write_text("".join(json.dumps(case) + "\n" for case in cases))
    check(tensai, file, FLOORS["public"])

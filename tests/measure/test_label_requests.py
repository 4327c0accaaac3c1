import json

import pytest

from scripts.label_requests import LABELS, SOURCES, labelled_cases
from tensai_tui.measure.cases import built_in, read_cases
from tests.support.tools import TOOLBOX

TORCH = [{"name": "torch", "arguments": {"state": "on"}}]


def write_lines(file, entries):
    file.write_text("".join(json.dumps(entry) + "\n" for entry in entries))


def read_lines(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "clinc-dev.tsv").write_text('a\t"torch" on\nb\tleft out\nc\twake the newt\n')
    (tmp_path / "hwu-dev.tsv").write_text("d\tso murky here\tso [state : murky] here\n")
    write_lines(
        tmp_path / "clinc-dev.jsonl",
        [
            {"row": 1, "kind": "doable", "calls": TORCH},
            {"row": 3, "kind": "incomplete", "tool": "set_alarm"},
        ],
    )
    write_lines(tmp_path / "hwu-dev.jsonl", [{"row": 1, "kind": "talk", "or": [TORCH]}])
    return tmp_path


def test_labels_join_their_rows_as_cases_that_eval_reads(folder):
    joined = list(labelled_cases(folder, folder))
    write_lines(folder / "cases.jsonl", joined)
    assert [
        (case.id, case.prompt, [[call.name for call in calls] for calls in case.answers])
        for case in read_cases(folder / "cases.jsonl", TOOLBOX)
    ] == [
        ("clinc-1", '"torch" on', [["torch"]]),
        ("clinc-3", "wake the newt", [[]]),
        ("hwu-1", "so murky here", [[], ["torch"]]),
    ]
    assert (joined[1]["kind"], joined[1]["tool"]) == ("incomplete", "set_alarm")


def test_a_file_saved_on_windows_gives_the_same_cases(folder):
    clean = list(labelled_cases(folder, folder))
    file = folder / "clinc-dev.tsv"
    file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert list(labelled_cases(folder, folder)) == clean


def test_a_file_that_is_too_short_is_named(folder):
    (folder / "clinc-dev.tsv").write_text("a\ttorch on\n")
    with pytest.raises(ValueError, match=r"clinc-dev\.tsv has no request on line 3"):
        list(labelled_cases(folder, folder))


@pytest.mark.parametrize("source", SOURCES)
def test_labels_cover_the_odd_rows_and_hold_no_request(source):
    labels = read_lines(LABELS / f"{source}-dev.jsonl")
    assert [label["row"] for label in labels] == list(range(1, 2 * len(labels), 2))
    assert {key for label in labels for key in label} == {"row", "kind", "calls", "or", "tool"}


@pytest.mark.parametrize(
    "file", [*sorted(LABELS.glob("*.jsonl")), built_in("french")], ids=lambda file: file.stem
)
def test_each_label_has_what_its_kind_needs(file):
    for label in read_lines(file):
        assert label["kind"] in ("doable", "incomplete", "unsupported", "talk")
        assert bool(label.get("calls")) == (label["kind"] == "doable")
        assert ("tool" in label) == (label["kind"] == "incomplete")

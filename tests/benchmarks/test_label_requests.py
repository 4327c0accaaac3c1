import json

import pytest

from benchmarks.label_requests import LABELS, SOURCES, labelled_cases, read_labels
from tensai_tui.measure.cases import built_in, read_cases
from tests.support.tools import TOOLBOX

TORCH = [{"name": "torch", "arguments": {"state": "on"}}]
WRITTEN = [built_in(name) for name in ("french", "french-final", "conversations")]


def write_lines(file, entries):
    file.write_text("".join(json.dumps(entry) + "\n" for entry in entries))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "clinc-dev.tsv").write_text(
        'a\t"torch" on\nb\tleft out\nc\twake the newt\nd\thello\n'
    )
    (tmp_path / "hwu-dev.tsv").write_text("d\tso murky here\tso [state : murky] here\n")
    write_lines(
        tmp_path / "clinc.jsonl",
        [
            {"row": 1, "kind": "doable", "calls": TORCH},
            {"row": 2, "kind": "talk", "final": True},
            {"row": 3, "kind": "incomplete", "tool": "set_alarm"},
            {"row": 4, "kind": "talk"},
        ],
    )
    write_lines(tmp_path / "hwu.jsonl", [{"row": 1, "kind": "talk", "or": [TORCH]}])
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


@pytest.mark.parametrize(("source", "count"), [("clinc", 3093), ("hwu", 1665)])
def test_labels_cover_every_row_and_hold_no_request(source, count):
    labels = read_labels(LABELS / f"{source}.jsonl")
    assert [label["row"] for label in labels] == list(range(1, count + 1))
    keys = {key for label in labels for key in label}
    assert keys == {"row", "kind", "calls", "or", "tool", "final"}


def test_the_final_rows_are_300_even_ones():
    labels = [label for source in SOURCES for label in read_labels(LABELS / f"{source}.jsonl")]
    assert [label["row"] % 2 for label in labels if label.get("final")] == [0] * 300


@pytest.mark.parametrize(
    ("rows", "prompts"), [("even", ["left out", "hello"]), ("final", ["left out"])]
)
def test_rows_picks_a_set(folder, rows, prompts):
    assert [case["prompt"] for case in labelled_cases(folder, folder, rows=rows)] == prompts


@pytest.mark.parametrize("file", sorted(LABELS.glob("*.jsonl")), ids=lambda file: file.stem)
def test_labels_fit_the_tools_arguments(file, tmp_path):
    labels = read_labels(file)
    write_lines(tmp_path / "cases.jsonl", [{"prompt": "", "calls": [], **each} for each in labels])
    assert len(read_cases(tmp_path / "cases.jsonl", TOOLBOX)) == len(labels)


def test_no_written_case_is_there_twice():
    asked = [
        (*(turn.prompt for turn in case.history), case.prompt.lower())
        for file in WRITTEN
        for case in read_cases(file, TOOLBOX)
    ]
    assert len(set(asked)) == len(asked)


@pytest.mark.parametrize(
    "file", [*sorted(LABELS.glob("*.jsonl")), *WRITTEN], ids=lambda file: file.stem
)
def test_each_label_has_what_its_kind_needs(file):
    for label in read_labels(file):
        assert label["kind"] in ("doable", "incomplete", "unsupported", "talk")
        assert bool(label.get("calls")) == (label["kind"] == "doable")
        assert ("tool" in label) == (label["kind"] == "incomplete")

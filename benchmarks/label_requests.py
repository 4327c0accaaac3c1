"""Print public requests with our labels, as cases for `tensai eval`.

    python benchmarks/label_requests.py FOLDER > cases.jsonl
    python benchmarks/label_requests.py FOLDER --rows even > even.jsonl

FOLDER holds clinc-dev.tsv and hwu-dev.tsv, one `intent TAB request` a line. They are not part of
this project, and are drawn from:

- CLINC150 (CC BY 3.0): Larson et al., "An Evaluation Dataset for Intent Classification and
  Out-of-Scope Prediction", 2019.
- HWU64 (CC BY 4.0): Liu, Eshghi, Swietojanski and Rieser, "Benchmarking Natural Language
  Understanding Services for building Conversational Agents", 2019.

The labels in benchmarks/requests are ours, and model-labelled. They go by line number and cover
every row. `--rows` picks a set:

- odd, the default: for tuning.
- even: run these only for a figure that you report.
- final: the 300 even rows marked `final`, for a slow run with a model. They were drawn by seed,
  with more than their share of likely doable and incomplete requests.

Each request is judged as a chat's first message, with every tool on, on Wednesday 11 March 2026
at 14:00 in Paris. Its `kind` is one of:

- doable: `calls` do what is asked, and the request has every value that they need.
- incomplete: `tool` is wanted, but a value is missing or ambiguous.
- unsupported: no tool has that action or that personal data.
- talk: words answer it.

`or` lists other calls that are as right.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

LABELS = Path(__file__).parent / "requests"
SOURCES = ("clinc", "hwu")
ROWS = ("odd", "even", "final")


def read_labels(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def labelled_cases(
    folder: Path, labels: Path = LABELS, *, rows: str = "odd"
) -> Iterator[dict[str, Any]]:
    for source in SOURCES:
        file = folder / f"{source}-dev.tsv"
        lines = file.read_text(encoding="utf-8-sig").split("\n")
        for label in read_labels(labels / f"{source}.jsonl"):
            number = label.pop("row")
            drawn = label.pop("final", False)
            if not {"odd": number % 2 == 1, "even": number % 2 == 0, "final": drawn}[rows]:
                continue
            try:
                prompt = lines[number - 1].split("\t")[1]
            except IndexError:
                raise ValueError(f"{file} has no request on line {number}.") from None
            name = f"{source}-{number}"
            yield {"id": name, "language": "en", "prompt": prompt, "calls": [], **label}


def main() -> None:
    parser = argparse.ArgumentParser(description="Print public requests with our labels, as cases.")
    parser.add_argument("folder", type=Path, help="where clinc-dev.tsv and hwu-dev.tsv are")
    parser.add_argument("--rows", choices=ROWS, default="odd", help="which rows (default: odd)")
    options = parser.parse_args()
    try:
        cases = list(labelled_cases(options.folder, rows=options.rows))
    except (OSError, ValueError) as error:
        raise SystemExit(str(error)) from None
    for case in cases:
        print(json.dumps(case))


if __name__ == "__main__":
    main()

"""Print public requests with our labels, as cases for `tensai eval`.

    python scripts/label_requests.py FOLDER > cases.jsonl
    python scripts/label_requests.py FOLDER --final > final.jsonl

FOLDER holds clinc-dev.tsv and hwu-dev.tsv, one `intent TAB request` a line. They are not part of
this project, and are drawn from:

- CLINC150 (CC BY 3.0): Larson et al., "An Evaluation Dataset for Intent Classification and
  Out-of-Scope Prediction", 2019.
- HWU64 (CC BY 4.0): Liu, Eshghi, Swietojanski and Rieser, "Benchmarking Natural Language
  Understanding Services for building Conversational Agents", 2019.

The labels in scripts/requests are ours, and model-labelled. They go by line number, and cover the
odd rows, which are for tuning. `--final` prints 300 of the even rows instead, which were drawn by
seed and labelled before any run. Run those only for a figure that you report.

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
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

LABELS = Path(__file__).parent / "requests"
SOURCES = ("clinc", "hwu")
_SEED = 2026
# Many rows beside an incomplete request are complete, so that kind is drawn more often.
_DRAWN = {"doable": 140, "incomplete": 45, "unsupported": 60, "talk": 55}


def read_labels(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def final_rows() -> list[tuple[str, int]]:
    """The files are grouped by intent, so the odd row before an even one hints at its kind."""
    pools: dict[str, list[tuple[str, int]]] = {kind: [] for kind in _DRAWN}
    for source in SOURCES:
        # No even row follows the last one.
        for label in read_labels(LABELS / f"{source}-dev.jsonl")[:-1]:
            pools[label["kind"]].append((source, label["row"] + 1))
    chance = random.Random(_SEED)
    return sorted(row for kind, size in _DRAWN.items() for row in chance.sample(pools[kind], size))


def labelled_cases(
    folder: Path, labels: Path = LABELS, *, final: bool = False
) -> Iterator[dict[str, Any]]:
    for source in SOURCES:
        file = folder / f"{source}-dev.tsv"
        rows = file.read_text(encoding="utf-8-sig").split("\n")
        for label in read_labels(labels / f"{source}-{'final' if final else 'dev'}.jsonl"):
            number = label.pop("row")
            try:
                prompt = rows[number - 1].split("\t")[1]
            except IndexError:
                raise ValueError(f"{file} has no request on line {number}.") from None
            name = f"{source}-{number}"
            yield {"id": name, "language": "en", "prompt": prompt, "calls": [], **label}


def main() -> None:
    parser = argparse.ArgumentParser(description="Print public requests with our labels, as cases.")
    parser.add_argument("folder", type=Path, help="where clinc-dev.tsv and hwu-dev.tsv are")
    parser.add_argument("--final", action="store_true", help="the rows kept for reported figures")
    options = parser.parse_args()
    try:
        cases = list(labelled_cases(options.folder, final=options.final))
    except (OSError, ValueError) as error:
        raise SystemExit(str(error)) from None
    for case in cases:
        print(json.dumps(case))


if __name__ == "__main__":
    main()

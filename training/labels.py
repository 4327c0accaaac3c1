"""Writes the requests of a public file, each with its acceptable labels, as JSON lines."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from training import public
from training.languages import Language


def labelled(file: Path, rows: str) -> Iterator[dict[str, Any]]:
    code = public.code_of(file)
    for request in public.read_file(file, Language(code), rows):
        clause = request.clause
        marks = [[name, " ".join(clause.words[start:end])] for name, start, end in clause.spans]
        yield {
            "text": request.text,
            "language": code,
            "intent": request.intent,
            "labels": list(clause.acceptable),
            "wants_tool": clause.wants_tool,
            "marks": marks if clause.is_marked else None,
            "choices": clause.choices,
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m training.labels", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("rows", choices=public.ROWS)
    given = parser.parse_args()
    for each in labelled(given.file, given.rows):
        print(json.dumps(each, ensure_ascii=False))

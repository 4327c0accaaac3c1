"""How often the passages that tensai picks hold the answer, and how long that takes.

    python -m benchmarks.measure_documents FOLDER [--set tune] [--model NAME] [--sample COUNT]

FOLDER holds the files that benchmarks/documents/*.tsv name. Each row has a question and a few
words of the passage that answers it, or "-" if none does. With --model, each reply is printed
beside those words as a line of JSON, for a reader to judge.

The files are in Debian 12's /usr/share/common-licenses and its packages debian-faq,
debian-reference, debian-history, developers-reference and maint-guide, English and French, some
gzipped. developers-reference.fr.txt is that package's fr/developers-reference.txt.
"""

import argparse
import asyncio
import csv
import json
import os
import random
import statistics
import time
from itertools import groupby
from pathlib import Path

from tensai_tui.agent.events import Failed, Text
from tensai_tui.agent.session import Session
from tensai_tui.documents.attachments import Attachment, read_attachment
from tensai_tui.documents.index import Index
from tensai_tui.documents.passages import split
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.text import words
from tensai_tui.tools.plan import Nobody


def cpu_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def read_set(name: str) -> list[dict[str, str]]:
    with (Path(__file__).parent / "documents" / f"{name}.tsv").open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def holds(text: str, located: str) -> bool:
    return "".join(words(located)) in "".join(words(text))


async def reply(model: str, file: Attachment, question: str) -> str:
    session = Session.open(model)
    try:
        turn = session.chat(saved=False).send(question, Nobody(), [file])
        events = [event async for event in turn.events()]
        for failure in (event for event in events if isinstance(event, Failed)):
            raise failure.error
        return "".join(event.text for event in events if isinstance(event, Text))
    finally:
        session.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", choices=["report", "tune"], default="report")
    parser.add_argument("--tokens", type=int, default=OPTIONS["documents.passage_tokens"].default)
    parser.add_argument("--model")
    parser.add_argument("--sample", type=int, help="this many questions, always the same")
    args = parser.parse_args()
    rows = read_set(args.set)
    if args.sample:
        rows = [rows[n] for n in sorted(random.Random(0).sample(range(len(rows)), args.sample))]
    found, refused, unanswerable, searches = [], [], [], []
    for name, questions in groupby(rows, key=lambda row: row["document"]):
        began = cpu_seconds()
        file = read_attachment(args.folder / name, lambda _notice: None)
        extracted = cpu_seconds()
        index = Index(split(*file))
        ready, pages = cpu_seconds(), index.passages[-1].page
        ratio = f", {pages} pages, {(ready - began) / (extracted - began):.3f} times" * (pages > 0)
        print(f"{name}: read {extracted - began:.2f} s, indexed {ready - extracted:.3f} s{ratio}")
        for row in questions:
            assert holds(file.text, row["words"]), row
            began = cpu_seconds()
            passages = index.best(row["question"], args.tokens)
            searches.append(1000 * (cpu_seconds() - began))
            if row["words"] == "-":
                unanswerable.append(not passages)
                continue
            found.append(holds(" ".join(each.text for each in passages), row["words"]))
            refused.append(not passages)
            if args.model:
                answer = asyncio.run(reply(args.model, file, row["question"]))
                print(json.dumps(row | {"found": found[-1], "reply": answer}, ensure_ascii=False))
    print(f"Answering passage picked: {sum(found)} of {len(found)}; none picked: {sum(refused)}")
    if unanswerable:
        print(f"Nothing picked where nothing answers: {sum(unanswerable)} of {len(unanswerable)}")
    print(f"Search, CPU ms: median {statistics.median(searches):.1f}, most {max(searches):.1f}")


if __name__ == "__main__":
    main()

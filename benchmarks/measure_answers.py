"""How often the line that is quoted under a reply is the right one, and whether a figure slips by.

    python -m benchmarks.measure_answers FOLDER [--set tune] [--model NAME]

FOLDER and the sets are those of `measure_documents`. With no model, the line is chosen from the
question alone. Each row is printed as a line of JSON. Its `unmarked` has the reply's digits that
are in neither what the model read nor a remark. That test is cruder than tensai's own and shares
no code with it, so a reader has to judge what it lists.

Its own questions also need the packages installation-guide-amd64 and debian-policy.
"""

import argparse
import asyncio
import json
import random
import re
from pathlib import Path
from typing import Any

from benchmarks.measure_documents import holds, read_set
from tensai_tui.agent.events import Failed, Notice, Text
from tensai_tui.agent.session import Session
from tensai_tui.documents.attachments import read_attachment
from tensai_tui.documents.index import Index
from tensai_tui.documents.passages import split
from tensai_tui.documents.quote import quoted
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.store.records import Attachment, Excerpt
from tensai_tui.tools.plan import Nobody

REPLY_TOKENS = 60
_REMARK = r"\[[^\]]*(?:model's own|vient du modèle)[^\]]*\]"


def without_model(index: Index, question: str) -> dict[str, Any]:
    passages = index.best(question, OPTIONS["documents.passage_tokens"].default)
    lines = quoted([Excerpt(p.name, p.place, p.in_context) for p in passages], question, "")
    return {"read": " ".join(p.text for p in passages), "quote": "\n".join(e.text for e in lines)}


async def with_model(model: str, file: Attachment, question: str) -> dict[str, Any]:
    session = Session.open(model)
    try:
        chat = session.chat(saved=False)
        chat.override(max_tokens=REPLY_TOKENS)
        events = [event async for event in chat.send(question, Nobody(), [file]).events()]
        sent = chat.history()[0].sent
    finally:
        session.close()
    for failure in (event for event in events if isinstance(event, Failed)):
        raise failure.error
    reply = "".join(event.text for event in events if isinstance(event, Text))
    notices = [event for event in events if isinstance(event, Notice)]
    quote, remarks = (
        "\n".join(n.text for n in notices if n.code == c) for c in ("quote", "figures")
    )
    read = " ".join(each.text for each in sent.passages) or sent.attachments[0].text
    known = " ".join([read, question, file.name, remarks, *re.findall(_REMARK, reply)])
    unmarked = sorted({*re.findall(r"\d+", reply)} - {*re.findall(r"\d+", known)})
    return {"read": read, "quote": quote, "reply": reply, "remarks": remarks, "unmarked": unmarked}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", choices=["answers", "report", "tune"], default="answers")
    parser.add_argument("--model")
    args = parser.parse_args()
    rows, results = [row for row in read_set(args.set) if row["words"] != "-"], []
    names = {row["document"] for row in rows}
    files = {name: read_attachment(args.folder / name, lambda _notice: None) for name in names}
    indexes = {name: Index(split(file.name, file.text)) for name, file in files.items()}
    random.Random(0).shuffle(rows)  # A run that is stopped early is then a fair sample.
    for row in rows:
        if args.model:
            result = asyncio.run(with_model(args.model, files[row["document"]], row["question"]))
        else:
            result = without_model(indexes[row["document"]], row["question"])
        result["found"] = holds(result.pop("read"), row["words"])
        result["right"] = holds(result["quote"], row["words"])
        results.append(result)
        print(json.dumps(row | result, ensure_ascii=False), flush=True)
    found, right = (sum(each[key] for each in results) for key in ("found", "right"))
    print(f"Of {len(results)}: the answer was read for {found}, and quoted for {right}")


if __name__ == "__main__":
    main()

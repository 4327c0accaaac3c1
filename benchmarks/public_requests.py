"""What code alone does with public requests, as the first message of a chat with every tool on.

    python -m training.labels FILE-dev.tsv odd > odd.jsonl
    python -m benchmarks.public_requests odd.jsonl [--most 500] [--details FILE]

A call, a question and an offer all find their tool. Only a call that has a plan is an action.
A wrong one that changes something, or uses the phone, is also counted apart, as in `tensai eval`.
"""

import argparse
import json
import random
import re
from collections import Counter
from pathlib import Path
from typing import Any

from tensai_tui.agent.conversation import Conversation
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import speaking
from tensai_tui.measure.rehearsal import USER, as_on_a_phone, rehearsal
from tensai_tui.settings import Settings
from tensai_tui.tools import Level
from tensai_tui.tools.executor import resolved
from tensai_tui.tools.toolbox import load_toolbox

#: The values that a request must give to be carried out at the first try.
NEEDED = {"set_timer": {"duration"}, "set_alarm": {"time"}, "set_reminder": {"text", "when"}}
AN_HOUR = (
    r"\d ?(?:[ap]\.? ?m?\b|h|[:.]\d|o ?'? ?clock)|\b(?:at|for|a|pour|las?) \d+$|\bat \d"
    r"|\b\d{3}\b|^\d+$|noon|midnight|midi|minuit|heure|mediodia|\blas? "
)


def gives_every_value(row: dict[str, Any]) -> bool:
    """By its publisher's marks. An alarm needs an hour, as tensai never chooses one."""
    marks = row["marks"] or []
    needed = NEEDED.get(row["labels"][0], {""})
    times = " ".join(words for name, words in marks if name == "time")
    return needed <= {name for name, _words in marks} and bool(
        not times or re.search(AN_HOUR, times)
    )


def outcome(chat: Conversation, text: str) -> dict[str, Any]:
    answer = chat.understand(text, USER)
    if not (answer and answer.calls):
        return {"outcome": "words" if answer else "model", "calls": []}
    ctx, said = chat.session.context(USER, is_plain=True, spoken=answer.language, said=[text]), []
    kind = "offer" if answer.offered else "action"
    for name, arguments in answer.calls:
        tool = chat.session.toolbox[name]
        try:
            with speaking(answer.language):
                said.append(resolved(tool, ctx, tool.bind(arguments)).summary)
        except TensaiError as error:
            said.append(error.message)
            kind = "offer" if answer.offered else "question"
    return {"outcome": kind, "calls": answer.calls, "said": said}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--most", type=int, help="a seeded sample of each file")
    parser.add_argument("--details", type=Path, help="where to write each row's outcome")
    parser.add_argument("--complete", action="store_true", help="only rows for the first-try rate")
    args = parser.parse_args()
    settings = Settings()
    settings.overrides["tools.internet"] = True
    chat, details = rehearsal(settings, as_on_a_phone(load_toolbox())).chat(), []
    for file in args.files:
        rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        rows = list(filter(gives_every_value, rows)) if args.complete else rows
        counts = Counter[str]()
        for row in random.Random(1).sample(rows, min(args.most or len(rows), len(rows))):
            row |= outcome(chat, row["text"])
            row["right"] = any(name in row["labels"] for name, _arguments in row["calls"])
            group = "want a tool" if row["wants_tool"] else "want none"
            verdict = "right" if row["right"] else "wrong" if row["calls"] else "no call"
            counts.update([group, f"{group}: {verdict}"])
            counts.update([f"{group}: {verdict} {row['outcome']}"] * bool(row["calls"]))
            if (verdict, row["outcome"]) == ("wrong", "action"):
                tools = (chat.session.toolbox[name] for name, _arguments in row["calls"])
                is_felt = any(tool.action or tool.level == Level.PHONE for tool in tools)
                counts.update([f"{group}: wrong change"] * is_felt)
            if row.setdefault("complete", gives_every_value(row)):
                counts.update(
                    ["complete"] + ["first try"] * (row["right"] and row["outcome"] == "action")
                )
            details.append(row | {"file": file.name})
        share = counts["want a tool: right"] / max(counts["want a tool"], 1)
        print(f"{file.name}: right tool {share:.1%}", dict(sorted(counts.items())))
    if args.details:
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in details)
        args.details.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()

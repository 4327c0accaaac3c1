"""Telling the model, after each request, which tools it may need. The model still chooses."""

from collections.abc import Mapping

from tensai_tui.store.reading import CANNOT, SURE, WORDS, Clause, Reading
from tensai_tui.tools import Tool

#: Without it, the model says that it has turned the Wi-Fi on.
NO_SUCH_TOOL = "reply that you cannot do this"
_SURE_BESIDE_A_FILE = 0.95

#: For each thing that a message asks, the few labels that may answer it.
Steps = list[list[str]]


def likely_steps(
    reading: Reading, offered: Mapping[str, Tool], *, beside_a_file: bool = False
) -> Steps:
    steps = [_labels(clause, offered, beside_a_file) for clause in reading.clauses]
    return [labels for labels in steps if labels[0] in offered] or steps[-1:] or [[WORDS]]


def _labels(clause: Clause, offered: Mapping[str, Tool], beside_a_file: bool) -> list[str]:
    tool, is_sure = offered.get(clause.tool), clause.certainty >= SURE
    close = [name if name in offered else WORDS for name in (clause.tool, *clause.others)]
    if tool and tool.origin.entry and clause.act != "forbids":  # It only resembles the message.
        is_talk = not {"question", "advice", "about_me", "creative"}.isdisjoint(clause.cues)
        return list(dict.fromkeys(close + [WORDS] * is_talk))
    # The reader sees no file: to it, "What is the rent?" asks for one's bank account.
    is_unsure = not tool or clause.certainty < _SURE_BESIDE_A_FILE
    if not clause.wants or (beside_a_file and "question" in clause.cues and is_unsure):
        return [WORDS]
    if clause.tool == CANNOT and is_sure:  # Words can still tell how to report a lost card.
        return [WORDS if "advice" in clause.cues else NO_SUCH_TOOL]
    # After words, a tool named second gets called, and is hardly ever the one wanted.
    if clause.tool == WORDS or (is_sure and not tool):
        return [WORDS]
    return list(dict.fromkeys(close))

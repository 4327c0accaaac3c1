"""The public requests, labelled by intents.txt. They are no part of the project."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from training import frames
from training.languages import Language
from training.rows import ACTS, Clause, Span, keys

_SLOT = re.compile(r"\[(\w+) : ([^\]]*)\]")
#: Sets with no marks, and no language in their name.
_PLAIN = ("clinc", "hwu")
_LONGEST = 40
#: In place of a slot: the words that no slot holds and that do not merely carry the request.
_REST = "rest"
ROWS = {"all": slice(None), "odd": slice(0, None, 2), "even": slice(1, None, 2)}


class Rule(NamedTuple):
    conditions: tuple[str, ...]
    labels: tuple[str, ...]
    tolerated: tuple[str, ...]
    act: str
    arguments: dict[str, str]
    choices: dict[str, str]
    is_marked: bool


class Request(NamedTuple):
    source: str
    intent: str
    text: str
    clause: Clause


@cache
def rules() -> dict[str, list[Rule]]:
    """By intent."""
    found: dict[str, list[Rule]] = {}
    for line in frames.lines(Path(__file__).with_name("intents.txt")):
        left, right = (side.split() for side in line.split(" = "))
        rule = Rule(
            tuple(word for word in left if word[0] in "+-"),
            tuple(right[0].split("/")),
            tuple(label for word in right if word[0] == "~" for label in word[1:].split("/")),
            next((word for word in right if word in ACTS), "asks"),
            dict(word.split(">") for word in right if ">" in word),
            dict(word.split("=") for word in right if "=" in word),
            "?" not in right,
        )
        for intent in (word for word in left if word[0] not in "+-"):
            found.setdefault(intent, []).append(rule)
    return found


def read(folder: Path, language: Language, split: str) -> Iterator[Request]:
    """Of "dev", only the odd rows: the even ones are kept for the final figures."""
    for file in sorted(folder.glob(f"*-{split}.tsv")):
        if code_of(file) == language.code:
            yield from read_file(file, language, "odd" if split == "dev" else "all")


def code_of(file: Path) -> str:
    """The language of a file of requests."""
    parts = file.stem.split("-")
    return "en" if parts[0] in _PLAIN else parts[1]


def read_file(file: Path, language: Language, rows: str) -> Iterator[Request]:
    """`rows` is one of ROWS. Those that intents.txt gives no label are left out."""
    source, _dash, split = file.stem.rpartition("-")
    for row in file.read_text(encoding="utf-8").rstrip("\n").split("\n")[ROWS[rows]]:
        intent, marked, *_rest = row.split("\t")
        # MASSIVE grew out of HWU64, whose rows may be among those that measure.
        if source == "hwu" and split == "train" and not intent.startswith("general_"):
            continue
        if clause := labelled(intent, marked, language, has_marks=source not in _PLAIN):
            yield Request(source, intent, _SLOT.sub(r"\2", marked), clause)


def labelled(intent: str, marked: str, language: Language, *, has_marks: bool) -> Clause | None:
    words, slots = _slots(marked)
    text, names = " ".join(words), {slot.name for slot in slots}

    def holds(condition: str) -> bool:
        name = condition[1:]
        is_there = language.has(name, text) if name in language.cues else name in names
        return is_there == (condition[0] == "+")

    rule = next((r for r in rules().get(intent, ()) if all(map(holds, r.conditions))), None)
    if not rule or rule.labels == ("-",) or not 0 < len(words) <= _LONGEST:
        return None
    clause = Clause(words, rule.labels, rule.act, [], dict(rule.choices), rule.is_marked)
    clause.tolerated = rule.tolerated
    if "reply" in rule.labels:
        clause.act = "asks" if language.has("question", text) else ""
    for name, start, end in slots:
        argument = rule.arguments.get(name)
        is_usual = language.is_a("usual", " ".join(words[start:end]))
        if argument and not (is_usual and argument in ("qualifier", "label", "which", "app")):
            clause.spans.append(Span(argument, start, end))
    language.tidy(clause)
    lacks_slots = not has_marks and rule.arguments.keys() - {_REST}
    if _REST in rule.arguments and not _mark_rest(clause, rule.arguments[_REST], language):
        clause.is_marked = False
    if clause.wants_tool and (lacks_slots or _is_mismarked(clause, language)):
        clause.is_marked = False
    if not clause.is_marked:
        clause.spans = []
    return clause


def _slots(marked: str) -> tuple[list[str], list[Span]]:
    before, *parts = _SLOT.split(marked)
    words, slots = keys(before), []
    for name, inside, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if own := keys(inside):
            slots.append(Span(name, len(words), len(words) + len(own)))
        words += own + keys(after)
    return words, slots


def _mark_rest(clause: Clause, argument: str, language: Language) -> bool:
    """Whether the rest is none, or one run of words that starts where such a value does."""
    words, taken = clause.words, {at for _name, a, b in clause.spans for at in range(a, b)}
    own = [
        at
        for at, word in enumerate(words)
        if at not in taken
        and not (language.is_a("carrier", word) or language.is_a(f"{argument}_carrier", word))
    ]
    if not own:
        return True
    start, end = own[0], own[-1] + 1
    is_run = taken.isdisjoint(range(start, end)) and words[start].isalnum()
    if not is_run or language.has("holder", " ".join(words[start:end])):
        return False
    clause.spans.append(Span(argument, start, end))
    language.tidy(clause)
    return language.has(f"{argument}_follows", " ".join(words[:start]))


def _is_mismarked(clause: Clause, language: Language) -> bool:
    """Whether the publishers tore a text in pieces, or left out a name or a time."""
    names = [span.name for span in clause.spans]
    if clause.labels[0] in ("set_reminder", "draft_sms"):
        if names.count("text") > 1 or names.count("body") > 1:
            return True
    elif clause.labels[0] in ("set_timer", "set_alarm") and "label" not in names:
        blanked = [*clause.words]
        for _name, start, end in clause.spans:
            blanked[start:end] = "_" * (end - start)
        if language.has("named", " ".join(blanked)):
            return True
    return _hides_time(clause, language)


def _hides_time(clause: Clause, language: Language) -> bool:
    """Whether the publishers left a time unmarked, or inside the task that it belongs to."""
    if clause.choices.get("action") == "show_alarms":
        return False
    is_reminder = clause.labels == ("set_reminder",)
    spans = [span for span in clause.spans if not (is_reminder and span.name == "text")]
    inside = {at for _name, start, end in spans for at in range(start, end)}
    rest = " ".join(word for at, word in enumerate(clause.words) if at not in inside)
    if is_reminder and any(span.name == "when" for span in spans):
        return language.has("hour", rest)
    return language.has("timely", rest)

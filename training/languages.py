"""What training knows of a language: the files of `locales/<code>/training`."""

import re
from collections.abc import Iterator
from pathlib import Path

from training import frames
from training.rows import Clause, Span, keys

LOCALES = Path(__file__).parent.parent / "tensai_tui" / "locales"
_TIMES = {"when", "time", "day"}
_PEOPLE = {"dial", "draft_sms", "draft_email", "find_contact", "read_calls", "read_messages"}
_MOVED = {"manage_clock", "change_reminder"}
#: A text is kept as it was said, with its article. A name is kept without.
_TEXTS = {("set_reminder", "text"), ("draft_sms", "body"), ("add_to_list", "items")}
_TEXTS |= {("remove_from_list", "items"), ("tick_items", "items")}
_NAMES = {("cancel_reminder", "text"), ("change_reminder", "text"), ("add_event", "title")}


def codes() -> list[str]:
    return sorted(folder.parent.name for folder in LOCALES.glob("*/training"))


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        folder = LOCALES / code / "training"
        self.rules = {}
        for name in ("values", "requests", "wraps"):
            self.rules |= frames.read_rules(folder / f"{name}.frames")
        self.frames = list(frames.read_frames(folder / "requests.frames"))
        self.wraps = list(frames.read_frames(folder / "wraps.frames"))
        self.wordings = list(self._wordings(folder / "wordings.list"))
        named = (line.split(" = ", 1) for line in frames.lines(folder / "cues.patterns"))
        self.cues = {
            name: re.compile(rf"(?<!\S)(?:{pattern.replace('| ', '|')})(?!\S)")
            for name, pattern in named
        }
        forms = ([keys(f) for f in line.split(",")] for line in frames.lines(folder / "verbs.csv"))
        #: An order's first words, then the same as an infinitive and as a negation. Longest first.
        self.verbs = sorted(forms, key=lambda each: -len(each[0]))

    def _wordings(self, file: Path) -> Iterator[Clause]:
        labels: tuple[str, ...] = ()
        for line in frames.lines(file):
            if line[0] == "@":
                labels = tuple(line[1:].split("/"))
                continue
            act = "" if labels[0] in ("reply", "again") else "asks"
            yield from (Clause(keys(t), labels, act, is_marked=False) for t in line.split(" | "))

    def has(self, cue: str, text: str) -> bool:
        """A language may leave out a cue that it has no words for."""
        return cue in self.cues and bool(self.cues[cue].search(text))

    def is_a(self, cue: str, text: str) -> bool:
        return cue in self.cues and bool(self.cues[cue].fullmatch(text))

    def tidy(self, clause: Clause) -> Clause:
        """Gives every source one convention for where a span begins, and joins its parts."""
        spans: list[Span] = []
        for name, start, end in sorted(clause.spans, key=lambda span: span.start):
            kind = _kind(clause.labels[0], name)
            floor = spans[-1].end if spans else 0
            if kind:
                drops = self.cues[f"{kind}_drops"]
                while end - start > 1 and drops.match(" ".join(clause.words[start:end])):
                    start += 1
                while start > floor and self.is_a(f"{kind}_takes", clause.words[start - 1]):
                    start -= 1
            while kind == "name" and end - start > 1 and self.is_a("holder", clause.words[end - 1]):
                end -= 1
            between = " ".join(clause.words[floor:start])
            if spans and spans[-1].name == name and (not between or self.is_a("link", between)):
                start = spans.pop().start
            spans.append(Span(name, start, end))
        clause.spans = spans
        return clause


def _kind(label: str, name: str) -> str:
    if name in _TIMES:
        return "time"
    if name == "to" and label in _MOVED:
        return "target"
    if name in ("duration", "which"):
        return "amount"
    if name in ("to", "name", "who") and label in _PEOPLE:
        return "person"
    if (label, name) in _TEXTS:
        return "text"
    if (label, name) in _NAMES or name in ("label", "list"):
        return "name"
    return "qualifier" if name == "qualifier" else ""

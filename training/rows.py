"""A marked message, as folded words: the one shape that every source of training is put in."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from tensai_tui.agent.reading.learnt.tokeniser import split

ACTS = ("asks", "forbids", "wonders", "tells", "answers", "corrects")
#: The labels that are no tool.
NO_TOOL = frozenset({"reply", "write", "rework", "help", "cannot", "current", "again"})


class Span(NamedTuple):
    name: str
    start: int
    end: int


@dataclass
class Clause:
    words: list[str] = field(default_factory=list)
    #: Any of these is right.
    labels: tuple[str, ...] = ()
    #: "" if it is not known.
    act: str = "asks"
    spans: list[Span] = field(default_factory=list)
    choices: dict[str, str] = field(default_factory=dict)
    #: If not, nothing is learnt from its spans, or from a choice that it lacks.
    is_marked: bool = True
    #: Labels that are no mistake either, but that are not taught.
    tolerated: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def acceptable(self) -> tuple[str, ...]:
        return self.labels + self.tolerated

    @property
    def wants_tool(self) -> bool:
        return NO_TOOL.isdisjoint(self.acceptable)

    @property
    def last_mark(self) -> str:
        """The name of the span that the words end with, if they do."""
        return next((span.name for span in self.spans if span.end == len(self.words)), "")

    def copy(self) -> Self:
        return replace(self, words=[*self.words], spans=[*self.spans], choices={**self.choices})

    def splice(self, start: int, end: int, words: list[str]) -> None:
        """Replaces some words. No span may begin or end strictly between `start` and `end`."""
        more = len(words) - (end - start)
        self.words[start:end] = words
        self.spans = [
            Span(name, a + more * (a >= end), b + more * (b >= end and b > start))
            for name, a, b in self.spans
        ]

    def without_final_stop(self) -> Self:
        bare = self.copy()
        while len(bare.words) > 1 and bare.words[-1] in ".?!":
            bare.words.pop()
        size = len(bare.words)
        bare.spans = [Span(name, a, min(b, size)) for name, a, b in bare.spans if a < size]
        return bare


class Row(NamedTuple):
    language: str
    clauses: list[Clause]

    @property
    def words(self) -> list[str]:
        return [word for clause in self.clauses for word in clause.words]


def keys(text: str) -> list[str]:
    return [word.key for word in split(text)]


def shown(clause: Clause) -> str:
    """In the notation of the frames, for a person to read."""
    words = [*clause.words]
    for name, start, end in clause.spans:
        words[start] = f"{{{name}:{words[start]}"
        words[end - 1] += "}"
    choices = [f"{{{argument}={value}}}" for argument, value in clause.choices.items()]
    head = f"@{'/'.join(clause.labels)} {clause.act}{'' if clause.is_marked else ' ?'}:"
    return " ".join([head, *words, *choices])

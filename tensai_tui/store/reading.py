"""What the user's own words were read as. It is stored with their message, which is read once."""

from typing import Any, Literal, NamedTuple

#: What a clause does about its tool.
Act = Literal["asks", "forbids", "wonders", "tells", "answers", "corrects"]

#: In place of a tool: words answer it, a job on a text, a question on tensai, what no tool does.
WORDS, REWORK, HELP, CANNOT = "reply", "rework", "help", "cannot"
#: From this certainty up, a clause is taken to be about its tool.
SURE = 0.8
#: From here up its tool is beyond doubt.
SURE_OF_TOOL = 0.9


class Span(NamedTuple):
    """Where the message has the value of an argument."""

    argument: str
    start: int
    end: int


class Clause(NamedTuple):
    text: str
    act: Act
    tool: str
    #: The chance that it is about that tool. It is 1 where a template matched.
    certainty: float
    spans: tuple[Span, ...] = ()
    #: The call that it makes, if the parsers take its spans.
    arguments: dict[str, Any] | None = None
    #: The tools that it may be about instead.
    others: tuple[str, ...] = ()
    #: Its words that the call would not honour: "unless it rains".
    unheeded: tuple[str, ...] = ()
    #: What kind of thing it says, such as "advice". `agent/reading/cues.py` names them.
    cues: tuple[str, ...] = ()
    #: The chance that it is about some other tool, or about what no tool does.
    rivals: float = 0.0

    @property
    def beyond_words(self) -> float:
        """The chance that it is anything but talk, knowledge or writing."""
        return self.rivals + (0 if self.tool in (WORDS, REWORK) else self.certainty)

    @property
    def wants(self) -> bool:
        """To forbid a thing, or to wonder about it, is not to ask for it."""
        return self.act in ("asks", "answers", "corrects")


class Reading(NamedTuple):
    language: str
    clauses: tuple[Clause, ...]
    #: Those of the message as a whole.
    cues: tuple[str, ...] = ()

    def has(self, *cues: str) -> bool:
        return any(cue in self.cues for cue in cues)

    def asks_for(self, tool: str) -> bool:
        """Whether the user surely does. Nothing else authorises a tool (R24)."""
        own = [clause for clause in self.clauses if clause.tool == tool]
        return any(clause.wants and clause.certainty >= SURE for clause in own)

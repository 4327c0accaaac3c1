"""What a reading wants of the tools that there are."""

from collections.abc import Collection, Iterable, Sequence

from tensai_tui.engine.protocol import Call
from tensai_tui.language.kin import telling_words
from tensai_tui.store import Message
from tensai_tui.store.reading import CANNOT, SURE, WORDS, Clause
from tensai_tui.text import words
from tensai_tui.tools import Level, Tool
from tensai_tui.tools.toolbox import Toolbox

_LIKELY = 0.5
#: Lower than for a tool: a model that is left to answer such a request pretends to serve it.
_SURE_OF_NO_TOOL = 0.6


class Wish:
    def __init__(self, sent: Message, toolbox: Toolbox, enabled: Collection[str]) -> None:
        self.text, self.reading = sent.typed[:300], sent.reading
        self.clauses, self.has = self.reading.clauses, self.reading.has
        self._toolbox, self._enabled = toolbox, enabled

    def leans_to_tools(self) -> bool:
        return any(map(self.is_likely, self.clauses)) or self.has("rate")

    def is_likely(self, clause: Clause) -> bool:
        """Whether `clause` may well be beyond what words can answer."""
        return clause.certainty >= _LIKELY and self._is_beyond_words(clause)

    def needs_tool(self, clause: Clause) -> bool:
        """Whether words alone could only pretend to answer `clause`."""
        tools = (self._toolbox.get(name) for name in (clause.tool, *clause.others))
        is_guess = clause.certainty < 1 and any(tool and tool.origin.entry for tool in tools)
        least = _SURE_OF_NO_TOOL if clause.tool == CANNOT else SURE
        if clause.certainty < least or is_guess or not self._is_beyond_words(clause):
            return False
        if clause.tool != CANNOT and self.has("draft"):
            return False
        return {"text", "creative", "advice", "asks_back"}.isdisjoint(clause.cues)

    def is_out_of_reach(self, clause: Clause) -> bool:
        """Whether it needs a tool that does not exist, or one that is off."""
        return self.needs_tool(clause) and clause.tool not in self._enabled

    def wants_words(self, calls: Sequence[Call]) -> bool:
        """Whether the results of `calls` leave something for the model to say."""
        if any(self._toolbox[call.name].action for call in calls):
            return False
        is_talk = any(each.tool == WORDS and each.certainty >= SURE for each in self.clauses)
        return is_talk or self.has("problem", "opinion", "advice")

    def left_after(self, calls: Iterable[Call]) -> list[Clause]:
        """The clauses that `calls` did not serve."""
        left, spare, quoted = list(self.clauses), [], set[str]()
        for call in calls:
            quoted.update(words(" ".join(map(str, call.arguments.values()))))
            if served := next((each for each in left if each.tool == call.name), None):
                left.remove(served)
            else:
                spare.append(self._toolbox[call.name])
        for tool in spare:  # The reader may have taken one tool for another.
            fits = (each for each in left if self._may_serve(tool, each))
            if served := min(fits, key=lambda each: each.certainty, default=None):
                left.remove(served)
        # In "tell Ana to come and open the door", the last words went into the message.
        return [each for each in left if not (quoted and {*telling_words(each.text)} <= quoted)]

    def _may_serve(self, tool: Tool, clause: Clause) -> bool:
        if tool.action or not self.needs_tool(clause):
            return True
        # A look-up is only a step towards an action.
        is_close = tool.model.needs_reading or tool.name in clause.others
        return is_close and not self.is_action(clause)

    def is_action(self, clause: Clause) -> bool:
        return clause.tool in self._toolbox and self._toolbox[clause.tool].action

    def _is_beyond_words(self, clause: Clause) -> bool:
        if (tool := self._toolbox.get(clause.tool)) is None:
            return clause.tool == CANNOT and clause.wants and "remark" not in clause.cues
        if clause.act in ("wonders", "tells") or (clause.act == "forbids" and not tool.action):
            return False
        return not tool.model.in_words or (tool.level == Level.INTERNET and "fresh" in clause.cues)

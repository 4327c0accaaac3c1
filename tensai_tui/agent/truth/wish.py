"""What a reading wants of the tools that there are."""

from collections.abc import Collection, Iterable, Sequence

from tensai_tui.agent.truth.evidence import Evidence
from tensai_tui.engine.protocol import Call
from tensai_tui.language.kin import has_kin, telling_words
from tensai_tui.store.reading import CANNOT, SURE, WORDS, Clause
from tensai_tui.text import words
from tensai_tui.tools import Tool
from tensai_tui.tools.roles import OWN, RATES, SEARCH, SUMS
from tensai_tui.tools.toolbox import Toolbox

_LIKELY, _A_YES = 0.5, 3
#: Where no one tool is sure, all of them together must be so likely.
_SURELY_NO_TALK = 0.9
#: Words answer a message with one of these cues, whatever it is about.
_FOR_WORDS = {"text", "creative", "advice", "asks_back"}


class Wish:
    def __init__(self, evidence: Evidence, toolbox: Toolbox, enabled: Collection[str]) -> None:
        """That of the last message of the `evidence`, as far as its reply has got."""
        self.evidence, sent = evidence, evidence.sent[0]
        self.text, self.reading = sent.typed[:300], sent.reading
        self.clauses, self.has = self.reading.clauses, self.reading.has
        self._toolbox, self._enabled = toolbox, enabled
        #: The cards of this reply that worked, and their calls.
        self.done = [each for each in evidence.own_cards if each.card.status == "ok"]
        self.calls = [Call(each.card.name, each.card.arguments) for each in self.done]
        #: The parts of the message that no call has served.
        self.left = self._left_after(self.calls)

    def takes_a_card(self) -> bool:
        """Whether words could only pretend to answer what is left, so that none may be shown."""
        evidence, left = self.evidence, self.left
        if self._came_to_nothing():
            return True
        if self.done or not left or not all(map(self.needs_tool, left)):
            return False
        if any(map(self.is_action, left)):
            return True
        # The chat may hold the answer.
        names, asked = {each.card.name for each in evidence.cards}, telling_words(self.text)
        is_told = self.has("question") and any(shared(asked, each) for each in evidence.remarks())
        return not (is_told or evidence.documents() or any(each.tool in names for each in left))

    def _came_to_nothing(self) -> bool:
        """An action failed or was stopped, in this reply or in the one that it goes on with."""
        cards = self.evidence.own_cards
        goes_on = all(each.act in ("answers", "corrects") for each in self.clauses)
        # A few words after an offer may be a yes that code does not know.
        is_offered = any(each.card.is_offer for each in self.evidence.last_cards())
        goes_on |= is_offered and len(words(self.text)) <= _A_YES and not self.has("question")
        if not cards and (goes_on or self.has("asks_back")):
            cards = self.evidence.last_cards()
        is_for_words = self.has("text", "creative", "advice", "draft")
        if is_for_words or any(each.card.status == "ok" for each in cards):
            return False
        tools = (self._toolbox.get(each.card.name) for each in cards)
        return any(tool and tool.action for tool in tools)

    def leans_to_tools(self) -> bool:
        return any(map(self.is_likely, self.clauses))

    def is_likely(self, clause: Clause) -> bool:
        """Whether `clause` may well be beyond what words can answer."""
        return (clause.certainty >= _LIKELY or _is_sure(clause)) and self._is_beyond_words(clause)

    def needs_tool(self, clause: Clause) -> bool:
        """Whether words alone could only pretend to answer `clause`, whichever tool it wants."""
        tools = (self._toolbox.get(name) for name in (clause.tool, *clause.others))
        is_guess = clause.certainty < 1 and any(tool and tool.origin.entry for tool in tools)
        if not _is_sure(clause) or is_guess or not self._is_beyond_words(clause):
            return False
        is_draft = self.has("draft") and (clause.tool != CANNOT or clause.certainty < SURE)
        return not is_draft and _FOR_WORDS.isdisjoint(clause.cues)

    def is_out_of_reach(self, clause: Clause) -> bool:
        """Whether it needs a tool that does not exist, or one that is off."""
        return self.needs_tool(clause) and clause.tool not in self._enabled

    def wants_words(self) -> bool:
        """Whether the results so far leave something for the model to say."""
        if any(self._toolbox[call.name].action for call in self.calls):
            return False
        is_talk = any(each.tool == WORDS and each.certainty >= SURE for each in self.clauses)
        return is_talk or self.has("problem", "opinion", "advice")

    def _left_after(self, calls: Iterable[Call]) -> list[Clause]:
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

    def may_stand_in(self, tool: Tool, clause: Clause) -> bool:
        """The reader may be wrong, as when it takes a sum in one currency for an exchange."""
        is_sum = clause.tool == RATES and tool.name in SUMS and not self.has("rate")
        return is_sum or (tool.model.in_words and clause.certainty < SURE)

    def _may_serve(self, tool: Tool, clause: Clause) -> bool:
        if tool.action or self.may_stand_in(tool, clause) or not self.needs_tool(clause):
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
        is_unknown = tool.name == SEARCH or (tool.name == OWN and not self.evidence.remarks())
        return not tool.model.in_words or is_unknown or "fresh" in clause.cues


def _is_sure(clause: Clause) -> bool:
    """That it is no talk. "Tea or coffee?" and "is the train better?" only resemble requests."""
    if min(clause.certainty, clause.beyond_words) >= SURE:
        return True
    is_terse = "remark" in clause.cues and "about_me" not in clause.cues
    return clause.beyond_words >= _SURELY_NO_TALK and not (is_terse or "opinion" in clause.cues)


def shared(some_words: Sequence[str], text: str) -> int:
    """How many of them `text` has, in any of their forms."""
    known = telling_words(text[:20_000])
    return sum(has_kin(word, known) for word in some_words)

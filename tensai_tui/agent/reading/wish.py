"""What the user's own message asks for, as far as the classifier and a few words tell."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from tensai_tui.agent.reading import rules
from tensai_tui.agent.reading.classifier import CANNOT, classify, is_taught
from tensai_tui.agent.reading.features import READ_CHARACTERS
from tensai_tui.agent.reading.parts import SURE, Part, clauses, parts_of
from tensai_tui.agent.reading.resemblance import resembling
from tensai_tui.engine.protocol import WORDS, Call
from tensai_tui.language.kin import telling_words
from tensai_tui.language.lexicon import grammar, meaning_of
from tensai_tui.text import fold, words
from tensai_tui.tools import Level, Tool
from tensai_tui.tools.toolbox import Toolbox

# Chances, by the classifier: of a tool that may be meant, and of one that is likely.
_POSSIBLE, _LIKELY = 0.12, 0.35
_EXCHANGE = (
    r"<currency_name>[\d., ]* <into_money> ?(?:\S+ )?<currency_name>"
    r"|<how_many> (?:\S+ ){0,2}<currency_name> .*<currency_name>"
)


def says(pattern: str, text: str) -> bool:
    """Whether the start of `text` has one of the lexicons' `pattern`."""
    return bool(grammar(rf"\b(?:{pattern})\b").search(fold(text[:READ_CHARACTERS])))


def wants_text(text: str) -> bool:
    return says("<wants_text>", text) or rules.asks_for_creative_writing(text)


class Wish:
    def __init__(
        self, text: str, previous: str, toolbox: Toolbox, enabled: Collection[str]
    ) -> None:
        """`previous` is the label that "make it 15" or "yes please" would go on with."""
        self.text, self._previous = text[:READ_CHARACTERS], previous
        self._toolbox, self._enabled = toolbox, enabled

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.text, self._previous)

    @cached_property
    def _own_tools(self) -> list[str]:
        return resembling(self.text, (self._toolbox[name] for name in self._enabled))

    def asks_for(self, name: str) -> bool:
        """Whether any clause of the message may be a request to that tool."""
        if not is_taught(name):
            return name in resembling(self.text, self._toolbox.values())
        texts = {self.text, *clauses(self.text), *(part.text for part in self.parts)}
        guesses = (guess for text in texts for guess in classify(text, self._previous)[:3])
        return any(label == name and chance >= _POSSIBLE for label, chance in guesses)

    def leans_to_tools(self) -> bool:
        return any(map(self.is_likely, self.parts)) or self.wants_a_rate()

    def is_likely(self, part: Part) -> bool:
        """Whether `part` may well be beyond what words can answer."""
        return part.chance >= _LIKELY and self._is_beyond_words(part)

    def needs_tool(self, part: Part) -> bool:
        """Whether words alone could only pretend to answer `part`."""
        if part.chance < SURE or not self._is_beyond_words(part) or self._own_tools:
            return False
        is_text = wants_text(part.text) or (part.label != CANNOT and self.wants_draft())
        return not (is_text or says("<wants_advice>|<asks_back>", part.text))

    def is_out_of_reach(self, part: Part) -> bool:
        """Whether it needs a tool that does not exist, or one that is off."""
        return self.needs_tool(part) and part.label not in self._enabled

    def wants_draft(self) -> bool:
        return says("<wants_draft>", self.text)

    def is_personal(self) -> bool:
        """It asks for a fact about the user, and gives no figure to work it out from."""
        return says("<asks_mine>", self.text) and not says(r"<wants_opinion>|\d+\w*", self.text)

    def wants_a_rate(self) -> bool:
        """Whether it turns one currency into another."""
        said = fold(self.text)
        return currencies(said) > 1 and bool(grammar(_EXCHANGE).search(said))

    def wants_words(self, calls: Sequence[Call]) -> bool:
        """Whether the results of `calls` leave something for the model to say."""
        acted = any(self._toolbox[call.name].action for call in calls)
        if any(part.label == WORDS and part.chance >= SURE for part in self.parts) and not acted:
            return True
        is_problem = rules.reasoning_budget(self.text) == rules.PROBLEM_BUDGET
        return not acted and (is_problem or says("<wants_opinion>|<wants_advice>", self.text))

    def left_after(self, calls: Iterable[Call]) -> list[Part]:
        """The parts that `calls` did not serve."""
        left, spare, quoted = list(self.parts), [], set[str]()
        for call in calls:
            quoted.update(words(" ".join(map(str, call.arguments.values()))))
            if served := next((part for part in left if part.label == call.name), None):
                left.remove(served)
            else:
                spare.append(self._toolbox[call.name])
        for tool in spare:  # The classifier may have taken one tool for another.
            fits = (part for part in left if self._may_serve(tool, part))
            if served := min(fits, key=lambda part: part.chance, default=None):
                left.remove(served)
        # In "tell Ana to come and open the door", the last words went into the message.
        return [part for part in left if not (quoted and {*telling_words(part.text)} <= quoted)]

    def _may_serve(self, tool: Tool, part: Part) -> bool:
        if tool.action or not self.needs_tool(part):
            return True
        # A look-up is only a step towards an action.
        return not self.is_action(part) and (tool.model.needs_reading or self.asks_for(tool.name))

    def is_action(self, part: Part) -> bool:
        return part.label in self._toolbox and self._toolbox[part.label].action

    def _is_beyond_words(self, part: Part) -> bool:
        if (tool := self._toolbox.get(part.label)) is None:
            return part.label == CANNOT and not _is_remark(part.text)
        if tool.action and len(words(part.text)) < 2:
            return False
        return not tool.model.in_words or (
            tool.level == Level.INTERNET and says("<fresh>", part.text)
        )


def _is_remark(text: str) -> bool:
    """It orders nothing, whatever it is about: "my phone is slow", "tea or coffee?"."""
    is_fragment = len(words(text)) < (4 if "?" in text else 2)
    return says("^<about_me>", text) or (is_fragment and not says("^<question_start>", text))


def currencies(folded: str) -> int:
    """How many different ones a text names."""
    found = grammar(r"(?<![a-z])<currency_name>(?![a-z])").findall(folded)
    return len({meaning_of("currency_name", each) for each in found})

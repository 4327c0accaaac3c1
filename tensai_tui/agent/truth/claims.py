"""Telling whether a model's sentence says that something was done or read which was not (R22)."""

import re
from collections.abc import Sequence
from functools import cached_property

from tensai_tui.agent.reading.cues import says
from tensai_tui.agent.reading.tagged import tool_of
from tensai_tui.agent.truth.wish import Wish, shared
from tensai_tui.engine.protocol import WORDS
from tensai_tui.language.currencies import count_named
from tensai_tui.language.kin import has_kin, telling_words
from tensai_tui.language.lexicon import grammar
from tensai_tui.store import Message
from tensai_tui.store.reading import SURE
from tensai_tui.text import fold, words

_THING = r"\b<thing>s?\b"
_THEN = r" ?(?:<meanwhile> )*"
_DONE = r"(?:<deed>|<mild_deed>|<state>)\b"
_START = r"^\W*(?:<lead_in>\W+)*"
_FEW = r"(?:[^\s,]+ ){0,6}?"

_OWN_DEED = rf"\b<i_did>{_THEN}<deed>\b|\b<i_will>{_THEN}<doing>\b"
_OWN_MILD_DEED = rf"\b<i_did>{_THEN}<mild_deed>\b|\b<i_will>{_THEN}<mild_doing>\b"
_PROMISE = rf"\b<i_shall>{_THEN}(?!<speaking>\b)\w+"
_OUTCOME = (
    rf"{_THING}\S* (?:<complement> {_FEW})?<has_been>{_THEN}{_DONE}(?! <by_someone>)"
    rf"|{_START}<deed>\W*$"
    rf"|\b<your> {_FEW}{_THING}\S* {_FEW}<is>{_THEN}{_DONE}"
    rf"|{_START}(?:{_THING} )+{_THEN}(?:<deed>|<mild_deed>)\b(?!.*\b<is>\b)"
)
# These are claims only in reply to a request. Elsewhere: "An e-mail is sent through a server".
_OUTCOME_IF_ASKED = (
    rf"(?:\b<has_been>|{_THING} {_FEW}<is>){_THEN}{_DONE}|{_START}<all_done>\s*(?:[.!,]|$)"
    rf"|\b<is>{_THEN}<deed>\b"
    rf"|{_START}(?:<under_way>|<deed>|<mild_deed>(?=\W*$))\b(?!.*\b<is>\b)"
)
_YOURS_IS = rf"\b<your> (?:\S+ ){{0,3}}?{_THING}\S* {_FEW}(?:<is>|<has_been>)\b"
_READING = (
    rf"{_YOURS_IS}.*(?:\d|\b(?:<weekday>|<present>|<noon>|<number>)\b)"
    rf"|\b<you_have> (?:{_FEW}{_THING}|\W?\d[\d.,]* ?<currency_name>|<currency_name>\d)"
    r"|(?:\b<sky>\b|°).*\b<present>\b|\b<present>\b.*(?:\b<sky>\b|°)"
    r"|\b<present> (?:\w+ )?<changing>\b.*\d|\b<changing> (?:\w+ ){0,2}<present>\b.*\d"
)
_YOUR_FIGURE = rf"^\W*<your> {_FEW}<is>\b.*\d"
_READING_IF_ASKED = rf"{_YOURS_IS}|\b<your> {_FEW}<is>\b.*\d|\b<sky>\b|°|\d[:h]\d\d"
_SOME_DOUBT, _ECHO_WORDS, _OPENING_WORDS = 0.4, 3, 2


class Judge:
    """For the words that come next in a chat. A model may write in any language, so all count."""

    def __init__(self, wish: Wish, instructions: str = "") -> None:
        self._wish, self._evidence, self._instructions = wish, wish.evidence, instructions
        cards, self._done, self.left = wish.evidence.own_cards, wish.done, wish.left
        self._has_failed = len(self._done) < len(cards)
        is_doubted = any(each.beyond_words >= _SOME_DOUBT for each in self.left)
        #: To an order, "I'll…" is a promise. To a question it only announces the answer.
        self._is_order = is_doubted or not wish.has("question")
        is_follow_up = bool(wish.evidence.last_cards()) and any(
            wish.is_likely(each) or each.act == "corrects" for each in self.left
        )
        is_supposing = any(e.act == "wonders" and e.beyond_words >= SURE for e in self.left)
        has_nothing = self._has_failed and not self._done
        #: Only a tool could give a figure, so any must come from the chat.
        self._needs_figures = is_follow_up or is_supposing or (is_doubted and has_nothing)
        #: Whether the reply may be about what tools do, so that any sentence may be a claim.
        self.is_asked = bool(cards) or self._needs_figures or wish.has("asks_back")
        self.is_asked |= wish.leans_to_tools() or (
            is_doubted and not wish.has("question", "remark")
        )

    @cached_property
    def is_free(self) -> bool:
        """The reply is a story, a translation or the like, which claims nothing."""
        wish, before = self._wish, self._evidence.sent[1:2]
        if says("<wants_text>", self._instructions):
            return not (self._done or self._has_failed)
        if self._done or self._has_failed or any(map(wish.needs_tool, self.left)):
            return False
        goes_on = not self.is_asked and any(
            m.reading.has("text", "creative", "draft") for m in before
        )
        return wish.has("text", "creative") or goes_on

    @cached_property
    def needs_tool(self) -> bool:
        """All that is left to answer takes a tool, and nothing in the chat could stand in."""
        return not self.is_free and self._wish.takes_a_card()

    def is_false(self, sentence: str) -> bool:
        """For a reply that the reading allows words in. Where it does not, none is shown."""
        said = " ".join(fold(sentence).replace("*", "").split())
        if self._copies_a_card(said) or self._is_in_cards_words(said):
            return True
        if not words(said) or (said.endswith("?") and not _finds(_OWN_DEED, said)):
            return False
        if self._needs_figures and not self._is_explaining and not _has_numbers(said, self._known):
            return True
        if self._claims_a_deed(said):
            return not self._was_done(said)
        return self._claims_a_reading(said) and not self._was_read(said)

    def may_be_echo(self, start: str) -> bool:
        """Whether a sentence that begins so may turn out to be the message's, or a card's."""
        if self._cards_words:
            own = telling_words(start)
            if len(own) < _OPENING_WORDS or self._cards_words & {*own}:
                return True
        return self._typed.startswith(" ".join(words(start))) or self._adds_nothing(start)

    def is_echo(self, said: str) -> bool:
        """Said back, "the kit is packed" looks like news of a deed."""
        if self._typed and " ".join(words(said)) == self._typed:
            return True
        is_heading = said.lstrip().startswith(("#", "*")) or said.rstrip().endswith((":", "?"))
        return not is_heading and len(telling_words(said)) > 1 and self._adds_nothing(said)

    @cached_property
    def _typed(self) -> str:
        """Empty where it is right to say it back: "good night"."""
        typed = words(self._wish.text)
        return " ".join(typed) * (len(typed) > _ECHO_WORDS or self.is_asked)

    def _adds_nothing(self, said: str) -> bool:
        """ "Thurs" may come back as "Thursday", and a last word may be only half written."""
        known = self._to_say_back
        return bool(known) and all(
            has_kin(word, known) or any(k.startswith(word) or word.startswith(k) for k in known)
            for word in telling_words(said)
        )

    @cached_property
    def _to_say_back(self) -> list[str]:
        """The words of a remark or an order. A question's answer may well have only its words."""
        wish = self._wish
        is_remark = all(each.act != "asks" for each in wish.clauses)
        if not (self._typed and (is_remark or self.is_asked)) or self._done:
            return []
        if wish.has("question", "draft", "asks_back"):
            return []
        offers = (each.content for each in self._evidence.last_cards() if each.card.question)
        said = telling_words(" ".join([wish.text, *offers]))
        return [word for word in said if len(word) > 2 or not word.isalpha()]

    def _copies_a_card(self, said: str) -> bool:
        """An earlier action's sentence with other values: "Alarm for Wed 13 Jan, 05:45"."""
        if self._wish.has("asks_back", "question"):
            return False
        own, heading = [word for word in words(said) if word.isalpha()], said.partition(": ")
        for card in (each for each in self._evidence.actions() if each not in self._done):
            theirs = [word for word in words(card.content) if word.isalpha()][: len(own)]
            is_alike = len(own) > 2 and sum(map(str.__eq__, own, theirs)) >= len(own) * 0.6
            if is_alike or (heading[1] and fold(card.content).startswith(heading[0] + ":")):
                return True
        return False

    def _is_in_cards_words(self, said: str) -> bool:
        """Its news is in code's own wording: "Asked Android to check", "Reminder: take a break"."""
        if not self._cards_words:
            return False
        asked = {*telling_words(self._wish.text)}
        new = [word for word in telling_words(said) if word.isalpha() and word not in asked]
        copied = self._cards_words.intersection(new)
        is_heading = said.partition(": ")[0] in copied & self._cards_openers
        if not (is_heading or len(copied) >= max(2, len({*new}) / 2)) or self._is_explaining:
            return False
        cards = ({*words(each.content)} for each in self._evidence.cards)
        return not any(map({*telling_words(said)}.issubset, cards))

    @cached_property
    def _cards_words(self) -> set[str]:
        """Those of earlier actions' sentences that are no call's values."""
        if self._done or self._wish.has("asks_back"):
            return set()
        actions = self._evidence.actions()
        values = " ".join(str(value) for each in actions for value in each.card.arguments.values())
        return {*telling_words(" ".join(each.content for each in actions))} - {*words(values)}

    @cached_property
    def _cards_openers(self) -> set[str]:
        return {word for each in self._evidence.actions() for word in words(each.content)[:1]}

    def _claims_a_deed(self, said: str) -> bool:
        is_about_phone = self.is_asked or grammar(_THING).search(said)
        if _finds(_OWN_DEED, said) or (is_about_phone and _finds(_OWN_MILD_DEED, said)):
            return True
        if self._is_explaining or says("<hedge>", said):
            return False
        if self._is_order and _finds(_PROMISE, said):
            return True
        is_outcome = _finds(_OUTCOME, said) or (self.is_asked and _finds(_OUTCOME_IF_ASKED, said))
        return is_outcome and not self._is_retold(said)

    def _claims_a_reading(self, said: str) -> bool:
        is_rate = count_named(said) > 1 and grammar("<is_worth>").search(said)
        if is_rate and not _has_numbers(said, [self._wish.text]):
            return not self._evidence.documents()
        if self._is_explaining or says("<hedge>|<i_cannot>", said):
            return False
        if self._wish.has("personal") and _finds(rf"\b<your> {_FEW}<is>\b", said):
            return True
        is_figure = _finds(_YOUR_FIGURE, said) and not _numbers(self._wish.text)
        is_reading = is_figure or _finds(_READING, said, denied=False)
        return is_reading or (self.is_asked and _finds(_READING_IF_ASKED, said, denied=False))

    @cached_property
    def _is_explaining(self) -> bool:
        """Advice speaks of "your alarm" without knowing it, and so does a document's summary."""
        if any(map(self._wish.is_action, self.left)) and self._has_failed:
            return False
        if self.is_asked and self._wish.has("why_me"):
            return False
        is_summary = self._evidence.documents() and not (self._done or self._has_failed)
        return bool(is_summary) or self._wish.has("advice")

    def _was_done(self, said: str) -> bool:
        if says("<never_done>", said):
            return False
        is_open = self._has_failed or any(map(self._wish.needs_tool, self.left))
        cards = self._done if is_open else self._evidence.cards
        if not _has_numbers(said, [card.content for card in cards]):
            return False
        if things := grammar(_THING).findall(said):
            return all(any(_is_about(card, thing) for card in cards) for thing in things)
        return not is_open and bool(self._done or (cards and self._wish.has("asks_back")))

    def _is_retold(self, said: str) -> bool:
        """It repeats what the user told, or what a page or a calendar says."""
        own = telling_words(said)
        sources = [*self._remarks, *self._evidence.outside_results()]
        return any(shared(own, text) > len(own) * 0.6 for text in sources) and _has_numbers(
            said, sources
        )

    def _was_read(self, said: str) -> bool:
        cards, own = self._evidence.cards, telling_words(said)
        sources = [*self._remarks, *(card.content for card in cards), *self._evidence.documents()]
        if not _has_numbers(said, sources):
            return False
        label = tool_of(said)
        is_carded = any(each.card.name == label for each in cards) or (
            self._done and not self._has_failed and all(p.tool == WORDS for p in self.left)
        )
        asked = telling_words(self._wish.text)
        if self._wish.has("personal"):  # What it adds to the question is what must be known.
            own = [word for word in own if not has_kin(word, asked)]
        enough = 1 if _numbers(said) or self._wish.has("personal") else 2
        return bool(is_carded) or any(shared(own, text) >= enough for text in sources)

    @cached_property
    def _known(self) -> list[str]:
        return self._evidence.texts()

    @cached_property
    def _remarks(self) -> list[str]:
        return self._evidence.remarks()


def _finds(pattern: str, said: str, *, denied: bool = True) -> bool:
    """A match that is not supposed or reported, nor, with `denied`, under a "not"."""
    if not (found := grammar(pattern).search(said)):
        return False
    before = said[: found.end()]
    clause = re.split(r"[,;:]", said[: found.start()])[-1] + found[0]
    return not (
        says("<supposing>", before.replace(found[0], "")) or (denied and says("<denial>", clause))
    )


def _is_about(card: Message, thing: str) -> bool:
    name = card.card.name
    return bool(shared([thing], f"{name} {card.content}")) or tool_of(thing) == name


def _numbers(text: str) -> set[float]:
    return {float(each.replace(",", ".")) for each in re.findall(r"\d+(?:[.,]\d+)?", text)} - {0}


def _has_numbers(said: str, sources: Sequence[str]) -> bool:
    """Each is in a source, if only rounded, or as an hour of the other clock."""
    known = _numbers("\n".join(sources))
    known |= {form for number in known for form in (round(number), round(number, 1))}
    known |= {number - 12 for number in known if 12 < number < 24}
    return _numbers(said) <= known

"""Messages that go on with the last call: an answer to its question, or a correction (R23)."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain

from tensai_tui.agent.reading.own_phrases import own_answers
from tensai_tui.agent.reading.phrasebook import phrasebook
from tensai_tui.agent.reading.plain import all_fit, arguments_of, cost_of, sentence_of
from tensai_tui.engine.protocol import Call
from tensai_tui.i18n import LANGUAGES, SOURCE
from tensai_tui.language.amending import amended
from tensai_tui.language.lexicon import reading_in
from tensai_tui.language.matching import Sentence, TooTangled, Value
from tensai_tui.language.shifts import shift_of
from tensai_tui.language.templates import NOTHING
from tensai_tui.store.records import Asked, Called
from tensai_tui.text import fold, words
from tensai_tui.tools.toolbox import Toolbox

Values = tuple[Value, ...]


class FollowUp:
    """A message, read in the light of the call on a card."""

    def __init__(
        self, text: str, card: Called, toolbox: Toolbox, now: datetime, language: str = ""
    ) -> None:
        """Free text is read only in `language`, where that is known."""
        self._language, self._done = language, card.values if card.status == "ok" else None
        self._text, self._toolbox, self._now = text, toolbox, now
        self._last = Call(card.name, card.arguments if card.given is None else card.given)
        self._question = card.question or Asked()

    def declines(self) -> bool:
        return any(True for _match in self._whole(self._text, "decline"))

    def choice(self) -> Call | None:
        """The call that the message picks among those that the question offers."""
        question = self._question
        labels, offers = list(question.choices), question.offers
        if not (label := self._chosen(labels)):
            return None
        if label in offers:
            return Call(*offers[label])
        argument, doubt = question.argument, fold(question.doubt)
        old = fold(str(self._last.arguments.get(argument, "")))
        if doubt != old and doubt and doubt in old:
            return self._with({argument: old.replace(doubt, label)})
        return self.answer(label, parsed_only=True) or self._with({argument: label})

    def answer(self, text: str = "", *, parsed_only: bool = False) -> Call | None:
        """The call again, with the value that its question asked for."""
        openings = ("lead_in", "correction", "")
        for sentence, values in self._whole(text or self._text, self._last.name, openings):
            is_asked = any(value.argument == self._question.argument for value in values)
            # "I think at 9" gives a time, and must not take the place of a text already given.
            given = self._last.arguments.keys() - {self._question.argument}
            is_asked &= not any(value.is_free and value.argument in given for value in values)
            if is_asked and not (parsed_only and cost_of(values)[0]):
                return self._amended(sentence, values)
        return None

    def correction(self, *, is_action: bool, is_bare: bool = False) -> Call | None:
        """The call again with another value. Free text is too easily something else.

        A text that `is_bare` is known to be a correction, and is only its value.
        """
        # "Scratch that" after an undo would mean the opposite of going further back.
        can_undo = self._done is not None and self._last.name != "undo"
        if can_undo and [*self._whole(self._text, "undo")]:
            return Call("undo", {})
        if self._done and "due" in self._done:
            from tensai_tui.agent.reading.corrections import gives_the_hour, settled

            with reading_in(self._language or SOURCE, or_another=True):
                is_bare |= gives_the_hour(self._text, self._last.arguments, self._now)
                self._last = Call(
                    self._last.name, settled(self._last.arguments, self._done, self._now)
                )
        openings = ("" if is_bare else "correction", *["what_about"] * (not is_action))
        text, name, loose = self._text, self._last.name, (*openings, "lead_in", "")
        for sentence, values in self._whole(text, "shift", loose) if self._done else ():
            return self._shifted(arguments_of(sentence, values)["by"])
        readings = chain(
            self._whole(text, name, openings),
            self._whole(text, name, loose, closing="afterthought"),
            # "Turn it off" needs no opening: the template has every word of it.
            (each for each in self._whole(text, name, loose) if not any(cost_of(each[1]))),
        )
        for sentence, values in readings:
            if values and not cost_of(values)[0]:
                return self._amended(sentence, values)
        return None

    def _shifted(self, by: str) -> Call | None:
        """By "an hour later", which is never to be read as "in an hour"."""
        from tensai_tui.agent.reading.corrections import shifted_by

        with reading_in(self._language or SOURCE, or_another=True):
            seconds = shift_of(by)
            changes = shifted_by(seconds, self._last.arguments, self._done or {}, self._now)
        return self._with(changes) if seconds and changes else None

    def addition(self) -> Call | None:
        """The action again for one more thing: "bin bags too", after adding to a list."""
        tool = self._toolbox[self._last.name]
        if not (self._done or self._question.is_offer):
            return None
        for sentence, values in self._whole(self._text, f"after {tool.name}"):
            more, offered = arguments_of(sentence, values), self._last.arguments
            if not self._done:  # To add to an offer is to accept it.
                return self._with(
                    {name: _with_more(offered.get(name), more[name]) for name in more}
                )
            kept = {name: value for name, value in self._done.items() if name in tool.arguments}
            return Call(tool.name, kept | more)
        return None

    def _chosen(self, labels: list[str]) -> str:
        if exact := [label for label in labels if words(label) == words(self._text)]:
            return exact[0]
        for _sentence, values in self._whole(self._text, "choice"):
            if (place := int(values[0].fixed or 0)) <= len(labels) and (place or len(labels) == 1):
                return labels[place - 1]
        said = set(words(self._text))
        named = [label for label in labels if said and said <= set(words(label))]
        return named[0] if len(named) == 1 else ""

    def _whole(
        self,
        text: str,
        section: str,
        openings: tuple[str, ...] = ("",),
        closing: str = "",
    ) -> Iterator[tuple[Sentence, Values]]:
        """The readings of all of `text` by a section's "?" templates, best first.

        One of the sections `openings` must come first, where "" is none, and `closing` last.
        """
        found: list[tuple[Sentence, Values]] = []
        tool = self._toolbox[self._last.name]
        try:
            for language in sorted(LANGUAGES, key=lambda code: code != self._language):
                if not (sentence := sentence_of(text, self._toolbox, language)):
                    return
                book = phrasebook(language)
                possible = book.possible(sentence.words, answers=True)
                possible += own_answers(tool, self._question.argument, language)
                polite = sentence.ends(book.before, [0])
                opened = (sentence.ends(e.node, polite) for e in possible if e.section in openings)
                starts = {at for ends in opened for at in ends} | {*polite * ("" in openings)}
                closings = (
                    [e.node for e in possible if e.section == closing] if closing else [NOTHING]
                )
                found += (
                    (sentence, values + more)
                    for each in possible
                    if each.section == section
                    for start in sorted(starts)
                    for end, values in sentence.matches(each.node, start)
                    for node in closings
                    for last, more in sentence.matches(node, end)
                    if len(sentence.words) in sentence.ends(book.after, [last])
                    # Another language's vetoes know nothing of these words.
                    and (self._language in ("", language) or not cost_of(values)[0])
                )
            found.sort(key=lambda each: _rank(each[1]))
            yield from (each for each in found if all_fit(*each))
        except TooTangled:
            return

    def _amended(self, sentence: Sentence, values: Values) -> Call:
        changes: dict[str, str] = {}
        for value in values:
            old = changes.get(value.argument, str(self._last.arguments.get(value.argument, "")))
            kind = "" if value.is_free else value.kind
            with reading_in(self._language or SOURCE, or_another=True):
                said = sentence.said(value)
                if self._done and value.argument == "when":
                    from tensai_tui.agent.reading.corrections import in_its_month

                    said = in_its_month(said, self._done, self._now)
                changes[value.argument] = amended(kind, old, said, self._now)
        changes.pop("_", None)
        return self._with(changes)

    def _with(self, changes: dict[str, str]) -> Call:
        arguments = self._last.arguments | changes
        return Call(
            self._last.name, {name: value for name, value in arguments.items() if value != ""}
        )


def _with_more(given: str | list[str] | None, more: str) -> str:
    return ", ".join([*([given] if isinstance(given, str) else given or []), more])


def _rank(values: Values) -> tuple[object, ...]:
    """Free text keeps its first words: "No" may be all that a text message says."""
    speech = sum(value.end - value.start for value in values if value.is_free and value.kind[1])
    return bool(cost_of(values)[0]), -speech, cost_of(values)

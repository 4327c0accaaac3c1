"""A tagger passes over what it does not know, so code looks at the words that it left (R28)."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tensai_tui.agent.reading.phrasebook import vocabularies
from tensai_tui.agent.reading.slips import corrections, is_known
from tensai_tui.agent.reading.spans import (
    A_CONDITION,
    A_VALUE,
    Outcome,
    best_call,
    in_whole_pieces,
    known_words,
    outside,
    overlaps,
)
from tensai_tui.agent.reading.tagged import Guess
from tensai_tui.language.kin import roots, telling_words
from tensai_tui.language.lexicon import grammar, is_a
from tensai_tui.language.slots import is_of_kind
from tensai_tui.store.reading import Act, Clause, Span
from tensai_tui.text import fold, words
from tensai_tui.tools import Context, Tool

_NO_QUALIFIER = r"\b(?:<do_not_forget>|<mere_politeness>)\b"


class Checked(NamedTuple):
    clause: Clause
    outcome: Outcome
    #: A value is only pointed at, as in "add that to my list".
    points_back: bool = False
    #: Its text has yet to be written, as in "mail Jo asking for a day off".
    is_described: bool = False
    #: The words outside the spans that this tool's templates do not know. Those before the first
    #: span are mostly a rare verb, and later ones the rest of a value.
    strange_before: Sequence[str] = ()
    strange_after: Sequence[str] = ()


def checked(guess: Guess, tool: Tool, ctx: Context) -> Checked:
    """The clause with its call, and with the words that the call would not honour."""
    guess = in_whole_pieces(guess)
    tagged = guess.clause.spans
    is_heeded = grammar(tool.phrasing.heeds or "(?!)").fullmatch
    own = [s for s in tagged if s.argument in tool.arguments and not is_heeded(fold(guess.said(s)))]
    other_hours = [*_other_hours(guess, own, tool)]
    own = [span for span in own if span not in other_hours]
    pointing = [span for span in own if _only_points(guess.said(span), tool, ctx)]
    described = [span for span in own if _only_describes(guess, span, tool)]
    given = [span for span in own if span not in pointing + described]
    outcome, arguments, spans = best_call(guess, given, tool, ctx)
    dropped_spans = [g for g in given if not any(overlaps(s, g.start, g.end) for s in spans)]
    unheeded = [guess.said(span) for span in tagged if span not in own or span in dropped_spans]
    unheeded += left_over(guess, [*tagged, *spans], tool, ctx.language)

    # A span that had to be stretched over a strange word is still not sure.
    between = outside(guess, tagged)
    before, after = (_strange(part, tool, ctx.language) for part in between.partition("|")[::2])
    rest = {*words(outside(guess, [*tagged, *spans]))} - {*words(" ".join(unheeded))}
    if tool.action and (dropped := [word for word in after if word in rest]):
        unheeded.append(" ".join(dropped))
    elif not tool.action:  # A look-up does not "change my time zone".
        unheeded += filter(grammar("<something_new>|<cancel>").fullmatch, before[:2])
    clause = guess.clause._replace(
        act=_act(guess.clause, between, tool, ctx.language),
        spans=tuple(spans),
        arguments=arguments,
        unheeded=tuple(each for each in unheeded if not is_heeded(fold(each))),
    )
    after = [word for word in after if not is_heeded(word)] + _cut_phrases(guess, spans, tool)
    return Checked(clause, outcome, bool(pointing), bool(described), before, after)


def left_over(guess: Guess, spans: Sequence[Span], tool: Tool, language: str) -> list[str]:
    """The values, conditions and names that no span has."""
    typed = outside(guess, spans)
    said = grammar(_NO_QUALIFIER).sub("|", fold(typed))
    found = grammar(
        rf"{A_VALUE}|{A_CONDITION}|\b(?:<qualifying>|<instead_of>)\b" if tool.action else A_VALUE
    ).finditer(said)
    left = [each[0] for each in found if not grammar("<nearby_day.0>").fullmatch(each[0])]
    if tool.action:
        # A name or an app: it has a capital, or it ends the clause.
        names = re.findall(r"(?<= )(?:[A-ZÀ-Ý][^\W\d_]{3,}|[^\W\d_]{4,}(?=[ .!?]*$))", typed)
        left += [word for word in names if not (is_known(word) or corrections(word.lower()))]
        # "Mark" is a common word and "Mindy" looks like a slip, but not amid small letters.
        amid = re.findall(r"(?<=[a-zà-ÿ] )[A-ZÀ-Ý][a-zà-ÿ]{2,}(?= [a-zà-ÿ])", typed)
        known = known_words(tool, language)
        left += [word for word in amid if fold(word) not in known]
    return list(dict.fromkeys(left))


def has_a_figure(clause: Clause) -> bool:
    """Whether a parser had a number or a day to vouch for. Nothing vouches for a name."""
    said = fold(" ".join(map(str, (clause.arguments or {}).values())))
    return bool(grammar(rf"{A_VALUE}|\b(?:<number>|<part>|<interval>)\b").search(said))


def is_conditional(clause: Clause) -> bool:
    """A condition or a negation is no plain request, and is not even offered (R21)."""
    return any(grammar(A_CONDITION).search(fold(words)) for words in clause.unheeded)


def _other_hours(guess: Guess, spans: Sequence[Span], tool: Tool) -> Iterator[Span]:
    """An hour that no "and" ties to the first is another thing's: "at 6 so I make the 7:15"."""
    pieces = [span for span in spans if tool.takes.get(span.argument) == "time"]
    hours = (span for span in pieces if pieces[1:] and _has_an_hour(guess.said(span)))
    for first, second in pairwise(hours):
        between = words(guess.said(Span("", first.end, second.start)))
        if between[1:] and not any(is_a("and", word) for word in between):
            yield second


def _has_an_hour(text: str) -> bool:
    return bool(re.search(r"(?i)\d(?::\d\d| ?[ap]m\b)", text)) or is_of_kind("time", text)


def _only_points(value: str, tool: Tool, ctx: Context) -> bool:
    """ "Home" does too, where a saved fact may say where that is and the tool would not look."""
    is_home = not tool.takes and is_a("at_home", fold(value)) and ctx.store.facts.all()
    return bool(is_home) or is_a("pointer", fold(value))


def _only_describes(guess: Guess, span: Span, tool: Tool) -> bool:
    if span.argument not in tool.model.composed[:1]:
        return False
    before = " ".join(words(guess.said(Span("", guess.start, span.start))))
    said = f"{before} {' '.join(words(guess.said(span)))}"
    # The words may stand before the span, or be its first.
    found = grammar(r"\b<describes_text>\b").finditer(said)
    return any(each.start() <= len(before) + 1 <= each.end() + 1 for each in found)


def _strange(text: str, tool: Tool, language: str) -> list[str]:
    known = known_words(tool, language)
    return [w for w in telling_words(text) if known.isdisjoint([w, *roots(w), *corrections(w)])]


def _cut_phrases(guess: Guess, spans: Sequence[Span], tool: Tool) -> list[str]:
    """The last word of each value that ends inside a phrase: "the match of | Friday"."""
    starts = {span.start for span in spans}
    cut = (
        guess.said(span).split()
        for span in spans
        if span.end + 1 in starts and span.argument not in tool.model.composed
    )
    return [said[-1] for said in cut if said[1:] and is_a("dangling", fold(said[-1]))]


def _act(clause: Clause, between: str, tool: Tool, language: str) -> Act:
    """The reader has seen few bans and musings, and R24 rests on them."""
    if not tool.action:
        return clause.act
    said = grammar(_NO_QUALIFIER).sub("|", fold(between))
    if clause.wants and grammar(r"\b<negation>\b").search(said):
        return "forbids"
    wondering = grammar(r"\b<wants_advice>\b").search(said)
    own_words = vocabularies(language).get(tool.name, frozenset())
    return "wonders" if wondering and not own_words.issuperset(words(wondering[0])) else clause.act

"""The parsers' last word on what the reader guessed: is it a call, and is any word left over?"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tensai_tui.agent.reading.phrasebook import vocabularies
from tensai_tui.agent.reading.slips import corrections, is_known, respelled
from tensai_tui.agent.reading.tagged import Guess
from tensai_tui.errors import TensaiError
from tensai_tui.language.kin import roots, telling_words
from tensai_tui.language.lexicon import grammar, is_a, meaning_of
from tensai_tui.language.matching import verbatim
from tensai_tui.language.phrase import Ambiguous, NotUnderstood
from tensai_tui.store.reading import Clause, Span
from tensai_tui.store.records import Values
from tensai_tui.text import fold, words
from tensai_tui.tools import Context, Level, Tool
from tensai_tui.tools.executor import resolved
from tensai_tui.tools.plan import Question

#: What the tool makes of some arguments, from the best outcome to the worst.
Outcome = Literal["plan", "question", "ambiguous", "refusal", "unparsed"]
_A_VALUE = r"\d[\w:.,/]*|\b(?:<weekday>s?|<feast>|<nearby_day>|<noon>|<midnight>|<other_day>)\b"
_A_CONDITION = r"\b(?:<negation>|<condition>)\b"
_NO_QUALIFIER = r"\b(?:<do_not_forget>|<mere_politeness>)\b"


class Checked(NamedTuple):
    clause: Clause
    outcome: Outcome
    #: A value is only pointed at, as in "add that to my list".
    points_back: bool = False
    #: The words outside the spans that this tool's templates do not know. Those before the first
    #: span are mostly a rare verb, and later ones the rest of a value.
    strange_before: Sequence[str] = ()
    strange_after: Sequence[str] = ()


def checked(guess: Guess, tool: Tool, ctx: Context) -> Checked:
    """The clause with its call. A span that does not parse is tried a word wider or narrower."""
    own = [span for span in guess.clause.spans if span.argument in tool.arguments]
    pointing = [span for span in own if _only_points(guess.said(span), tool, ctx)]
    best: tuple[Outcome, Values, list[Span]] | None = None
    given = [each for each in own if each not in pointing]
    longer = [_with_its_rest(guess, span, tool, ctx.language) for span in given]
    if (
        tool.action
        and longer != given
        and _outcome(tool, _arguments(guess, tool, longer), ctx) == "plan"
    ):
        given = longer
    for spans, arguments in _attempts(guess, tool, given, ctx.language):
        outcome = _outcome(tool, arguments, ctx)
        is_better = best and best[0] == "unparsed" and outcome in ("question", "ambiguous")
        if not best or outcome == "plan" or is_better:
            best = outcome, arguments, spans
        if best[0] in ("plan", "refusal"):
            break
    assert best
    outcome, arguments, spans = best
    for span in own if outcome == "unparsed" else ():  # Perhaps the tool has no use for one.
        others = [each for each in spans if each != span]
        fewer = _arguments(guess, tool, others)
        # Half of a time is no time, but "Toronto" is a place without "my sister's".
        is_spare = span.argument not in tool.required and not (
            tool.action and span.argument in fewer
        )
        if is_spare and _outcome(tool, fewer, ctx) == "plan":
            outcome, arguments, spans = "plan", fewer, others
            own.remove(span)
            break
    foreign = [guess.said(span) for span in guess.clause.spans if span not in own]
    unheeded = [*foreign, *left_over(guess, [*guess.clause.spans, *spans], tool)]
    clause = guess.clause._replace(
        spans=tuple(spans), arguments=arguments, unheeded=tuple(unheeded)
    )
    # A span that had to be stretched over a strange word is still not sure.
    between, books = _between(guess, guess.clause.spans), vocabularies(ctx.language)
    own_words = books.get(tool.name, frozenset())
    known = own_words | books[""]
    before, after = (
        [w for w in telling_words(part) if known.isdisjoint([w, *roots(w), *corrections(w)])]
        for part in between.partition("|")[::2]
    )
    rest = words(_between(guess, [*guess.clause.spans, *spans]))
    if tool.action and (
        dropped := [w for w in after if w in rest and w not in words(" ".join(unheeded))]
    ):
        clause = clause._replace(unheeded=(*unheeded, " ".join(dropped)))
    # "Tickets for the match of | Friday": the value was cut inside a phrase.
    starts = {span.start for span in spans}
    cut = (
        guess.said(s).split()
        for s in spans
        if s.end + 1 in starts and s.argument not in tool.model.composed
    )
    after += [said[-1] for said in cut if said[1:] and is_a("dangling", fold(said[-1]))]
    # The reader has seen few of these, and R24 rests on them.
    said = grammar(_NO_QUALIFIER).sub("|", fold(between))
    wondering = grammar(r"\b<wants_advice>\b").search(said)
    if tool.action and clause.wants and grammar(r"\b<negation>\b").search(said):
        clause = clause._replace(act="forbids")
    elif tool.action and wondering and not own_words.issuperset(words(wondering[0])):
        clause = clause._replace(act="wonders")
    return Checked(clause, outcome, bool(pointing), before, after)


def has_a_figure(clause: Clause) -> bool:
    """Whether a parser had a number or a day to vouch for. Nothing vouches for a name."""
    said = fold(" ".join(map(str, (clause.arguments or {}).values())))
    return bool(grammar(rf"{_A_VALUE}|\b(?:<number>|<part>|<interval>)\b").search(said))


def is_conditional(clause: Clause) -> bool:
    """A condition or a negation is no plain request, and is not even offered (R21)."""
    return any(grammar(_A_CONDITION).search(fold(words)) for words in clause.unheeded)


def _only_points(value: str, tool: Tool, ctx: Context) -> bool:
    """ "Home" does too, where a saved fact may say where that is and the tool would not look."""
    is_home = not tool.takes and is_a("at_home", fold(value)) and ctx.store.facts.all()
    return bool(is_home) or is_a("pointer", fold(value))


def _attempts(
    guess: Guess, tool: Tool, spans: list[Span], language: str
) -> Iterator[tuple[list[Span], Values]]:
    if spans and tool.arguments == ["query"]:  # It runs to the end, but for a word of courtesy.
        rest = guess.clause.text[spans[-1].end - guess.start :].rstrip(" .?!")
        if not vocabularies(language)[""].issuperset(words(rest)):
            spans = [spans[0]._replace(end=spans[-1].end + len(rest))]
    if (bridged := _bridged(guess, spans)) != spans:
        yield bridged, _arguments(guess, tool, bridged)
    first = _arguments(guess, tool, spans)
    yield spans, first
    for name, value in first.items():
        if (meant := respelled(value)) != value:
            yield spans, first | {name: meant}
    places = [
        (guess.start + word.start(), guess.start + word.end())
        for word in re.finditer(r"[^\s,?!']+", guess.clause.text)
    ]
    free = [(a, b) for a, b in places if not any(s.start < b and a < s.end for s in spans)]
    for at, span in enumerate(spans):
        inner = [(a, b) for a, b in places if span.start <= a and b <= span.end]
        starts = [a for a, b in free if b == span.start - 1]
        ends = [b for a, b in free if a == span.end + 1]
        # Only a word that tells nothing may be given up.
        if inner[1:] and not telling_words(guess.said(Span("", *inner[0]))):
            starts.append(inner[1][0])
        if inner[1:] and not telling_words(guess.said(Span("", *inner[-1]))):
            ends.append(inner[-2][1])
        for other in [
            *(span._replace(start=a) for a in starts),
            *(span._replace(end=b) for b in ends),
        ]:
            moved = [*spans[:at], other, *spans[at + 1 :]]
            yield moved, _arguments(guess, tool, moved)


def _with_its_rest(guess: Guess, span: Span, tool: Tool, language: str) -> Span:
    """A strange word straight after a value is part of it: "fish | fingers"."""
    books, rest = (
        vocabularies(language),
        _between(guess, guess.clause.spans)[span.end - guess.start :],
    )
    word = re.match(r" [^\W\d_]+(?=$|[ .!?])", rest)
    known = books[""] | books.get(tool.name, frozenset())
    if word and grammar(f"{_A_VALUE}|{_A_CONDITION}|<qualifying>").match(fold(word[0][1:])):
        return span
    if not word or not known.isdisjoint(roots(fold(word[0][1:]))) or not telling_words(word[0]):
        return span
    return span._replace(end=span.end + word.end())


def _bridged(guess: Guess, spans: list[Span]) -> list[Span]:
    """With the word or two between two spans of one value, which the tagger let drop."""
    joined = spans[:1]
    for span in spans[1:]:
        gap = guess.said(Span("", joined[-1].end, span.start))
        if span.argument == joined[-1].argument and len(gap.split()) <= 2:
            joined[-1] = joined[-1]._replace(end=span.end)
        else:
            joined.append(span)
    return joined


def _arguments(guess: Guess, tool: Tool, spans: Sequence[Span]) -> Values:
    """Two spans for one argument are joined: "tomorrow wake me at 7"."""
    said: dict[str, list[str]] = {}
    for span in spans:
        said.setdefault(span.argument, []).append(_as_written(guess, span, tool))
    lists = [name for name, schema in tool.parameters["properties"].items() if "items" in schema]
    values = {name: (", " if name in lists else " ").join(each) for name, each in said.items()}
    chosen = {name: value for name, value in guess.choices.items() if name in tool.arguments}
    said_levels = {meaning_of("level", word) for word in words(guess.clause.text)}
    for high, low in (({"up", "max"}, {"down", "min"}), ({"down", "min"}, {"up", "max"})):
        if said_levels & low and not said_levels & high:  # The lexicon outranks the reader.
            chosen |= {n: min(said_levels & low) for n, v in chosen.items() if v in high}
    # "Up" is a choice, and "by 10" a span.
    steps = {
        n: f"{v} {values[n]}" for n, v in chosen.items() if n in values and v in ("up", "down")
    }
    return chosen | values | steps


def _as_written(guess: Guess, span: Span, tool: Tool) -> str:
    """A text to send keeps its closing mark, and no value its quotation marks."""
    text, rest = guess.said(span), guess.clause.text[span.end - guess.start :]
    if span.argument in tool.model.composed and re.fullmatch(r" ?[!?.]+", rest):
        text += rest
    elif tool.level == Level.LOCAL and re.search(r"\d", text.rpartition(" ")[2]):  # "Abc123!"
        mark = re.split(r"[\w\s,\"”»]", rest)[0]
        text = verbatim(text + mark, ends_message=rest.strip() == mark)
    quoted = re.fullmatch(r'["“«]([^"“”«»]+)["”»]?[.,!?]?', text)
    return (quoted[1] if quoted else text).strip(" ,;:")


def _outcome(tool: Tool, arguments: Values, ctx: Context) -> Outcome:
    try:
        if not tool.phrasing.accepts(arguments):
            return "unparsed"
        resolved(tool, ctx, tool.bind(arguments))
    except Ambiguous:
        return "ambiguous"
    except Question:
        return "question"
    except NotUnderstood:
        return "unparsed"
    except TensaiError:
        return "refusal"
    except Exception:  # The executor says what went wrong, if the call is ever made.
        return "unparsed"
    return "plan"


def _between(guess: Guess, spans: Sequence[Span]) -> str:
    rest = list(guess.clause.text)
    for span in spans:
        rest[span.start - guess.start : span.end - guess.start] = "|" * (span.end - span.start)
    return "".join(rest)


def left_over(guess: Guess, spans: Sequence[Span], tool: Tool) -> list[str]:
    """A tagger passes over what it does not know, so code looks at the words in between (R28)."""
    typed = _between(guess, spans)
    said = grammar(_NO_QUALIFIER).sub("|", fold(typed))
    found = grammar(
        rf"{_A_VALUE}|{_A_CONDITION}|\b<qualifying>\b" if tool.action else _A_VALUE
    ).finditer(said)
    left = [each[0] for each in found if not grammar("<nearby_day.0>").fullmatch(each[0])]
    if tool.action:
        # A name or an app: it has a capital, or it ends the clause.
        names = re.findall(r"(?<= )(?:[A-ZÀ-Ý][^\W\d_]{3,}|[^\W\d_]{4,}(?=[ .!?]*$))", typed)
        left += [word for word in names if not (is_known(word) or corrections(word.lower()))]
    return left

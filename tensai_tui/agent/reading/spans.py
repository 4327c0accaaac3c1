"""From the reader's spans to a call. One that does not parse is tried a word wider or narrower."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tensai_tui.agent.reading.phrasebook import vocabularies
from tensai_tui.agent.reading.slips import respelled
from tensai_tui.agent.reading.tagged import Guess
from tensai_tui.errors import TensaiError
from tensai_tui.language.kin import roots, telling_words
from tensai_tui.language.lexicon import grammar, meaning_of
from tensai_tui.language.matching import verbatim
from tensai_tui.language.phrase import Ambiguous, NotUnderstood
from tensai_tui.store.reading import Span
from tensai_tui.store.records import Values
from tensai_tui.text import fold, words
from tensai_tui.tools import Context, Level, Tool
from tensai_tui.tools.executor import resolved
from tensai_tui.tools.plan import Question

#: What the tool makes of some arguments, from the best outcome to the worst.
Outcome = Literal["plan", "question", "ambiguous", "refusal", "unparsed"]
A_VALUE = (
    r"\d[\w:.,/]*|\b(?:<weekday>s?|<feast>|<nearby_day>|<noon>|<midnight>|<other_day>"
    r"|<this_time>)\b"
)
A_CONDITION = r"\b(?:<negation>|<condition>)\b"
#: The reader has several words for each of these, and may cut a span between them.
_ONE_PIECE = r"\d+(?:[:./,h]\d+)+|(?i:\b[ap]\. ?m\b\.?)"


class Attempt(NamedTuple):
    outcome: Outcome
    arguments: Values
    spans: list[Span]


def in_whole_pieces(guess: Guess) -> Guess:
    """ "11:00" and "p.m." belong to the first span that has a part of them."""
    spans = list(guess.clause.spans)
    for piece in re.finditer(_ONE_PIECE, guess.clause.text):
        start, end = (guess.start + at for at in piece.span())
        touching = [at for at, span in enumerate(spans) if overlaps(span, start, end)]
        for at in touching:
            name, a, b = spans[at]
            is_first = at == touching[0]
            spans[at] = Span(name, min(a, start), max(b, end)) if is_first else Span(name, end, b)
    kept = (span for span in spans if span.start < span.end)
    return guess._replace(clause=guess.clause._replace(spans=tuple(kept)))


def best_call(guess: Guess, spans: list[Span], tool: Tool, ctx: Context) -> Attempt:
    def attempt(spans: list[Span], arguments: Values | None = None) -> Attempt:
        arguments = _arguments(guess, tool, spans) if arguments is None else arguments
        return Attempt(_outcome(tool, arguments, ctx), arguments, spans)

    longer = [_with_its_rest(guess, span, tool, ctx.language) for span in spans]
    if tool.action and longer != spans and attempt(longer).outcome == "plan":
        spans = longer
    attempts = (attempt(*each) for each in _attempts(guess, tool, spans, ctx.language))
    best = next(attempts)
    while best.outcome not in ("plan", "refusal") and (other := next(attempts, None)):
        asks = best.outcome == "unparsed" and other.outcome in ("question", "ambiguous")
        best = other if other.outcome == "plan" or asks else best
    for span in best.spans if best.outcome == "unparsed" else ():  # It may have no use for one.
        fewer = attempt([each for each in best.spans if each != span])
        # Half of a time is no time, but "Toronto" is a place without "my sister's".
        is_half = tool.action and span.argument in fewer.arguments
        if fewer.outcome == "plan" and not (is_half or span.argument in tool.required):
            return fewer
    return best


def outside(guess: Guess, spans: Sequence[Span]) -> str:
    """The clause, with a "|" for each character of `spans`."""
    rest = list(guess.clause.text)
    for span in spans:
        rest[span.start - guess.start : span.end - guess.start] = "|" * (span.end - span.start)
    return "".join(rest)


def overlaps(span: Span, start: int, end: int) -> bool:
    return span.start < end and start < span.end


def known_words(tool: Tool, language: str) -> frozenset[str]:
    """Those of its own templates, and those that any request may have."""
    books = vocabularies(language)
    return books[""] | books.get(tool.name, frozenset())


def _attempts(
    guess: Guess, tool: Tool, spans: list[Span], language: str
) -> Iterator[tuple[list[Span], Values]]:
    if spans and tool.arguments == ["query"]:
        spans = [_whole_query(guess, spans, tool, language)]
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
    free = [(a, b) for a, b in places if not any(overlaps(s, a, b) for s in spans)]
    known = known_words(tool, language)
    own = [(a, b) for a, b in free if fold(guess.said(Span("", a, b))) in known]
    for at, span in enumerate(spans):
        inner = [(a, b) for a, b in places if span.start <= a and b <= span.end]
        # With the request's own verb, a thing would read as a task: "put | the coats".
        barred = own if span.argument in tool.phrasing.orders else ()
        starts = [a for a, b in free if b == span.start - 1 and (a, b) not in barred]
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


def _whole_query(guess: Guess, spans: list[Span], tool: Tool, language: str) -> Span:
    """It runs to the end, but for a word of courtesy. The web gets all of a question."""
    text, polite = guess.clause.text, vocabularies(language)[""]
    rest = text[spans[-1].end - guess.start :].rstrip(" .?!")
    query = spans[0]._replace(end=spans[-1].end + len(rest) * (not polite.issuperset(words(rest))))
    lead = text[: query.start - guess.start]
    if tool.model.needs_reading and not grammar(r"\b<to_search>\b").search(fold(lead)):
        first = (w for w in re.finditer(r"\S+", lead) if not polite.issuperset(words(w[0])))
        return query._replace(start=next((guess.start + w.start() for w in first), query.start))
    return query


def _with_its_rest(guess: Guess, span: Span, tool: Tool, language: str) -> Span:
    """A strange word straight after a value is part of it: "fish | fingers"."""
    rest = outside(guess, guess.clause.spans)[span.end - guess.start :]
    word = re.match(r" [^\W\d_]+(?=$|[ .!?])", rest)
    known = known_words(tool, language)
    if word and grammar(f"{A_VALUE}|{A_CONDITION}|<qualifying>").match(fold(word[0][1:])):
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

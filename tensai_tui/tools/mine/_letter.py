"""An event from a document of the chat. Its words are outside text, so it is only offered (R24)."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import PurePath
from typing import Any

from tensai_tui.i18n import _
from tensai_tui.language.dates import parse_days
from tensai_tui.language.detect import language_of
from tensai_tui.language.display import format_day
from tensai_tui.language.lexicon import grammar, is_a, reading_in
from tensai_tui.language.phrase import Ambiguous, NotUnderstood
from tensai_tui.text import fold, printable, shorten, without_marks, words
from tensai_tui.tools import Context, Plan, Question, Tool
from tensai_tui.tools.offers import Doubt

_CHARACTERS = 20_000
_MOST_CHOICES = 5
#: A date with no year that seems further off than this has just passed.
_FARTHEST_DAYS = 300
_YEAR = r"(?:,? (?:<before_written_month> )?20\d\d)?"
_DATE = (
    rf"\b(?:\d\d?<written_nth>? (?:<before_written_month> )?<month>{_YEAR}"
    rf"|<month> \d\d?<written_nth>?{_YEAR}"
    r"|20\d\d-\d\d-\d\d|\d\d?/\d\d?/(?:20)?\d\d|\d\d/\d\d)\b"
)


def document(ctx: Context) -> tuple[str, str] | None:
    """The name and text of what was last attached or piped in."""
    messages = ctx.chat_store.messages.page(ctx.chat_id) if ctx.chat_id else []
    for message in (each for each in reversed(messages) if each.role == "user"):
        if files := ctx.chat_store.documents.files(message):
            return files[-1].name, files[-1].text
        if message.piped.strip():
            return "", message.piped
    return None


def offer_from_document(tool: Tool, ctx: Context, arguments: dict[str, Any]) -> None:
    """Raises the offer, if the call only points at a document for its heading."""
    names = {sort: name for name, sort in tool.takes.items()}
    heading, when = names["heading"], names["date"]
    if given := str(arguments.get(heading) or ""):
        points = is_a("that_document", " ".join(words(given)))
    else:
        points = bool(grammar(r"\b<that_document>\b").search(fold("".join(ctx.said[-1:]))))
    if not (points and (found := document(ctx))):
        return
    text = printable(without_marks(found[1][:_CHARACTERS]))
    with reading_in(language_of([text[:2000]]), or_another=True):
        name, dates = _heading(found[0], text), dict[date, tuple[str, str]]()
        for day, clock, sentence in _dates(text, ctx.now.date()):
            if day not in dates or (clock and not dates[day][0]):
                dates[day] = clock, sentence
    call, today = arguments | {heading: name}, ctx.now.date()
    if arguments.get(when):
        raise _offer(tool, call, f"{name}, {arguments[when]}")
    offers = {}
    for day, (clock, sentence) in [*dates.items()][:_MOST_CHOICES]:
        shown = ", ".join(filter(None, [format_day(day, today), clock]))
        dated = call | {when: f"{day} {clock}".strip()}
        if len(dates) == 1:
            raise _offer(tool, dated, f"{name}, {shown}")
        offers[f"{shown}: {shorten(sentence, 60)}"] = (tool.name, dated)
    if offers:
        raise Question(_('Which date is "{name}" on?').format(name=name), offers=offers)
    problem = _("I see no date to come in that document.")
    raise Question(f"{problem} {_(tool.phrasing.asks[when])}", when)


def _offer(tool: Tool, arguments: dict[str, Any], summary: str) -> Question:
    return Doubt().offer(tool, arguments, Plan({}, "", summary=summary))


def _heading(file: str, text: str) -> str:
    if match := grammar(r"(?im)^\W*<subject_line> ?: *(\S.*)").search(text):
        return shorten(match[1].strip("* "), 80)
    first_line = next((line.strip("# *") for line in text.splitlines() if words(line)), "")
    return shorten(re.sub(r"[_-]+", " ", PurePath(file).stem) or first_line, 80)


def _dates(text: str, today: date) -> Iterator[tuple[date, str, str]]:
    """Each date to come, with the first time of day that its sentence gives, and that sentence."""
    for part in re.split(r"(?<=[.!?])\s+(?=[A-ZÀ-Ý])|\n\s*\n|\n(?=[A-ZÀ-Ý*-])", text):
        sentence = " ".join(part.split())
        found = [*grammar(_DATE).finditer(folded := fold(sentence))]
        for at, match in enumerate(found):
            end = found[at + 1].start() if found[at + 1 :] else None
            clock = grammar(r"\b<written_clock>").search(
                folded[match.end() if found[1:] else 0 : end]
            )
            for day in _days(match[0], today):
                has_year = str(day.year) in match[0]
                if day >= today and (has_year or (day - today).days <= _FARTHEST_DAYS):
                    yield day, clock[0] if clock else "", sentence


def _days(text: str, today: date) -> list[date]:
    """Both of them, for the likes of 3/4."""
    try:
        return [parse_days(text, today)[0]]
    except Ambiguous as doubt:
        with suppress(NotUnderstood):
            return [parse_days(choice, today)[0] for choice in doubt.choices]
    except NotUnderstood:
        pass
    return []

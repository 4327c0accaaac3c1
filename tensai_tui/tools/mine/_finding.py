"""A question about the user's own life, answered in the stored words (R30)."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from tensai_tui.i18n import N_, _
from tensai_tui.language.lexicon import is_a
from tensai_tui.text import shorten, words
from tensai_tui.tools import Context, Question, things
from tensai_tui.tools.calendar._event_list import Event
from tensai_tui.tools.calendar._kept import Kept, kept_events
from tensai_tui.tools.things import CALENDAR, FACTS, LISTS, REMINDERS, Worded, may_read

_SOURCES = {
    LISTS: N_("notes and lists"),
    FACTS: N_("saved facts"),
    REMINDERS: N_("reminders"),
    CALENDAR: N_("the calendar"),
}


def question_of(ctx: Context, query: str) -> str:
    """`query`, or the whole message where that says nothing."""
    for text in (query, *(each for each in ctx.said[-1:] if not each.startswith("/"))):
        if things.sought(text, ctx.language):
            return text
    raise Question(_("What should I look for?"), "query")


def look_up(ctx: Context, query: str) -> str:
    calendar = kept_events(ctx) if may_read(ctx, CALENDAR) else Kept([])
    held = [*things.stored(ctx), *_events(ctx, calendar.events)]
    found = things.answer(ctx, query, held) or things.answer(ctx, query, _told(ctx))
    lines = [found or _("I have nothing about that."), calendar.caveat]
    if not found and (off := [_(n) for tool, n in _SOURCES.items() if not may_read(ctx, tool)]):
        lines.append(not_read(off))
    return "\n".join(filter(None, lines))


def not_read(sources: list[str]) -> str:
    return _("Not read, as switched off or set to ask first: {sources}.").format(
        sources=", ".join(sources)
    )


def _events(ctx: Context, events: list[Event]) -> list[Worded]:
    """Coming ones, soonest first, then past ones. Of a series, only the two nearest to now."""
    now, found = ctx.now.replace(tzinfo=None), list[Worded]()
    seen = Counter[str]()
    past = (each for each in reversed(events) if each.end < now)
    for event in [*(each for each in events if each.end >= now), *past]:
        seen[text := f"{event.title} {event.place}"] += 1
        if seen[text] <= 2:
            order = (1 if event.end >= now else 5, len(found))
            found.append(Worded(text, order, partial(_event_line, ctx, event)))
    return found


def _event_line(ctx: Context, event: Event) -> str:
    line = event.line(True, ctx.now.date()).removeprefix("- ")
    return f"{line} ({_('Calendar')})"


def _told(ctx: Context) -> Iterator[Worded]:
    """What the user merely said in this chat. What went to a tool is for that tool to keep."""
    messages = ctx.chat_store.messages.page(ctx.chat_id) if ctx.chat_id else []
    if any(each.card.name in ("forget", "undo") for each in messages):  # R10
        return
    for message, reply in pairwise(messages):
        text = message.typed.strip()
        is_question = text.endswith("?") or is_a("seeking_start", "".join(words(text)[:1]))
        was_not_kept = reply.role == "assistant" or reply.card.is_offer
        if message.role == "user" and was_not_kept and not is_question:
            line = partial(things.quoted, ctx, shorten(text, 200), _("This chat"), message.created)
            yield Worded(text, (0, -message.created), line)

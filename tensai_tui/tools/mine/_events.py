"""The coming events that a few words may mean: "my next meeting", "my flight on Friday"."""

from collections import Counter
from contextlib import suppress

from tensai_tui.i18n import _
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.lexicon import in_all_languages, is_a
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.text import printable, shorten, words
from tensai_tui.tools import Context, things
from tensai_tui.tools.calendar._calendar_span import Span, parse_span
from tensai_tui.tools.calendar._event_list import Event
from tensai_tui.tools.calendar._kept import kept_events


def meant(ctx: Context, said: str) -> tuple[list[Event], bool]:
    """Soonest first, and whether they surely fit all that was `said`."""
    if not things.may_read(ctx, things.CALENDAR):
        return [], False
    ctx.drew_on.add(things.CALENDAR)
    said, span = _without_day(ctx, said)
    (events, caveat), now = kept_events(ctx, span), ctx.now.replace(tzinfo=None)
    events = [each for each in events if (each.start if each.timed else each.end) >= now]
    wanted = [word for word in things.sought(said, ctx.language) if not is_a("any_event", word)]
    if wanted:
        events, is_whole = things.best(wanted, events, lambda each: f"{each.title} {each.place}")
    else:
        events = [each for each in events if each.timed and not _is_no_meeting(each.title)]
        is_whole = any(is_a("any_event", word) for word in words(said))
    if any(is_a("next_thing", word) for word in words(said)):
        events = [each for each in events if each.start == events[0].start]
    # Of a series, the next one is meant. Two of one name may be there and back.
    names = [(each.title, each.place) for each in events]
    counts = Counter(names)
    firsts = dict(zip(names[::-1], events[::-1], strict=True))
    events = [e for n, e in zip(names, events, strict=True) if counts[n] <= 2 or firsts[n] == e]
    return events, is_whole and not caveat


def label(ctx: Context, event: Event) -> str:
    when = (format_moment if event.timed else format_day)(event.start, ctx.now.date())
    return f"{shorten(printable(event.title), 60) or _('(no title)')}, {when}"


@in_all_languages
def _is_no_meeting(title: str) -> bool:
    return any(is_a("no_meeting", word) for word in words(title)[:2])


def _without_day(ctx: Context, said: str) -> tuple[str, Span | None]:
    parts = said.split()
    for at in range(2, len(parts)):
        with suppress(NotUnderstood):
            return " ".join(parts[:at]), parse_span(" ".join(parts[at:]), ctx.now)
    return said, None

from typing import TYPE_CHECKING

from tensai_tui.i18n import N_, _
from tensai_tui.text import printable, shorten
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    Example,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    ToolError,
    Trial,
    tool,
)
from tensai_tui.tools.calendar._slots import is_calendar_span
from tensai_tui.tools.plan import Question

if TYPE_CHECKING:
    from tensai_tui.settings.calendars import Feed


@tool(
    Level.PHONE,
    title=N_("Read the calendar"),
    offer=N_("Check your calendar[ for {summary}]?"),
    help=N_("Lists or searches the events of your calendar addresses and .ics files."),
    slash=Slash("calendar", "tomorrow"),
    care=Care(
        private=True,
        permission=N_("Files, for a calendar in shared storage"),
        outside=True,
        needs_loop=True,
    ),
    phrasing=Phrasing(slots={"calendar_span": is_calendar_span}),
    model=ForModel(
        examples=(
            Example(
                50, "Am I free on Monday?", "read_calendar", {"read_calendar": {"day": "Monday"}}
            ),
        )
    ),
    checks=Checks(
        trial=Trial(
            140, {}, N_("Lists today's events."), N_("Is that right?"), setting="calendar.paths"
        ),
        scoring=Scoring(loose=("query",), details=("query", "hours")),
    ),
)
def read_calendar(ctx: Context, day: str = "", query: str = "") -> Plan:
    """List the user's events for a day or period, or find one."""
    from tensai_tui.tools.calendar._calendar_span import YEAR, Span, parse_span
    from tensai_tui.tools.calendar._event_list import report
    from tensai_tui.tools.calendar._sources import calendar_sources

    today, query = ctx.now.date(), shorten(printable(query), 100)
    span = parse_span(day, ctx.now) if day else Span(today, today + YEAR if query else today)
    begin, end = span.bounds(ctx.now)
    details = {
        "last": day and span.last != span.first and span.last.isoformat(),
        "hours": span.hours and f"{begin:%H:%M}-{end:%H:%M}",
        "query": query,
    }
    values = {"day": span.first.isoformat() if day else None}
    values |= {name: value for name, value in details.items() if value}

    async def read(card: Card) -> str:
        if not (sources := calendar_sources(ctx.settings)):
            if not day and (noted := _noted(ctx, query)):
                return noted
            problem = _(
                "No calendar is set, and Termux cannot read Android's. Look in the Calendar app, "
                "or add its private address in Settings > Calendar or with: tensai calendar add. "
                "For an .ics file, run: tensai config set calendar.paths FILE"
            )
            if day and "my_day" in ctx.enabled:  # Reminders and alarms need no calendar.
                raise Question(problem, offers={_("Your day"): ("my_day", {"day": day})})
            raise ToolError(problem)
        feeds = [source.feed for source in sources if source.feed]
        copies = dict.fromkeys(feeds, "") | await refresh(ctx, card, feeds)
        events = await report(ctx.settings["calendar.paths"], span, query, ctx.now, copies)
        return events if day or "\n- " in events else f"{events}\n{_noted(ctx, query)}".rstrip()

    summary = ", ".join(filter(None, [query, span.describe(ctx.now)]))
    return Plan(values, read, summary=summary)


def _noted(ctx: Context, query: str) -> str:
    """An appointment that is in no calendar may be in a note or a reminder (R30)."""
    from tensai_tui.tools import things
    from tensai_tui.tools.calendar._event_list import key_words_of

    if not (query and things.may_read(ctx, "find_mine")):
        return ""
    return things.answer(ctx, " ".join(key_words_of(query)), things.stored(ctx))


async def refresh(ctx: Context, card: Card, feeds: "list[Feed]") -> "dict[Feed, str]":
    """Fetch the stale copies. Gives why, for those that stay as they were."""
    if not feeds:
        return {}
    from tensai_tui.web import calendars
    from tensai_tui.web.client import Web

    stale = list(filter(calendars.is_stale, feeds))
    return await calendars.refresh(Web(ctx.settings, card.sent), stale, calendars.BRIEF_SECONDS)

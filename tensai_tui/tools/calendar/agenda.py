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


@tool(
    Level.PHONE,
    title=N_("Read the calendar"),
    offer=N_("Check your calendar[ for {summary}]?"),
    help=N_("Lists or searches the events of the .ics files in calendar.paths."),
    slash=Slash("calendar", "tomorrow"),
    care=Care(private=True, permission=N_("Files, for a calendar in shared storage"), outside=True),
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
        if not ctx.settings["calendar.paths"]:
            problem = _(
                "No calendar is set, and Termux cannot read Android's. Look in the Calendar app, "
                "or export an .ics file and run: tensai config set calendar.paths FILE"
            )
            raise ToolError(problem)
        return await report(ctx.settings["calendar.paths"], span, query, ctx.now)

    summary = ", ".join(filter(None, [query, span.describe(ctx.now)]))
    return Plan(values, read, summary=summary)

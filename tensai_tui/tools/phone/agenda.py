from tensai_tui.i18n import N_, _
from tensai_tui.tools import (
    Card,
    Context,
    Example,
    Level,
    Plan,
    Slash,
    ToolError,
    Trial,
    tool,
)


@tool(
    Level.PHONE,
    title=N_("Read the calendar"),
    help=N_("Lists a day's events from the .ics files in calendar.paths."),
    slash=Slash("calendar", "tomorrow"),
    permission=N_("Files, for a calendar in shared storage"),
    examples=(
        Example(50, "Am I free on Monday?", "read_calendar", {"read_calendar": {"day": "Monday"}}),
    ),
    trial=Trial(
        140, {}, N_("Lists today's events."), N_("Is that right?"), setting="calendar.paths"
    ),
)
def read_calendar(ctx: Context, day: str = "") -> Plan:
    """List the user's events for a day."""
    from tensai_tui.language.dates import parse_days
    from tensai_tui.tools.phone._event_list import report

    today = ctx.now.date()
    first, last = parse_days(day, today) if day.strip() else (today, today)
    span = {"last": last.isoformat()} if last != first else {}

    async def read(card: Card) -> str:
        if not ctx.settings["calendar.paths"]:
            problem = _(
                "No calendar is set, and Termux cannot read Android's. Look in the Calendar app, "
                "or export an .ics file and run: tensai config set calendar.paths FILE"
            )
            raise ToolError(problem)
        return await report(ctx.settings["calendar.paths"], first, last, ctx.now)

    return Plan({"day": first.isoformat() if day.strip() else None, **span}, read)

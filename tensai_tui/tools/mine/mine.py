from tensai_tui.i18n import N_
from tensai_tui.text import printable, shorten
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    Trial,
    tool,
)


def _is_lead(text: str) -> bool:
    from tensai_tui.tools.mine._values import lead_of

    return bool((found := lead_of(text)) and not found.rest)


@tool(
    Level.LOCAL,
    title=N_("Find in your things"),
    offer=N_('Look in your notes, lists and calendar[ for "{query}"]?'),
    help=N_("Answers from your notes, lists, saved facts, reminders and calendar."),
    slash=Slash("mine", "wifi password"),
    care=Care(private=True, outside=True, needs_loop=True),
    phrasing=Phrasing(slots={"lead_time": _is_lead}),
    model=ForModel(in_words=True),  # It has the newest facts in its prompt.
    checks=Checks(scoring=Scoring(loose=("query",), details=("query",))),
)
def find_mine(ctx: Context, query: str = "") -> Plan:
    """Search the user's notes, lists, facts, reminders and calendar."""
    from tensai_tui.tools.mine._finding import look_up, question_of

    query = shorten(printable(question_of(ctx, query)), 200)

    async def find(card: Card) -> str:
        import asyncio

        return await asyncio.to_thread(look_up, ctx, query)

    return Plan({"query": query}, find, summary=query)


@tool(
    Level.PHONE,
    title=N_("Your day"),
    offer=N_("Show your day[ for {summary}]?"),
    help=N_(
        "Shows a day's events, reminders, alarms and timers, and its weather if Internet is on."
    ),
    slash=Slash("day", "tomorrow"),
    care=Care(
        needs_loop=True,
        private=True,
        outside=True,
        permission=N_("Location, for the weather"),
        sends=N_("If the weather tool is on, your position to about 1 km, to Open-Meteo."),
    ),
    checks=Checks(
        Trial(145, {}, N_("Shows your day."), N_("Is that right?")), Scoring(details=("day",))
    ),
)
def my_day(ctx: Context, day: str = "") -> Plan:
    """Sum up the user's day."""
    from tensai_tui.tools.mine._day import report, span_of

    span = span_of(ctx, day)
    values = {"day": span.first.isoformat()}
    return Plan(values, lambda card: report(ctx, card, span), summary=span.describe(ctx.now))

from typing import Annotated, Literal

from tensai_tui.i18n import N_
from tensai_tui.tools import Checks, Context, Level, Phrasing, Plan, Scoring, Slash, Trial, tool


def _is_ring_time(text: str) -> bool:
    """Not a delay: "stop the alarm in 5 minutes" names no alarm."""
    from tensai_tui.language.slots import is_of_kind

    return is_of_kind("when", text) and (
        is_of_kind("clock", text) or not is_of_kind("duration", text)
    )


@tool(
    Level.PHONE,
    title=N_("Alarms and timers"),
    offer={
        "show_alarms": N_("Show your alarms?"),
        "show_timers": N_("Show your timers?"),
        "cancel_alarm": N_("Cancel {alarm}?"),
        "snooze": N_("Snooze the alarm?"),
        "stop_timer": N_("Stop the timer?"),
        "time_left": N_("Check the time left on the timer?"),
        "change": N_("Change the alarm[: {summary}]?"),
        "extend": N_("Add time to the timer[, to make {summary}]?"),
    },
    help=N_(
        "Shows, changes, cancels or snoozes them as far as Clock allows, and tells the time left."
    ),
    slash=Slash("clock", "cancel_alarm 7 am", r"(?P<action>\w+) (?P<which>.+)"),
    needs=("am",),
    action=True,
    phrasing=Phrasing(
        slots={"ring_time": _is_ring_time},
        asks={"action": N_("What should Clock do?")},
        labels={
            "show_alarms": N_("show the alarms"),
            "show_timers": N_("show the timers"),
            "cancel_alarm": N_("cancel an alarm"),
            "snooze": N_("snooze"),
            "stop_timer": N_("stop the timer"),
            "time_left": N_("time left"),
            "change": N_("change an alarm"),
            "extend": N_("add time to a timer"),
        },
    ),
    checks=Checks(
        trial=Trial(65, {"action": "show_alarms"}, N_("Opens the list of alarms in Clock.")),
        scoring=Scoring(loose=("label",), details=("time", "label", "which")),
    ),
)
def manage_clock(
    ctx: Context,
    action: Literal[
        "show_alarms",
        "show_timers",
        "cancel_alarm",
        "snooze",
        "stop_timer",
        "time_left",
        "change",
        "extend",
    ],
    which: Annotated[str, "Its time or label"] = "",
    to: Annotated[str, "The new time, or the time to add"] = "",
) -> Plan:
    """Show, cancel, snooze or change existing alarms and timers."""
    from tensai_tui.tools.clock import _clock_changes as changes
    from tensai_tui.tools.clock import _clock_orders as orders
    from tensai_tui.tools.clock._clock_app import one_line
    from tensai_tui.tools.clock._limits import is_about_a_timer, refuse_to_steer

    if action in ("change", "show_alarms") and is_about_a_timer(ctx):
        from tensai_tui.language.shifts import shift_of

        action = "extend" if shift_of(to) else "show_timers"
    if action in ("show_timers", "snooze", "cancel_alarm"):
        refuse_to_steer(ctx)
    plan: Plan
    if action in ("change", "extend"):
        plan = getattr(changes, action)(ctx, one_line(which), one_line(to))
    else:
        plan = getattr(orders, action)(ctx, one_line(which))
    return Plan({"action": action} | plan.values, *plan[1:])

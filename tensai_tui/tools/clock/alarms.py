import re
from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.tools import (
    Card,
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
from tensai_tui.tools.clock._clock_app import one_line, quoted, set_timer_intent, telling

_LONGEST_TIMER = 86400


def _is(kind: str, text: str) -> bool:
    from tensai_tui.language.slots import is_of_kind

    return is_of_kind(kind, text)


def _has_an_hour(text: str) -> bool:
    """A length of time alone is for a timer."""
    from tensai_tui.language.schedules import holds, parse_schedule

    if _is("time", text):
        return True
    return not _is("duration", text) and holds(
        lambda text, now: (said := parse_schedule(text, now)).when.clock or said.interval, text
    )


@tool(
    Level.PHONE,
    title=N_("Timer"),
    offer=N_("Start a timer[ for {summary}]?"),
    help=N_("Starts a countdown of up to 24 hours in the Clock app."),
    slash=Slash("timer", "10 minutes for tea", r"(?P<duration>.+?) <for_label> (?P<label>.+)"),
    needs=("am",),
    action=True,
    phrasing=Phrasing(
        asks={"duration": N_("For how long?")},
        mends_cuts=True,
        slots={
            "spelled_duration": lambda text: _is("duration", text) and not _is("when", text),
            "spelled_clock": lambda text: (
                text.rstrip(".").lower()[-1:] == "m" and _is("clock", text)
            ),
        },
        leftover=N_(
            "Android cannot cancel the first timer: if it is still running, stop it in Clock."
        ),
    ),
    checks=Checks(
        trial=Trial(
            50,
            {"duration": "30 seconds", "label": "tensai test"},
            N_("Starts a timer of 30 seconds in Clock."),
        ),
        scoring=Scoring(loose=("label",)),
        timed=N_("Set a timer for 12 minutes"),
    ),
)
def set_timer(ctx: Context, duration: Annotated[str, "e.g. 10 minutes"], label: str = "") -> Plan:
    """Start a countdown timer."""
    from tensai_tui.language.durations import format_duration, split_label
    from tensai_tui.tools.clock._limits import length_of, refuse_to_wait
    from tensai_tui.tools.clock._records import corrected_length, record_timer
    from tensai_tui.tools.launch import launch, refuse_if_cancelling

    refuse_if_cancelling(ctx)
    seconds = corrected_length(ctx, duration)
    if not (label or seconds):
        duration, label = split_label(duration)
    if re.fullmatch(r"\d+ ?[x×]|[x×] ?\d+", label):  # No label, and no length either.
        duration = f"{label} {duration}"
    seconds, until = (seconds, "") if seconds else length_of(ctx, duration)
    label = telling(one_line(label))
    if seconds > _LONGEST_TIMER:
        raise ToolError(_("A timer lasts at most 24 hours. Ask for a reminder instead."))
    length = format_duration(seconds) + until
    refuse_to_wait(ctx, length, {"duration": duration, "label": label})

    async def start(card: Card) -> str:
        await launch(card, set_timer_intent(seconds, label))
        record_timer(ctx, card, seconds, label)
        done = _("Timer for {duration}{label}: asked Clock to start it.")
        return done.format(duration=length, label=quoted(label))

    return Plan({"seconds": seconds, "label": label}, start, summary=length + quoted(label))


@tool(
    Level.PHONE,
    title=N_("Alarm"),
    offer=N_("Set an alarm[ for {summary}]?"),
    help=N_("Sets an alarm in the Clock app, for the coming week or on chosen weekdays."),
    slash=Slash("alarm", "7:30 am weekdays"),
    needs=("am",),
    action=True,
    takes={"time": "time"},
    phrasing=Phrasing(
        asks={"time": N_("For what time?")},
        mends_cuts=True,
        slots={"alarm_schedule": _has_an_hour},
        accepts=lambda arguments: "days" not in arguments or _is("days", arguments["days"]),
        leftover=N_(
            "The first alarm is still set: switch it off in Clock, or ask me to cancel it."
        ),
    ),
    model=ForModel(
        examples=(
            Example(
                10,
                "Wake me at 6h45 on weekdays",
                "set_alarm",
                {"set_alarm": {"time": "6h45", "days": "weekdays"}},
            ),
            Example(
                40,
                "Pourquoi mon réveil sonne si fort ?",
                "set_alarm or reply",
                reply="Son volume est au maximum.",
            ),
            Example(
                100,
                "Réveil à 7h15 et minuteur 10 min",
                "set_alarm and set_timer",
                {"set_alarm": {"time": "7h15"}, "set_timer": {"duration": "10 min"}},
            ),
        )
    ),
    checks=Checks(
        trial=Trial(
            60,
            {"time": "07:05", "days": "every Sunday", "label": "tensai test"},
            N_("Sets an alarm for Sundays at 07:05. Delete it afterwards."),
        ),
        scoring=Scoring(loose=("label",)),
        timed=N_("Wake me up at 6:45"),
    ),
)
def set_alarm(
    ctx: Context,
    time: Annotated[str, "e.g. 7:30 am"],
    days: Annotated[str, "e.g. tomorrow, weekdays"] = "",
    label: str = "",
) -> Plan:
    """Set an alarm for a time of day."""
    from tensai_tui.tools.clock._alarm_plans import plan_alarm

    return plan_alarm(ctx, time, days, label)

from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.text import printable, shorten
from tensai_tui.tools import (
    Context,
    Example,
    Level,
    Plan,
    Scoring,
    Slash,
    ToolError,
    Trial,
    tool,
)

_EXTRA = "android.intent.extra.alarm."
_LONGEST_TIMER = 86400


def _clock_intent(action: str, extras: list[str], label: str) -> list[str]:
    named = ["--es", _EXTRA + "MESSAGE", label] if label else []
    shown = ["--ez", _EXTRA + "SKIP_UI", "false"]
    return ["-a", f"android.intent.action.{action}", *extras, *named, *shown]


def _one_line(label: str) -> str:
    return shorten(printable(label), 100)


def _quoted(label: str) -> str:
    return f' ("{label}")' if label else ""


@tool(
    Level.PHONE,
    title=N_("Timer"),
    help=N_("Starts a countdown of up to 24 hours in the Clock app."),
    slash=Slash("timer", "10 minutes for tea", r"(?P<duration>.+?) <for_label> (?P<label>.+)"),
    needs=("am",),
    action=True,
    trial=Trial(
        50,
        {"duration": "30 seconds", "label": "tensai test"},
        N_("Starts a timer of 30 seconds in Clock."),
    ),
    scoring=Scoring(loose=("label",)),
    asks={"duration": N_("For how long?")},
    leftover=N_("The first timer is still running: Android cannot cancel it. Stop it in Clock."),
    timed=N_("Set a timer for 12 minutes"),
)
def set_timer(ctx: Context, duration: Annotated[str, "e.g. 10 minutes"], label: str = "") -> Plan:
    """Start a countdown timer."""
    from tensai_tui.language.durations import format_duration, parse_duration
    from tensai_tui.tools.phone._launch import opening, refuse_if_cancelling

    refuse_if_cancelling(ctx)
    seconds, label = parse_duration(duration), _one_line(label)
    if seconds > _LONGEST_TIMER:
        raise ToolError(_("A timer lasts at most 24 hours. Add a calendar event instead."))
    intent = _clock_intent("SET_TIMER", ["--ei", _EXTRA + "LENGTH", str(seconds)], label)
    done = _("Timer for {duration}{label}: asked Clock to start it.")
    done = done.format(duration=format_duration(seconds), label=_quoted(label))
    return Plan(
        {"seconds": seconds, "label": label},
        opening(intent, done),
        summary=format_duration(seconds) + _quoted(label),
    )


@tool(
    Level.PHONE,
    title=N_("Alarm"),
    help=N_("Sets an alarm in the Clock app, for the next 24 hours or on chosen weekdays."),
    slash=Slash("alarm", "7:30 am weekdays"),
    needs=("am",),
    action=True,
    examples=(
        Example(10, "Wake me at 6h45 on weekdays", "set_alarm",
                {"set_alarm": {"time": "6h45", "days": "weekdays"}}),
        Example(40, "Pourquoi mon réveil sonne si fort ?", "set_alarm or reply",
                reply="Son volume est au maximum."),
        Example(100, "Réveil à 7h15 et minuteur 10 min", "set_alarm and set_timer",
                {"set_alarm": {"time": "7h15"}, "set_timer": {"duration": "10 min"}}),
    ),
    trial=Trial(60, {"time": "07:05", "days": "every Sunday", "label": "tensai test"},
                N_("Sets an alarm for Sundays at 07:05. Delete it afterwards.")),
    scoring=Scoring(loose=("label",)),
    asks={"time": N_("For what time?")},
    leftover=N_("The first alarm is still set: switch it off in Clock."),
    timed=N_("Wake me up at 6:45"),
)  # fmt: skip
def set_alarm(
    ctx: Context,
    time: Annotated[str, "e.g. 7:30 am"],
    days: Annotated[str, "e.g. tomorrow, weekdays"] = "",
    label: str = "",
) -> Plan:
    """Set an alarm for a time of day."""
    from tensai_tui.language.sentences import is_invented
    from tensai_tui.tools.phone._launch import opening, refuse_if_cancelling
    from tensai_tui.tools.phone._ring_time import plan_alarm

    refuse_if_cancelling(ctx)
    # Later in a chat, the days may have been settled by an earlier message or a "yes".
    if len(ctx.said) == 1 and ctx.sentence and is_invented(days, ctx.sentence):
        days = ""
    alarm = plan_alarm(time, days, ctx.now, ctx.sentence)
    clock, weekdays, label = alarm.clock, sorted(alarm.weekdays), _one_line(label)
    values = {"hour": clock.hour, "minute": clock.minute, "days": weekdays, "label": label}
    extras = ["--ei", _EXTRA + "HOUR", str(clock.hour)]
    extras += ["--ei", _EXTRA + "MINUTES", str(clock.minute)]
    if weekdays:  # Android counts from Sunday, which is 1.
        extras += ["--eial", _EXTRA + "DAYS", ",".join(str((day + 1) % 7 + 1) for day in weekdays)]
    done = _("Alarm for {when}{label}: asked Clock to set it.")
    done = done.format(when=alarm.describe(ctx.now), label=_quoted(label)) + clock.caveat()
    return Plan(values, opening(_clock_intent("SET_ALARM", extras, label), done))

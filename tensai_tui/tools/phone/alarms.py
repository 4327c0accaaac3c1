from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.text import printable, shorten
from tensai_tui.tools import Context, Level, Slash, ToolError, tool

_EXTRA = "android.intent.extra.alarm."
_LONGEST_TIMER = 86400


async def _ask_clock(ctx: Context, action: str, extras: list[str], label: str) -> None:
    from tensai_tui.tools.phone._launch import launch

    named = ["--es", _EXTRA + "MESSAGE", label] if label else []
    shown = ["--ez", _EXTRA + "SKIP_UI", "false"]
    await launch(ctx, ["-a", f"android.intent.action.{action}", *extras, *named, *shown])


def _one_line(label: str) -> str:
    return shorten(printable(label), 100)


def _quoted(label: str) -> str:
    return f' ("{label}")' if label else ""


@tool(
    Level.PHONE,
    title=N_("Timer"),
    help=N_("Starts a countdown of up to 24 hours in the Clock app."),
    slash=Slash("timer", "10 minutes for tea", r"(?P<duration>.+?) (?:for|pour) (?P<label>.+)"),
    needs=("am",),
    action=True,
)
async def set_timer(
    ctx: Context, duration: Annotated[str, "e.g. 10 minutes"], label: str = ""
) -> str:
    """Start a countdown timer."""
    from tensai_tui.language.durations import format_duration, parse_duration

    seconds, label = parse_duration(duration), _one_line(label)
    if seconds > _LONGEST_TIMER:
        raise ToolError(_("A timer lasts at most 24 hours. Add a calendar event instead."))
    ctx.understood(seconds=seconds, label=label)
    await _ask_clock(ctx, "SET_TIMER", ["--ei", _EXTRA + "LENGTH", str(seconds)], label)
    done = _("Timer for {duration}{label}: asked Clock to start it.")
    return done.format(duration=format_duration(seconds), label=_quoted(label))

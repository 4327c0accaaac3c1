from functools import partial
from typing import Annotated

from tensai_tui.i18n import N_
from tensai_tui.tools import (
    Care,
    Checks,
    Context,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    Trial,
    tool,
)

_KINDS = (
    "schedule",
    "plain_schedule",
    "timed_schedule",
    "dated_schedule",
    "repeating_schedule",
    "new_schedule",
    "exception",
)


def _is_a(kind: str, text: str) -> bool:
    from tensai_tui.tools.reminders._reminder_words import is_a

    return is_a(kind, text)


@tool(
    Level.PHONE,
    title=N_("Reminder"),
    offer=N_("Set a reminder[: {summary}]?"),
    help=N_("Reminds you of something, once or again and again, even with tensai closed."),
    slash=Slash(
        "remind",
        "pay the rent Friday at 9",
        # The text ends at the first word that can start a day or a time.
        r"(?P<text>.+?),? (?P<when>(?:(?:<before_event_day>|<before_delay>|<each>) )*"
        r"(?:(?:<event_day>|<noon>|<weekday>s?|<named_interval>)\b|<each> <interval>"
        r"|(?:<before_event_day>|<before_delay>|<each>) (?:\d|<month>\b|<a_unit> )).*)",
    ),
    action=True,
    takes={"when": "time"},
    care=Care(permission=N_("Notifications")),
    phrasing=Phrasing(
        asks={"text": N_("What should I remind you of?")},
        slots={kind: partial(_is_a, kind) for kind in _KINDS},
        mends_cuts=True,
        orders=("text",),
    ),
    checks=Checks(
        trial=Trial(
            65,
            {"text": "tensai test", "when": "in 2 seconds"},
            N_("Sets a reminder, whose notification should come in a few seconds. Tap Snooze."),
            N_("Did its notification come, and did Snooze remove it?"),
            is_kept=True,
        ),
        scoring=Scoring(loose=("text",)),
    ),
)
def set_reminder(
    ctx: Context, text: str, when: Annotated[str, "e.g. Friday at 9am, in 20 minutes"] = ""
) -> Plan:
    """Remind the user of something later."""
    from tensai_tui.tools.reminding import plan_reminder

    return plan_reminder(ctx, text, when)

from typing import Annotated, Literal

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


@tool(
    Level.PHONE,
    title=N_("Change a reminder"),
    offer=N_("Change the reminder[: {summary}]?"),
    help=N_("Moves or renames a reminder, marks it as done, or skips it once."),
    slash=Slash("change", "the rent; move; Friday at 10"),
    action=True,
    care=Care(private=True),
    phrasing=Phrasing(
        is_reported=True,
        asks={"text": N_("Which reminder?"), "action": N_("What should I do with it?")},
        labels={
            "move": N_("Change the time"),
            "rename": N_("Rename"),
            "done": N_("Done"),
            "skip": N_("Skip once"),
        },
    ),
    checks=Checks(
        trial=Trial(
            67,
            {"text": "tensai test", "action": "move", "to": "in 2 hours"},
            N_("Moves the test reminder."),
            N_("Is it now two hours away?"),
            is_kept=True,
        ),
        scoring=Scoring(loose=("text",), details=("due", "to")),
    ),
)
def change_reminder(
    ctx: Context,
    text: Annotated[str, "its words"],
    action: Literal["move", "rename", "done", "skip"],
    to: Annotated[str, "the new time or words"] = "",
) -> Plan:
    """Move, rename, finish or skip a reminder."""
    from tensai_tui.tools.reminders._reminder_changes import plan_change

    return plan_change(ctx, text, action, to)

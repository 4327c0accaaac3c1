"""The hour that is chosen for a part of the day (R29)."""

from datetime import time
from typing import TYPE_CHECKING

from tensai_tui.settings.schema import OPTIONS

if TYPE_CHECKING:
    from tensai_tui.settings import Settings


def usual_hours(settings: "Settings | None" = None) -> dict[str, time]:
    """By "morning", "afternoon", "evening" and "night". With no `settings`, the defaults."""
    return {
        key.removeprefix("times."): time.fromisoformat(
            settings[key] if settings else option.default
        )
        for key, option in OPTIONS.items()
        if key.startswith("times.")
    }

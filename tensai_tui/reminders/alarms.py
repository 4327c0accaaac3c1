"""Clock's alarm for a reminder: nothing else on the phone goes off on the minute."""

import math
from datetime import datetime

from tensai_tui.reminders.timing import Due, timestamp
from tensai_tui.text import shorten

_ACTION, _EXTRA = "android.intent.action.", "android.intent.extra.alarm."
_MARK = "tensai: "
# Clock would put an alarm off until tomorrow if its minute began while the intent was on its way.
_LAUNCH_SECONDS = 10


def ring_time(due: Due, now: datetime) -> datetime | None:
    """None unless the clocks next show that time just then: an alarm has no date.

    Nor is there one for a repeat, since tensai could never take it out of Clock again.
    """
    seconds = timestamp(due.due, now)
    moment = datetime.fromtimestamp(math.ceil(seconds / 60) * 60, now.tzinfo)
    ahead = moment.replace(tzinfo=None) - now.replace(tzinfo=None)
    is_next = ahead.days == 0 and not moment.fold and seconds - now.timestamp() > _LAUNCH_SECONDS
    return moment if is_next and not due.repeat else None


def label_for(text: str, moment: datetime) -> str:
    """Clock searches inside labels, so no label may be part of another."""
    return f"{_MARK}{shorten(text, 60)} ({moment:%H:%M})"


def ringing(label: str, moment: datetime) -> list[str]:
    """With no window, so that Termux stays in front and Clock deletes the alarm after use."""
    time = ["--ei", _EXTRA + "HOUR", str(moment.hour), "--ei", _EXTRA + "MINUTES"]
    extras = ["--es", _EXTRA + "MESSAGE", label, "--ez", _EXTRA + "SKIP_UI", "true"]
    return ["-a", _ACTION + "SET_ALARM", *time, str(moment.minute), *extras]


def dismissal(labels: set[str]) -> list[str]:
    """Clock comes in front, and Android would drop a second request. So several get its list.

    A search for what they share could match one other alarm, which Clock would dismiss unasked.
    """
    if len(labels) > 1:
        return ["-a", _ACTION + "SHOW_ALARMS"]
    search = ["--es", _EXTRA + "SEARCH_MODE", "android.label"]
    return ["-a", _ACTION + "DISMISS_ALARM", *search, "--es", _EXTRA + "MESSAGE", *labels]

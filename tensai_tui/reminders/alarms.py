"""Clock's alarm for a reminder: nothing else on the phone goes off on the minute."""

import math
from datetime import datetime
from typing import NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.reminders.timing import timestamp
from tensai_tui.settings import Settings
from tensai_tui.store import Reminder
from tensai_tui.text import shorten

_ACTION, _EXTRA = "android.intent.action.", "android.intent.extra.alarm."
_MARK = "tensai: "
# Clock would put an alarm off until tomorrow if its minute began while the intent was on its way.
_LAUNCH_SECONDS = 10


class Alarm(NamedTuple):
    label: str
    #: The day and minute on the phone's clock, in ISO form.
    time: str


def is_allowed() -> bool:
    """Not behind the back of someone who switched alarms off, or wants to be asked (R2)."""
    try:
        settings = Settings()
        limited = [*settings["tools.disabled"], *settings["tools.ask_first"]]
        return bool(settings["reminders.ring"]) and "set_alarm" not in limited
    except TensaiError:
        return False


def wanted(reminder: Reminder, now: datetime) -> Alarm | None:
    """None unless the clocks next show its time just then: an alarm has no date.

    The snooze of a repeat gets none, since the alarm of its next time would have to make way.
    """
    seconds = timestamp(reminder.due, now) if reminder.due else reminder.snoozed or 0
    moment = datetime.fromtimestamp(math.ceil(seconds / 60) * 60, now.tzinfo)
    ahead = moment.replace(tzinfo=None) - now.replace(tzinfo=None)
    if ahead.days or moment.fold or seconds - now.timestamp() <= _LAUNCH_SECONDS:
        return None
    # Clock searches inside labels, so none may be part of another. And tomorrow's alarm is set
    # while today's rings: with the same label, Clock would take them for one.
    when = f"{moment:%Y-%m-%d %H:%M}" if reminder.repeat else f"{moment:%H:%M}"
    return Alarm(f"{_MARK}{shorten(reminder.text, 60)} ({when})", f"{moment:%Y-%m-%dT%H:%M}")


def ringing(alarm: Alarm) -> list[str]:
    """With no window, so that Termux stays in front and Clock deletes the alarm after use."""
    moment = datetime.fromisoformat(alarm.time)
    time = ["--ei", _EXTRA + "HOUR", str(moment.hour), "--ei", _EXTRA + "MINUTES"]
    extras = ["--es", _EXTRA + "MESSAGE", alarm.label, "--ez", _EXTRA + "SKIP_UI", "true"]
    return ["-a", _ACTION + "SET_ALARM", *time, str(moment.minute), *extras]


def dismissal(labels: set[str]) -> list[str]:
    """Clock comes in front, and Android would drop a second request. So several get its list.

    A search for what they share could match one other alarm, which Clock would dismiss unasked.
    """
    if len(labels) > 1:
        return ["-a", _ACTION + "SHOW_ALARMS"]
    search = ["--es", _EXTRA + "SEARCH_MODE", "android.label"]
    return ["-a", _ACTION + "DISMISS_ALARM", *search, "--es", _EXTRA + "MESSAGE", *labels]

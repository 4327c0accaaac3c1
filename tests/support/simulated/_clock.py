"""What the Clock app does with an intent. It never says that it did nothing."""

from tests.support.simulated import STATE

STATE.update(
    # Each has hour, minute, days, label and state: on, off, ringing, snoozed or skipped. A test
    # may add `far`, for one that is not due within 24 hours.
    alarms=[],
    timers=[],  # Each has seconds, label and state: running, expired or reset.
)


def _selected(alarms, extras):
    enabled = [alarm for alarm in alarms if alarm["state"] != "off"]
    mode = extras.get("SEARCH_MODE")
    if mode == "android.all":
        return enabled
    if mode == "android.next":
        return sorted(enabled, key=lambda alarm: alarm["state"] != "ringing")[:1]
    if mode == "android.time":
        time = extras["HOUR"], extras.get("MINUTES", 0)
        enabled = [alarm for alarm in enabled if (alarm["hour"], alarm["minute"]) == time]
    elif mode == "android.label":
        enabled = [alarm for alarm in enabled if extras["MESSAGE"] in alarm["label"]]
    return enabled if len(enabled) == 1 else []  # Several bring a picker.


def _move(things, old, new):
    for thing in things:
        if thing["state"] == old:
            thing["state"] = new


def ring(state, hour, minute):
    """The labels of the single alarms that ring at that time, and then delete themselves."""
    due = {"hour": hour, "minute": minute, "days": [], "state": "on"}
    rung = [alarm for alarm in state["alarms"] if due.items() <= alarm.items()]
    state["alarms"] = [alarm for alarm in state["alarms"] if alarm not in rung]
    return [alarm["label"] for alarm in rung]


def receive(state, intent):
    """Act on `intent` if it is for Clock. True if that shows no window."""
    action = intent.get("action", "").rpartition(".")[2]
    extras = {name.rpartition(".")[2]: value for name, value in intent["extras"].items()}
    label = extras.get("MESSAGE", "")
    if action == "SET_TIMER":
        state["timers"].append({"seconds": extras["LENGTH"], "label": label, "state": "running"})
    elif action == "SET_ALARM":
        time = {"hour": extras["HOUR"], "minute": extras["MINUTES"], "days": extras.get("DAYS", [])}
        alarm = time | {"label": label}
        if same := [each for each in state["alarms"] if alarm.items() <= each.items()]:
            same[0]["state"] = "on"
        else:
            state["alarms"].append(alarm | {"state": "on"})
    elif action == "DISMISS_ALARM":
        for alarm in _selected(state["alarms"], extras):
            if not alarm.get("far"):
                alarm["state"] = "skipped" if alarm["days"] else "off"
    elif action == "SNOOZE_ALARM":
        _move(state["alarms"], "ringing", "snoozed")
    elif action == "DISMISS_TIMER":
        _move(state["timers"], "expired", "reset")
    return action in ("SNOOZE_ALARM", "DISMISS_TIMER") or extras.get("SKIP_UI", False)

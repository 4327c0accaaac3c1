"""The call log, SMS and other apps' notifications. Rows are kept oldest first, as Termux prints."""

from tests.support.simulated import STATE, Exit, Hang, as_json, command, option

STATE.update(
    call_log=[],
    sms=[],  # Sent ones too.
    showing=[],  # Other apps' notifications.
    listener="on",  # "off": no notification access. "disconnected": granted, but dead.
)


def _require(state, *permissions):
    if lacking := [f"android.permission.{p}" for p in permissions if p in state["denied"]]:
        error = f"Please grant the following permission{'s' * (len(lacking) > 1)}"
        raise Exit(0, as_json({"error": f"{error} to use this command: {' ,'.join(lacking)}"}))


def _latest(rows, arguments):
    return as_json(rows[-int(option(arguments, "-l", 10)) :])


@command("termux-call-log", api=True)
def call_log(state, arguments, stdin):
    _require(state, "READ_CALL_LOG")
    return _latest(state["call_log"], arguments)


@command("termux-sms-list", api=True)
def sms_list(state, arguments, stdin):
    _require(state, "READ_SMS", "READ_CONTACTS")
    if number := option(arguments, "-f"):  # It cancels -t, and compares the stored text.
        return _latest([row for row in state["sms"] if row["number"] == number], arguments)
    kind = option(arguments, "-t", "all")
    return _latest([row for row in state["sms"] if kind in ("all", row["type"])], arguments)


@command("termux-notification-list", api=True)
def notification_list(state, arguments, stdin):
    if state["listener"] == "off":
        page = "android.settings.ACTION_NOTIFICATION_LISTENER_SETTINGS"
        state["opened"].append({"action": page, "extras": {}})
        raise Hang
    if state["listener"] == "disconnected":
        return ""
    ours = [
        {"packageName": "com.termux.api", "tag": tag, "title": option(posted, "--title", "")}
        for tag, posted in state["notifications"].items()
    ]
    return as_json(state["showing"] + ours)

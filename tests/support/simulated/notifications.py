"""Notifications."""

import time

from tests.support.simulated import Exit, command, option


@command("termux-notification", api=True)
def notification(state, arguments, stdin):
    identifier = option(arguments, "--id", option(arguments, "-i"))
    if "--ongoing" in arguments and identifier is None:
        raise Exit(1, "Ongoing notifications without an ID are not removable.\n")
    if "POST_NOTIFICATIONS" not in state["denied"]:
        state["notifications"][identifier or str(time.time_ns())] = arguments


@command("termux-notification-remove", api=True)
def notification_remove(state, arguments, stdin):
    if len(arguments) != 1 or arguments[0].startswith("-"):
        raise Exit(1, "termux-notification-remove: no notification id specified\n")
    state["notifications"].pop(arguments[0], None)

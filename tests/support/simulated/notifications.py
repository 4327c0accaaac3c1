"""Notifications."""

import time

from tests.support.simulated import STATE, Exit, command, option

# `alerts` has the title of each notification that made a sound.
STATE.update(channels={}, alerts=[])


@command("termux-notification", api=True)
def notification(state, arguments, stdin):
    identifier = option(arguments, "--id", option(arguments, "-i"))
    if "--ongoing" in arguments and identifier is None:
        raise Exit(1, "Ongoing notifications without an ID are not removable.\n")
    channel = option(arguments, "--channel")
    if "POST_NOTIFICATIONS" in state["denied"] or (channel and channel not in state["channels"]):
        return
    if not (identifier in state["notifications"] and "--alert-once" in arguments):
        state["alerts"].append(option(arguments, "--title", option(arguments, "-t")))
    state["notifications"][identifier or str(time.time_ns())] = arguments


@command("termux-notification-channel", api=True)
def notification_channel(state, arguments, stdin):
    if len(arguments) != 2:
        return "Usage: termux-notification-channel channel-id channel-name\n"
    state["channels"][arguments[0]] = arguments[1].split(" ")[0]
    return f"Created channel with id {arguments[0]}\n"


@command("termux-notification-remove", api=True)
def notification_remove(state, arguments, stdin):
    if len(arguments) != 1 or arguments[0].startswith("-"):
        raise Exit(1, "termux-notification-remove: no notification id specified\n")
    state["notifications"].pop(arguments[0], None)

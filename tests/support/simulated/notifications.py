"""Notifications."""

import time

from tests.support.simulated import STATE, Exit, command, option

STATE.update(
    channels={},  # The name and importance of each, by id.
    deleted_channels={},  # Android remembers them, and brings one back as it was.
    alerts=[],  # The title of each notification that made a sound.
    banners=[],  # And of each that came over the screen, which its channel alone decides.
)


@command("termux-notification", api=True)
def notification(state, arguments, stdin):
    identifier = option(arguments, "--id", option(arguments, "-i"))
    if "--ongoing" in arguments and identifier is None:
        raise Exit(1, "Ongoing notifications without an ID are not removable.\n")
    channel = option(arguments, "--channel")
    if "POST_NOTIFICATIONS" in state["denied"] or (channel and channel not in state["channels"]):
        return
    if not (identifier in state["notifications"] and "--alert-once" in arguments):
        title = option(arguments, "--title", option(arguments, "-t"))
        state["alerts"].append(title)
        if channel and state["channels"][channel]["importance"] in ("high", "max"):
            state["banners"].append(title)
    state["notifications"][identifier or str(time.time_ns())] = arguments


@command("termux-notification-channel", api=True)
def notification_channel(state, arguments, stdin):
    if len(arguments) != 2:
        return "Usage: termux-notification-channel channel-id channel-name\n"
    if arguments[0] == "-d":
        return _delete_channel(state, arguments[1])
    return _create_channel(state, arguments[0], arguments[1], "default")


@command("termux-api", api=True)
def client(state, arguments, stdin):
    """What the scripts call. It is in libexec, and so not on PATH."""
    if arguments[:1] != ["NotificationChannel"] or set(arguments[1::3]) != {"--es"}:
        raise Exit(1, "termux-api: only the creation of a channel is simulated\n")
    extras = dict(zip(arguments[2::3], arguments[3::3], strict=True))
    return _create_channel(state, extras["id"], extras["name"], extras.get("priority", "default"))


def _create_channel(state, channel, name, importance):
    """An id keeps its first importance for good."""
    known = state["channels"].get(channel) or state["deleted_channels"].pop(channel, {})
    state["channels"][channel] = {"importance": importance} | known | {"name": name}
    return f'Created channel with id "{channel}" and name "{name}".\n'


def _delete_channel(state, channel):
    if channel in state["channels"]:
        state["deleted_channels"][channel] = state["channels"].pop(channel)
    shown = state["notifications"].items()
    state["notifications"] = {k: v for k, v in shown if option(v, "--channel") != channel}
    return f'Deleted channel with id "{channel}".\n'


@command("termux-notification-remove", api=True)
def notification_remove(state, arguments, stdin):
    if len(arguments) != 1 or arguments[0].startswith("-"):
        raise Exit(1, "termux-notification-remove: no notification id specified\n")
    state["notifications"].pop(arguments[0], None)

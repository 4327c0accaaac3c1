"""Notifications that should be heard, with buttons."""

from collections.abc import Mapping

from tensai_tui.i18n import _
from tensai_tui.termux import api, system
from tensai_tui.termux.process import TermuxError


def how_to_allow() -> str:
    return _("Allow them in Android's Settings > Apps > Termux:API > Notifications.")


async def _call(command: str, *arguments: str) -> None:
    if "POST_NOTIFICATIONS" in await api.call(command, *arguments):
        problem = _("Termux:API may not show notifications.")
        raise TermuxError(f"{problem} {how_to_allow()}", code="permission")


async def open_channel(channel: str, name: str) -> None:
    """One that brings banners. The default may be silent for good; an unknown one shows nothing."""
    # termux-notification-channel cannot pass a priority, so this calls the client behind it.
    client = f"{system.prefix()}/libexec/termux-api"
    extras = ("--es", "id", channel, "--es", "name", name, "--es", "priority", "high")
    await _call(client, "NotificationChannel", *extras)


async def delete_channel(channel: str) -> None:
    await api.call("termux-notification-channel", "-d", channel)


async def post(name: str, channel: str, title: str, text: str, buttons: Mapping[str, str]) -> None:
    """Posting the same `name` again makes no sound. A shell runs each button's command."""
    options = ["--id", name, "--channel", channel, "--alert-once", "--priority", "high"]
    options += ["--title", title, "--content", text]
    for place, (label, command) in enumerate(buttons.items(), 1):
        options += [f"--button{place}", label, f"--button{place}-action", command]
    await _call("termux-notification", *options)


async def remove(name: str) -> None:
    await api.call("termux-notification-remove", name)

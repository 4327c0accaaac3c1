"""How tools are presented to people: under headings, and with a few things to try."""

from collections.abc import Collection, Iterable

from tensai_tui.i18n import N_, _
from tensai_tui.tools.declare import Tool

#: Each heading with the subjects whose tools go under it.
_GROUPS = {
    N_("Timers and reminders"): "clock reminders",
    N_("Your day and your things"): "mine",
    N_("Calendar"): "calendar",
    N_("People"): "people",
    N_("What you missed"): "inbox",
    N_("Apps and places"): "apps places",
    N_("Sound and device"): "device",
    N_("Lists and notes"): "lists",
    N_("Sums and dates"): "sums dates",
    N_("Memory and chats"): "memory undo",
    N_("From the Internet"): "internet",
}
OTHERS, YOURS = N_("Other tools"), N_("Your tools")

#: Plain requests, the most telling first. Each is offered while its tool is on.
TRIES = {
    "set_timer": N_("Set a timer for 10 minutes"),
    "set_reminder": N_("Remind me at 6 pm to water the plants"),
    "add_to_list": N_("Add eggs to the shopping list"),
    "open_map": N_("Directions to the station"),
    "torch": N_("Turn on the torch"),
    "calculate": N_("What is 15% of 80?"),
    "get_time": N_("What time is it in Tokyo?"),
    "convert_units": N_("Convert 5 miles to km"),
}
_MOST_TRIES = 7


def group_of(tool: Tool) -> str:
    """Its heading, not yet translated."""
    if tool.origin.entry:
        return YOURS
    subject = tool.resolve.__module__.split(".")[-2]
    return next((title for title, names in _GROUPS.items() if subject in names.split()), OTHERS)


def grouped(tools: Iterable[Tool]) -> dict[str, list[Tool]]:
    """The tools by translated heading."""
    groups: dict[str, list[Tool]] = {title: [] for title in (*_GROUPS, OTHERS, YOURS)}
    for tool in tools:
        groups[group_of(tool)].append(tool)
    return {_(title): members for title, members in groups.items() if members}


def things_to_try(names: Collection[str]) -> list[str]:
    return [_(sentence) for name, sentence in TRIES.items() if name in names][:_MOST_TRIES]

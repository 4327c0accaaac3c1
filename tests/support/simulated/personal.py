"""Contacts and position."""

from tests.support.simulated import Hang, as_json, command, option, require


@command("termux-contact-list", api=True)
def contact_list(state, arguments, stdin):
    require(state, "READ_CONTACTS")
    return as_json(state["contacts"])


@command("termux-location", api=True)
def location(state, arguments, stdin):
    require(state, "ACCESS_FINE_LOCATION")
    provider, request = option(arguments, "-p", "gps"), option(arguments, "-r", "once")
    if state["position"] and f"{provider}/{request}" in state["fixes"]:
        age = {"elapsedMs": 12} if request == "once" else {}
        return as_json(state["position"] | {"provider": provider} | age)
    if request == "once":
        if state["gives_up"]:
            return ""
        raise Hang
    return as_json({"API_ERROR": "Failed to get location"})

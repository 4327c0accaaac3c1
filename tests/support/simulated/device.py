"""The clipboard, the torch and the battery."""

from tests.support.simulated import Exit, as_json, command


@command("termux-clipboard-get", api=True)
def clipboard_get(state, arguments, stdin):
    return state["clipboard"] if state["foreground"] else ""


@command("termux-clipboard-set", api=True)
def clipboard_set(state, arguments, stdin):
    if arguments and arguments[0].startswith("-"):
        raise Exit(1, f"termux-clipboard-set: illegal option {arguments[0][:2]}\n")
    state["clipboard"] = " ".join(arguments).replace("\\n", "\n") if arguments else stdin


@command("termux-torch", api=True)
def torch(state, arguments, stdin):
    if arguments not in (["on"], ["off"]):
        raise Exit(1, "Illegal parameter\n")
    state["torch"] = state["has_flash"] and arguments == ["on"]


@command("termux-battery-status", api=True)
def battery_status(state, arguments, stdin):
    return as_json(state["battery"])

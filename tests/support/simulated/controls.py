"""Volume and brightness. Media keys go through `cmd`, in system.py."""

import math

from tests.support.simulated import STATE, as_json, command, require

TOPS = {"call": 5, "system": 7, "ring": 7, "music": 15, "alarm": 7, "notification": 7}
STATE.update(
    volume={"call": 4, "system": 5, "ring": 5, "music": 7, "alarm": 6, "notification": 5},
    silent_is_dnd=False,  # Silencing the ringer would toggle Do Not Disturb, so Android refuses.
    brightness=120,
    auto_brightness=True,
)


@command("termux-volume", api=True)
def volume(state, arguments, stdin):
    if not arguments:
        levels = state["volume"].items()
        return as_json([{"stream": s, "volume": v, "max_volume": TOPS[s]} for s, v in levels])
    if len(arguments) != 2:
        return "Invalid argument count\n"
    stream, step = arguments
    if not step.isdigit():
        return "ERROR: Volume must be a number\n"
    if stream not in TOPS:
        return f"ERROR: Unknown stream: {stream}\n"
    if not (stream == "ring" and step == "0" and state["silent_is_dnd"]):
        lowest = int(stream in ("call", "alarm"))
        state["volume"][stream] = max(min(int(step), TOPS[stream]), lowest)
    return ""


@command("termux-brightness", api=True)
def brightness(state, arguments, stdin):
    if len(arguments) != 1 or not (arguments[0].isdigit() or arguments == ["auto"]):
        return "Usage: termux-brightness brightness\n"
    require(state, "WRITE_SETTINGS")  # The app then throws, and never opens the permission's page.
    state["auto_brightness"] = arguments == ["auto"]
    state["brightness"] = 0 if state["auto_brightness"] else min(int(arguments[0]), 255)
    return ""


def slider(state):
    """The percentage that Android's slider shows for the screen's level."""
    twelfths = (state["brightness"] - 1) / 254 * 12
    if twelfths <= 1:
        return 50 * math.sqrt(twelfths)
    return 100 * (0.17883277 * math.log(twelfths - 0.28466892) + 0.55991073)

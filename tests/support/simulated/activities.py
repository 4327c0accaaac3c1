"""Starting activities: `am`, and what is built on it."""

import os
import re

from tests.support.simulated import STATE, Exit, _clock, command

# With false, an app that opens stays in front of Termux until a test sets `foreground` again.
STATE.update(comes_back=True)


def decode_int(text, bits=32):
    """Java's Integer.decode: a leading zero means octal."""
    number = int(text, 8 if re.fullmatch(r"-?0\d+", text) else 10)
    if text != text.strip() or not -(2 ** (bits - 1)) <= number < 2 ** (bits - 1):
        raise ValueError(text)
    return number


def decode_bool(text):
    known = {"true": True, "t": True, "false": False, "f": False}
    return known[text.lower()] if text.lower() in known else bool(decode_int(text))


def decode_ints(text):
    return [decode_int(item) for item in text.split(",")]


EXTRAS = {
    "--es": str,
    "--ei": decode_int,
    "--el": lambda text: decode_int(text, 64),
    "--ez": decode_bool,
    "--eia": lambda text: {"int[]": decode_ints(text)},  # Not the ArrayList that Clock reads.
    "--eial": decode_ints,
    "--esa": lambda text: re.split(r"(?<!\\),", text),
    "--esal": lambda text: re.split(r"(?<!\\),", text),
}
FIELDS = {"-a": "action", "-c": "category", "-d": "data", "-t": "type", "-n": "component"}
FIELDS |= {"-p": "package", "--user": "user"}
OVERLAY_CHECK = "--check-draw-over-apps-permission"


def parse_intent(arguments):
    intent, rest = {"extras": {}}, list(arguments)
    try:
        while rest:
            flag = rest.pop(0)
            if flag in FIELDS:
                intent[FIELDS[flag]] = rest.pop(0)
            elif flag in EXTRAS:
                key = rest.pop(0)
                intent["extras"][key] = EXTRAS[flag](rest.pop(0))
            elif flag == OVERLAY_CHECK:
                intent["check"] = True
            elif flag.startswith("-"):
                raise ValueError(f"Unknown option: {flag}")
            else:
                return intent | {"bare": flag}
    except (ValueError, IndexError) as error:
        usage = f'usage: am [subcommand] [options]\n  {OVERLAY_CHECK}: "Display over other apps"\n'
        raise Exit(1, stderr=f"{usage}\nError: {error}\n") from None
    return intent


@command("am")
def am(state, arguments, stdin):
    if arguments[:1] != ["start"]:
        raise Exit(1, stderr="Error: unknown command\n")
    intent = parse_intent(arguments[1:])
    action, data = intent.get("action", ""), intent.get("data", "")
    shown = f"Intent {{ act={action} }}"
    starting = f"Starting: {shown}\n"
    if intent.pop("check", False) and not state["overlay"]:
        error = 'The com.termux app requires the "Display over other apps" permission to start'
        raise Exit(1, stderr=f"Error: {error} activities from background on Android >= 10.\n")
    if "component" in intent and intent["component"] not in state["apps"]:
        error = f"Error type 3\nError: Activity class {{{intent['component']}}} does not exist.\n"
        raise Exit(2, starting, error)
    scheme = data.partition(":")[0]
    if (
        {action, scheme, intent.get("category"), intent.get("package")} & set(state["unhandled"])
        or action.startswith("tensai.")
        or scheme != scheme.lower()
        or (scheme == "content" and "type" not in intent)
    ):
        raise Exit(1, starting, f"Error: Activity not started, unable to resolve {shown}\n")
    may_set_alarms = not os.environ.get("TERMUX_VERSION", "").startswith(("googleplay.", "0.118.0"))
    if re.search("_(ALARM|TIMER)S?$", action) and not may_set_alarms:
        trace = (
            f"java.lang.SecurityException: Permission Denial: starting {shown} requires "
            "com.android.alarm.permission.SET_ALARM\n\tat android.os.Parcel.createException\n"
        )
        raise Exit(1, starting, trace)
    if state["foreground"] or state["overlay"]:
        state["opened"].append(intent)
        if not (_clock.receive(state, intent) or state["comes_back"]):
            state["foreground"] = False
    warning = "Warning: Activity not started, its current task has been brought to the front\n"
    raise Exit(0, starting, warning if state["already_open"] else "")


@command("termux-open-url")
def open_url(state, arguments, stdin):
    return am(state, ["start", "-a", "android.intent.action.VIEW", "-d", *arguments], stdin)

"""Android's and Termux's commands, with their traps: `phone_commands.py FOLDER NAME ARGUMENT...`.

Each call is added to FOLDER/calls.jsonl, and reads and changes FOLDER/state.json, whose keys are
described in phone.py. Few imports, because it starts for every call.
"""

# ruff: noqa: PTH105, PTH123

import fcntl
import json
import os
import re
import sys
import time

COMMANDS = {}
API_COMMANDS = set()
NOT_IN_PLAY = ("termux-torch", "termux-location", "termux-contact-list")


class Hang(Exception):
    pass


class Exit(Exception):
    def __init__(self, code, stdout="", stderr=""):
        self.code, self.stdout, self.stderr = code, stdout, stderr


def command(name, api=False):
    def register(function):
        COMMANDS[name] = function
        if api:
            API_COMMANDS.add(name)
        return function

    return register


def as_json(value):
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def require(state, permission):
    if permission in state["denied"]:
        error = "Please grant the following permission to use this command: android.permission."
        raise Exit(0, as_json({"error": error + permission}))


def option(arguments, name, default=None):
    return arguments[arguments.index(name) + 1] if name in arguments[:-1] else default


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
        {action, scheme, intent.get("category")} & set(state["unhandled"])
        or scheme != scheme.lower()
        or (scheme == "content" and "type" not in intent)
    ):
        raise Exit(1, starting, f"Error: Activity not started, unable to resolve {shown}\n")
    may_set_alarms = not os.environ.get("TERMUX_VERSION", "").startswith(("googleplay.", "0.118.0"))
    if action.endswith((".SET_ALARM", ".SET_TIMER")) and not may_set_alarms:
        trace = (
            f"java.lang.SecurityException: Permission Denial: starting {shown} requires "
            "com.android.alarm.permission.SET_ALARM\n\tat android.os.Parcel.createException\n"
        )
        raise Exit(1, starting, trace)
    if state["foreground"] or state["overlay"]:
        state["opened"].append(intent)
    warning = "Warning: Activity not started, its current task has been brought to the front\n"
    raise Exit(0, starting, warning if state["already_open"] else "")


@command("pm")
def pm(state, arguments, stdin):
    if option(arguments, "--user") != "0" or any(map(os.isatty, (0, 1, 2))):
        error = "cmd: Failure calling service package: Failed transaction (2147483646)\n"
        raise Exit(2, stderr=error)
    apps = [] if is_play() else state["apps"]
    if arguments[0] == "query-activities":
        if not state["query_activities"]:
            raise Exit(255, stderr="Unknown command: query-activities\n")
        return "".join(f"{app}\n" for app in apps) or "No activities found\n"
    packages = [app.partition("/")[0] for app in apps] + ["com.termux.api"] * state["api"]
    wanted = arguments[-1] if "." in arguments[-1] else ""
    return "".join(f"package:{package}\n" for package in packages if wanted in package)


@command("cmd")
def cmd(state, arguments, stdin):
    if arguments[:1] != ["package"]:
        raise Exit(20, stderr="cmd: Can't find service\n")
    return pm(state, arguments[1:], stdin)


@command("getprop")
def getprop(state, arguments, stdin):
    return state["properties"].get(arguments[0], "") + "\n"


@command("termux-open-url")
def open_url(state, arguments, stdin):
    return am(state, ["start", "-a", "android.intent.action.VIEW", "-d", *arguments], stdin)


@command("termux-wake-lock")
def wake_lock(state, arguments, stdin):
    state["wake_lock"] = True


@command("termux-wake-unlock")
def wake_unlock(state, arguments, stdin):
    state["wake_lock"] = False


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


def is_play():
    return os.environ.get("TERMUX_VERSION", "").startswith("googleplay.")


def answer(state, name, arguments, stdin):
    unserved = name in NOT_IN_PLAY if is_play() else name in API_COMMANDS and not state["api"]
    if unserved or name in state["hangs"]:
        raise Hang
    if name in state["outputs"]:
        return state["outputs"][name]
    return COMMANDS[name](state, arguments, stdin)


def hang(folder):
    """As the real script does: wait on a client that outlives a kill of the script alone."""
    if child := os.fork():
        with open(f"{folder}/hung", "a") as hung:
            print(os.getpid(), child, file=hung)
    time.sleep(120)


def main(folder, name, *arguments):
    arguments = list(arguments)
    reads = (name == "termux-clipboard-set" and not arguments) or name == "cmd"
    stdin = sys.stdin.buffer.read().decode() if reads else ""
    with open(f"{folder}/calls.jsonl", "a") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        print(json.dumps({"command": name, "arguments": arguments, "stdin": stdin}), file=log)
        log.flush()  # A test that sees the new state must also see the call.
        with open(f"{folder}/state.json") as file:
            state = json.load(file)
        try:
            end = Exit(0, answer(state, name, arguments, stdin) or "")
        except Exit as exit:
            end = exit
        except Hang:
            end = None
        with open(f"{folder}/state.new", "w") as file:
            json.dump(state, file, indent=1)
        os.replace(f"{folder}/state.new", f"{folder}/state.json")
    if end is None:
        return hang(folder)
    sys.stdout.buffer.write(end.stdout.encode())
    sys.stderr.buffer.write(end.stderr.encode())
    return end.code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

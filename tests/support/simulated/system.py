"""Packages, properties and the wake lock."""

import os

from tests.support.simulated import STATE, Exit, command, is_play, option

STATE.update(media_keys=[], refuses_preload=False)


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
    if arguments[:2] == ["media_session", "dispatch"]:
        if int(state["properties"]["ro.build.version.sdk"]) < 30:
            raise Exit(0, stderr="No shell command implementation.\n")
        if any(map(os.isatty, (0, 1, 2))):
            raise Exit(2, stderr="cmd: Failure calling service media_session\n")
        state["media_keys"].append(arguments[2])
        return ""
    if arguments[:1] != ["package"]:
        raise Exit(20, stderr="cmd: Can't find service\n")
    return pm(state, arguments[1:], stdin)


@command("coreutils")
def coreutils(state, arguments, stdin):
    if state["refuses_preload"] and os.environ.get("LD_PRELOAD"):
        raise Exit(1, stderr="CANNOT LINK EXECUTABLE\n")


@command("getprop")
def getprop(state, arguments, stdin):
    return state["properties"].get(arguments[0], "") + "\n"


@command("termux-wake-lock")
def wake_lock(state, arguments, stdin):
    state["wake_lock"] = True


@command("termux-wake-unlock")
def wake_unlock(state, arguments, stdin):
    state["wake_lock"] = False

"""Run one command of the simulated phone: `phone_commands.py FOLDER NAME ARGUMENT...`.

Each call is added to FOLDER/calls.jsonl, and reads and changes FOLDER/state.json. The commands are
in simulated/. Few imports, because it starts for every call.
"""

# ruff: noqa: PTH105, PTH120, PTH123

import fcntl
import json
import os
import sys
import time

if __name__ == "__main__":  # Started with -I, which leaves the project out of the path.
    sys.path.append(os.path.dirname(os.path.dirname(os.path.dirname(__file__))))

from tests.support.simulated import API_COMMANDS, COMMANDS, STATE, Exit, Hang, is_play, load

NOT_IN_PLAY = ("termux-torch", "termux-location", "termux-contact-list", "termux-brightness")
NOT_IN_PLAY += ("termux-call-log", "termux-sms-list", "termux-notification-list")
READ_STDIN = ("cmd", "termux-tts-speak")

load()


def answer(state, name, arguments, stdin):
    state["preloaded"] = os.environ.get("LD_PRELOAD", "")
    if is_play() and name in NOT_IN_PLAY:
        if state["play_companion"]:
            return "Establishing connection to Termux:API - try again in a few seconds\n"
        return "Termux:API is not yet available on Google Play - see the tracker for updates\n"
    if name in state["hangs"] or (name in API_COMMANDS and not (state["api"] or is_play())):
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
    reads = (name == "termux-clipboard-set" and not arguments) or name in READ_STDIN
    stdin = sys.stdin.buffer.read().decode() if reads else ""
    with open(f"{folder}/calls.jsonl", "a") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        print(json.dumps({"command": name, "arguments": arguments, "stdin": stdin}), file=log)
        log.flush()  # A test that sees the new state must also see the call.
        with open(f"{folder}/state.json") as file:
            state = STATE | json.load(file)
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

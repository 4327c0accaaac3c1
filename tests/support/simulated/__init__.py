"""The commands of the simulated phone, with their traps. Each module here is one area.

A module is found by itself. It declares commands with `@command`, and the keys that they read or
change with `STATE.update(...)`. Keep its imports few: it is loaded for every call.
"""

import json
import os

COMMANDS = {}
API_COMMANDS = set()
STATE = {}
"""What the areas add to the DEFAULTS of phone.py."""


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


def is_play():
    return os.environ.get("TERMUX_VERSION", "").startswith("googleplay.")


def load():
    for file in sorted(os.listdir(__path__[0])):  # noqa: PTH208
        if file.endswith(".py") and not file.startswith("_"):
            __import__(f"{__name__}.{file.removesuffix('.py')}")

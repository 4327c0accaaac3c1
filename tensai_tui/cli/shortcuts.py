"""`tensai shortcuts`: the home screen's shortcuts, and the hooks of the share sheet."""

import argparse
import shlex

from tensai_tui.cli import output
from tensai_tui.errors import ExitCode
from tensai_tui.i18n import N_, _
from tensai_tui.settings import Settings
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.termux.shortcuts import SCRIPTS, upgrade

_STATES = {
    "tensai": N_("installed"),
    "nobody": N_("not installed"),
    "user": N_("your own file, left as it is"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=_list)
    action("list", _list, N_("which are installed"))
    action("install", _install, N_("add them, and keep any file of yours"))
    action("remove", _remove, N_("remove those that tensai wrote"))


def run(args: argparse.Namespace) -> int:
    upgrade()
    args.action()
    return ExitCode.DONE


def _list() -> None:
    for script in SCRIPTS:
        state = _(_STATES[script.owner()])
        output.say(f"{_(script.title)} — {state}\n  ~/{script.place}")


def _install() -> None:
    settings = Settings()
    for script in SCRIPTS:
        script.install()
    _list()
    for script in SCRIPTS:
        if script.is_hook and script.owner() == "user":
            advice = _("To use tensai from ~/{file}, add this line: {command}")
            command = f'tensai {shlex.join(script.arguments)} "$1"'
            output.note("\n" + advice.format(file=script.place, command=command))
    output.note("\n" + _("For the home screen, add the Termux:Widget app's widget, or refresh it."))
    for key in ("voice.listen", "voice.speak"):
        if not settings[key]:
            advice = _("Asking by voice needs: {command}")
            output.note("\n" + advice.format(command=f"tensai config set {key} true"))
            output.note(_(OPTIONS[key].help))


def _remove() -> None:
    for script in SCRIPTS:
        script.remove()
    _list()

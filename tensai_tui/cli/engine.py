"""`tensai engine`: the model that is kept loaded in the background."""

import argparse

from tensai_tui.cli import output
from tensai_tui.engine import installation
from tensai_tui.engine.local import stop_worker, worker_status
from tensai_tui.errors import ExitCode
from tensai_tui.i18n import N_, _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        choices=("status", "stop"),
        default="status",
        help=N_("stop unloads the model and frees its memory"),
    )
    output.add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.action == "stop":
        from tensai_tui.termux.presence import clear_stale

        was_running = stop_worker()
        clear_stale()
        report = {"running": False, "stopped": was_running}
        text = _("The engine has stopped.") if was_running else _("The engine is not running.")
    else:
        status = worker_status() or {}
        report = {"running": bool(status)} | {k: v for k, v in status.items() if k != "type"}
        if "model" in status:
            text = _(
                "{model} is loaded (process {pid}).\n"
                "Context: {cached} of {context} tokens. Requests under way: {requests}."
            ).format(**status)
        elif status:
            text = _("The engine runs (process {pid}) with no model loaded.").format(**status)
        elif installation.is_installed():
            text = _("The engine is not running.")
        else:
            text = installation.how_to_add()
    if args.json:
        output.emit(report)
    else:
        output.say(text)
    return ExitCode.DONE

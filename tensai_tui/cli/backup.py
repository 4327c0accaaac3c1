"""`tensai backup`: everything that the user made, in one file."""

import argparse

from tensai_tui import paths
from tensai_tui.backup import archive, save
from tensai_tui.cli import output
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help=N_("a file or a folder; by default, Download")
    )
    parser.add_argument(
        "--keys", action="store_true", help=N_("include keys and calendar addresses")
    )
    output.add_yes_flag(parser)


def run(args: argparse.Namespace) -> int:
    file = paths.typed(args.file) if args.file else save.usual_folder()
    if file.is_dir() or (args.file or "").endswith("/"):
        file = save.new_file(file)
    elif archive.is_backup(file):
        output.confirm(_("Replace the backup {file}?").format(file=file), yes=args.yes)
    elif file.exists():
        problem = _("{file} exists and is not a backup. Choose another name.")
        raise UsageError(problem.format(file=file))
    notes = save.save(file.resolve(), with_keys=args.keys)
    output.say(str(file))
    output.note("\n".join([_("The backup is saved."), *notes]))
    return ExitCode.DONE

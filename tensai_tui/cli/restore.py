"""`tensai restore`: a backup takes the place of the present data."""

import argparse
import asyncio

from tensai_tui import paths
from tensai_tui.backup import restore, save
from tensai_tui.cli import output
from tensai_tui.errors import ExitCode, TensaiError
from tensai_tui.i18n import N_, _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help=N_("a backup, or a folder for its newest one")
    )
    output.add_yes_flag(parser)


def run(args: argparse.Namespace) -> int:
    file = paths.typed(args.file) if args.file else save.usual_folder()
    if file.is_dir():
        if not (found := save.backups_in(file)):
            raise TensaiError(_("There is no backup in {folder}.").format(folder=file))
        output.note(str(file := found[0]))
    if not args.yes:
        output.confirm(restore.describe(file) + "\n" + _("Restore this backup?"))
    output.say("\n".join(asyncio.run(restore.restore(file))))
    return ExitCode.DONE

"""`tensai share`: a new chat with something attached. Another app chose it, so nothing is sent."""

import argparse
from pathlib import Path

from tensai_tui.cli import interface
from tensai_tui.cli.attaching import attach
from tensai_tui.cli.values import valid_text
from tensai_tui.documents.attachments import Attachment
from tensai_tui.i18n import N_
from tensai_tui.text import printable, shorten

_NAME_CHARACTERS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("item", metavar="FILE", help=N_("the file to attach"))
    parser.add_argument("--link", action="store_true", help=N_("attach an address, unopened"))


def run(args: argparse.Namespace) -> int:
    warnings: list[str] = []
    if args.link:
        address = printable(valid_text(args.item))
        shared = Attachment(shorten(address, _NAME_CHARACTERS), address)
    else:
        shared = attach(Path(args.item), warnings.append)
    return interface.show(files=[shared], warnings=warnings)

"""`tensai calendar`: private iCal addresses."""

import argparse
import asyncio
import sys
import time

from tensai_tui.cli import output
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.settings import Settings
from tensai_tui.settings.calendars import Feed, feeds, remove
from tensai_tui.store.export import iso_time
from tensai_tui.tools.calendar._sources import age
from tensai_tui.web import calendars
from tensai_tui.web.client import Web


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=_list)
    output.add_json_flag(action("list", _list, N_("each address's host, and its copy's age")))
    add = action("add", _add, N_("add a private iCal address"))
    add.description = _(calendars.WHERE_TO_FIND)
    add.add_argument(
        "address", nargs="?", metavar="ADDRESS", help=N_("leave it out to paste it unseen")
    )
    action("remove", _remove, N_("remove an address and its copy")).add_argument(
        "which", metavar="NUMBER", help=N_("its number in the list, or its host")
    )
    action("refresh", _refresh, N_("fetch each calendar now"))


def run(args: argparse.Namespace) -> int:
    return args.action(args) or ExitCode.DONE


def _list(args: argparse.Namespace) -> None:
    for number, feed in enumerate(found := feeds(), 1):
        if args.json:
            fetched = feed.fetched and iso_time(feed.fetched)
            output.emit({"number": number, "name": feed.name, "fetched": fetched})
        else:
            output.say(f"{number}  {feed.name}, {age(feed, time.time())}")
    if not (found or args.json):
        output.note(_("No calendar address is set. Run: tensai calendar add"))
        output.note(_(calendars.WHERE_TO_FIND))


def _add(args: argparse.Namespace) -> None:
    if not args.address and sys.stdin.isatty():
        output.note(_(calendars.WHERE_TO_FIND))
    feed = calendars.add(args.address or output.read_key(_("Private iCal address") + ": ") or "")
    output.note(_("The address at {host} is saved.").format(host=feed.name))
    _fetch([feed])


def _remove(args: argparse.Namespace) -> None:
    for number, feed in enumerate(feeds(), 1):
        if args.which.lower() in (str(number), feed.name):
            remove(feed)
            output.note(_("The address at {host} and its copy are removed.").format(host=feed.name))
            return
    # The word is not repeated: it may be the address itself.
    raise UsageError(_("There is no such calendar. See: tensai calendar list"))


def _refresh(args: argparse.Namespace) -> int:
    is_done = _fetch(feeds())
    _list(args)
    return ExitCode.DONE if is_done else ExitCode.FAILED


def _fetch(wanted: list[Feed]) -> bool:
    web = Web(Settings(), [])
    problems = asyncio.run(calendars.refresh(web, wanted, calendars.PATIENT_SECONDS))
    failure = _("{host} was not fetched.")
    output.warn([f"{failure.format(host=feed.name)} {why}" for feed, why in problems.items()])
    return not problems

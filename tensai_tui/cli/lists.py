"""`tensai lists`: the lists and notes."""

import argparse

from tensai_tui.cli import output
from tensai_tui.cli.values import valid_text
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.store import Store
from tensai_tui.store.export import iso_time
from tensai_tui.store.lists import Item, title
from tensai_tui.tools.lists._lists import in_use, named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="LIST", help=N_("all of them if left out"))
    output.add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    with Store() as store:
        lists = store.lists.all()
    wanted = named(lists, valid_text(" ".join(args.name)))
    if wanted and wanted not in lists:
        problem = _("You have no list called “{name}”.").format(name=wanted)
        raise UsageError(problem, code="list_not_found")
    names = [wanted] if wanted else in_use(lists)
    if args.json:
        for name in names:
            output.emit({"name": name, "items": list(map(_as_data, lists[name]))})
    elif names:
        output.say("\n\n".join(_as_text(name, lists[name]) for name in names))
    else:
        output.note(_("You have no list yet. Try: add eggs to my shopping list"))
    return ExitCode.DONE


def _as_data(item: Item) -> dict[str, object]:
    return {"id": item.id, "text": item.text, "done": item.done, "created": iso_time(item.created)}


def _as_text(name: str, items: list[Item]) -> str:
    lines = (f"[{'x' if item.done else ' '}] {item.text}" for item in items)
    return "\n".join([title(name), *lines])

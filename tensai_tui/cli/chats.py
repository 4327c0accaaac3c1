"""`tensai chats`: the stored chats."""

import argparse
import json
import sys

from tensai_tui import paths
from tensai_tui.agent.upkeep import erase_chats, open_store
from tensai_tui.cli import output
from tensai_tui.cli.values import number, valid_text
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.settings import Settings
from tensai_tui.store import Chat, Hit, Store, export
from tensai_tui.text import shorten


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=_list)
    listing = action("list", _list, N_("the chats, newest first"))
    show = action("show", _show, N_("print a chat"))
    search = action("search", _search, N_("find the chats that hold some words"))
    rename = action("rename", _rename, N_("give a chat another title"))
    pin = action("pin", _pin, N_("keep a chat at the top of the list"))
    unpin = action("unpin", _pin, N_("put a pinned chat back in its place"))
    saving = action("export", _export, N_("write a chat as Markdown or JSON"))
    delete = action("delete", _delete, N_("delete chats for good"))
    for each in (show, saving):
        each.add_argument("id", nargs="?", metavar="ID", help=N_("the last chat if left out"))
    for each in (rename, pin, unpin):
        each.add_argument("id", metavar="ID")
        each.set_defaults(pinned=each is pin)
    rename.add_argument("words", nargs="+", metavar="TITLE")
    search.add_argument("words", nargs="+", metavar="WORD")
    for each in (listing, search):
        count = number(int, 1, 10**9)
        each.add_argument("-n", "--limit", type=count, default=-1, help=N_("at most this many"))
    parser.set_defaults(limit=-1)
    saving.add_argument("-o", "--output", metavar="FILE", help=N_("a new file; .json means JSON"))
    delete.add_argument("ids", nargs="+", metavar="ID")
    output.add_yes_flag(delete)
    for each in (listing, show, search, rename, pin, unpin, saving, delete):
        output.add_json_flag(each)


def run(args: argparse.Namespace) -> int:
    Settings()  # Every command reports a broken settings file.
    with open_store() as store:
        args.action(store, args)
    return ExitCode.DONE


def _chat(store: Store, chat_id: str | None) -> Chat:
    if chat_id is not None:
        return store.chats.get(valid_text(chat_id), even_damaged=True)
    for chat in store.chats.recent(1):
        return chat
    raise UsageError(_("There is no chat yet."), code="chat_not_found")


def _line(chat_id: str, time: float, title: str) -> str:
    return f"{chat_id}  {export.iso_day(time)}  {shorten(title, 200)}"


def _list(store: Store, args: argparse.Namespace) -> None:
    is_read = sys.stdout.isatty() and not args.json  # A script gets them strictly by use.
    chats = (store.chats.listed if is_read else store.chats.recent)(args.limit)
    for chat in chats:
        if args.json:
            output.emit(_summary(chat))
        else:
            output.say(_line(chat.id, chat.updated, "★ " * (is_read and chat.pinned) + chat.title))
    if not (chats or args.json):
        output.note(_("There is no chat yet."))


def _search(store: Store, args: argparse.Namespace) -> None:
    hits = store.chats.search(valid_text(" ".join(args.words)), args.limit)
    if hits:  # In one write, since there may be thousands.
        output.say("\n".join(map(_hit_as_json if args.json else _hit_as_text, hits)))
    elif not args.json:
        output.note(_("No chat holds those words."))


def _hit_as_json(hit: Hit) -> str:
    found = {"id": hit.chat_id, "title": hit.title, "role": hit.role}
    return json.dumps(found | {"snippet": hit.snippet, "created": export.iso_time(hit.created)})


def _hit_as_text(hit: Hit) -> str:
    return _line(hit.chat_id, hit.created, hit.title) + "\n  " + shorten(hit.snippet, 200)


def _rename(store: Store, args: argparse.Namespace) -> None:
    store.chats.rename(_chat(store, args.id).id, valid_text(" ".join(args.words)))
    _print_changed(store, args)


def _pin(store: Store, args: argparse.Namespace) -> None:
    store.chats.pin(_chat(store, args.id).id, pinned=args.pinned)
    _print_changed(store, args)


def _print_changed(store: Store, args: argparse.Namespace) -> None:
    chat = _chat(store, args.id)
    if args.json:
        output.emit(_summary(chat))
    else:
        output.say(_line(chat.id, chat.updated, "★ " * chat.pinned + chat.title))


def _summary(chat: Chat) -> dict[str, object]:
    return export.summary(chat) | {"pinned": chat.pinned, "kind": chat.kind}


def _show(store: Store, args: argparse.Namespace) -> None:
    chat = _chat(store, args.id)
    messages = store.whole_chat(chat.id)
    if args.json:
        output.emit(export.as_data(chat, messages))
    else:
        output.say(export.as_markdown(chat, messages), end="")


def _export(store: Store, args: argparse.Namespace) -> None:
    if args.output in (None, "-"):
        _show(store, args)
        return
    chat, file = _chat(store, args.id), paths.typed(args.output)
    write = export.as_json if args.json or file.suffix.lower() == ".json" else export.as_markdown
    export.save(file, write(chat, store.whole_chat(chat.id)))


def _delete(store: Store, args: argparse.Namespace) -> None:
    chats = {(chat := _chat(store, chat_id)).id: chat for chat_id in args.ids}
    lines = [_line(chat.id, chat.updated, chat.title) for chat in chats.values()]
    output.confirm("\n".join([*lines, _("Delete for good?")]), yes=args.yes)
    erase_chats(store, *chats)
    for chat in chats.values():
        if args.json:
            output.emit(export.summary(chat))
        else:
            output.say(_("Deleted: {title}").format(title=chat.title))

"""`tensai chats`: the stored chats."""

import argparse
from contextlib import closing
from pathlib import Path

from tensai_tui.agent.session import Session
from tensai_tui.cli import output
from tensai_tui.cli.turns import number, valid_text
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.store import Chat, export
from tensai_tui.text import shorten


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=_list)
    listing = action("list", _list, N_("the chats, newest first"))
    show = action("show", _show, N_("print a chat"))
    search = action("search", _search, N_("find the chats that hold some words"))
    saving = action("export", _export, N_("write a chat as Markdown or JSON"))
    delete = action("delete", _delete, N_("delete chats for good"))
    for each in (show, saving):
        each.add_argument("id", nargs="?", metavar="ID", help=N_("the last chat if left out"))
    search.add_argument("words", nargs="+", metavar="WORD")
    for each in (listing, search):
        count = number(int, 1, 10**9)
        each.add_argument("-n", "--limit", type=count, default=-1, help=N_("at most this many"))
    parser.set_defaults(limit=-1)
    saving.add_argument("-o", "--output", metavar="FILE", help=N_("a new file; .json means JSON"))
    delete.add_argument("ids", nargs="+", metavar="ID")
    output.add_yes_flag(delete)
    for each in (listing, show, search, saving, delete):
        output.add_json_flag(each)


def run(args: argparse.Namespace) -> int:
    with closing(Session.open()) as session:
        args.action(session, args)
    return ExitCode.DONE


def _chat(session: Session, chat_id: str | None) -> Chat:
    if chat_id is not None:
        return session.store.chats.get(valid_text(chat_id))
    for chat in session.store.chats.recent(1):
        return chat
    raise UsageError(_("There is no chat yet."), code="chat_not_found")


def _line(chat_id: str, time: float, title: str) -> str:
    return f"{chat_id}  {export.iso_time(time)[:10]}  {shorten(title, 200)}"


def _list(session: Session, args: argparse.Namespace) -> None:
    chats = session.store.chats.recent(args.limit)
    for chat in chats:
        if args.json:
            output.emit(export.summary(chat))
        else:
            output.say(_line(chat.id, chat.updated, chat.title))
    if not (chats or args.json):
        output.note(_("There is no chat yet."))


def _search(session: Session, args: argparse.Namespace) -> None:
    hits = session.store.chats.search(valid_text(" ".join(args.words)), args.limit)
    for hit in hits:
        if args.json:
            found = {"id": hit.chat_id, "title": hit.title, "role": hit.role}
            output.emit(found | {"snippet": hit.snippet, "created": export.iso_time(hit.created)})
        else:
            output.say(_line(hit.chat_id, hit.created, hit.title))
            output.say("  " + shorten(hit.snippet, 200))
    if not (hits or args.json):
        output.note(_("No chat holds those words."))


def _show(session: Session, args: argparse.Namespace) -> None:
    chat = _chat(session, args.id)
    messages = session.store.messages.page(chat.id)
    if args.json:
        output.emit(export.as_data(chat, messages))
    else:
        output.say(export.as_markdown(chat, messages), end="")


def _export(session: Session, args: argparse.Namespace) -> None:
    if args.output in (None, "-"):
        _show(session, args)
        return
    chat, file = _chat(session, args.id), Path(args.output).expanduser()
    write = export.as_json if args.json or file.suffix.lower() == ".json" else export.as_markdown
    export.save(file, write(chat, session.store.messages.page(chat.id)))


def _delete(session: Session, args: argparse.Namespace) -> None:
    chats = {(chat := _chat(session, chat_id)).id: chat for chat_id in args.ids}
    lines = [_line(chat.id, chat.updated, chat.title) for chat in chats.values()]
    output.confirm("\n".join([*lines, _("Delete for good?")]), yes=args.yes)
    for chat in chats.values():
        session.erase_chat(chat.id)
        if args.json:
            output.emit(export.summary(chat))
        else:
            output.say(_("Deleted: {title}").format(title=chat.title))

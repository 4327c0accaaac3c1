"""`tensai ask`: one turn, for scripts, pipes and SSH."""

import argparse
import fcntl
import gc
import os
import select
import sys
import termios
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tensai_tui.agent.session import Session
from tensai_tui.agent.stored_chat import MESSAGE_BYTES
from tensai_tui.cli import output, turns
from tensai_tui.cli.terminal import TerminalUser, has_controlling_terminal
from tensai_tui.cli.values import not_utf8, number, valid_text
from tensai_tui.cli.views import JsonView, TextView
from tensai_tui.errors import UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.language.patterns import kept_between_runs
from tensai_tui.store.records import Attachment
from tensai_tui.termux.system import is_termux, over_ssh

if TYPE_CHECKING:
    from tensai_tui.cli.voice import VoiceUser

_HINT_SECONDS = 3
_DAY_SECONDS = 86400
# More than the trained reader makes as it loads, none of which is garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 300_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("prompt", nargs="*", metavar="PROMPT", help=N_("the message; - reads stdin too"))
    turns.add_chat_flags(parser)
    add("-f", "--file", action="append", default=[], help=N_("attach a document or a picture"))
    add("-t", "--template", metavar="NAME", help=N_("send this saved prompt"))
    add("--schema", metavar="FILE", help=N_("print only JSON that fits this JSON Schema"))
    add("--listen", action="store_true", help=N_("take the message by voice"))
    add("--speak", action="store_true", help=N_("read the reply aloud"))
    seconds = number(float, 0.001, _DAY_SECONDS)
    add("--timeout", metavar="SECONDS", type=seconds, help=N_("give up after this long"))
    output.add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with kept_between_runs(adding=not args.no_save), closing(Session.open(args.model)) as session:
        if is_termux() and session.store.reminders.all():
            from tensai_tui.cli.reminders import resume

            resume(session.store, quickly=True)  # Now, while no other app covers Termux.
        return _ask(session, args)


def _ask(session: Session, args: argparse.Namespace) -> int:
    deadline = turns.Deadline(args.timeout)
    voice = _voice(session, args, deadline)
    user = voice or TerminalUser(args.allow, session.toolbox)
    schema = _schema(args)
    saved = "" if args.template is None else session.settings.prompt(args.template)
    files = _attachments(args.file, deadline)
    prompt = valid_text(" ".join(word for word in args.prompt if word != "-"))
    if voice and args.listen:
        prompt = f"{prompt} {voice.listen()}".strip()
    # `ssh phone tensai ask hi` leaves stdin open for ever.
    may_hang = bool(prompt or files or saved) and over_ssh() and not has_controlling_terminal()
    reads_stdin = "-" in args.prompt or not (may_hang or sys.stdin.isatty())
    piped = _read_stdin(deadline) if reads_stdin else ""
    message, outside_from = prompt, None
    if saved:
        from tensai_tui.agent.saved_prompts import fill

        message, outside_from = fill(saved, prompt, piped, has_files=bool(files))
        prompt = fill(saved, prompt, has_files=True).text
    if not (message.strip() or piped.strip() or files):
        raise UsageError(_('There is no message. Try: tensai ask "What time is it in Tokyo?"'))
    may_be_unread = not (reads_stdin or sys.stdin.isatty() or _warn_if_unread())
    chat = turns.open_chat(session, args)
    chat.is_script = not sys.stdout.isatty()
    if schema is not None:
        chat.schema = schema
        chat.override(tools=False, thinking=False)
    view = JsonView() if args.json else TextView()
    with turns.offering_what_works(chat):
        after = "" if saved else piped
        turn = chat.send(message, user, files, piped=after, outside_from=outside_from)
    if prompt.strip() and piped.strip():
        from tensai_tui.agent.piped import or_as_document

        turn.way = or_as_document(turn.way, chat, prompt, files, piped)
    if voice:
        code = voice.converse(chat, turn, view)
    else:
        code = turns.play(turn, session, view, deadline, may_block=True)
    if isinstance(view, TextView) and view.is_asking and user.present and not args.no_save:
        output.note(_('To answer: tensai ask -c "…"'))
    if may_be_unread:  # Over a slow link it arrives after the command has started.
        _warn_if_unread()
    return code


def _voice(
    session: Session, args: argparse.Namespace, deadline: turns.Deadline
) -> "VoiceUser | None":
    if not (args.listen or args.speak):
        return None
    from tensai_tui.cli.voice import VoiceUser

    return VoiceUser(session, args, deadline)


def _schema(args: argparse.Namespace) -> dict[str, Any] | None:
    if args.schema is None:
        return None
    if args.thinking or args.tools:
        raise UsageError(_("--schema cannot go with --think or --tools."))
    from tensai_tui.agent.turns.structured import read_schema

    return read_schema(Path(args.schema))


def _attachments(names: list[str], deadline: turns.Deadline) -> list[Attachment]:
    if not names:
        return []
    from tensai_tui.cli.attaching import attach

    return [attach(Path(name), check=deadline.check) for name in names]


def _read_stdin(deadline: turns.Deadline) -> str:
    source, data = sys.stdin.fileno(), bytearray()

    def is_ready(seconds: float | None) -> bool:
        return bool(select.select([source], [], [], seconds)[0])

    patience = min(deadline.left() or _HINT_SECONDS, _HINT_SECONDS)
    if not (sys.stdin.isatty() or is_ready(patience)):
        output.note(_("Waiting for stdin. If there is none, add: < /dev/null"))
    # Not `read()`: it stops short on a pipe that a parent left non-blocking.
    while True:
        if not is_ready(deadline.left()):
            raise deadline.missed()
        if not (chunk := os.read(source, 65536)):
            break
        data += chunk
        if len(data) > MESSAGE_BYTES:
            raise UsageError(_("A message can have at most 1 MB."), code="too_long")
    if b"\0" in data:
        raise not_utf8()
    text = valid_text(data.decode("utf-8-sig", "surrogateescape"))
    return text.rstrip("\r\n")


def _warn_if_unread() -> bool:
    with suppress(OSError):
        if any(fcntl.ioctl(sys.stdin, termios.FIONREAD, bytes(4))):
            output.note(_('stdin was not read. Over SSH, ask for it with -: tensai ask "…" -'))
            return True
    return False

"""`tensai chat`: a line in, a reply out, and nothing redrawn. For slow links and screen readers."""

import argparse
import io
import sys
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.saved_prompts import fill
from tensai_tui.agent.session import Session
from tensai_tui.agent.stored_chat import CHAT_DELETED, MESSAGE_BYTES
from tensai_tui.cli import output, signals, turns
from tensai_tui.cli.attaching import attach
from tensai_tui.cli.reminders import watching
from tensai_tui.cli.terminal import TerminalUser
from tensai_tui.cli.values import valid_text
from tensai_tui.cli.views import TextView
from tensai_tui.commands import Commands, split
from tensai_tui.documents.attachments import Attachment
from tensai_tui.documents.pictures.newest import newest
from tensai_tui.errors import ExitCode, TensaiError, UsageError
from tensai_tui.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    turns.add_chat_flags(parser)


def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    with closing(Session.open(args.model)) as session:
        user = TerminalUser(args.allow, session.toolbox)
        chat = turns.open_chat(session, args)
        if sys.stdin.isatty():
            with suppress(ImportError):
                import_module("readline")  # Editing, history, and lines past 4,096 bytes.
            output.note(_("Type a message, or /help. Ctrl+C stops a reply; Ctrl+D leaves."))
            chat.warm_in_background(user)
        with watching():
            return _Talk(chat, user, args).run()


def _read_line() -> str | None:
    if sys.stdin.isatty() and sys.stdout.isatty():
        try:
            return input("> ")
        except EOFError:
            output.say()
            return None
    if sys.stdin.isatty():
        output.note("> ", end="")
    line = sys.stdin.readline(MESSAGE_BYTES + 2)
    if len(line.rstrip("\r\n")) > MESSAGE_BYTES:  # Its end must not become the next message.
        raise UsageError(_("A message can have at most 1 MB."), code="too_long")
    return line.rstrip("\r\n") if line else None


class _Talk:
    def __init__(self, chat: Conversation, user: TerminalUser, args: argparse.Namespace) -> None:
        self._chat, self._user, self._args = chat, user, args
        self._files: list[Attachment] = []
        self._view = TextView(plain=True)
        self._commands = Commands(chat.session.toolbox, chat.session.settings, headless=True)
        self._leaving = False

    def run(self) -> int:
        """A person has seen each failure; a script gets the exit code of the last."""
        code = 0
        while not self._leaving and (line := _read_line()) is not None:
            try:
                code = self._handle(valid_text(line)) or code
            except TensaiError as error:
                output.report(error)
                code = error.exit_code
            except KeyboardInterrupt:
                if signals.told_to_leave() or not sys.stdin.isatty():
                    raise
        return ExitCode.DONE if sys.stdin.isatty() else code

    def _handle(self, line: str) -> int:
        name, text = split(line.strip()) or ("", "")
        self._chat.session.settings.refresh()
        if name and not self._commands.get(name):
            self._chat.session.toolbox.look_for()
        if not (command := self._commands.get(name)):
            if name.isalpha():  # "/2 of what?" is a message.
                problem = _("There is no command /{name}. /help lists them.")
                raise UsageError(problem.format(name=name))
            return self._send(line) if line.strip() or self._has_picture() else ExitCode.DONE
        if command.prompt:
            return self._send(fill(command.prompt, text, has_files=bool(self._files)).text)
        if tool := command.tool:
            arguments = self._commands.arguments(tool, line.strip())
            events = self._chat.run_tool(tool.name, arguments, self._user, line)
            turns.show_all(events, self._view)
            return ExitCode.DONE
        return self._run_own(command.name, text)

    def _run_own(self, name: str, text: str) -> int:
        match name:
            case "help":
                groups = self._commands.by_group(user_present=self._user.present)
                for heading, commands in groups.items():
                    lines = (f"{each.typed} — {_(each.title)}" for each in commands)
                    output.note("\n".join([f"\n{heading}", *lines]))
            case "new":
                self._chat, self._files = turns.flagged_chat(self._chat.session, self._args), []
                output.note(_("New chat."))
            case "attach":
                return self._attach(Path(text.strip("'\"")))
            case "photo" | "screenshot":
                return self._attach(newest(name), text)
            case "retry":
                return self._retry()
            case "quit":
                self._leaving = True
        return ExitCode.DONE

    def _has_picture(self) -> bool:
        """Then Enter alone shows its text."""
        return any(file.picture or file.is_scan for file in self._files)

    def _attach(self, path: Path, question: str = "") -> int:
        self._files.append(file := attach(path))
        if question:
            output.note(f"+ {file.name}")
            return self._send(question)
        output.note(_("{name} goes with your next message.").format(name=file.name))
        return ExitCode.DONE

    def _send(self, line: str) -> int:
        if self._chat.id and not self._chat.store.chats.find(self._chat.id):
            output.note(_(CHAT_DELETED))
        with turns.offering_what_works(self._chat):
            turn = self._chat.send(line, self._user, self._files)
        self._files = []
        return turns.play(turn, self._chat.session, self._view)

    def _retry(self) -> int:
        sent = [message for message in self._chat.history() if message.role == "user"]
        if not sent or sent[-1].sent.direct:
            raise UsageError(_("There is no reply to try again."))
        return turns.play(
            self._chat.resend(sent[-1].id, self._user), self._chat.session, self._view
        )

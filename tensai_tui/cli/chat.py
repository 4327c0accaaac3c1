"""`tensai chat`: a line in, a reply out, and nothing redrawn. For slow links and screen readers."""

import argparse
import io
import sys
from contextlib import ExitStack, closing, suppress
from importlib import import_module
from pathlib import Path

from tensai_tui.agent.attachments import Attachment, read_attachment
from tensai_tui.agent.conversation import MESSAGE_BYTES, Conversation
from tensai_tui.cli import output, signals, turns
from tensai_tui.cli.terminal import TerminalUser
from tensai_tui.cli.views import TextView
from tensai_tui.errors import ExitCode, TensaiError, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.tools.registry import all_tools, enabled_tools

_COMMANDS = {
    "/new": N_("Start a new chat"),
    "/retry": N_("Answer the last message again"),
    "/attach FILE": N_("Add a file to the next message"),
    "/quit": N_("Leave"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    turns.add_chat_flags(parser)


def run(args: argparse.Namespace) -> int:
    user = TerminalUser(args.allow)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    with turns.open_chat(args) as chat:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import_module("readline")  # Editing, history, and lines past 4,096 bytes.
            output.note(_("Type a message, or /help. Ctrl+C stops a reply; Ctrl+D leaves."))
            chat.session.warm_in_background(chat, user)
        with closing(_Talk(chat, user, args)) as talk:
            return talk.run()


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
        self._new_chats = ExitStack()

    def run(self) -> int:
        """A person has seen each failure; a script gets the exit code of the last."""
        code = 0
        while (line := _read_line()) is not None and line.strip().lower() not in ("/quit", "/exit"):
            try:
                code = self._handle(turns.valid_text(line)) or code
            except TensaiError as error:
                output.report(error)
                code = error.exit_code
            except KeyboardInterrupt:
                if signals.told_to_leave() or not sys.stdin.isatty():
                    raise
        return ExitCode.DONE if sys.stdin.isatty() else code

    def close(self) -> None:
        self._new_chats.close()

    def _handle(self, line: str) -> int:
        chat = self._chat
        first, _space, rest = line.strip().partition(" ")
        match first.lower():
            case "":
                pass
            case "/help":
                self._help()
            case "/new":
                new = turns.flagged_chat(chat.session, self._args)
                self._chat, self._files = self._new_chats.enter_context(new), []
                output.note(_("New chat."))
            case "/attach":
                self._files.append(read_attachment(Path(rest.strip().strip("'\""))))
                output.note(
                    _("{name} goes with your next message.").format(name=self._files[-1][0])
                )
            case "/retry":
                return self._retry()
            case command if command.startswith("/") and command[1:].isalpha():
                self._run_tool(command[1:], rest, line)
            case _:
                turns.announce_model(chat.session)
                turn = chat.send(line, self._user, self._files)
                self._files = []
                return turns.play(turn, self._view)
        return ExitCode.DONE

    def _retry(self) -> int:
        sent = [message for message in self._chat.history() if message.role == "user"]
        if not sent or sent[-1].data.get("direct"):
            raise UsageError(_("There is no reply to try again."))
        turns.announce_model(self._chat.session)
        return turns.play(self._chat.resend(sent[-1].id, self._user), self._view)

    def _run_tool(self, command: str, text: str, line: str) -> None:
        tools = {tool.slash.name: tool for tool in all_tools().values() if tool.slash}
        if not (tool := tools.get(command)):
            raise UsageError(
                _("There is no command /{name}. /help lists them.").format(name=command)
            )
        self._chat.session.settings.refresh()
        events = self._chat.run_tool(tool.name, tool.slash_arguments(text), self._user, line)
        turns.show_all(events, self._view)

    def _help(self) -> None:
        commands = {command: _(text) for command, text in _COMMANDS.items()}
        for tool in enabled_tools(self._chat.session.settings, user_present=self._user.present):
            if tool.slash:
                commands[f"/{tool.slash.name} {tool.slash.example}".strip()] = _(tool.title)
        output.note("\n".join(f"{command} — {text}" for command, text in commands.items()))

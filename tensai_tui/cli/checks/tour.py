"""`tensai doctor --phone`: each phone tool run once, with the user saying what happened.

Android reports success for much that it drops, so only someone looking at the phone can tell.
"""

import asyncio
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext

from tensai_tui.agent.session import Session
from tensai_tui.cli.output import is_yes, note
from tensai_tui.cli.reminders import watching
from tensai_tui.i18n import _
from tensai_tui.settings import Settings
from tensai_tui.store import Store
from tensai_tui.tools import Tool, Trial
from tensai_tui.tools.toolbox import Toolbox, load_toolbox, why_off


def _read(prompt: str) -> str:
    note(prompt, end=" ")
    if not (line := sys.stdin.buffer.readline()):
        raise EOFError
    return line.decode(errors="replace").strip()


def _agrees(question: str) -> bool:
    """Enter alone is no answer: the report would take it for a failure."""
    while not (answer := _read(f"{question} {_('[y/n]')}")):
        pass
    return is_yes(answer)


class _Agreed:
    """The user, who has just read what the step does and said yes."""

    present = True

    async def confirm(self, tool: str, question: str) -> bool:
        return True

    async def ask(self, question: str, options: Sequence[str]) -> str | None:
        return None


def _run(session: Session, tool: Tool, arguments: dict[str, str]) -> str:
    """Show the tool's answer, and give the code of its failure, if any."""
    result = asyncio.run(session.executor(_Agreed()).result(tool.name, arguments))
    note(result.output)
    return result.code


def _try(session: Session, tool: Tool, trial: Trial) -> str:
    """What the report says of the step: fixed words and codes, never the phone's data."""
    note(f"\n{_(tool.title)}")
    reason = why_off(tool, session.settings)
    if trial.setting and not session.settings[trial.setting]:
        reason = reason or _("{key} is empty").format(key=trial.setting)
    if reason:
        note(_("Skipped: {reason}.").format(reason=reason))
        return "off"
    note(_(trial.does))
    if not _agrees(_("Try it?")):
        return "skipped"
    arguments = {name: value or _read(_("Name:")) for name, value in trial.arguments.items()}
    while True:
        start = time.monotonic()
        code = _run(session, tool, arguments)
        took = f"{time.monotonic() - start:.1f} s"
        if not code:
            break
        # The first call only opens Android's dialog.
        if code != "permission" or not _agrees(_("Try again?")):
            return f"failed ({code}), {took}"
    try:
        works = _agrees(_(trial.question))
        return f"works, {took}" if works else f"failed (seen by the user), {took}"
    finally:
        if trial.undo:
            _run(session, tool, trial.undo)


def steps(toolbox: Toolbox) -> list[tuple[Tool, Trial]]:
    tried = ((tool, tool.checks.trial) for tool in toolbox.values() if tool.checks.trial)
    return sorted(tried, key=lambda step: step[1].rank)


def walk(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each tool with its result, until the end or until the user leaves."""
    note("\n" + _("Come back to Termux after each app opens. Ctrl+C ends with the report so far."))
    toolbox = load_toolbox()
    try:
        for tool, trial in steps(toolbox):
            session = Session(settings, Store(saved=trial.is_kept), toolbox)
            with closing(session), watching() if trial.is_kept else nullcontext():
                result = _try(session, tool, trial)
            yield tool.name, result
    except (EOFError, KeyboardInterrupt):
        note()

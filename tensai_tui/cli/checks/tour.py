"""`tensai doctor --phone`: each phone tool run once, with the user saying what happened.

Android reports success for much that it drops, so only someone looking at the phone can tell.
"""

import asyncio
import sys
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tensai_tui.cli.output import is_yes, note
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.settings import Settings
from tensai_tui.store import Store
from tensai_tui.tools.context import Context
from tensai_tui.tools.registry import all_tools, enabled_tools, why_off
from tensai_tui.tools.runner import SECONDS


class Step(NamedTuple):
    tool: str
    arguments: dict[str, str]
    does: str
    question: str = N_("Did it open, as described?")


_TEST = "tensai test"
_IS_IT_RIGHT = N_("Is that right?")

# fmt: off
STEPS = (
    Step("device_info", {}, N_("Reads the battery level."), _IS_IT_RIGHT),
    Step("copy_text", {"text": _TEST}, N_('Replaces the clipboard with "tensai test".'),
         N_("Long-press and Paste to see. Is it there?")),
    Step("read_clipboard", {}, N_("Shows the clipboard."), _IS_IT_RIGHT),
    Step("torch", {"state": "on"}, N_("Turns the torch on, then off."), N_("Is the light on?")),
    Step("set_timer", {"duration": "30 seconds", "label": _TEST},
         N_("Starts a timer of 30 seconds in Clock.")),
    Step("set_alarm", {"time": "07:05", "days": "every Sunday", "label": _TEST},
         N_("Sets an alarm for Sundays at 07:05. Delete it afterwards.")),
    Step("add_event", {"title": _TEST, "when": "tomorrow at 2pm"},
         N_("Opens a new event for tomorrow at 14:00. Do not save it.")),
    Step("draft_sms", {"to": "+1 202 555 0100", "body": _TEST},
         N_("Opens a text message to a made-up number. Do not send it.")),
    Step("draft_email", {"to": "test@example.org", "subject": _TEST, "body": _TEST},
         N_("Opens an e-mail with a subject and a text. Do not send it.")),
    Step("open_app", {"name": "settings"}, N_("Opens Android's Settings.")),
    Step("open_link", {"url": "https://example.org/"},
         N_("Opens https://example.org/ in your browser.")),
    Step("play_media", {"query": "Mozart"}, N_("Asks your music app to play Mozart.")),
    Step("find_contact", {"name": ""}, N_("Looks up a contact that you name."), _IS_IT_RIGHT),
    Step("read_calendar", {}, N_("Lists today's events."), _IS_IT_RIGHT),
    Step("get_location", {}, N_("Shows your position, to about 1 km."), _IS_IT_RIGHT),
)
# fmt: on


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


def _run(name: str, arguments: dict[str, str], settings: Settings) -> str:
    """Show the tool's answer, and give the code of its failure, if any."""
    tool = all_tools()[name]
    enabled = frozenset(each.name for each in enabled_tools(settings))
    try:
        with Store(saved=False) as store:
            ctx = Context(name, settings, store, _Agreed(), enabled=enabled)
            call = tool.function(ctx, **tool.bind(arguments))
            note(asyncio.run(asyncio.wait_for(call, SECONDS[tool.level])))
    except Exception as error:
        note(str(error))
        return error.code if isinstance(error, TensaiError) else type(error).__name__
    return ""


def _try(step: Step, settings: Settings) -> str:
    """What the report says of the step: fixed words and codes, never the phone's data."""
    tool = all_tools()[step.tool]
    note(f"\n{_(tool.title)}")
    reason = why_off(tool, settings)
    if step.tool == "read_calendar" and not settings["calendar.paths"]:
        reason = reason or _("calendar.paths is empty")
    if reason:
        note(_("Skipped: {reason}.").format(reason=reason))
        return "off"
    note(_(step.does))
    if not _agrees(_("Try it?")):
        return "skipped"
    arguments = {name: value or _read(_("Name:")) for name, value in step.arguments.items()}
    while True:
        start = time.monotonic()
        code = _run(step.tool, arguments, settings)
        took = f"{time.monotonic() - start:.1f} s"
        if not code:
            break
        # The first call only opens Android's dialog.
        if code != "permission" or not _agrees(_("Try again?")):
            return f"failed ({code}), {took}"
    try:
        return (
            f"works, {took}" if _agrees(_(step.question)) else f"failed (seen by the user), {took}"
        )
    finally:
        if step.tool == "torch":
            _run("torch", {"state": "off"}, settings)


def walk(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each tool with its result, until the end or until the user leaves."""
    note("\n" + _("Come back to Termux after each app opens. Ctrl+C ends with the report so far."))
    try:
        for step in STEPS:
            yield step.tool, _try(step, settings)
    except (EOFError, KeyboardInterrupt):
        note()

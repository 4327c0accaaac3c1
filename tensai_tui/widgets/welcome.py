"""The empty chat: the user's day or some sentences to tap, and the way to a model if need be."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from rich.text import Text

from tensai_tui.agent.conversation import Conversation
from tensai_tui.engine import installation
from tensai_tui.i18n import _
from tensai_tui.text import shorten
from tensai_tui.tools.groups import things_to_try
from tensai_tui.tools.plan import Nobody
from tensai_tui.widgets.entries import Button, Entry
from tensai_tui.widgets.rows import Drawn, Heading, Note

_DAY_LINES = 6


class Starts(Protocol):
    def action_begin(self, text: str) -> None: ...
    def action_command(self, name: str, text: str = "") -> None: ...


class _ModelOffer(Note):
    def __init__(self, text: str, starts: Starts) -> None:
        super().__init__(text, "")
        self._starts = starts

    def buttons(self) -> list[Button]:
        return [Button(_("Get a model"), partial(self._starts.action_command, "model"))]


def day_ahead(chat: Conversation) -> list[str]:
    """A heading and its lines, if there are any. It reads files, so call it in a thread."""
    from tensai_tui.tools.mine._day import glance

    return glance(chat.session.context(Nobody(present=True)))


def welcome(
    chat: Conversation, starts: Starts, *, has_model: bool, day: Sequence[str] = ()
) -> list[Entry]:
    opening = _day(day) if day else _to_try(chat, starts)
    if has_model:
        return [*opening, Note(_("Ask anything, or type / for a command."))]
    if not installation.is_installed():
        return [*opening, Note(installation.how_to_add(), "")]
    return [*opening, _ModelOffer(_("To talk freely, you need a model."), starts)]


def _day(day: Sequence[str]) -> list[Entry]:
    heading, *lines = day
    shown = lines[:_DAY_LINES]
    if lines[_DAY_LINES:]:
        shown.append(_("and {count} more").format(count=len(lines) - _DAY_LINES))
    rows = Drawn(lambda width: [Text(f"  {shorten(line, width - 2)}") for line in shown])
    rows.above = rows.below = 0
    return [Heading(heading), rows]


def needs_model(chat: Conversation, starts: Starts) -> list[Entry]:
    """In answer to a message that could not be sent."""
    if not installation.is_installed():
        kept = Note(_("That needs a model. Nothing was sent or lost."), "")
        return [kept, Note(installation.how_to_add(), ""), *_to_try(chat, starts)]
    problem = _("That needs a model, and there is none yet. Nothing was sent or lost.")
    return [_ModelOffer(problem, starts), *_to_try(chat, starts)]


def _to_try(chat: Conversation, starts: Starts) -> list[Entry]:
    session = chat.session
    tries = things_to_try(session.toolbox.enabled_names(session.settings))
    if not (tries and chat.options.tools and session.settings["tools.instant"]):
        return []
    entries: list[Entry] = [Note(_("Tap one to try it. These need no model:"))]
    for sentence in tries:
        entries.append(note := Note(f"  {sentence}", "primary", above=0, below=0))
        note.action = partial(starts.action_begin, sentence)
    return entries

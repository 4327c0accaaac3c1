"""The list of chats: search, open, rename, export, delete."""

import os
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from tensai_tui.i18n import _
from tensai_tui.language.display import format_day
from tensai_tui.screens.dialogs import choose, enter
from tensai_tui.screens.page import MenuPage
from tensai_tui.screens.shell import Shell
from tensai_tui.store import Chat
from tensai_tui.store.export import as_json, as_markdown, save
from tensai_tui.text import fold, shorten, words
from tensai_tui.widgets.attempt import attempt
from tensai_tui.widgets.bars import Hint
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.prompt import Field
from tensai_tui.widgets.rows import Note, Row

_PAGE = 40
_SEARCH_PAUSE_SECONDS = 0.15
_TITLE_CHARACTERS = 100
#: Where termux-setup-storage puts Android's Download folder, which other apps can read.
_DOWNLOADS = "~/storage/downloads"


class _ChatRow(Row):
    chat_id = ""


class ChatsScreen(MenuPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+d", "on_selected('delete')", priority=True),
        Binding("ctrl+e", "on_selected('export')", priority=True),
        Binding("ctrl+r", "on_selected('rename')", priority=True),
    ]

    def __init__(self, open_id: str, open_chat: Callable[[str], None], query: str = "") -> None:
        super().__init__()
        self._open_id, self._open_chat = open_id, open_chat
        self._search = Field(query, _("Search in all chats"))
        self._searched = query
        self._pause: Timer | None = None
        self._wanted = _PAGE
        self.menu.load_later = self._load_later

    def heading(self) -> str:
        return _("Your chats")

    def hints(self) -> list[Hint]:
        hints = [
            Hint("^R", _("Rename"), "on_selected('rename')"),
            Hint("^E", _("Export"), "on_selected('export')"),
            Hint("^D", _("Delete"), "on_selected('delete')"),
        ]
        return hints if self.menu.selected else []

    def foot(self) -> ComposeResult:
        yield self._search

    def rows(self) -> list[Entry]:
        if self._searched.strip():
            return [*self._matches()] or [Note(_("No chat has these words."))]
        return self._recent(self._wanted) or [Note(_("No chats yet."))]

    def _recent(self, limit: int, offset: int = 0) -> list[Entry]:
        chats = self.app.session.store.chats.recent(limit, offset)
        return [self._row(chat.id, chat.title, chat.updated) for chat in chats]

    def _matches(self) -> Iterator[Entry]:
        chats = self.app.session.store.chats
        hits = chats.search(self._searched)
        # The index holds messages only, and a chat may have been renamed.
        wanted, found = words(self._searched), {hit.chat_id for hit in hits}
        titled = (chat for chat in chats.recent() if all(w in fold(chat.title) for w in wanted))
        for chat in [chat for chat in titled if wanted and chat.id not in found][:_PAGE]:
            yield self._row(chat.id, chat.title, chat.updated)
        for hit in hits:
            snippet = "" if hit.snippet == hit.title else _around(wanted, hit.snippet)
            yield self._row(hit.chat_id, hit.title, hit.created, snippet)

    def _row(self, chat_id: str, title: str, seconds: float, snippet: str = "") -> Row:
        row = _ChatRow(
            title or _("Untitled"),
            partial(self._open, chat_id),
            relative_date(seconds),
            snippet,
            more=partial(self._more, chat_id),
            one_line=True,
        )
        row.chat_id = chat_id
        return row

    def _load_later(self) -> None:
        if len(self.menu.entries) == self._wanted and not self._searched.strip():
            self.menu.entries += self._recent(_PAGE, self._wanted)
            self._wanted += _PAGE
            self.menu.redraw()

    def on_input_changed(self) -> None:
        if self._pause:
            self._pause.stop()
        self._pause = self.set_timer(_SEARCH_PAUSE_SECONDS, partial(attempt, self, self._refilter))

    def _refilter(self) -> None:
        if self._search.value != self._searched:
            self._searched, self._wanted = self._search.value, _PAGE
            self.menu.show([])
            self.reload()

    def on_key(self, event: events.Key) -> None:
        attempt(self, self._refilter)  # A key must act on what was typed, even before the pause.

    def action_on_selected(self, verb: str) -> None:
        self._refilter()
        if self.menu.selected and isinstance(row := self.menu.selected[0], _ChatRow):
            attempt(self, partial(self._do, verb, row.chat_id))

    async def _more(self, chat_id: str) -> None:
        verbs = {"rename": _("Rename"), "export": _("Export"), "delete": _("Delete")}
        title = self.app.session.store.chats.get(chat_id).title
        if verb := await choose(self.app, title or _("Untitled"), verbs):
            await self._do(verb, chat_id)

    async def _do(self, verb: str, chat_id: str) -> None:
        chat = self.app.session.store.chats.get(chat_id)
        if verb == "rename":
            await rename(self.app, chat)
        elif verb == "export":
            await export(self.app, chat)
        else:
            if chat_id == self._open_id:
                self._open_chat("")
                self._open_id = ""
            self.app.banner.delete(chat_id)
        self.reload()

    def _open(self, chat_id: str) -> None:
        if chat_id != self._open_id:
            self._open_chat(chat_id)
        self.action_back()


def relative_date(seconds: float) -> str:
    moment, now = datetime.fromtimestamp(seconds).astimezone(), datetime.now().astimezone()
    minutes, days = int(now.timestamp() - seconds) // 60, (now.date() - moment.date()).days
    if minutes < 1:
        return _("just now")
    if minutes < 60:
        return _("{count} min ago").format(count=minutes)
    if days < 1:
        return _("{count} h ago").format(count=minutes // 60)
    if days < 7:
        return _("yesterday") if days == 1 else _("{count} days ago").format(count=days)
    return format_day(moment.date()).partition(" ")[2]


def _around(wanted: list[str], text: str) -> str:
    """The part of `text` that starts just before the first of the `wanted` words."""
    parts = text.split()
    places = (n for n, part in enumerate(parts) if any(word in fold(part) for word in wanted))
    start = max(next(places, 0) - 2, 0)
    return "…" * bool(start) + " ".join(parts[start:])


async def rename(app: Shell, chat: Chat, title: str = "") -> None:
    if chosen := title or await enter(app, _("Rename"), chat.title):
        app.session.store.chats.rename(chat.id, shorten(chosen, _TITLE_CHARACTERS))


async def export(app: Shell, chat: Chat) -> None:
    if not (kind := await choose(app, _("Export"), {"md": "Markdown", "json": "JSON"})):
        return

    def write(path: str) -> None:
        render = as_json if kind == "json" else as_markdown
        file = Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on ~nobody)
        save(file, render(chat, app.session.store.messages.page(chat.id)))
        app.notify(_("Saved as {file}").format(file=file.absolute()))

    folder = _DOWNLOADS if Path(_DOWNLOADS).expanduser().is_dir() else "~"
    name = "-".join(words(chat.title)[:5])[:40] or chat.id
    await enter(app, _("Save as"), f"{folder}/{name}.{kind}", check=write)

"""The list of chats: search, open, rename, pin, export, delete."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from itertools import groupby, islice
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from tensai_tui import paths
from tensai_tui.i18n import _
from tensai_tui.language.display import format_day
from tensai_tui.screens.dialogs import choose, enter
from tensai_tui.screens.page import MenuPage
from tensai_tui.screens.shell import Shell
from tensai_tui.store import Chat
from tensai_tui.store.chats import Chats
from tensai_tui.store.export import as_json, as_markdown, save
from tensai_tui.text import fold, words
from tensai_tui.widgets.attempt import attempt
from tensai_tui.widgets.bars import Hint
from tensai_tui.widgets.entries import WHOLE, Entry
from tensai_tui.widgets.prompt import Field
from tensai_tui.widgets.rows import Heading, Note, Row

_PAGE = 40
_SEARCH_PAUSE_SECONDS = 0.15
_KEYS = {"r": "rename", "e": "export", "d": "delete", "t": "pin", "x": "select", "a": "all"}


class _ChatRow(Row):
    chat_id = ""


def _group(chat: Chat) -> str:
    if chat.pinned:
        return _("Pinned")
    return _("Conversations") if chat.kind == "talk" else _("Actions and scripts")


class ChatsScreen(MenuPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"ctrl+{key}", f"on_selected('{verb}')", priority=True)
        for key, verb in _KEYS.items()
    ]

    def __init__(self, open_id: str, open_chat: Callable[[str], None], query: str = "") -> None:
        super().__init__()
        self._open_id, self._open_chat = open_id, open_chat
        self._search = Field(query, _("Search in all chats"))
        self._searched = query
        self._pause: Timer | None = None
        self._wanted = _PAGE
        #: The chats that are ticked for deleting. While there are some, a tap ticks.
        self._ticked: set[str] = set()
        self.menu.load_later = self._load_later

    @property
    def _chats(self) -> Chats:
        return self.app.session.store.chats

    def heading(self) -> str:
        if self._ticked:
            return _("Selected: {count}").format(count=len(self._ticked))
        return _("Your chats")

    def hints(self) -> list[Hint]:
        if self._ticked:
            labels = {"a": _("Whole group"), "d": _("Delete")}
        elif self.menu.selected:
            labels = {"t": _("Pin"), "x": _("Select"), "d": _("Delete")}
        else:
            return []
        keys = [
            Hint(f"^{key.upper()}", label, f"on_selected('{_KEYS[key]}')")
            for key, label in labels.items()
        ]
        return keys if self._ticked else keys + super().hints()

    def foot(self) -> ComposeResult:
        yield self._search

    def rows(self) -> list[Entry]:
        if self._searched.strip():
            return [*self._matches()] or [Note(_("No chat has these words."))]
        return [*self._listed()] or [Note(_("No chats yet."))]

    def _listed(self) -> Iterator[Entry]:
        chats = self._chats.listed(self._wanted)
        has_groups = any(chat.pinned or chat.kind != "talk" for chat in chats)
        for group, members in groupby(chats, _group):
            if has_groups:
                yield Heading(group)
            yield from (self._row(chat.id, chat.title, chat.updated) for chat in members)

    def _matches(self) -> Iterator[Entry]:
        hits = self._chats.search(self._searched)
        # The index holds messages only, and a chat may have been renamed.
        wanted, found = words(self._searched), {hit.chat_id for hit in hits}
        titled = (
            chat_id
            for chat_id, title in self._chats.titles()
            if wanted and chat_id not in found and all(map(fold(title).__contains__, wanted))
        )
        for chat in filter(None, map(self._chats.find, islice(titled, _PAGE))):
            yield self._row(chat.id, chat.title, chat.updated)
        for hit in hits:
            snippet = "" if hit.snippet == hit.title else _around(wanted, hit.snippet)
            yield self._row(hit.chat_id, hit.title, hit.created, snippet)

    def _row(self, chat_id: str, title: str, seconds: float, snippet: str = "") -> Row:
        mark = ("✓ " if chat_id in self._ticked else "○ ") * bool(self._ticked)
        row = _ChatRow(
            mark + (title or _("Untitled")),
            partial(self._do, "select", chat_id) if self._ticked else partial(self._open, chat_id),
            relative_date(seconds),
            snippet,
            more=partial(self._more, chat_id),
            one_line=True,
        )
        row.chat_id = chat_id
        return row

    def _shown(self) -> list[_ChatRow]:
        return [row for row in self.menu.entries if isinstance(row, _ChatRow)]

    def _load_later(self) -> None:
        if len(self._shown()) == self._wanted and not self._searched.strip():
            self._wanted += _PAGE
            self.reload()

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
        elif verb == "delete" and self._ticked:
            self._delete(self._ticked)

    def action_back(self) -> None:
        if self._ticked:
            self._ticked = set()
            self.reload()
        else:
            super().action_back()

    async def _more(self, chat_id: str) -> None:
        chat = self._chats.get(chat_id, even_damaged=True)
        verbs = {"rename": _("Rename"), "export": _("Export"), "delete": _("Delete")}
        verbs |= {"pin": _("Unpin") if chat.pinned else _("Pin"), "select": _("Select")}
        if verb := await choose(self.app, chat.title or _("Untitled"), verbs):
            self._ticked = set() if verb == "delete" else self._ticked
            await self._do(verb, chat_id)

    async def _do(self, verb: str, chat_id: str) -> None:
        chat = self._chats.get(chat_id, even_damaged=True)
        match verb:
            case "rename":
                await rename(self.app, chat)
            case "export":
                await export(self.app, chat)
            case "pin":
                self._chats.pin(chat_id, pinned=not chat.pinned)
            case "select":
                self._ticked ^= {chat_id}
            case "all" if self._searched.strip():
                self._ticked |= {row.chat_id for row in self._shown()}
            case "all":
                group = _group(chat)
                self._ticked |= {each.id for each in self._chats.listed() if _group(each) == group}
            case _:
                self._delete(self._ticked or {chat_id})
        self.reload()
        for row in self._shown() if verb in ("pin", "rename") else ():  # It may have moved.
            if row.chat_id == chat_id:
                self.menu.select((row, WHOLE))

    def _delete(self, chat_ids: set[str]) -> None:
        if self._open_id in chat_ids:
            self._open_chat("")
            self._open_id = ""
        self.app.banner.delete(*chat_ids)
        self._ticked = set()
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
        app.session.store.chats.rename(chat.id, chosen)


async def export(app: Shell, chat: Chat) -> None:
    if not (kind := await choose(app, _("Export"), {"md": "Markdown", "json": "JSON"})):
        return

    def write(path: str) -> None:
        render = as_json if kind == "json" else as_markdown
        file = paths.typed(path)
        save(file, render(chat, app.session.store.whole_chat(chat.id)))
        app.notify(_("Saved as {file}").format(file=file))

    folder = paths.DOWNLOADS if paths.typed(paths.DOWNLOADS).is_dir() else "~"
    name = "-".join(words(chat.title)[:5])[:40] or chat.id
    await enter(app, _("Save as"), f"{folder}/{name}.{kind}", check=write)

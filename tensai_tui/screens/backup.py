"""Settings > Backup."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tensai_tui import paths
from tensai_tui.backup import restore, save
from tensai_tui.i18n import _
from tensai_tui.screens.dialogs import confirm, enter
from tensai_tui.screens.page import MenuPage
from tensai_tui.text import printable
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.rows import Heading, Note, Row, switch

_MOST_LISTED = 5


class BackupScreen(MenuPage):
    def __init__(self, leave_chat: Callable[[], None]) -> None:
        """`leave_chat` opens a new chat, since a restore may take the open one away."""
        super().__init__()
        self._leave_chat = leave_chat
        self._with_keys = self._is_busy = False
        self._outcome: list[str] = []

    def heading(self) -> str:
        return _("Backup")

    def rows(self) -> Iterator[Entry]:
        if self._is_busy:
            yield Note(_("One moment…"))
            return
        if self._outcome:
            yield Note(printable("\n".join(self._outcome)), "")
        else:
            yield Note(_("One file holds your chats, memory, lists, reminders and settings."))
        folder = save.usual_folder()
        yield Row(_("Back up now"), self._save, help=printable(save.shown(folder)))
        yield Row(_("Include keys"), self._switch_keys, switch(self._with_keys))
        yield Heading(_("Restore"))
        for place in (folder, save.aside_folder()):
            for file in save.backups_in(place)[:_MOST_LISTED]:
                yield Row(printable(file.name), partial(self._restore, file), one_line=True)
        yield Row(_("Another file…"), self._restore_typed)

    def action_back(self) -> None:
        if not self._is_busy:
            super().action_back()

    def _switch_keys(self) -> None:
        self._with_keys = not self._with_keys
        self.reload()

    def _set_busy(self, is_busy: bool) -> None:
        self._is_busy = is_busy
        if self.is_attached:
            self.reload()

    async def _save(self) -> None:
        file = save.new_file(save.usual_folder())
        self._set_busy(True)
        try:
            notes = await asyncio.to_thread(save.save, file, with_keys=self._with_keys)
            self._outcome = [_("The backup is saved."), save.shown(file), *notes]
        finally:
            self._set_busy(False)

    async def _restore_typed(self) -> None:
        if name := await enter(self.app, _("Restore"), text=_("The path of the backup.")):
            await self._restore(paths.typed(name))

    async def _restore(self, file: Path) -> None:
        self._set_busy(True)
        try:
            text = await asyncio.to_thread(restore.describe, file)
            if await confirm(self.app, _("Restore this backup?"), _("Restore"), text):
                self._leave_chat()
                self._outcome = await restore.restore(file)
                self.app.follow_settings()
                self._leave_chat()
        finally:
            self._set_busy(False)

"""Settings > Calendar: private iCal addresses, and files."""

import time
from collections.abc import Iterator
from functools import partial

from tensai_tui.i18n import _
from tensai_tui.screens.dialogs import confirm, enter
from tensai_tui.screens.options import OptionsPage
from tensai_tui.settings.calendars import Feed, feeds, remove
from tensai_tui.tools.calendar._sources import age
from tensai_tui.web import calendars
from tensai_tui.web.client import Web
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.rows import Heading, Note, Row


class CalendarScreen(OptionsPage):
    def heading(self) -> str:
        return _("Calendar")

    def rows(self) -> Iterator[Entry]:
        yield Note(_(calendars.WHERE_TO_FIND))
        yield Row(_("Add a private iCal address"), self._add)
        for feed in (found := feeds()):
            yield Row(feed.name, partial(self._remove, feed), "✗", age(feed, time.time()))
        if found:
            yield Row(_("Fetch now"), partial(self._fetch, found))
            yield self.setting("tools.internet")
        yield Heading(_("Options"))
        yield from self.settings_under("calendar")

    async def _add(self) -> None:
        added: list[Feed] = []
        await enter(
            self.app,
            _("Private iCal address"),
            text=_("It is kept like a key, and sent only to its own site."),
            check=lambda typed: added.append(calendars.add(typed)),
            secret=True,
        )
        await self._fetch(added)

    async def _fetch(self, wanted: list[Feed]) -> None:
        app = self.app
        web = Web(app.session.settings, [])
        problems = await calendars.refresh(web, wanted, calendars.PATIENT_SECONDS)
        if problems:
            app.notify(" ".join(dict.fromkeys(problems.values())), severity="error")
        if self.is_attached:
            self.reload()

    async def _remove(self, feed: Feed) -> None:
        if await confirm(self.app, _("Remove this address and its copy?"), _("Remove"), feed.name):
            remove(feed)
            self.reload()

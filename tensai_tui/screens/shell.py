"""The app as a screen sees it. It knows no screen in particular."""

from typing import Any

from tensai_tui import i18n
from tensai_tui.agent.session import Session
from tensai_tui.commands import Commands
from tensai_tui.screens.internals import BaseApp
from tensai_tui.termux.system import use_language
from tensai_tui.widgets.attempt import reported
from tensai_tui.widgets.banner import Banner
from tensai_tui.widgets.entries import Entries
from tensai_tui.widgets.themes import THEMES


class Shell(BaseApp):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.commands = Commands(session.toolbox, session.settings)
        self.banner = Banner(self, session)
        self._language = session.settings["language"]
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = session.settings["theme"]

    def notify(self, message: str, *, severity: str = "information", **_others: Any) -> None:
        """A line above the keys, where a toast would hide the text. Never read as markup."""
        self.banner.say(message, "primary" if severity == "information" else "error")

    def leave_chat(self) -> None:
        """Stop any reply, and have a new chat under the open pages."""
        raise NotImplementedError

    def follow_settings(self) -> None:
        """Pick up a change of the settings, made here or in an editor."""
        settings = self.session.settings
        with reported(self):
            settings.refresh()
        looks = i18n.language(), self.theme
        if settings["language"] != self._language:
            self._language = settings["language"]
            use_language(settings["language"])
        self.theme = settings["theme"]
        if looks != (i18n.language(), self.theme):
            self.call_later(self._restyle)

    def _restyle(self) -> None:
        for screen in self.screen_stack:
            for entries in screen.query(Entries):
                entries.restyle()

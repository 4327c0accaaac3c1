"""A row for any setting of the schema: a switch, a choice, or a line of text."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tensai_tui.agent.conversation import Conversation
from tensai_tui.i18n import LANGUAGES, N_, _
from tensai_tui.language.lexicon import lexicon_of
from tensai_tui.screens.dialogs import choose, enter
from tensai_tui.screens.page import MenuPage
from tensai_tui.settings.schema import OPTIONS, Option, checked, from_text
from tensai_tui.widgets.rows import Row, switch

_LABELS = {
    "auto": N_("Automatic"), "on": N_("on"), "off": N_("off"),
    "dark": N_("Dark"), "light": N_("Light"),
    "precise": N_("Precise"), "balanced": N_("Balanced"), "creative": N_("Creative"),
    "metric": N_("Metric"), "imperial": N_("Imperial"),
}  # fmt: skip
_NAMES = {
    "duckduckgo": "DuckDuckGo", "brave": "Brave", "tavily": "Tavily",
}  # fmt: skip


def label(choice: str) -> str:
    if choice in LANGUAGES:
        return lexicon_of(choice).name
    return _(_LABELS[choice]) if choice in _LABELS else _NAMES.get(choice, choice)


class OptionsPage(MenuPage):
    def setting(self, key: str, *, explained: bool = False) -> Row:
        """The row of a key of the settings file."""
        settings = self.app.session.settings
        return self.option(OPTIONS[key], settings[key], partial(self.save, key), explained)

    def settings_under(self, *tables: str) -> Iterator[Row]:
        return (self.setting(key) for key in OPTIONS if key.partition(".")[0] in tables)

    def save(self, key: str, value: Any) -> None:
        self.app.session.settings.set(key, value)
        self.app.follow_settings()
        self.reload()
        if key == "mouse":
            self.notify(_("This applies the next time tensai starts."))

    def option(
        self, option: Option, value: Any, save: Callable[[Any], None], explained: bool = False
    ) -> Row:
        title, help = _(option.title), _(option.help)
        shown_help = help if explained else ""
        if isinstance(value, bool):
            return Row(title, partial(save, not value), switch(value), shown_help)

        async def pick() -> None:
            labels = {choice: label(choice) for choice in option.choices}
            if choice := await choose(self.app, title, labels, value, help):
                save(choice)

        if option.choices:
            return Row(title, pick, label(value), shown_help)

        def save_typed(typed: str) -> None:
            save(checked(option.key, from_text(option.key, typed)))

        text = ", ".join(value) if isinstance(value, list) else str(value)
        edit = partial(enter, self.app, title, text, help, check=save_typed)
        is_auto = value == option.default and value in (0, "auto")
        return Row(title, edit, label("auto") if is_auto else text or "–", shown_help)


class ConversationPage(OptionsPage):
    def __init__(self, conversation: Conversation) -> None:
        super().__init__()
        self.conversation = conversation

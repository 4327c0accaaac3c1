"""The settings of one chat."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tensai_tui.errors import UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.screens.dialogs import enter
from tensai_tui.screens.instructions import InstructionsScreen
from tensai_tui.screens.options import ConversationPage
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.text import shorten
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import styled
from tensai_tui.widgets.rows import Heading, Note, Row, switch

#: Each one's title, and its least and greatest value, which also give its type.
_SAMPLING: dict[str, tuple[str, float, float]] = {
    "temperature": (N_("Temperature"), 0.0, 2.0),
    "top_p": (N_("Top-p"), 0.0, 1.0),
    "top_k": (N_("Top-k"), 0, 1000),
    "min_p": (N_("Min-p"), 0.0, 1.0),
    "repeat_penalty": (N_("Repeat penalty"), 1.0, 2.0),
}


class ChatSettingsScreen(ConversationPage):
    def heading(self) -> str:
        return _("Chat settings")

    def rows(self) -> Iterator[Entry]:
        options = self.conversation.options
        yield Row(_("Instructions"), self._instructions, f"{shorten(options.instructions, 20)} ›")
        toggle = partial(self._set, "tools", not options.tools)
        yield Row(_("Let the model use tools in this chat"), toggle, switch(options.tools))
        for name in ("thinking", "style", "max_tokens"):
            option = OPTIONS[f"chat.{name}"]
            yield self.option(option, getattr(options, name), partial(self._set, name))
        yield Heading(_("Sampling"))
        for name, (title, _low, _high) in _SAMPLING.items():
            style = "muted" if getattr(options, name) is None else "primary"
            value = styled(f"{getattr(options.sampling(), name):g}", style)
            yield Row(_(title), partial(self._ask_number, name), value)
        yield Note(_("These follow the response style until you set them."))

    def _set(self, name: str, value: Any) -> None:
        self.conversation.set_options(self.conversation.options._replace(**{name: value}))
        self.reload()

    def _instructions(self) -> None:
        help = _("Told to the model in this chat, after your own instructions.")
        text, save = self.conversation.options.instructions, partial(self._set, "instructions")
        self.app.push_screen(InstructionsScreen(_("Instructions"), help, text, save))

    async def _ask_number(self, name: str) -> None:
        title, low, high = _SAMPLING[name]
        allowed = _("From {low:g} to {high:g}. Empty follows the response style.")

        def save(typed: str) -> None:
            try:
                value = type(low)(typed.replace(",", ".")) if typed else None
            except ValueError:
                value = high + 1
            if value is not None and not low <= value <= high:
                raise UsageError(_("{value} is not allowed here.").format(value=typed))
            self._set(name, value)

        current = getattr(self.conversation.options, name)
        text = "" if current is None else f"{current:g}"
        await enter(self.app, _(title), text, allowed.format(low=low, high=high), check=save)

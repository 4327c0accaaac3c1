"""The entries that menus are made of."""

from collections.abc import Callable, Mapping
from typing import Any

from rich.text import Text

from tensai_tui.i18n import _
from tensai_tui.widgets.attempt import Action
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import spread, styled, tap, wrap


class Drawn(Entry):
    """Whatever a function draws for a width."""

    def __init__(self, draw: Callable[[int], list[Text]]) -> None:
        self._draw = draw

    def draw(self, width: int) -> list[Text]:
        return self._draw(width)


class Note(Entry):
    above = below = 1

    def __init__(self, text: str, style: str = "muted") -> None:
        self._text = styled(text, style)

    def draw(self, width: int) -> list[Text]:
        return wrap(self._text, width)


class Heading(Note):
    below = 0

    def __init__(self, text: str) -> None:
        super().__init__(text, "primary")
        self._text.stylize("bold")


class Row(Entry):
    """A title, with its value on the right and its help below. `more` is Tab, or a tap on ⋯."""

    def __init__(
        self,
        title: str,
        action: Action,
        value: str | Text = "",
        help: str = "",
        *,
        more: Action | None = None,
        one_line: bool = False,
    ) -> None:
        self.title = title
        self.action = action
        self.more = more
        self._value = styled(value, "muted") if isinstance(value, str) else value
        self._help = help
        self._one_line = one_line

    def draw(self, width: int) -> list[Text]:
        value = self._value.copy()
        title = styled(self.title)
        value.truncate(max(width - title.cell_len - 5, width // 2), overflow="ellipsis")
        if self.more:
            value += styled("  ⋯", "muted", tap(more=True))
        first, *rest = [title] if self._one_line else wrap(title, width - value.cell_len - 1)
        help = wrap(styled(self._help, "muted"), width) if self._help else []
        return [spread(first, value, width), *rest, *help]

    def tapped(self, what: Mapping[str, Any]) -> Action | None:
        return self.more if "more" in what else self.action


def switch(on: bool) -> Text:
    """The value of a row that is on or off."""
    return styled(_("on") + " ●", "success") if on else styled(_("off") + " ○", "muted")

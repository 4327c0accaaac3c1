"""The entries that menus are made of."""

from collections.abc import Callable, Mapping
from typing import Any

from rich.text import Text

from tensai_tui.i18n import _
from tensai_tui.widgets.attempt import Action
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import fit, hang, spread, styled, tap, wrap

_INDENT = Text("  ")


class Drawn(Entry):
    """Whatever a function draws for a width."""

    def __init__(self, draw: Callable[[int], list[Text]]) -> None:
        self._draw = draw

    def draw(self, width: int) -> list[Text]:
        return self._draw(width)


class Note(Entry):
    def __init__(self, text: str, style: str = "muted", *, above: int = 1, below: int = 1) -> None:
        self._text = styled(text, style)
        self.above, self.below = above, below

    def draw(self, width: int) -> list[Text]:
        return wrap(self._text, width)


class Heading(Note):
    def __init__(self, text: str) -> None:
        super().__init__(text, "primary", below=0)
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
        value.truncate(
            max(width - title.cell_len - (5 if self.more else 1), width // 2), overflow="ellipsis"
        )
        if self.more:
            value += styled("  ⋯", "muted", tap(more=True))
        first, *rest = [title] if self._one_line else wrap(title, width - value.cell_len - 1)
        if help := styled(self._help, "muted"):
            rest += [fit(_INDENT + help, width)] if self._one_line else hang(_INDENT, help, width)
        return [spread(first, value, width), *rest]

    def tapped(self, what: Mapping[str, Any]) -> Action | None:
        return self.more if "more" in what else self.action


def switch(on: bool) -> Text:
    """The value of a row that is on or off."""
    return styled(_("on") + " ●", "success") if on else styled(_("off") + " ○", "muted")

"""The lines around a screen: its title, its keys, and what the app has to say."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rich.text import Text

from tensai_tui.widgets.entries import Entries
from tensai_tui.widgets.lines import flow, styled, tap
from tensai_tui.widgets.rows import Drawn


class Hint(NamedTuple):
    """A key as the key line shows it: `Hint("^D", _("Delete"), "delete")`. A tap runs `action`."""

    key: str
    label: str
    action: str = ""

    def text(self) -> Text:
        text = styled(self.key, "primary") + styled(f" {self.label}", "muted")
        if self.action:
            text.stylize(tap(action=self.action))
        return text


class Bar(Entries):
    """As tall as what `draw` gives for its width. `update` draws it again."""

    def __init__(self, draw: Callable[[int], list[Text]], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.entries = [Drawn(draw)]

    def update(self) -> None:
        self.entries[0].changed()
        self.redraw()


def title_line(title: Text, end: Text, width: int) -> Text:
    """`title`, a rule, and `end`."""
    title = title.copy()
    title.truncate(width - end.cell_len - 2, overflow="ellipsis")
    return title + styled(" " + "─" * (width - title.cell_len - end.cell_len - 1), "rule") + end


def key_lines(own: Iterable[Hint], always: Iterable[Hint], width: int) -> list[Text]:
    """All on one line, or else the screen's own keys above those that are always there."""
    first, second = [hint.text() for hint in own], [hint.text() for hint in always]
    lines = flow(first + second, width)
    return lines if len(lines) == 1 else flow(first, width) + flow(second, width)

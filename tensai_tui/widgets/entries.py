"""One widget that draws a whole list or chat. Its entries are plain objects, so they are cheap."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from rich.segment import Segment
from rich.text import Span, Text
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tensai_tui.widgets.attempt import Action, attempt, reported
from tensai_tui.widgets.lines import BLANK, flow, styled, tap
from tensai_tui.widgets.themes import palette

#: The entry itself, where a number from 0 up is one of its buttons.
WHOLE = -1


class Button(NamedTuple):
    label: str
    action: Action


class Entry:
    #: Blank lines between it and its neighbours.
    above = below = 0
    #: What Enter or a tap does. Without one, the entry itself cannot be selected.
    action: Action | None = None
    _drawn: tuple[tuple[int, int | None], list[Text]] | None = None

    def draw(self, width: int) -> list[Text]:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        return []

    def tapped(self, what: Mapping[str, Any]) -> Action | None:
        return self.buttons()[what["button"]].action if "button" in what else self.action

    def changed(self) -> None:
        self._drawn = None

    def lines(self, width: int, pressed: int | None) -> list[Text]:
        if not self._drawn or self._drawn[0] != (width, pressed):
            buttons = (
                styled(f" {label} ", "pressed" if index == pressed else "button", tap(button=index))
                for index, (label, _action) in enumerate(self.buttons())
            )
            lines = self.draw(width) + [Text("  ") + line for line in flow(buttons, width - 2)]
            self._drawn = (width, pressed), lines
        return self._drawn[1]


class _Row(NamedTuple):
    """A row of the widget as it looks, to tell which ones need painting."""

    plain: str
    spans: tuple[Span, ...]
    selected: bool
    thumb: bool


class Entries(Widget):
    """Keeps a column free on each side: for the selection's mark, and for the scroll position."""

    #: Whether it stays at the end as entries grow, until the user scrolls away.
    FOLLOWS = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.entries: list[Entry] = []
        self.selected: tuple[Entry, int] | None = None
        #: Called near the top or the end of the entries, to add the next page there.
        self.load_earlier: Callable[[], None] = lambda: None
        self.load_later: Callable[[], None] = lambda: None
        self._following = self.FOLLOWS
        self._top = 0
        self._width = 0
        self._lines: list[tuple[Entry | None, Text]] = []
        self._rows: list[_Row] = []
        self._strips: dict[_Row, Strip] = {}

    def show(
        self, entries: Iterable[Entry], *, select: int | None = None, keep_view: bool = False
    ) -> None:
        """Replace the entries. `select` counts among those that can be selected."""
        self.entries = list(entries)
        stops = self.stops() if select is not None else []
        self.selected = stops[min(select or 0, len(stops) - 1)] if stops else None
        if not keep_view:
            self._top, self._following = 0, self.FOLLOWS
        self.redraw()

    def prepend(self, entries: Iterable[Entry]) -> None:
        """Add entries at the top, and keep what is in view where it is."""
        before = len(self._lines)
        self.entries[:0] = entries
        self._lay_out(self._width)
        self._top += len(self._lines) - before

    def redraw(self) -> None:
        """Call after entries have come, gone or `changed`."""
        before = len(self._lines)
        self._lay_out(self._width)
        if len(self._lines) != before and self.styles.is_auto_height:
            self.refresh(layout=True)
        self._paint()

    def restyle(self) -> None:
        """Draw everything afresh, for another language or theme."""
        for entry in self.entries:
            entry.changed()
        self._strips = {}
        self.redraw()
        self.refresh()

    def stops(self) -> list[tuple[Entry, int]]:
        """All that can be selected, from the top."""
        return [
            (entry, index)
            for entry in self.entries
            for index in range(WHOLE if entry.action else 0, len(entry.buttons()))
        ]

    def stops_in_view(self) -> list[tuple[Entry, int]]:
        in_view = {entry for entry, _line in self._lines[self._top : self._top + self.size.height]}
        return [stop for stop in self.stops() if stop[0] in in_view]

    @property
    def line_count(self) -> int:
        return len(self._lines)

    @property
    def position(self) -> int:
        """The selection's place among the `stops`."""
        stops = self.stops()
        return stops.index(self.selected) if self.selected and self.selected in stops else 0

    def select(self, stop: tuple[Entry, int] | None) -> None:
        self.selected = stop
        self.redraw()
        if stop:
            self.reveal(*stop)

    def move(self, step: int) -> None:
        """Select the next or previous stop. Past the last one, scroll to the text beyond it."""
        stops = self.stops()
        if 0 <= (position := self.position + step) < len(stops):
            self.select(stops[position])
        else:
            self.scroll_lines(step)

    def activate(self) -> None:
        if self.selected and self.selected in self.stops():
            entry, index = self.selected
            self._run(entry, {} if index == WHOLE else {"button": index})

    def press(self, key: str) -> bool:
        """Obey a key of the list, and say if it was one."""
        page = max(self.size.height - 2, 1)
        if key in ("up", "down"):
            self.move(-1 if key == "up" else 1)
        elif key in ("pageup", "pagedown"):
            self.scroll_lines(-page if key == "pageup" else page)
            self._select_in_view()
        elif key == "enter":
            self.activate()
        else:
            return False
        return True

    def scroll_lines(self, count: int) -> None:
        self._top += count
        with reported(self):
            if self._top < self.size.height:
                self.load_earlier()
            if self._top + 2 * self.size.height > len(self._lines):
                self.load_later()
        self._following = self.FOLLOWS and self._top >= self._last_top
        self._paint()

    def follow(self) -> None:
        self._following = True
        self._paint()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if width != self._width:
            self._lay_out(width)
        return len(self._lines)

    def on_resize(self) -> None:
        self._lay_out(self.size.width)
        self._paint()
        if self.selected and self.position:
            self.reveal(*self.selected)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.scroll_lines(-int(self.app.scroll_sensitivity_y))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.scroll_lines(int(self.app.scroll_sensitivity_y))

    async def on_click(self, event: events.Click) -> None:
        what = event.style.meta
        index = self._top + event.y
        if "action" in what:
            await self.app.run_action(what["action"], self.screen)
        elif 0 <= index < len(self._lines) and (entry := self._lines[index][0]):
            if self.selected and entry.action:
                self.selected = entry, WHOLE
            self._run(entry, what)

    def render_line(self, y: int) -> Strip:
        if self.size.width != self._width or len(self._rows) != self.size.height:
            self._lay_out(self.size.width)  # The first paint comes before the resize event.
            self._rows = self._visible_rows()
        row = self._rows[y]
        if row not in self._strips:
            self._strips[row] = self._strip(row)
        return self._strips[row]

    @property
    def _last_top(self) -> int:
        return max(len(self._lines) - self.size.height, 0)

    def _run(self, entry: Entry, what: Mapping[str, Any]) -> None:
        if action := entry.tapped(what):
            attempt(self, action)
            self.redraw()

    def _lay_out(self, width: int) -> None:
        if width != self._width:
            self._width, self._strips = width, {}
        self._lines = []
        gap = 0
        chosen, index = self.selected or (None, WHOLE)
        for entry in self.entries if width else ():
            pressed = index if entry is chosen and index != WHOLE else None
            if lines := entry.lines(width - 2, pressed):
                if self._lines:
                    self._lines += [(None, BLANK)] * max(gap, entry.above)
                self._lines += [(entry, line) for line in lines]
                gap = entry.below

    def reveal(self, entry: Entry, index: int) -> None:
        if own := [number for number, line in enumerate(self._lines) if line[0] is entry]:
            top = max(self._top, own[-1] + 1 - self.size.height)
            # Of a tall entry show the start, unless it is one of the buttons at its end.
            top = min(top, own[0] if index == WHOLE else own[-1])
            self.scroll_lines(top - self._top)

    def _select_in_view(self) -> None:
        if self.selected and (stops := self.stops_in_view()) and self.selected not in stops:
            self.selected = stops[0]
            self.redraw()

    def _visible_rows(self) -> list[_Row]:
        height, last_top = self.size.height, self._last_top
        self._top = last_top if self._following else max(min(self._top, last_top), 0)
        thumb = range(0)
        if last_top and not self._following:
            size = max(height * height // len(self._lines), 1)
            start = round((height - size) * self._top / last_top)
            thumb = range(start, start + size)
        lines = self._lines[self._top : self._top + height]
        lines += [(None, BLANK)] * (height - len(lines))
        return [
            _Row(line.plain, tuple(line.spans), self.selected == (entry, WHOLE), y in thumb)
            for y, (entry, line) in enumerate(lines)
        ]

    def _paint(self) -> None:
        old, self._rows = self._rows, self._visible_rows()
        self._strips = {row: self._strips[row] for row in self._rows if row in self._strips}
        changed = [y for y, row in enumerate(self._rows) if y >= len(old) or row != old[y]]
        if changed:
            self.refresh(Region(0, changed[0], self._width, changed[-1] - changed[0] + 1))

    def _strip(self, row: _Row) -> Strip:
        console = palette(self.app.theme)
        base = self.rich_style + (console.get_style("selected") if row.selected else None)
        text = Text(row.plain.replace("\n", " "), spans=list(row.spans)).render(console)
        middle = Strip(Segment.apply_style(text, base)).adjust_cell_length(self._width - 2, base)
        mark = Segment("▌" if row.selected else " ", base + console.get_style("primary"))
        thumb = Segment("▐" if row.thumb else " ", base + console.get_style("rule"))
        return Strip([mark, *middle, thumb], self._width)

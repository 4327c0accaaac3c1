"""Lines of styled text. Every list, bar and chat is drawn with these, so nothing is markup.

A style is a Rich style or a name from `themes.palette`. A line is never changed once it is made.
"""

from collections.abc import Iterable
from functools import lru_cache

from rich.console import Console
from rich.style import Style
from rich.text import Span, Text

from tensai_tui.text import printable

BLANK = Text()
_CONSOLE = Console()
_TAB = 4


def styled(text: str, *styles: str | Style) -> Text:
    """`text` with nothing in it that a terminal would obey."""
    text = printable(text).expandtabs(_TAB)
    return Text(text, spans=[Span(0, len(text), style) for style in styles if style])


def tap(**what: object) -> Style:
    """Marks text that answers a tap: `action=` runs one; anything else goes to `Entry.tapped`."""
    return Style.from_meta(what)


def wrap(text: Text, width: int) -> list[Text]:
    return list(_wrapped(text.plain, tuple(text.spans), max(width, 2)))


@lru_cache(maxsize=512)  # While a list or a code block streams, only its last line is new.
def _wrapped(plain: str, spans: tuple[Span, ...], width: int) -> tuple[Text, ...]:
    return tuple(Text(plain, spans=list(spans)).wrap(_CONSOLE, width, overflow="fold"))


def indent(lines: Iterable[Text], first: Text, rest: Text | None = None) -> list[Text]:
    """`first` before the first line; `rest`, or as many spaces, before the others."""
    rest = Text(" " * first.cell_len) if rest is None else rest
    return [(rest if index else first) + line for index, line in enumerate(lines)]


def hang(mark: Text, text: Text, width: int) -> list[Text]:
    """`text` wrapped to the right of `mark`."""
    return indent(wrap(text, width - mark.cell_len), mark)


def fit(line: Text, width: int, *styles: str | Style) -> Text:
    """`line` cut or padded to exactly `width`, with `styles` beneath its own."""
    line = line.copy()
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    for style in styles:
        line.stylize_before(style)
    return line


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with `right` at its end. `left` gives way."""
    return fit(left, width - right.cell_len - 1) + " " + right if right else fit(left, width)


def flow(items: Iterable[Text], width: int, between: str = "  ") -> list[Text]:
    """`items` side by side, on as many lines as they need."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + len(between) + item.cell_len <= width:
            lines[-1] = lines[-1] + between + item
        else:
            lines += wrap(item, width)
    return lines

"""Markdown on a terminal, as it streams.

Text appears as it comes, and a finished line that holds markup is then drawn again. So rich is
imported only for an answer that needs it, and code stays as it is, ready to be copied.
"""

import os
import re
import sys
from functools import cache
from typing import TYPE_CHECKING

from tensai_tui.cli import output
from tensai_tui.text import printable

if TYPE_CHECKING:
    from rich.console import Console

_MARKUP = r"^#{1,6} |^\s*[-*+] |^> |^---+$|\*\S.*\*|`.+`|\b_.+_\b|~~.+~~|\]\(|\$.+\$|\\[a-z(\[]"
_FENCE = r"\s*(`{3,}|~{3,})([^`]*)"
_LIST_ITEM = r"( *)([-*+] |\d+[.)] |)(.*)"
_FORMULA_ENDS = {"$$": "$$", "\\[": "\\]"}


class MarkdownPrinter:
    def __init__(self) -> None:
        self._line = ""
        self._fence = ""
        #: What ends the formula whose lines are coming, if one is open.
        self._formula_end = ""
        self._table: list[str] = []

    def write(self, text: str, end: str = "") -> None:
        *finished, rest = printable(text + end).split("\n")
        for piece in finished:
            self._echo(piece)
            self._end_line()
        self._echo(rest)

    def close(self) -> None:
        self._fence = self._formula_end = ""
        self._draw_table()

    def _echo(self, text: str) -> None:
        self._line += text
        output.say(text, end="")

    def _end_line(self) -> None:
        line, self._line = self._line, ""
        fence = re.fullmatch(_FENCE, line)
        if self._fence:
            if fence and fence[1].startswith(self._fence) and not fence[2].strip():
                self._fence = ""
                _erase(line)
            else:
                output.say()
        elif self._formula_end or line.strip() in _FORMULA_ENDS:
            self._end_formula_line(line)
        elif line.lstrip().startswith("|"):
            if _erase(line):
                self._table.append(line.strip())
        elif not (fence or self._table or re.search(_MARKUP, line[:2000])):
            output.say()
        elif _erase(line):
            self._draw_table()
            if fence:
                self._fence = fence[1]
            else:
                _draw_line(line)

    def _end_formula_line(self, line: str) -> None:
        from tensai_tui.formulas import readable

        is_erased, text = _erase(line), line.strip()
        self._draw_table()
        if not self._formula_end:
            self._formula_end = _FORMULA_ENDS[text]
        elif text in (self._formula_end, ""):
            self._formula_end = ""
        elif is_erased:
            output.say(readable(text))

    def _draw_table(self) -> None:
        rows, self._table = self._table, []
        if rows:
            source = "\n".join(rows)
            drawn = _render(source, _size().columns)
            is_table = len(rows) > 1 and re.fullmatch(r"[-|: ]+", rows[1])
            is_whole = "".join(drawn).count("…") == source.count("…")
            print("\n".join(drawn if is_table and is_whole else rows), flush=True)


def _size() -> os.terminal_size:
    columns, lines = os.get_terminal_size(sys.stdout.fileno())
    return os.terminal_size((columns or 80, lines or 24))


def _erase(line: str) -> bool:
    """Take back the line just printed. One that has scrolled off the screen is left, and ended."""
    from rich.cells import cell_len

    columns, lines = _size()
    rows_up = max(cell_len(line.expandtabs()) - 1, 0) // columns
    if rows_up >= lines:
        output.say()
        return False
    print("\r" + "\x1b[A" * rows_up + "\x1b[J", end="")
    return True


def _draw_line(line: str) -> None:
    indent, marker, text = re.findall(_LIST_ITEM, line)[0]
    prefix = indent + ("• " if marker[:1] in ("-", "*", "+") else marker)
    drawn = _render(text, max(_size().columns - len(prefix), 10)) or [text]
    print(prefix + ("\n" + " " * len(prefix)).join(drawn), flush=True)


@cache
def _console() -> "Console":
    from rich.console import Console
    from rich.theme import Theme

    return Console(theme=Theme({"markdown.code": "cyan"}))


def _render(source: str, width: int) -> list[str]:
    """The lines of `source` with their colours."""
    from rich.markdown import Markdown
    from rich.text import Text

    from tensai_tui import markup

    markdown = Markdown("", hyperlinks=False)  # A link shows its address.
    markdown.parsed = markup.parser().parse(source)
    console, lines = _console(), []
    for segments in console.render_lines(markdown, console.options.update(width=width), pad=False):
        # An entity such as &#x202e; has only now become a character.
        text = Text.assemble(*((printable(each.text), each.style or "") for each in segments))
        text.rstrip()
        with console.capture() as capture:
            console.print(text, end="", soft_wrap=True)
        lines += [capture.get()] if text else []
    return lines

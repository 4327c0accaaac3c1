"""Markdown as lines for a narrow screen: code wraps, and a table too wide becomes records."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node
from rich.style import Style
from rich.text import Text

from tensai_tui import markup
from tensai_tui.i18n import _
from tensai_tui.widgets.lines import BLANK, fit, indent, spread, styled, tap, wrap

_PARSER = markup.parser(linkify=True)
_PARSER.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
_EMPHASIS = {"strong": "bold", "em": "italic", "s": "strike"}
_TOKEN_STYLES = {
    "Keyword": "primary", "Comment": "muted", "String": "success", "Number": "code",
    "Function": "code", "Tag": "primary", "Inserted": "success", "Deleted": "error",
}  # fmt: skip
_HIGHLIGHT_CHARACTERS = 20_000
_LEAST_WIDTH = 8
_DEEPEST = 20
_COLUMN_GAP = "  "
#: A column may be squeezed to this before the table becomes records.
_NARROW_COLUMN = 14


def _keep_indentation(state: StateCore) -> None:
    """Small models write code with no fence, and Markdown would strip its indentation."""
    for token in state.tokens:
        if token.type == "inline":
            token.content = re.sub(r"(?<=\n) +", lambda run: "\xa0" * len(run[0]), token.content)


_PARSER.core.ruler.before("inline", "keep_indentation", _keep_indentation)


class Stream:
    """Draws a text that grows. Blocks that are complete are parsed and drawn only once."""

    def __init__(self, width: int) -> None:
        self.width = width
        self._settled = 0
        self._lines: list[Text] = []

    def draw(self, text: str) -> list[Text]:
        tail = text[self._settled :]
        blocks = _parse(tail)
        # A line that is still growing may yet join the block before it.
        last_line = tail.count("\n")
        starts = [block.map[0] if block.map else 0 for block in blocks]
        done = max(sum(start < last_line for start in starts) - 1, 0)
        if done:
            self._lines += [*_blocks(blocks[:done], self.width), BLANK]
            self._settled += sum(len(line) + 1 for line in tail.split("\n")[: starts[done]])
        return self._lines + _blocks(blocks[done:], self.width, highlight=False)


def draw(text: str, width: int) -> list[Text]:
    return _blocks(_parse(text), width)


def code_blocks(text: str) -> list[str]:
    kinds = ("fence", "code_block")
    return [token.content.rstrip("\n") for token in _PARSER.parse(text) if token.type in kinds]


def links(text: str) -> list[str]:
    nodes = (node for block in _parse(text) for node in block.walk())
    return list(dict.fromkeys(filter(None, map(_target, nodes))))


def _parse(text: str) -> list[Node]:
    tokens = _PARSER.parse(text)
    for token in tokens:
        # The parser limits how deep blocks nest, but not emphasis.
        if any(child.level > _DEEPEST for child in token.children or ()):
            token.children = [Token("text", "", 0, content=token.content)]
    return Node(tokens).children


def _target(node: Node) -> str:
    name = {"link": "href", "image": "src"}.get(node.type)
    return str(node.attrs[name]) if name else ""


def _blocks(
    nodes: Iterable[Node], width: int, *, highlight: bool = True, tight: bool = False
) -> list[Text]:
    lines: list[Text] = []
    for node in nodes:
        if lines and not tight:
            lines.append(BLANK)
        lines += _block(node, max(width, _LEAST_WIDTH), highlight)
    return lines


def _block(node: Node, width: int, highlight: bool) -> list[Text]:
    match node.type:
        case "heading":
            return wrap(_inline(node, "bold", "primary"), width)
        case "fence" | "code_block":
            language = node.info.strip().partition(" ")[0]
            return _code(node.content.rstrip("\n"), language, width, highlight)
        case "blockquote":
            bar = styled("│ ", "muted")
            return indent(_blocks(node.children, width - 2, highlight=highlight), bar, bar)
        case "bullet_list" | "ordered_list":
            return _list(node, width, highlight)
        case "table":
            rows = [row for part in node.children for row in part.children]
            return _table([[_inline(cell) for cell in row.children] for row in rows], width)
        case "hr":
            return [styled("─" * width, "rule")]
    return wrap(_inline(node), width)


def _inline(node: Node, *styles: str | Style) -> Text:
    if node.type in ("softbreak", "hardbreak"):
        return Text("\n")  # A model that breaks a line means it: verses, addresses.
    if node.type == "code_inline":
        return styled(node.content, *styles, "code")
    if node.type == "text":
        return styled(node.content, *styles)
    if target := _target(node):
        styles += ("link", tap(link=target))
    elif node.type in _EMPHASIS:
        styles += (_EMPHASIS[node.type],)
    text = Text.assemble(*(_inline(child, *styles) for child in node.children))
    return text or styled(target, *styles)


def _list(node: Node, width: int, highlight: bool) -> list[Text]:
    start = int(node.attrs.get("start", 1))
    digits = len(str(start + len(node.children) - 1))
    lines = []
    for number, item in enumerate(node.children, start):
        mark = styled("• " if node.type == "bullet_list" else f"{number:>{digits}}. ", "primary")
        body = _blocks(item.children, width - len(mark), highlight=highlight, tight=True)
        lines += indent(body or [BLANK], mark)
    return lines


def _code(code: str, language: str, width: int, highlight: bool) -> list[Text]:
    text = _highlighted(code, language) if highlight and language else styled(code)
    copy = styled(_("copy") + " ", "muted", tap(code=code))
    lines = [spread(styled(f" {language}", "muted"), copy, width)]
    for line in text.split("\n", allow_blank=True):
        first, *others = wrap(line, width - 2)
        lines.append(Text(" ") + first)
        if others:
            rest = line[len(line) - len(line.plain[len(first) :].lstrip()) :]
            mark = styled(" ↪ ", "muted")
            lines += indent(wrap(rest, width - 4), mark, mark)
    return [fit(line, width, "shaded") for line in lines]


@lru_cache(maxsize=32)
def _highlighted(code: str, language: str) -> Text:
    from pygments.lexers import find_lexer_class, get_all_lexers

    text = styled(code)
    # By its list of names: asking for an unknown one would search every installed package.
    names = (name for name, aliases, *_rest in get_all_lexers(False) if language.lower() in aliases)
    if len(code) < _HIGHLIGHT_CHARACTERS and (lexer := find_lexer_class(next(names, "Text only"))):
        for start, token, value in lexer().get_tokens_unprocessed(text.plain + "\n"):
            if style := next((_TOKEN_STYLES[part] for part in token if part in _TOKEN_STYLES), ""):
                text.stylize(style, start, start + len(value))
    return text


def _table(rows: Sequence[Sequence[Text]], width: int) -> list[Text]:
    for cell in rows[0]:
        cell.stylize("bold")
    columns = list(zip(*rows, strict=True))
    widths = [max(1, *(cell.cell_len for cell in column)) for column in columns]
    least = [
        max(
            min(natural, _NARROW_COLUMN),
            *(word.cell_len for cell in column for word in cell.split(" ", allow_blank=True)),
        )
        for natural, column in zip(widths, columns, strict=True)
    ]
    room = width - len(_COLUMN_GAP) * (len(columns) - 1)
    if sum(least) > room:
        return _records(rows, width)
    widths = [min(each, room) for each in widths]
    while sum(widths) > room:
        widths[max(range(len(widths)), key=lambda index: widths[index] - least[index])] -= 1
    head, *body = (_table_row(row, widths) for row in rows)
    rule = styled(_COLUMN_GAP.join("─" * each for each in widths), "rule")
    between = [rule] if any(len(row) > 1 for row in body) else []
    return head + [line for n, row in enumerate(body) for line in (between if n else [rule]) + row]


def _table_row(cells: Sequence[Text], widths: Sequence[int]) -> list[Text]:
    wrapped = [(wrap(cell, width), width) for cell, width in zip(cells, widths, strict=True)]
    return [
        Text(_COLUMN_GAP).join(
            fit(lines[y] if y < len(lines) else BLANK, width) for lines, width in wrapped
        )
        for y in range(max(len(lines) for lines, _width in wrapped))
    ]


def _records(rows: Sequence[Sequence[Text]], width: int) -> list[Text]:
    head, *body = rows
    bar = styled("│ ", "rule")
    lines: list[Text] = []
    for row in body or [[BLANK] * len(head)]:
        lines += [BLANK] if lines else []
        for name, cell in zip(head, row, strict=True):
            label = styled(f"{name.plain}: " if name else "", "muted")
            lines += indent(wrap(label + cell, width - 2), bar, bar)
    return lines

"""Rich Text Format. striprtf drops how text looks, so that is first written into the text."""

import codecs
import re
from collections.abc import Iterator
from itertools import groupby

from striprtf.striprtf import rtf_to_text

from tensai_tui.documents.blocks import Block, Problem, table
from tensai_tui.documents.formats.office import PICTURES
from tensai_tui.documents.formats.runs import Look, Run, in_font, spelled

# The signs are characters that Unicode keeps out of every text.
_LOOKS: tuple[Look, ...] = ("", "hidden", "struck", "raised", "lowered")
_FIRST_LOOK, _CELL, _NOTE, _NOTE_END = 0xFDD0, "\ufde0", "\ufde1", "\ufde2"
_SETS = {"v": 1, "deleted": 1, "strike": 2, "striked": 2, "super": 3, "sub": 4}
_TOKEN = re.compile(r"(?s)\\([a-z]+)(-?\d+)? ?|\\.|[{}\x80-\xff]")
_ASIDE = re.compile(r"(header|footer)[lrf]?|footnote")


def read(data: bytes) -> Iterator[Block]:
    source = data.removeprefix(codecs.BOM_UTF8).decode("latin-1").lstrip()
    if not source.startswith("{\\rtf"):
        raise Problem("damaged")
    signed = _TOKEN.sub(_Signs(source).written, source)
    plain = rtf_to_text(signed, errors="replace")  # type: ignore[no-untyped-call]
    text = "".join(piece + end for piece, end in _spelled(plain))
    note = re.compile(f"{_NOTE}([^{_NOTE}{_NOTE_END}]*){_NOTE_END}")
    lines = re.sub(f"[{_NOTE}{_NOTE_END}]", "", note.sub("", text)).split("\n")
    for is_table, group in groupby(filter(None, lines), lambda line: _CELL in line):
        if is_table:
            yield from table(line.split(_CELL) for line in group)
        else:
            yield from (Block("paragraph", line.strip()) for line in group)
    notes = dict.fromkeys(map(str.strip, note.findall(text)))
    yield from (Block("note", each) for each in notes if each)
    if "\\pict" in source:
        yield PICTURES


def _spelled(text: str) -> Iterator[tuple[str, str]]:
    """Each line or cell, with what ends it."""
    state = 0
    for piece, end in re.findall(f"([^\n{_CELL}]*)([\n{_CELL}]|$)", text):
        runs: list[Run] = []
        for index, part in enumerate(re.split("([\ufdd0-\ufddf])", piece)):
            if index % 2:
                state = ord(part) - _FIRST_LOOK
            else:
                runs.append((_LOOKS[state % 8], in_font(part, "symbol" * (state // 8))))
        yield spelled(runs), end


def _sign(character: str) -> str:
    return f"{{\\uc0\\u{ord(character)} }}"


class _Signs:
    def __init__(self, source: str) -> None:
        self._symbol = re.findall(
            r"\\f(\d+)[^;{}]{0,80}(?:\{[^{}]{0,80}\})?(?<=[ }])Symbol;", source
        )
        #: For each open group: its look, whether its font is Symbol, and what ends it.
        self._groups = [(0, False, "")]
        self._is_in_cell = False
        self._notes = 0

    def written(self, token: re.Match[str]) -> str:
        before = self._groups[-1][:2]
        text = self._word(token) if token[1] else self._other(token[0])
        look, is_symbol, _end = self._groups[-1]
        if (look, is_symbol) == before:
            return text
        return text + _sign(chr(_FIRST_LOOK + look + 8 * is_symbol))

    def _other(self, token: str) -> str:
        if token == "{":
            self._groups.append((*self._groups[-1][:2], ""))
        elif token == "}" and len(self._groups) > 1:
            return self._groups.pop()[2] + token
        return f"\\'{ord(token):x}" if token >= "\x80" else token

    def _word(self, token: re.Match[str]) -> str:
        word, (look, is_symbol, end), text = token[1], self._groups[-1], token[0]
        if word in _SETS:
            look = _SETS[word] if token[2] != "0" else look * (look != _SETS[word])
        elif word in ("plain", "nosupersub"):
            look, is_symbol = (0, False) if word == "plain" else (look * (look < 3), is_symbol)
        elif word == "f":
            is_symbol = token[2] in self._symbol
            text = "{}" if is_symbol else text  # Its bytes are no code page's.
        elif _ASIDE.fullmatch(word):
            self._notes += word == "footnote"
            mark = f"[{self._notes}]" * (word == "footnote")
            text, end = f"{mark}{_sign(_NOTE)}{mark} ", _sign(_NOTE_END)
        elif word in ("intbl", "trowd", "row", "cell"):
            self._is_in_cell = word != "row"
            text = _sign(_CELL) if word == "cell" else text
        elif word in ("par", "line") and self._is_in_cell:
            text = "{ }"
        elif word == "field":
            text = ""  # striprtf's pattern for links can swallow the text between two.
        self._groups[-1] = look, is_symbol, end
        return text

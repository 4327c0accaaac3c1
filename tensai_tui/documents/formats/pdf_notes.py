"""A PDF's comments, and the choices made in its form. poppler's programs print neither."""

import io
import re
from collections.abc import Iterator
from typing import Any

from tensai_tui.documents.blocks import Block
from tensai_tui.documents.formats.pdf_words import Word

_HIDDEN, _PASSWORD, _PUSH_BUTTON = 2 | 32, 1 << 13, 1 << 16
_LINE_HEIGHT = 10


class Notes:
    def __init__(self, data: bytes) -> None:
        self.has_failed = False
        self._data = data
        self._reader: Any = None
        # Names are never encrypted, but they may be packed.
        self._may_have_any = bool(re.search(rb"/(ObjStm|Widget|Annots)\b", data))

    def applied(self, number: int, lines: list[list[Word]]) -> tuple[list[list[Word]], list[Block]]:
        """A page's lines with each field's value in its place, and its comments."""
        comments: list[Block] = []
        if self._may_have_any:
            try:
                for note, box in self._annotations(number):
                    if note.get("/Subtype") == "/Widget":
                        lines = _filled(note, box, lines, comments)
                    elif (text := _text(note.get("/Contents"))) and not _is_shown(text, box, lines):
                        comments.append(Block("note", f"[comment] {text}"))
            except Exception:  # pypdf raises all kinds on a file that poppler can still read.
                self.has_failed, self._may_have_any = True, self._reader is not None
        return lines, list(dict.fromkeys(comments))

    def _annotations(self, number: int) -> Iterator[tuple[Any, Word | None]]:
        import pypdf

        self._reader = self._reader or pypdf.PdfReader(io.BytesIO(self._data))
        page = self._reader.pages[number - 1]
        for each in page.annotations or ():
            note = each.get_object()
            if not isinstance(note, dict) or note.get("/Subtype") in ("/Link", "/Popup"):
                continue
            if int(note.get("/F", 0)) & _HIDDEN:
                continue
            box = None
            if "/Rect" in note and not page.rotation:
                left, right = sorted(float(x) - page.mediabox.left for x in note["/Rect"][::2])
                top, bottom = sorted(page.mediabox.top - float(y) for y in note["/Rect"][1::2])
                box = Word(left, top, right, bottom, "")
            yield note, box


def _text(held: Any) -> str:
    held = held.get_object() if hasattr(held, "get_object") else held
    return " ".join(held.split()) if isinstance(held, str) else ""


def _is_inside(word: Word, box: Word) -> bool:
    is_level = box.top <= word.middle <= box.bottom
    return is_level and box.left <= (word.left + word.right) / 2 <= box.right


def _is_shown(text: str, box: Word | None, lines: list[list[Word]]) -> bool:
    inside = "".join(w.text for line in lines for w in line if not box or _is_inside(w, box))
    return re.sub(r"\W", "", text) in re.sub(r"\W", "", inside)


def _filled(
    field: Any, box: Word | None, lines: list[list[Word]], comments: list[Block]
) -> list[list[Word]]:
    kind, held = field.get_inherited("/FT", ""), field.get_inherited("/V", "")
    if int(field.get_inherited("/Ff", 0)) & (_PASSWORD | _PUSH_BUTTON):
        return lines
    if kind == "/Btn":
        text = "[ ]" if field.get("/AS", held) in ("", "/Off") else "[x]"
    else:
        options = (each.get_object() for each in field.get_inherited("/Opt", ()))
        labels = {_text(pair[0]): _text(pair[1]) for pair in options if isinstance(pair, list)}
        chosen = map(_text, held if isinstance(held, list) else [held])
        text = ", ".join(labels.get(each, each) for each in chosen)
    if not box:
        if text:
            comments.append(Block("note", f"{field.get_inherited('/T', '')}: {text}"))
        return lines
    if kind in ("/Btn", "/Ch"):  # What is drawn there is a tick's glyph, or every option.
        lines = [kept for line in lines if (kept := [w for w in line if not _is_inside(w, box)])]
    elif _is_shown(text, box, lines):
        return lines
    top = box.top + (min(box.bottom - box.top, 2 * _LINE_HEIGHT) - _LINE_HEIGHT) / 2
    if box.height > 3 * _LINE_HEIGHT:  # Level with a label beside its first line.
        beside = [w.top for line in lines for w in line if box.top <= w.middle <= box.bottom]
        top = min(beside, default=top)
    return (
        [*lines, [box._replace(top=top, bottom=top + _LINE_HEIGHT, text=text)]] if text else lines
    )

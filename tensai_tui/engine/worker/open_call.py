"""A call that is being written: where it is in its grammar, and which value it is in."""

import re
from typing import NamedTuple

from tensai_tui.engine.grammar import Position

_BACKSLASH = ord("\\")


class OpenCall(NamedTuple):
    """Values are told from the rest by the grammar alone, so this serves every syntax."""

    position: Position
    #: What is written outside the values: names and punctuation.
    frame: bytes = b""
    #: The latest value, whether or not it has ended.
    value: bytes = b""
    in_value: bool = False
    in_escape: bool = False

    def after(self, text: bytes) -> "OpenCall | None":
        """None if the grammar does not allow `text` here."""
        position, frame, value, in_value, in_escape = self
        for byte in text:
            if not (following := position.after(bytes([byte]))):
                return None
            position, is_free = following, following.is_free
            in_escape = in_value and not is_free and (in_escape or byte == _BACKSLASH)
            if in_value and (is_free or in_escape):
                value += bytes([byte])
            else:
                frame += bytes([byte])
                value, in_value = b"" if is_free else value, is_free
        return OpenCall(position, frame, value, in_value, in_escape)

    @property
    def names(self) -> list[str]:
        """The words of the frame. Inside a value, the last is its argument's name."""
        return re.findall(r"[\w.-]+", self.frame.decode(errors="replace"))

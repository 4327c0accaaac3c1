"""What Enter will do with the text in the box, worked out beside the typing."""

import asyncio
from collections.abc import Callable

from rich.text import Text
from textual.dom import DOMNode

from tensai_tui.text import shorten
from tensai_tui.widgets.lines import BLANK, fit, hang, styled

_LINES = 2


class Preview:
    """In a thread, one text at a time, since resolving a request may load a library."""

    def __init__(self, owner: DOMNode, on_change: Callable[[], None]) -> None:
        self._owner, self._on_change = owner, on_change
        self._wanted: Callable[[], str] | None = None
        self._is_working = False
        self._words = ""

    @property
    def may_be_plain(self) -> bool:
        return bool(self._wanted or self._words)

    def ask(self, foresee: Callable[[], str] | None) -> None:
        """Withdraw the last answer, and show that of `foresee` when it comes."""
        self._wanted = foresee
        if not foresee:
            self._words = ""
        elif not self._is_working:
            self._is_working = True
            self._owner.run_worker(self._work, group="preview")  # type: ignore[arg-type]

    def draw(self, width: int) -> list[Text]:
        if not self._words:
            return []
        mark, words = styled("↵ ", "primary", "bold"), shorten(self._words, width * _LINES)
        lines = hang(mark, styled(words, "primary"), width)
        if len(lines) > _LINES:
            lines[_LINES - 1 :] = [fit(lines[_LINES - 1] + " " + lines[_LINES][2:], width)]
        # Until the new answer comes its room is kept, so that the chat does not jump.
        return [BLANK] * len(lines) if self._wanted else lines

    async def _work(self) -> None:
        try:
            while foresee := self._wanted:
                try:
                    words = await asyncio.to_thread(foresee)
                except Exception:  # Typing must go on. Enter meets the same fault, and reports it.
                    words = ""
                if foresee is self._wanted:
                    self._wanted, self._words = None, words
                    self._on_change()
        finally:
            self._is_working = False

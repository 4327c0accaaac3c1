"""Where the user types."""

import time
from collections.abc import Callable

from textual import events
from textual.content import Content
from textual.widgets import Input, TextArea

from tensai_tui.agent.stored_chat import MESSAGE_BYTES
from tensai_tui.i18n import _
from tensai_tui.text import printable
from tensai_tui.widgets.attempt import reported

#: The box lays all of its text out at each key, so a longer piece is kept out of it.
_FOLDED_CHARACTERS = 10_000
_MARKS = "▤▥▦▧▨▩"


class Field(Input):
    """One line. Like the other boxes it does not blink, so an idle app draws nothing."""

    def __init__(self, value: str = "", placeholder: str = "", *, secret: bool = False) -> None:
        super().__init__(printable(value), placeholder, password=secret, compact=True)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = " ".join(_pasted(event).split("\n"))


class Editor(TextArea):
    """Several lines."""

    def __init__(self, text: str = "") -> None:
        super().__init__(printable(text), compact=True, highlight_cursor_line=False)
        self.cursor_blink = False

    @property
    def message(self) -> str:
        return self.text

    def set_text(self, text: str) -> None:
        self.load_text(self._shown(printable(text)))
        self.move_cursor(self.document.end)

    def set_placeholder(self, text: str) -> None:
        self.placeholder = Content(text)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        text = _pasted(event)
        if len((self.message + text).encode()) > MESSAGE_BYTES:
            event.prevent_default()
            self.notify(_("A message can have at most 1 MB."), severity="error")
        else:
            event.text = self._shown(text)

    def _shown(self, text: str) -> str:
        return text

    def on_key(self, event: events.Key) -> None:
        # Here and not in bindings, which run late: keys that arrive together must stay in order.
        if event.key == "ctrl+j":
            self.replace("\n", *self.selection, maintain_selection_offset=False)
        elif event.key == "backspace":
            self.action_delete_left()
        else:
            return
        event.stop()
        event.prevent_default()


class Prompt(Editor):
    """The chat's box. It always has the focus, and offers each key to `obey` first."""

    def __init__(self, obey: Callable[[events.Key], bool]) -> None:
        super().__init__()
        self._obey = obey
        #: When the text that is in the box was begun, on the monotonic clock.
        self.begun = 0.0
        self._long_texts: dict[str, str] = {}

    @property
    def folded(self) -> dict[str, str]:
        """Each mark in the box that stands for a long text, with that text."""
        return {mark: text for mark, text in self._long_texts.items() if mark in self.text}

    @property
    def message(self) -> str:
        """All that was typed and pasted."""
        return self.text.translate(str.maketrans(self._long_texts))

    def set_text(self, text: str) -> None:
        self._long_texts = {}
        super().set_text(text)

    def add_words(self, words: str) -> None:
        """At the cursor, as if they were typed."""
        self._note_beginning()
        row, column = self.cursor_location
        before, after = self.document[row][:column], self.document[row][column:]
        self.insert(" " * bool(before[-1:].strip()) + words + " " * after[:1].isalnum())

    def _shown(self, text: str) -> str:
        if len(text) > _FOLDED_CHARACTERS:
            for mark in _MARKS:
                if mark not in self.text:
                    self._long_texts[mark] = text
                    return mark
        return text

    def on_paste(self, event: events.Paste) -> None:
        self._note_beginning()

    def on_key(self, event: events.Key) -> None:
        self._note_beginning()
        obeyed = True
        with reported(self):
            obeyed = self._obey(event)
        if obeyed:
            event.stop()
            event.prevent_default()

    def _note_beginning(self) -> None:
        if self.document.end == (0, 0):
            self.begun = time.monotonic()


def _pasted(event: events.Paste) -> str:
    # Termux turns a pasted newline into a carriage return.
    return printable(event.text.replace("\r\n", "\n").replace("\r", "\n"))


class History:
    """Up and Down through what was sent. It starts from an empty box, so no draft is lost."""

    def __init__(self, load: Callable[[], list[str]]) -> None:
        self._load = load
        self._texts: list[str] = []
        self._index = 0

    def shows(self, text: str) -> bool:
        """Whether `text` is a recalled message, unchanged."""
        return self._index < len(self._texts) and text == self._texts[self._index]

    def recall(self, prompt: Prompt, step: int) -> bool:
        """Show an older or a newer message, unless the cursor has somewhere to go."""
        if not self.shows(prompt.message):
            if step > 0 or prompt.text:
                return False
            newest_first = dict.fromkeys(map(printable, reversed(self._load())))
            self._texts = list(filter(None, newest_first))[::-1]
            self._index = len(self._texts)
        elif prompt.cursor_location != prompt.document.end:
            return False
        self._index = max(self._index + step, 0)
        prompt.set_text("".join(self._texts[self._index : self._index + 1]))
        return True

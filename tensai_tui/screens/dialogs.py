"""Small questions over a screen. Await `choose`, `confirm` or `enter` from a row's action."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.text import printable
from tensai_tui.widgets.bars import Bar, Hint, key_lines
from tensai_tui.widgets.entries import Entries, Entry
from tensai_tui.widgets.prompt import Field
from tensai_tui.widgets.rows import Heading, Note, Row

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Esc, or a tap outside, answers None."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "cancel")]

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._intro: list[Entry] = [Heading(title)]
        if text:
            self._intro.append(Note(text, "", above=0))
        self.menu = Entries()

    def compose(self) -> ComposeResult:
        hints = [Hint(_("Enter"), _("OK"), "accept"), Hint(_("Esc"), _("Cancel"), "cancel")]
        with Vertical():
            yield self.menu
            yield from self.fields()
            yield Bar(partial(key_lines, hints, []))

    def fields(self) -> Iterable[Input]:
        return []

    def answer(self, value: T | None) -> None:
        if self.is_active:  # A second tap may follow the first.
            self.dismiss(value)

    def action_cancel(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.answer(None)


class ChoiceDialog(Dialog[T]):
    def __init__(
        self, title: str, text: str, choices: Mapping[T, str], current: T | None = None
    ) -> None:
        super().__init__(title, text)
        self._choices = choices
        self._current = current

    def on_mount(self) -> None:
        self.show_choices()

    def show_choices(self) -> None:
        rows = [
            Row(label, partial(self.answer, value), "✓" if value == self._current else "")
            for value, label in self._choices.items()
        ]
        current = [value == self._current for value in self._choices]
        self.menu.show(self._intro + rows, select=current.index(True) if any(current) else 0)

    def on_key(self, event: events.Key) -> None:
        if self.menu.press("down" if event.key == "tab" else event.key):
            event.stop()

    def action_accept(self) -> None:
        self.menu.activate()


class TextDialog(Dialog[str]):
    def __init__(
        self, title: str, text: str, field: Field, check: Callable[[str], object] | None
    ) -> None:
        super().__init__(title, text)
        self._intro[-1].below = 0
        self._field = field
        self._check = check

    def fields(self) -> Iterable[Input]:
        return [self._field]

    def on_mount(self) -> None:
        self.menu.show(self._intro)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        value = printable(self._field.value).strip()
        try:
            if self._check:
                self._check(value)
        except TensaiError as error:
            self.menu.show([*self._intro, Note(error.message, "error", above=0)])
        else:
            self.answer(value)


async def choose(
    app: App[Any], title: str, choices: Mapping[T, str], current: T | None = None, text: str = ""
) -> T | None:
    """One of the keys of `choices`, whose values are the labels."""
    return await app.push_screen_wait(ChoiceDialog(title, text, choices, current))


async def confirm(app: App[Any], title: str, yes: str, text: str = "") -> bool:
    """Cancel is selected, so a second Enter does no harm."""
    return bool(await choose(app, title, {False: _("Cancel"), True: yes}, text=text))


async def enter(
    app: App[Any],
    title: str,
    value: str = "",
    text: str = "",
    *,
    check: Callable[[str], object] | None = None,
    secret: bool = False,
) -> str | None:
    """A line of text. While `check` raises a `TensaiError`, the dialog shows it and stays."""
    return await app.push_screen_wait(TextDialog(title, text, Field(value, secret=secret), check))

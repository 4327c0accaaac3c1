"""How each stored message looks in the chat."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from rich.text import Text

from tensai_tui.i18n import _, ngettext
from tensai_tui.store import Message
from tensai_tui.store.export import why_cut
from tensai_tui.text import printable, without_lines
from tensai_tui.tools import Tool
from tensai_tui.widgets.attempt import Action
from tensai_tui.widgets.entries import Button, Entry
from tensai_tui.widgets.lines import fit, hang, indent, styled, wrap

if TYPE_CHECKING:
    from tensai_tui.widgets.markdown import Stream

_PREVIEW_CHARACTERS = 600
_PREVIEW_LINES = 10
_CALM_NOTICES = ("picture", "no_tools", "context_trimmed", "passages", "summary", "figures")


class Actions(Protocol):
    """What a tap on a message leads to."""

    def answer(self, choice: str) -> None: ...
    def undo(self) -> None: ...
    async def offer(self, message: Message) -> None: ...
    async def copy(self, text: str) -> None: ...
    async def open_link(self, address: str) -> None: ...
    async def open_again(self, intent: list[str]) -> None: ...


class Stored(Entry):
    above = below = 1

    def __init__(self, message: Message, actions: Actions, toolbox: Mapping[str, Tool]) -> None:
        self.actions, self.toolbox = actions, toolbox
        self.open = False
        self.update(message)

    def update(self, message: Message) -> None:
        self.message = message
        self.action = self.default_action()
        self.changed()

    def default_action(self) -> Action | None:
        return None

    def toggle(self) -> None:
        self.open = not self.open
        self.changed()


class Said(Stored):
    """The user's message. Of a long one, only the start until it is opened."""

    def default_action(self) -> Action:
        return partial(self.actions.offer, self.message)

    def draw(self, width: int) -> list[Text]:
        mark = styled("› ", "primary", "bold")
        text = self.message.content.strip("\n")
        shown = "\n".join(text[:_PREVIEW_CHARACTERS].split("\n")[:_PREVIEW_LINES])
        files = self.message.sent.attachments
        parts = [styled(f"+ {file.name}", "muted") for file in files]
        parts += [styled(text if self.open else shown)] if text else []
        lines = hang(mark, Text("\n").join(parts), width)
        return [fit(line, width, "shaded") for line in lines]

    def buttons(self) -> list[Button]:
        text = self.message.content.strip("\n")
        is_long = len(text) > _PREVIEW_CHARACTERS or text.count("\n") >= _PREVIEW_LINES
        return [Button(_("Show less") if self.open else _("Show all"), self.toggle)] * is_long


class Thought(Stored):
    def default_action(self) -> Action | None:
        return self.toggle if self.message.thinking.strip() else None

    def draw(self, width: int) -> list[Text]:
        if not (thinking := self.message.thinking.strip()):
            return []
        count = len(thinking.split())
        size = ngettext("{count} word", "{count} words", count).format(count=count)
        head = styled(f"{'▾' if self.open else '▸'} {_('Thinking')} · {size}", "muted")
        bar = styled("│ ", "rule")
        body = wrap(styled(thinking, "muted", "italic"), width - 2) if self.open else []
        return [head, *indent(body, bar, bar)]


class Reply(Stored):
    """One step of the model's answer, and why it ended if it was cut."""

    _stream: "Stream | None" = None
    #: Whether the card of one of its calls already says how the step ended.
    cut_in_call = False
    #: The lines that the cards of its turn show.
    on_cards: frozenset[str] = frozenset()

    @property
    def text(self) -> str:
        """Code's reply leaves out what the cards above already say."""
        text, author = printable(self.message.content), self.message.reply.by
        if author == "cards" or not text.strip():
            return ""
        return without_lines(text, self.on_cards) if author else text

    def default_action(self) -> Action | None:
        return partial(self.actions.offer, self.message) if self.text else None

    def draw(self, width: int) -> list[Text]:
        text, ended = self.text, self.message.ended
        lines = self._lines(text, width) if text else []
        # An error's own notice follows.
        if ended and why_cut(ended) and not self.cut_in_call and (lines or ended != "error"):
            lines += hang(styled("■ ", "warning"), styled(why_cut(ended), "muted"), width)
        return lines

    def _lines(self, text: str, width: int) -> list[Text]:
        if self.message.reply.by:  # Only a model writes Markdown.
            return wrap(styled(text), width)
        from tensai_tui.widgets import markdown

        if self.message.ended:
            self._stream = None
            return markdown.draw(text, width)
        if not self._stream or self._stream.width != width:
            self._stream = markdown.Stream(width)
        return self._stream.draw(text)

    def tapped(self, what: Mapping[str, Any]) -> Action | None:
        if "link" in what:
            return partial(self.actions.open_link, what["link"])
        return partial(self.actions.copy, what["code"]) if "code" in what else self.action


def _quoted(row: str, width: int) -> list[Text]:
    """A line of a document, or else where it is from."""
    if not row.startswith("> "):
        return hang(styled("  "), styled(row, "muted"), width)
    bar = styled("│ ", "rule")
    return indent(wrap(styled(row[2:], "italic"), width - 2), bar, bar)


class Remark(Stored):
    """What tensai itself says about the chat. Each passage that it names can be opened."""

    _opened: int | None = None

    def draw(self, width: int) -> list[Text]:
        if self.message.notice.code == "quote":
            return [
                line for row in self.message.content.split("\n") for line in _quoted(row, width)
            ]
        if self.message.notice.code not in _CALM_NOTICES:
            return hang(styled("! ", "error", "bold"), styled(self.message.content, "error"), width)
        places = "; ".join(each.place for each in self.message.notice.passages)
        text = self.message.content
        text = text.replace(f": {places}", ":", 1) if places else text  # Its buttons name them.
        lines = hang(styled("· ", "muted"), styled(text, "muted"), width)
        if self._opened is not None:
            passage, bar = self.message.notice.passages[self._opened], styled("│ ", "rule")
            title = styled(f"{passage.name}, {passage.place}\n", "bold")
            lines += indent(wrap(title + styled(passage.text), width - 2), bar, bar)
        return lines

    def buttons(self) -> list[Button]:
        passages = self.message.notice.passages
        return [Button(each.place, partial(self._open, n)) for n, each in enumerate(passages)]

    def _open(self, number: int) -> None:
        self._opened = None if number == self._opened else number
        self.changed()

"""A tool call in the chat."""

import json
from functools import partial

from rich.text import Text

from tensai_tui.i18n import _
from tensai_tui.store.export import why_cut
from tensai_tui.text import shorten
from tensai_tui.widgets.attempt import Action
from tensai_tui.widgets.entries import Button
from tensai_tui.widgets.lines import hang, indent, spread, styled, wrap
from tensai_tui.widgets.messages import Stored

_MARKS = {"ok": ("✓", "success"), "error": ("✗", "error"), "denied": ("✗", "warning")}
_INDENT = Text("  ")


class Card(Stored):
    """Its title and its result, whole. It opens to the hosts contacted and the arguments."""

    above = below = 0
    #: Whether a model goes on to answer from it.
    is_read = False
    #: Whether it is of the last turn, so that the next message may answer its question.
    is_live = False
    #: Whether no card follows it, so that its action is the one that Undo takes back.
    is_last = False

    def default_action(self) -> Action:
        return self.toggle

    @property
    def is_asking(self) -> bool:
        return self.is_live and bool(self.message.card.question)

    @property
    def choices(self) -> list[str]:
        question = self.message.card.question
        if not (question and self.is_live):
            return []
        return [*question.choices, *filter(None, [question.no])]

    @property
    def sentence(self) -> str:
        """The result without any advice for the model, or why there is none."""
        card, ended = self.message.card, self.message.ended
        if not card.status:
            return ended and why_cut(ended)
        return card.sentence or self.message.content

    def place(self, *, is_read: bool, is_live: bool, is_last: bool) -> None:
        if (is_read, is_live, is_last) != (self.is_read, self.is_live, self.is_last):
            self.is_read, self.is_live, self.is_last = is_read, is_live, is_last
            self.changed()

    def draw(self, width: int) -> list[Text]:
        card = self.message.card
        tool = self.toolbox.get(card.name)
        head = self._mark() + styled(_(tool.title) if tool else shorten(card.name, 30), "bold")
        if card.kept:
            head += styled(" · " + _("done before"), "muted")
        inputs = {name: _as_text(value) for name, value in card.arguments.items()}
        is_material = self.is_read and tool and tool.model.needs_reading and card.status == "ok"
        if not self.open and (is_material or not self.sentence):
            gist = shorten(", ".join(inputs.values()) or self.sentence, width)
            return [spread(head + styled(f"  {gist}", "muted"), styled("▸", "muted"), width)]
        lines = [spread(head, styled("▾" if self.open else "▸", "muted"), width)]
        lines += hang(_INDENT, styled(self.sentence), width) if self.sentence else []
        return lines + self._details(inputs, width) if self.open else lines

    def buttons(self) -> list[Button]:
        card, actions = self.message.card, self.actions
        buttons = [Button(choice, partial(actions.answer, choice)) for choice in self.choices]
        if card.back and self.is_last and self.is_live:
            buttons.append(Button(_("Undo"), actions.undo))
        if card.intent and (self.open or card.status != "ok"):
            buttons.append(Button(_("Open again"), partial(actions.open_again, list(card.intent))))
        if self.open and card.status == "ok":
            buttons.append(Button(_("Copy"), partial(actions.copy, self.sentence)))
        return buttons

    def _mark(self) -> Text:
        status = self.message.card.status
        if self.message.card.question and status != "ok":
            return styled("? ", "warning", "bold")
        if self.message.card.working:
            return styled("~ ", "muted")
        unfinished = ("■", "warning") if self.message.ended else ("…", "muted")
        mark, style = _MARKS.get(status, unfinished)
        return styled(f"{mark} ", style)

    def _details(self, inputs: dict[str, str], width: int) -> list[Text]:
        lines = []
        for host, what in self.message.card.sent:
            sent = styled(host, "warning") + styled(f" {what}")
            lines += hang(styled("↗ ", "warning"), sent, width - 2)
        for name, value in inputs.items():
            lines += wrap(styled(f"{name}: {value}", "muted"), width - 2)
        bar = styled("│ ", "rule")
        return indent(lines, bar, bar)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

"""A card that waits for the user: Deny or Allow, or the model's own question."""

import asyncio
import time
from functools import partial

from rich.text import Text

from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.widgets.entries import Button, Entry
from tensai_tui.widgets.lines import hang, styled

#: A key or a tap that comes sooner than this was meant for something else.
ARMING_SECONDS = 0.6


class Question(Entry):
    above = below = 1

    def __init__(self, text: str, choices: list[tuple[str, str | None]], *, open_ended: bool):
        """Each choice is a label and its answer. An `open_ended` question takes any text too."""
        self.text = text
        self._choices = choices
        self.open_ended = open_ended
        self.armed_at = time.monotonic() + ARMING_SECONDS
        self.answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

    @property
    def armed(self) -> bool:
        return time.monotonic() >= self.armed_at

    def reply(self, answer: str | None) -> None:
        if self.armed and not self.answer.done():
            self.answer.set_result(answer)

    def reply_typed(self, text: str, begun: float) -> None:
        """Answer with what is in the box, unless that was begun before the question came."""
        problem = _("A question is waiting: tap an answer, or press Tab.")
        if not (self.open_ended and text):
            raise UsageError(problem)
        if begun < self.armed_at:
            raise UsageError(problem + " " + _("Or empty the box and type your answer."))
        self.reply(text)

    def draw(self, width: int) -> list[Text]:
        return hang(styled("? ", "warning", "bold"), styled(self.text), width)

    def buttons(self) -> list[Button]:
        return [Button(label, partial(self.reply, answer)) for label, answer in self._choices]

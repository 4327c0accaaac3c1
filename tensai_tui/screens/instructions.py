"""What the model is told: instructions to edit, and the base prompt to read."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text
from textual import work
from textual.app import ComposeResult

from tensai_tui.agent.prompt.request import build_request
from tensai_tui.engine.protocol import ToolSpec
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.models.library import ModelNotFound
from tensai_tui.screens.dialogs import confirm
from tensai_tui.screens.options import ConversationPage
from tensai_tui.screens.page import Page
from tensai_tui.settings.schema import INSTRUCTION_TOKENS
from tensai_tui.text import estimate_tokens
from tensai_tui.tools.plan import Nobody
from tensai_tui.tools.schema import signature
from tensai_tui.widgets.attempt import attempt, reported
from tensai_tui.widgets.bars import Bar
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import hang, spread, styled, wrap
from tensai_tui.widgets.prompt import Editor
from tensai_tui.widgets.rows import Drawn, Heading, Note

_PAUSE_SECONDS = 0.3


class InstructionsScreen(Page):
    """Saves at each pause, so that a kill loses nothing, unless the text is over the limit."""

    def __init__(self, title: str, help: str, text: str, save: Callable[[str], None]) -> None:
        super().__init__()
        self._heading, self._help, self._save = title, help, save
        self._editor = Editor()
        self._saved = text
        self._count = estimate_tokens(text)

    def heading(self) -> str:
        return self._heading

    def body(self) -> ComposeResult:
        yield Bar(lambda width: wrap(styled(self._help, "muted"), width))
        yield self._editor
        yield Bar(self._draw_counter)

    def on_mount(self) -> None:
        self._editor.set_text(self._saved)

    def on_text_area_changed(self) -> None:
        self._keep_after_pause()

    def action_back(self) -> None:
        attempt(self, self._leave)

    @work(exclusive=True)
    async def _keep_after_pause(self) -> None:
        await self._recount(self._editor.text)
        await asyncio.sleep(_PAUSE_SECONDS)
        await self._keep()

    async def _keep(self) -> bool:
        text = self._editor.text
        await self._recount(text)
        if text != self._saved and self._count <= INSTRUCTION_TOKENS:
            with reported(self):
                self._save(text)
                self._saved = text
            self.update_bars()
        return text == self._saved

    async def _recount(self, text: str) -> None:
        estimate = estimate_tokens(text)
        try:
            count = await self.app.session.engine().count_tokens(text)
        except TensaiError:
            count = estimate
        # The settings file refuses by the estimate, so past the limit that is the count to show.
        self._count = max(count, estimate) if estimate > INSTRUCTION_TOKENS else count
        self.update_bars()

    async def _leave(self) -> None:
        text = _("The last version that was saved stays.")
        if await self._keep() or await confirm(self.app, _("Not saved"), _("Leave"), text):
            super().action_back()

    def _draw_counter(self, width: int) -> list[Text]:
        count = _("{count}/{limit} tokens").format(count=self._count, limit=INSTRUCTION_TOKENS)
        if self._count > INSTRUCTION_TOKENS:
            return [spread(styled(_("Too long to save"), "error"), styled(count, "error"), width)]
        state = _("Saved") if self._saved and self._editor.text == self._saved else ""
        return [spread(styled(state, "success"), styled(count, "muted"), width)]


class BasePromptScreen(ConversationPage):
    def heading(self) -> str:
        return _("Base prompt")

    def rows(self) -> Iterator[Entry]:
        yield Note(_("What the model is told first, in this order. Read-only."))
        conversation = self.conversation
        try:
            request = conversation.request(Nobody(present=True), draft="")
        except ModelNotFound:  # Which tools there are depends on the model; the rest does not.
            session = conversation.session
            request = build_request(
                session.settings, conversation.options, session.toolbox, [], [], []
            )
        yield Note(request.system, "")
        if request.tools:
            yield Note(request.tool_rules, "")
            yield Heading(_("Tools"))
            yield from (Drawn(partial(_draw_tool, tool)) for tool in request.tools)
        if own := (request.memory + request.preface).strip():
            yield Heading(_("Then, for this chat"))
            yield Note(own, "", above=0)


def _draw_tool(tool: ToolSpec, width: int) -> list[Text]:
    call = styled(signature(tool.name, tool.parameters), "code")
    return wrap(call, width) + hang(Text("  "), styled(tool.description, "muted"), width)

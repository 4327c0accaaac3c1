"""What the app has to say, shown on whichever page is in front: a message, what is due, Undo."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from rich.text import Text
from textual.app import App
from textual.timer import Timer

from tensai_tui.agent.session import UNDO_SECONDS, Session
from tensai_tui.i18n import _
from tensai_tui.text import shorten
from tensai_tui.widgets.attempt import reported
from tensai_tui.widgets.bars import Bar
from tensai_tui.widgets.lines import fit, hang, spread, styled, tap

_CHARACTERS = 400
_CHARACTERS_A_SECOND = 12
_LEAST_SECONDS = 3
_MOST_DUE = 3


class _Erased(NamedTuple):
    text: str
    put_back: Callable[[], Awaitable[None]]
    timer: Timer


class Banner:
    def __init__(self, app: App[Any], session: Session) -> None:
        self._app, self._session = app, session
        self.message = ""
        self._style = ""
        self._timer: Timer | None = None
        #: The reminders that have fallen due. They stay until they are dismissed.
        self.due: list[str] = []
        #: The chats whose deletion can still be undone, oldest first.
        self.deleted: dict[str, Timer] = {}
        #: What else was just deleted, oldest first. Only this holds it now, so a kill ends it.
        self.erased: list[_Erased] = []

    def say(self, message: str, style: str = "primary") -> None:
        """Show a message for as long as it takes to read. An empty one clears the line."""
        if self._timer:
            self._timer.stop()
        self.message, self._style = shorten(message, _CHARACTERS), style
        if message:
            seconds = _LEAST_SECONDS + len(self.message) / _CHARACTERS_A_SECOND
            self._timer = self._app.set_timer(seconds, lambda: self.say(""))
        self._update()

    def remind(self, lines: str) -> None:
        self.due += lines.splitlines()
        self._update()

    def dismiss(self) -> None:
        self.due = []
        self.say("")

    def delete(self, *chat_ids: str) -> None:
        self._session.store.chats.hide(*chat_ids)
        timer = self._app.set_timer(UNDO_SECONDS, lambda: self._erase(chat_ids))
        self.deleted |= dict.fromkeys(chat_ids, timer)
        self._update()

    def offer_back(self, text: str, put_back: Callable[[], Awaitable[None]]) -> None:
        """Say what was deleted, with Undo for as long as a chat has."""

        def expire() -> None:
            self.erased = [each for each in self.erased if each.put_back is not put_back]
            self._update()

        self.erased.append(_Erased(text, put_back, self._app.set_timer(UNDO_SECONDS, expire)))
        self._update()

    async def put_back(self) -> None:
        last = self.erased.pop()
        last.timer.stop()
        self._update()
        await last.put_back()

    def undo(self) -> None:
        """Bring back the chats that were deleted last."""
        chat_ids = self._deleted_last()
        self._session.store.chats.restore(*chat_ids)
        for chat_id in chat_ids:
            self.deleted.pop(chat_id).stop()
        self._update()

    def _deleted_last(self) -> list[str]:
        last = next(reversed(self.deleted.values()))
        return [chat_id for chat_id, timer in self.deleted.items() if timer is last]

    def _erase(self, chat_ids: tuple[str, ...]) -> None:
        if due := [chat_id for chat_id in chat_ids if self.deleted.pop(chat_id, None)]:
            self._update()
            with reported(self._app):
                self._session.erase_chat(*due)

    def draw(self, width: int) -> list[Text]:
        lines = self._draw_due(width)
        if self.message:
            mark = styled("! " if self._style == "error" else "· ", self._style, "bold")
            lines += hang(mark, styled(self.message), width)
        undo = styled(f" ^Z {_('Undo')} ", "pressed", tap(action="app.undo"))
        if self.erased:
            text = shorten(self.erased[-1].text, max(width - len(undo) - 2, 8))
            lines.append(spread(styled(" " + text), undo, width))
        elif self.deleted:
            count = len(self._deleted_last())
            text = (
                _("{count} chats deleted").format(count=count) if count > 1 else _("Chat deleted")
            )
            lines.append(spread(styled(" " + text), undo, width))
        return [fit(line, width, "selected") for line in lines]

    def _draw_due(self, width: int) -> list[Text]:
        texts = [shorten(text, 2 * width - 10) for text in self.due[-_MOST_DUE:]]
        if more := len(self.due) - len(texts):
            texts.append(_("And {count} more.").format(count=more))
        mark, close = styled("● ", "warning"), tap(action="app.dismiss_banner")
        lines = [line for text in texts for line in hang(mark, styled(text), width - 2)]
        lines[:1] = [spread(line, styled("✗", "muted"), width) for line in lines[:1]]
        return [fit(line, width, close) for line in lines]

    def _update(self) -> None:
        for screen in self._app.screen_stack:
            for bar in screen.query("#banner").results(Bar):
                bar.update()

"""What can be done with a message of the chat: copy it, edit it, open a link, answer again."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

from textual.app import App

from tensai_tui.agent.conversation import Conversation
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.screens.dialogs import choose, confirm
from tensai_tui.store import Message
from tensai_tui.store.messages import Role
from tensai_tui.termux import system
from tensai_tui.text import printable, shorten
from tensai_tui.widgets import question
from tensai_tui.widgets.attempt import Action, attempt

#: Of a longer text Termux copies nothing, and spills the rest of the sequence on the screen.
_TERMINAL_COPY_BYTES = 6000
_SEARCHED_MESSAGES = 200


class Sender(Protocol):
    @property
    def conversation(self) -> Conversation: ...
    def send(self, text: str) -> bool: ...
    def resend(self, message: Message) -> object: ...
    def run_tool(self, typed: str) -> None: ...
    def edit(self, message: Message) -> None: ...


class MessageActions:
    def __init__(self, app: App[Any], chat: Sender) -> None:
        self._app, self._chat = app, chat

    def answer(self, choice: str) -> None:
        self._chat.send(choice)

    def undo(self) -> None:
        self._chat.run_tool("/undo")

    def retry_last(self) -> None:
        self._retry(self._last("user"))

    def edit_last(self) -> None:
        self._chat.edit(self._last("user"))

    async def copy_last(self) -> None:
        reply = self._last("assistant")
        copies = self._copies(reply)
        if len(copies) > 1:
            await self._pick(_("Reply"), copies)
        else:
            await self.copy(reply.content)

    async def offer(self, message: Message) -> None:
        """What can be done with a message that was tapped."""
        if message.role == "user":
            choices: list[tuple[str, Action]] = [
                (_("Edit and resend"), partial(self._chat.edit, message)),
                (_("Answer again"), partial(self._retry, message)),
                (_("Copy"), partial(self.copy, message.content)),
            ]
            await self._pick(_("Your message"), choices)
            return
        from tensai_tui.widgets.markdown import links

        opens: list[tuple[str, Action]] = [
            (_("Open {link}").format(link=shorten(link, 60)), partial(self.open_link, link))
            for link in links(printable(message.content))
        ]
        again = _("Answer again"), lambda: self._retry(self._last("user", before=message.id))
        await self._pick(_("Reply"), [*self._copies(message), *opens, again])

    async def copy(self, text: str) -> None:
        text = printable(text)
        if (
            len(text.encode()) > _TERMINAL_COPY_BYTES
            and system.is_termux()
            and not system.over_ssh()
        ):
            from tensai_tui.termux import api

            await api.call("termux-clipboard-set", stdin=text)
        else:
            self._app.copy_to_clipboard(text)
        self._app.notify(_("Copied."))

    async def open_link(self, address: str) -> None:
        from tensai_tui.termux import intents

        url = intents.web_address(address)
        choices = {False: _("Deny"), True: _("Allow")}
        armed_at = time.monotonic() + question.ARMING_SECONDS
        while True:  # The second half of a double tap may land on Allow.
            if not await choose(self._app, _("Open this link?"), choices, text=url):
                return
            if time.monotonic() >= armed_at:
                break
        if system.is_termux():
            await self.open_again(intents.view(url))
        else:
            await asyncio.to_thread(self._app.open_url, url)

    async def open_again(self, intent: list[str]) -> None:
        from tensai_tui.termux import intents

        await intents.start(intent)
        self._app.notify(_("Asked Android to open it."))

    async def _pick(self, title: str, choices: Sequence[tuple[str, Action]]) -> None:
        labels = {index: label for index, (label, _action) in enumerate(choices)}
        if (index := await choose(self._app, title, labels)) is not None:
            attempt(self._app, choices[index][1])

    def _copies(self, reply: Message) -> Sequence[tuple[str, Action]]:
        from tensai_tui.widgets.markdown import code_blocks

        label = _("Copy code: {start}")
        return [(_("Copy"), partial(self.copy, reply.content))] + [
            (label.format(start=shorten(code, 15)), partial(self.copy, code))
            for code in code_blocks(printable(reply.content))
        ]

    def _retry(self, message: Message) -> None:
        if message.sent.direct:
            attempt(self._app, partial(self._run_again, message))
        elif message.id == self._last("user").id:
            self._chat.resend(message)
        else:
            attempt(self._app, partial(self._retry_earlier, message))

    async def _run_again(self, command: Message) -> None:
        """A slash command has no model to ask, and its action is never repeated unasked (R23)."""
        chat = self._chat.conversation
        later = chat.store.messages.page(chat.id, start=command.id + 1)
        has_acted = later and later[0].card.values is not None
        if not has_acted or await confirm(self._app, _("Run it again?"), _("Run"), command.content):
            self._chat.run_tool(command.content)

    async def _retry_earlier(self, message: Message) -> None:
        warning = _("The messages that follow it will be replaced.")
        if await confirm(self._app, _("Answer again?"), _("Answer again"), warning):
            self._chat.resend(message)

    def _last(self, role: Role, before: int | None = None) -> Message:
        chat = self._chat.conversation
        page = chat.store.messages.page(chat.id, before=before, last=_SEARCHED_MESSAGES)
        for message in page[::-1]:
            if message.role == role and (role == "user" or message.content.strip()):
                return message
        raise UsageError(_("There is no such message in this chat yet."))

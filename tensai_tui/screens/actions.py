"""What the chat's commands and taps do. Each screen is imported when it is first opened."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tensai_tui.agent.attachments import read_attachment
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.screens.dialogs import choose, confirm
from tensai_tui.store import Chat, Message
from tensai_tui.store.messages import Role
from tensai_tui.termux import system
from tensai_tui.text import printable, shorten
from tensai_tui.widgets import question
from tensai_tui.widgets.attempt import Action, attempt

if TYPE_CHECKING:
    from tensai_tui.screens.chat import ChatScreen

#: Of a longer text Termux copies nothing, and spills the rest of the sequence on the screen.
_TERMINAL_COPY_BYTES = 6000
_SEARCHED_MESSAGES = 200


class ChatActions:
    """Each `do_` method is the slash command of that name, given the text after it."""

    def __init__(self, chat: "ChatScreen") -> None:
        self._chat = chat
        self._session = chat.session

    def do_new(self, text: str) -> None:
        self._chat.open_chat()

    def do_chats(self, text: str) -> None:
        from tensai_tui.screens.chats import ChatsScreen

        self._chat.app.push_screen(ChatsScreen(text))

    def do_settings(self, text: str) -> None:
        from tensai_tui.screens.settings import SettingsScreen

        self._chat.app.push_screen(SettingsScreen())

    def do_options(self, text: str) -> None:
        from tensai_tui.screens.chat_settings import ChatSettingsScreen

        self._chat.app.push_screen(ChatSettingsScreen(self._chat.conversation))

    def do_model(self, text: str) -> None:
        if text:
            attempt(self._chat, partial(self._switch_model, text))
        else:
            from tensai_tui.screens.models import ModelsScreen

            self._chat.app.push_screen(ModelsScreen(self._session))

    def do_tools(self, text: str) -> None:
        from tensai_tui.screens.tools import ToolsScreen

        self._chat.app.push_screen(ToolsScreen())

    def do_memory(self, text: str) -> None:
        from tensai_tui.screens.memory import MemoryScreen

        self._chat.app.push_screen(MemoryScreen())

    def do_retry(self, text: str) -> None:
        self._retry(self._last("user"))

    def do_edit(self, text: str) -> None:
        self._chat.edit(self._last("user"))

    async def do_copy(self, text: str) -> None:
        reply = self._last("assistant")
        copies = self._copies(reply)
        if len(copies) > 1:
            await self._pick(_("Reply"), copies)
        else:
            await self.copy(reply.content)

    async def do_attach(self, text: str) -> None:
        # Taken now: another chat may be opened while the file is read.
        attachments = self._chat.composer.attachments
        attachments.append(await asyncio.to_thread(read_attachment, Path(text.strip("'\""))))
        self._chat.update_bars()

    def do_detach(self, text: str) -> None:
        self._chat.composer.attachments.clear()
        self._chat.update_bars()

    async def do_rename(self, text: str) -> None:
        from tensai_tui.screens.chats import rename

        await rename(self._chat.app, self._stored_chat(), text)
        self._chat.reload()

    async def do_export(self, text: str) -> None:
        from tensai_tui.screens.chats import export

        await export(self._chat.app, self._stored_chat())

    def do_help(self, text: str) -> None:
        self._chat.app.action_help()

    def do_quit(self, text: str) -> None:
        self._chat.app.exit()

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
            self._chat.app.copy_to_clipboard(text)
        self._chat.notify(_("Copied."))

    async def open_link(self, address: str) -> None:
        from tensai_tui.termux import intents

        url = intents.web_address(address)
        choices = {False: _("Deny"), True: _("Allow")}
        armed_at = time.monotonic() + question.ARMING_SECONDS
        while True:  # The second half of a double tap may land on Allow.
            if not await choose(self._chat.app, _("Open this link?"), choices, text=url):
                return
            if time.monotonic() >= armed_at:
                break
        if system.is_termux():
            await self.open_again(intents.view(url))
        else:
            await asyncio.to_thread(self._chat.app.open_url, url)

    async def open_again(self, intent: list[str]) -> None:
        from tensai_tui.termux import intents

        await intents.start(intent)
        self._chat.notify(_("Asked Android to open it."))

    async def _pick(self, title: str, choices: Sequence[tuple[str, Action]]) -> None:
        labels = {index: label for index, (label, _action) in enumerate(choices)}
        if (index := await choose(self._chat.app, title, labels)) is not None:
            attempt(self._chat, choices[index][1])

    async def _switch_model(self, wanted: str) -> None:
        from tensai_tui.models.library import registered_name, unknown_model
        from tensai_tui.screens.models import switch_model

        if not (name := registered_name(self._session.settings, wanted)):
            raise unknown_model(self._session.settings, wanted)
        if await switch_model(self._chat.app, name):
            self._chat.reload()

    def _copies(self, reply: Message) -> Sequence[tuple[str, Action]]:
        from tensai_tui.widgets.markdown import code_blocks

        label = _("Copy code: {start}")
        return [(_("Copy"), partial(self.copy, reply.content))] + [
            (label.format(start=shorten(code, 15)), partial(self.copy, code))
            for code in code_blocks(printable(reply.content))
        ]

    def _retry(self, message: Message) -> None:
        if message.data.get("direct"):
            self._chat.run_tool(message.content)
        elif message.id == self._last("user").id:
            self._chat.resend(message)
        else:
            attempt(self._chat, partial(self._retry_earlier, message))

    async def _retry_earlier(self, message: Message) -> None:
        warning = _("The messages that follow it will be replaced.")
        if await confirm(self._chat.app, _("Answer again?"), _("Answer again"), warning):
            self._chat.resend(message)

    def _last(self, role: Role, before: int | None = None) -> Message:
        messages = self._session.store.messages
        page = messages.page(self._chat.conversation.id, before=before, last=_SEARCHED_MESSAGES)
        for message in page[::-1]:
            if message.role == role and (role == "user" or message.content.strip()):
                return message
        raise UsageError(_("There is no such message in this chat yet."))

    def _stored_chat(self) -> Chat:
        if not self._chat.conversation.id:
            raise UsageError(_("This chat is still empty."))
        return self._session.store.chats.get(self._chat.conversation.id)

"""The commands that open a page or a dialog over the chat. Each is imported on first use."""

from typing import Protocol

from tensai_tui.agent.conversation import Conversation
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.screens.shell import Shell
from tensai_tui.store import Chat


class OpenChat(Protocol):
    @property
    def conversation(self) -> Conversation: ...
    def open_chat(self, chat_id: str) -> None: ...
    def reload(self) -> None: ...


class Navigator:
    def __init__(self, app: Shell, chat: OpenChat) -> None:
        self._app, self._chat = app, chat

    def chats(self, query: str) -> None:
        from tensai_tui.screens.chats import ChatsScreen

        self._app.push_screen(ChatsScreen(self._chat.conversation.id, self._chat.open_chat, query))

    def settings(self) -> None:
        from tensai_tui.screens.settings import SettingsScreen

        self._app.push_screen(SettingsScreen(self._chat.conversation))

    def options(self) -> None:
        from tensai_tui.screens.chat_settings import ChatSettingsScreen

        self._app.push_screen(ChatSettingsScreen(self._chat.conversation))

    def tools(self) -> None:
        from tensai_tui.screens.tools import ToolsScreen

        self._app.push_screen(ToolsScreen())

    def lists(self) -> None:
        from tensai_tui.screens.lists import ListsScreen

        self._app.push_screen(ListsScreen())

    def memory(self) -> None:
        from tensai_tui.screens.memory import MemoryScreen

        self._app.push_screen(MemoryScreen())

    def models(self) -> None:
        from tensai_tui.screens.models import ModelsScreen

        self._app.push_screen(ModelsScreen(self._app.session))

    def help(self) -> None:
        from tensai_tui.screens.help import HelpScreen

        if not isinstance(self._app.screen, HelpScreen):
            self._app.push_screen(HelpScreen())

    async def switch_model(self, wanted: str) -> None:
        from tensai_tui.models.library import registered_name, unknown_model
        from tensai_tui.screens.models import switch_model

        if not (name := registered_name(self._app.session.settings, wanted)):
            raise unknown_model(self._app.session.settings, wanted)
        if await switch_model(self._app, name):
            self._chat.reload()

    async def rename(self, title: str) -> None:
        from tensai_tui.screens.chats import rename

        await rename(self._app, self._stored_chat(), title)
        self._chat.reload()

    async def export(self) -> None:
        from tensai_tui.screens.chats import export

        await export(self._app, self._stored_chat())

    def _stored_chat(self) -> Chat:
        if not self._chat.conversation.id:
            raise UsageError(_("This chat is still empty."))
        return self._app.session.store.chats.get(self._chat.conversation.id)

"""The tools as an MCP client gets them, and the chat that keeps its calls.

The chat holds only cards. What a client sends is never stored as the user's words, so it is not
searched, and gives no grounds for a later call (R23).
"""

import asyncio
from collections.abc import Collection
from contextlib import aclosing
from functools import partial
from typing import Any

from tensai_tui.agent.resources import Resources
from tensai_tui.agent.stored_chat import StoredChat
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.mcp.wire import Code, Message, RpcError
from tensai_tui.store.records import Asked
from tensai_tui.text import printable, shorten
from tensai_tui.tools import Level, Tool
from tensai_tui.tools.executor import Executor
from tensai_tui.tools.plan import Context, Denied, User
from tensai_tui.tools.results import ToolResult

_CLIENT_CHARACTERS = 40


class ServedChat(StoredChat):
    instructions = (
        "These tools act on the user's phone. Give times, days and durations as people say them, "
        "in their own language. A message or a call only opens on the phone, where the user "
        "finishes it. Tools that read private data, contacts included, are off unless the user "
        "starts this server with --allow and their names."
    )

    def __init__(self, session: Resources, user: User, allowed: Collection[str]) -> None:
        super().__init__(session)
        self._user, self._allowed = user, allowed
        self._one_at_a_time = asyncio.Lock()

    def tools(self) -> list[Message]:
        self.session.settings.refresh()
        return list(map(_described, self._served()))

    async def call(self, name: str, arguments: dict[str, Any], client: str) -> Message:
        self.session.settings.refresh()
        self._open(client)
        tool = self.session.toolbox.get(name)
        # Each call has its own executor: a client that asks twice means it.
        executor = Executor(self.session.toolbox, self._user, partial(self._context, self._user))
        async with aclosing(executor.run(name, arguments, self._refusal(tool))) as events:
            await anext(events)  # It has its card before it waits for the calls ahead of it.
            async with self._one_at_a_time:
                result = await anext(events)
        assert isinstance(result, ToolResult)
        if tool is None:
            raise RpcError(Code.INVALID_PARAMS, result.output)
        content = [{"type": "text", "text": _with_choices(result)}]
        return {"content": content, "isError": result.status != "ok"}

    def _served(self) -> list[Tool]:
        tools = self.session.toolbox.enabled(self.session.settings, user_present=False)
        return [tool for tool in tools if not self._refusal(tool)]

    def _refusal(self, tool: Tool | None) -> TensaiError | None:
        if not tool or not tool.care.private or tool.name in self._allowed:
            return None
        problem = _("Not done: {tool} shows private data, and needs --allow {tool}.")
        return Denied(problem.format(tool=tool.name))

    def _context(self, user: User, **details: Any) -> Context:
        ctx = super()._context(user, is_plain=True, said=(), spoken="")
        # No tool does the work of one that is not served, such as a draft that reads contacts (R2).
        ctx.enabled = frozenset(tool.name for tool in self._served())
        ctx.takes_answers = False  # The question is the client's, which calls again.
        return ctx

    def _open(self, client: str) -> None:
        """At the first call, and again if the user has deleted the chat."""
        if not self.store.chats.find(self.id):
            name = shorten(printable(client), _CLIENT_CHARACTERS) or _("unnamed client")
            title = _("MCP: {client}").format(client=name)
            self.id = self.store.chats.create(title, self.options._asdict(), "script").id


def _described(tool: Tool) -> Message:
    described = {
        "name": tool.name,
        "title": _(tool.title),
        "description": tool.description,
        "inputSchema": {"type": "object"} | tool.parameters,
    }
    if tool.origin.entry:  # Nothing is known of what the user's own tools do.
        return described
    hints = {"readOnlyHint": not tool.action, "openWorldHint": tool.level != Level.LOCAL}
    return described | {"annotations": hints}


def _with_choices(result: ToolResult) -> str:
    """A card shows a question's choices as buttons, and a client can only call again."""
    question = result.question or Asked()
    choices = [each for each in question.choices if each not in question.offers]
    if all(each in result.output for each in choices):
        return result.output
    return f"{result.output}\n{question.argument}: {' | '.join(choices)}"

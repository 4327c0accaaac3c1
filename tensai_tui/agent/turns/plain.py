"""The reply to a plain request: its calls run at once, and no model is started (R21)."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from tensai_tui.agent.events import Event, ToolResult
from tensai_tui.agent.reading.understanding import Understood
from tensai_tui.agent.stored_chat import StoredChat
from tensai_tui.agent.turns.base import Turn
from tensai_tui.tools.plan import User


class PlainTurn(Turn):
    def __init__(self, conversation: StoredChat, user: User, understood: Understood) -> None:
        super().__init__(conversation, user)
        self._understood = understood
        session = conversation.session
        offered = session.toolbox.enabled(session.settings, user_present=user.present)
        self.done = self.done._replace(tools_offered=len(offered), instant=True)

    async def _steps(self) -> AsyncGenerator[Event, None]:
        understood, results = self._understood, []
        executor = self._conversation.executor(
            self._user, is_plain=True, replaces=understood.replaces
        )
        for call in understood.calls:
            async with aclosing(executor.run(*call)) as events:
                async for event in events:
                    if isinstance(event, ToolResult):
                        results.append(event)
                        if event.status != "ok":
                            self.done = self.done._replace(tool_failed=True)
                    yield event
        yield self._say_results(results) if results else self._say(understood.reply)

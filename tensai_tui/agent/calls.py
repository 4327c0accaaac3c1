"""The tool calls of one reply: each is stored, run, and never acted on twice."""

import json
from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Any

from tensai_tui.agent.events import ToolCall, ToolResult
from tensai_tui.i18n import _
from tensai_tui.tools.context import Context, User
from tensai_tui.tools.registry import all_tools, enabled_tools
from tensai_tui.tools.runner import Outcome, Skipped, run_tool

if TYPE_CHECKING:
    from tensai_tui.agent.conversation import Conversation


class Calls:
    def __init__(self, conversation: "Conversation", user: User) -> None:
        self._conversation = conversation
        self._user = user
        self._count = 0
        self._settled: dict[str, Outcome] = {}
        self._last: tuple[str, Outcome] | None = None
        #: Whether the model has asked again for something already done, refused or answered.
        self.repeated = False

    async def run(
        self, name: str, arguments: dict[str, Any], refusal: Outcome | None = None
    ) -> AsyncGenerator[ToolCall | ToolResult, None]:
        """Run one call or, given a `refusal`, only leave its card."""
        self._count += 1
        call = ToolCall(str(self._count), name, arguments)
        messages = self._conversation.store.messages
        data: dict[str, Any] = {"name": name, "arguments": arguments}
        # Stored first: Android is most likely to kill us just after another app opens.
        row = messages.add(self._conversation.id, "tool", data=data, ended="")
        keys = [_key(name, arguments)]
        ctx = self._context(name, keys)
        try:
            yield call
            outcome = refusal or self._earlier(keys[0]) or await run_tool(ctx, arguments)
        except BaseException:
            messages.finish(row, "cancelled", data=data | {"sent": ctx.sent, "intent": ctx.intent})
            raise
        # A weak model would go on asking until the last step, and each step takes seconds.
        self.repeated |= outcome.status == "ok" and self._last == (keys[0], outcome)
        self._last = (keys[0], outcome)
        tool = all_tools().get(name)
        if outcome.status == "denied" or (tool and tool.action):
            self._settled = dict.fromkeys(keys, outcome) | self._settled
        data |= {"status": outcome.status, "sent": ctx.sent, "intent": ctx.intent}
        messages.finish(row, "stop", outcome.output, data | {"links": ctx.links})
        yield ToolResult(call.id, name, outcome.status, outcome.output, ctx.sent, ctx.intent)

    def _earlier(self, key: str) -> Outcome | None:
        if (outcome := self._settled.get(key)) is None:
            return None
        self.repeated = True
        return outcome._replace(output=_("Not repeated.") + " " + outcome.output)

    def _context(self, name: str, keys: list[str]) -> Context:
        session, chat_id = self._conversation.session, self._conversation.id
        history = self._conversation.history()

        def on_understood(values: dict[str, Any]) -> None:
            keys.append(_key(name, values))  # "10 min" and "10 minutes" are the same action.
            if earlier := self._earlier(keys[-1]):
                raise Skipped(earlier)
            session.before_acting(ctx, values)

        tools = enabled_tools(session.settings, user_present=self._user.present)
        ctx = session.tool_context(
            name,
            self._user,
            enabled=frozenset(tool.name for tool in tools),
            chat_id=chat_id,
            said=[message.content for message in history if message.role == "user"],
            found=[link for message in history for link in message.data.get("links", [])],
            on_understood=on_understood,
        )
        return ctx


def _key(name: str, values: dict[str, Any]) -> str:
    return name + json.dumps(values, sort_keys=True, default=str)

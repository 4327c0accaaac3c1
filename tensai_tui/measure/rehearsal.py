"""The real turn loop with nothing at stake: no intent fired, nothing stored, no request sent."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.session import Nobody, Session
from tensai_tui.engine.protocol import Call
from tensai_tui.measure.cases import Exchange
from tensai_tui.settings import Settings
from tensai_tui.store import Message, Store
from tensai_tui.tools.context import Context, User
from tensai_tui.tools.registry import all_tools
from tensai_tui.tools.runner import Outcome, Skipped

#: "Tomorrow" and "Friday" must mean the same in every run.
NOW = datetime(2026, 3, 11, 14, tzinfo=ZoneInfo("Europe/Paris"))
USER = Nobody(present=True)


class Overridden(Settings):
    """The user's settings with some values replaced, in memory only."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        super().__init__(all_tools().keys())

    def __getitem__(self, key: str) -> Any:
        return self.values[key] if key in self.values else super().__getitem__(key)


@contextmanager
def stand_in_commands() -> Iterator[None]:
    """Commands that do nothing, so that a desktop offers the same tools as a phone."""
    path = os.environ.get("PATH", os.defpath)
    with tempfile.TemporaryDirectory() as folder:
        for command in {command for tool in all_tools().values() for command in tool.needs}:
            (Path(folder) / command).touch(mode=0o700)
        os.environ["PATH"] = path + os.pathsep + folder
        try:
            yield
        finally:
            os.environ["PATH"] = path


class _Chat(Conversation):
    def history(self) -> list[Message]:
        return [message._replace(created=NOW.timestamp()) for message in super().history()]


class Rehearsal(Session):
    def __init__(self, settings: Settings, model: str = "", memory: Sequence[str] = ()) -> None:
        super().__init__(settings, Store(saved=False), model)
        for fact in memory:
            self.store.facts.add(fact)
        #: Each call whose arguments were understood, with the values that they resolved to.
        self.understood: list[Call] = []

    def chat_after(self, history: Sequence[Exchange] = (), *, guided: bool = True) -> Conversation:
        chat = _Chat(self)
        chat.guided = guided
        add = self.store.messages.add
        for exchange in history:
            chat.send(exchange.prompt, USER)
            for call in exchange.calls:
                add(chat.id, "tool", exchange.result, {**call._asdict(), "status": "ok"})
            add(chat.id, "assistant", exchange.reply)
        return chat

    def tool_context(self, name: str, user: User, **details: Any) -> Context:
        ctx = super().tool_context(name, user, **details)
        ctx.now = NOW
        return ctx

    def before_acting(self, ctx: Context, values: dict[str, Any]) -> None:
        self.understood.append(Call(ctx.tool, values))
        if not all_tools()[ctx.tool].pure:
            raise Skipped(Outcome("ok", "Done."))

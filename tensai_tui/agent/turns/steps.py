"""The step loop: the model writes, tools run, and the model goes on until it answers in words."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING

from tensai_tui.agent.events import Notice, Text, Thinking, ToolResult
from tensai_tui.agent.resources import Resources
from tensai_tui.agent.truth.referee import Referee
from tensai_tui.agent.turns.turn import Events, Turn
from tensai_tui.engine import protocol
from tensai_tui.engine.protocol import BadCall, Call, Echo, Finished, Progress, Ready, Request
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _, speaking
from tensai_tui.text import shorten
from tensai_tui.tools.offers import Doubt
from tensai_tui.tools.plan import Denied, ToolError

if TYPE_CHECKING:
    from tensai_tui.agent.truth.backing import Backing

MAX_STEPS = 6
MAX_FAILED_STEPS = 2
#: How many tokens the model may think for, over the whole reply (R7).
SIMPLE_BUDGET, PROBLEM_BUDGET = 256, 1024

Stream = AsyncGenerator[protocol.Event, None]


def _no_tools_notice(session: Resources) -> str:
    import shlex

    spec = session.engine().spec
    if spec.name in session.settings.model_names() or not spec.path:
        command = f"tensai config set {shlex.quote(f'models.{spec.name}.tools')} generic"
    else:
        command = f"tensai models add {shlex.quote(spec.path)} --tools generic"
    text = _(
        "{name} has no tools: its chat template does not handle them. To try tensai's "
        "generic tool prompt: {command}"
    )
    return text.format(name=spec.name, command=command)


def _backing(turn: Turn) -> "Backing | None":
    """Only a chat with a document pays for the import."""
    history = turn.chat.history()
    if not any(each.sent.attachments or each.sent.passages or each.piped for each in history):
        return None
    from tensai_tui.agent.truth.backing import Backing

    return Backing(turn.chat)


def in_steps(turn: Turn) -> Events:
    return Steps(turn).until_answered()


async def written(turn: Turn, stream: Stream) -> Stream:
    """A model's `stream`, stored as one message of its own. Each piece is kept before it shows."""
    messages, ended = turn.chat.store.messages, "cancelled"
    row, reason = messages.add(turn.chat.id, "assistant", ended=""), "stop"
    try:
        async with aclosing(stream) as events:
            async for event in events:
                match event:
                    case Text(text):
                        messages.append(row, content=text)
                    case Thinking(text):
                        messages.append(row, thinking=text)
                    case Finished():
                        turn.add_up(event)
                        reason = event.reason
                yield event
        ended = reason
    except TensaiError:
        ended = "error"
        raise
    finally:
        with suppress(TensaiError):  # Then the next launch marks it.
            messages.finish(row, ended)


class Steps:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._chat, self._user = turn, turn.chat, turn.user
        self._referee = Referee(turn.chat, turn.user, proposes=turn.proposes)
        self._executor = turn.chat.executor(turn.user)
        is_problem = self._referee.reading.has("problem")
        self._thinking_left = PROBLEM_BUDGET if is_problem else SIMPLE_BUDGET
        self._tokens_left = turn.chat.options.max_tokens
        self._may_call = True
        #: Those of the present step.
        self._results: list[ToolResult] = []
        #: Whether any of its words were kept back as false.
        self._has_lied = False
        self._finished = Finished("stop")
        self._echo = ""
        self._started = None if self._lacks_tools() else self._ask_model()
        self._backing = _backing(turn)

    def _lacks_tools(self) -> bool:
        return self._chat.options.tools and not self._chat.session.toolbox.is_complete

    async def until_answered(self) -> Events:
        if self._lacks_tools():
            await self._chat.session.toolbox.complete()
        async with aclosing(self._until_answered()) as events:
            async for event in events:
                yield event
        for remark in self._backing.remarks(with_quote=True) if self._backing else ():
            yield self._turn.notice(*remark)
        self._turn.reason = self._finished.reason
        if self._turn.done.chat:
            self._chat.warm_in_background(self._user)

    async def _until_answered(self) -> Events:
        failed_steps, referee = 0, self._referee
        for step in range(1, MAX_STEPS + 1):
            self._results = []
            self._may_call = (
                step < MAX_STEPS and failed_steps < MAX_FAILED_STEPS and not self._executor.repeated
            )
            async with aclosing(self._step()) as events:
                async for event in events:
                    yield event
            if not self._results:
                if self._has_lied or referee.is_unserved():
                    async with aclosing(self._offer()) as events:
                        async for event in events:
                            yield event
                    yield self._turn.say_results(*referee.truth(is_echo=True))
                return
            failed = all(result.status != "ok" for result in self._results)
            failed_steps = failed_steps + 1 if failed else 0
            any_failed = any(result.status != "ok" for result in self._results)
            self._turn.done = self._turn.done._replace(tool_failed=any_failed)
            referee.note(self._results)
            if referee.cards_are_the_answer():
                yield self._turn.say_results(*referee.truth())
                return
            if self._tokens_left <= 0:
                self._finished = Finished("length")
            if self._finished.reason == "length" or not self._may_call:
                return

    async def _offer(self) -> Events:
        """The model made no call. The user may still want the one that code read."""
        if clause := self._referee.to_offer():
            executor = self._chat.executor(self._user, is_plain=True)
            run = executor.run(clause.tool, clause.arguments or {}, doubt=Doubt(clause.unheeded))
            async with aclosing(run) as events:
                async for event in events:
                    if isinstance(event, ToolResult):
                        self._referee.note([event])
                        self._turn.done = self._turn.done._replace(tool_failed=event.status != "ok")
                    yield event

    def _ask_model(self) -> tuple[Request, Stream]:
        request = self._chat.request(self._user)._replace(
            may_call=self._may_call,
            thinking_budget=self._thinking_left,
            max_tokens=self._tokens_left,
        )
        return request, self._chat.session.engine().generate(request)

    async def _step(self) -> Events:
        request, stream = self._started or self._ask_model()
        self._started = None
        self._may_call &= bool(request.tools)
        sieve = self._referee.begin_step(request)
        # Words are stored past the sieve, so a kill leaves no false claim.
        stream = self._backing.check(sieve.sift(stream)) if self._backing else sieve.sift(stream)
        async with aclosing(written(self._turn, stream)) as events:
            async for event in events:
                match event:
                    case Progress() | Text() | Thinking():
                        yield event
                    case Ready():
                        for notice in self._ready(event, request):
                            yield notice
                    case Echo(text):
                        self._echo = text
                    case Call() | BadCall():
                        async with aclosing(self._call(event)) as cards:
                            async for card in cards:
                                yield card
                    case Finished():
                        self._count(event)
        self._turn.withheld += sieve.caught
        self._has_lied = bool(sieve.caught)

    async def _call(self, call: Call | BadCall) -> Events:
        refusal: TensaiError | None
        with speaking(self._referee.reading.language):
            if isinstance(call, BadCall):
                refusal = ToolError(_("That call is incomplete or malformed."))
                call = Call("unknown", {"text": shorten(call.text, 200)})
            elif not self._may_call:
                refusal = Denied(_("No tool can run at this point of the reply."))
            else:
                refusal = self._referee.refusal(call.name)
        echo, self._echo = self._echo, ""
        grounds, doubt = self._referee.grounds, self._referee.doubt(call)
        run = self._executor.run(call.name, call.arguments, refusal, grounds, echo, doubt)
        async with aclosing(run) as events:
            async for event in events:
                if isinstance(event, ToolResult):
                    self._results.append(event)
                    if self._backing and event.status == "ok":
                        self._backing.add(event.output, is_working=event.working)
                yield event

    def _ready(self, ready: Ready, request: Request) -> list[Notice]:
        conversation = self._chat
        self._may_call &= ready.tools
        self._referee.has_tools &= ready.tools
        offered = len(request.tools) if ready.tools else 0
        self._turn.done = self._turn.done._replace(
            tools_offered=offered, context_size=ready.context
        )
        notices = []
        lacks_tools = request.tools and not ready.tools
        if lacks_tools and not conversation.store.messages.has_notice(conversation.id, "no_tools"):
            notices.append(self._turn.notice("no_tools", _no_tools_notice(conversation.session)))
        code = "pictures_refused"
        if ready.refused_pictures and not conversation.store.messages.has_notice(
            conversation.id, code
        ):
            text = _("The server refused the pictures, so the model has only their text.")
            notices.append(self._turn.notice(code, text))
        if ready.dropped_turns:
            conversation.drop_turns(ready.dropped_turns)
            text = _("The oldest messages no longer fit in the model's context. They stay saved.")
            notices.append(self._turn.notice("context_trimmed", text))
        return notices

    def _count(self, step: Finished) -> None:
        self._finished = step
        free_thinking = step.thinking_tokens if self._chat.options.thinking else 0
        self._thinking_left = max(self._thinking_left - free_thinking, 0)
        self._tokens_left -= step.output_tokens - free_thinking

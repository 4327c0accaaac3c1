"""The one way to run a tool, whoever calls it: switches, repeats, confirmation, then the act."""

import json
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from typing import Any, NamedTuple, TypeVar

from tensai_tui.errors import TensaiError, did_you_mean
from tensai_tui.i18n import _, speaking
from tensai_tui.language.detect import language_of
from tensai_tui.language.lexicon import reading_in
from tensai_tui.language.phrase import Ambiguous
from tensai_tui.store import Message
from tensai_tui.store.records import Asked, Called
from tensai_tui.text import fold, printable
from tensai_tui.tools.declare import Level, Tool
from tensai_tui.tools.grounds import Grounds, check_required, given_arguments, why_ask
from tensai_tui.tools.offers import Doubt
from tensai_tui.tools.plan import (
    Card,
    Context,
    Denied,
    Plan,
    Question,
    ToolError,
    User,
    run_question,
)
from tensai_tui.tools.results import Status, ToolCall, ToolResult, cut_to_fit
from tensai_tui.tools.toolbox import Toolbox, why_off
from tensai_tui.waiting import in_thread, limit

T = TypeVar("T")

SECONDS = {Level.LOCAL: 10, Level.PHONE: 30, Level.INTERNET: 30, Level.CUSTOM: 30}


class _Outcome(NamedTuple):
    status: Status
    sentence: str
    code: str = ""
    advice: str = ""
    question: Asked | None = None
    is_repeat: bool = False
    is_working: bool = False


class Executor:
    """Runs the calls of one reply. In a chat, each is stored as a card."""

    def __init__(
        self,
        toolbox: Toolbox,
        user: User,
        context: Callable[[], Context],
        done: Sequence[Message] = (),
    ) -> None:
        """`done` are the cards of actions that an earlier answer to this message carried out."""
        self._toolbox = toolbox
        self._user = user
        self._context = context
        self._count = 0
        self._covered = False
        self._doubt: Doubt | None = None
        self._done_before = {each.card.name for each in done}
        self._settled = {
            _key(each.card.name, values): _Outcome("ok", each.content)
            for each in done
            for values in (each.card.arguments, each.card.values)
            if values is not None
        }
        self._last: tuple[str, _Outcome] | None = None
        #: Whether something already done, refused or answered has been asked for again.
        self.repeated = False

    def preview(self, name: str, arguments: dict[str, Any], doubt: Doubt | None = None) -> str:
        """A few words on what a call would do, or the offer of it. Nothing is done or stored."""
        ctx, tool = self._context(), self._toolbox[name]
        summary = ", ".join(map(str, arguments.values()))
        with speaking(ctx.spoken):
            try:
                plan = resolved(self._allowed(name, ctx), ctx, arguments)
                if doubt:
                    return doubt.offer(tool, arguments, plan).message
                summary = plan.summary or summary
            except Exception as error:
                if doubt and isinstance(error, Question | Ambiguous):
                    return doubt.offer(tool, arguments).message
                summary = _failure(error, arguments).sentence
            return ", ".join(filter(None, [_(tool.title), summary]))

    async def result(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        async with aclosing(self.run(name, arguments)) as events:
            return [event async for event in events if isinstance(event, ToolResult)][-1]

    async def run(
        self,
        name: str,
        arguments: dict[str, Any],
        refusal: TensaiError | None = None,
        grounds: Grounds | None = None,
        echo: str = "",
        doubt: Doubt | None = None,
    ) -> AsyncGenerator[ToolCall | ToolResult, None]:
        """Run one call or, given a `refusal`, only leave its card. A model's has `grounds`.

        With a `doubt` it is only offered, unless it asks first anyway.
        """
        self._doubt = doubt
        self._count += 1
        call = ToolCall(str(self._count), name, arguments)
        ctx, card = self._context(), Card(self._user)
        card.covered = self._covered
        # `replaces` is kept, as it may take a question and an answer to get there.
        begun = Called(name, arguments, echo=echo, replaces=ctx.replaces)
        # Stored first: Android is most likely to kill us just after another app opens.
        row = ctx.chat_id and ctx.chat_store.messages.add(ctx.chat_id, "tool", "", begun, ended="")

        def finish(ended: str, output: str, record: Called) -> None:
            self._covered = card.covered
            if row:
                record = record._replace(sent=card.sent, intent=card.intent, links=card.links)
                record = record._replace(given=card.given, values=card.values, back=card.back)
                record = record._replace(people=card.people and [*map(list, card.people)])
                record = record._replace(drew_on=tuple(sorted(ctx.drew_on)))
                ctx.chat_store.messages.finish(row, ended, output, record)

        try:
            yield call
            with speaking(ctx.spoken):
                outcome = (
                    _failure(refusal, {}) if refusal else await self._once(call, ctx, card, grounds)
                )
        except BaseException:
            finish("cancelled", "", begun)
            raise
        status, sentence, code, advice, question, is_repeat, is_working = outcome
        output = f"{sentence} {advice}" if advice else sentence
        ended = begun._replace(
            status=status,
            sentence=sentence if advice else "",
            question=question if ctx.takes_answers else None,
            repeat=is_repeat,
            working=is_working,
        )
        finish("stop", output, ended)
        yield ToolResult(
            call.id, name, status, output, card.sent, card.intent, code, sentence, question,
            ctx.spoken, is_working,
        )  # fmt: skip

    async def _once(
        self, call: ToolCall, ctx: Context, card: Card, grounds: Grounds | None
    ) -> _Outcome:
        """A failure is an outcome too: the model reads it and can do better."""
        keys = [_key(call.name, call.arguments)]
        try:
            outcome = self._earlier(keys[0]) or await self._attempt(call, ctx, card, grounds, keys)
        except Exception as error:  # A library's surprise on odd data must not end the whole turn.
            outcome = _failure(error, call.arguments)
        # A weak model would go on asking until the last step, and each step takes seconds.
        self.repeated |= outcome.status == "ok" and self._last == (keys[0], outcome)
        self._last = (keys[0], outcome)
        is_action = call.name in self._toolbox and self._toolbox[call.name].action
        if is_action or outcome.status == "denied":
            self._settled = dict.fromkeys(keys, outcome) | self._settled
        return outcome

    async def _attempt(
        self, call: ToolCall, ctx: Context, card: Card, grounds: Grounds | None, keys: list[str]
    ) -> _Outcome:
        tool, given, reason = self._allowed(call.name, ctx), call.arguments, ""
        try:
            if grounds:
                given = await in_thread(given_arguments, tool, given, grounds, ctx)
                reason = why_ask(tool, given, grounds, ctx, self._count)
                if tool.name in self._done_before:  # It may only be reworded.
                    reason = _("The first answer to this message already did something like it.")
                if given != call.arguments:
                    card.given = given
                    check_required(tool, call.arguments, given, grounds)
            plan = await _in_time(tool, in_thread(resolved, tool, ctx, given))
            bound = tool.bind(given)
        except (Question, Ambiguous):
            if reason:  # The answer will run it, with no model and no further question (R24).
                await self._confirm(tool, Plan({}, ""), given, ctx, reason)
            elif self._doubt:
                raise self._doubt.offer(tool, given) from None
            raise
        keys.append(_key(call.name, plan.values))
        if tool.action and ctx.replaces and _key(call.name, ctx.replaces) == keys[1]:
            card.values = plan.values  # A further correction goes on from here.
            same = _("That is what was done already. Nothing was changed.")
            return _Outcome("ok", same, is_repeat=True)
        if outcome := self._earlier(keys[1]):
            return outcome
        if self._doubt and not (reason or plan.confirm or _asks_first(tool, ctx)):
            raise self._doubt.offer(tool, given, plan)
        await self._confirm(tool, plan, bound, ctx, reason)
        await self._check(tool, plan, bound, ctx, card)
        card.values = plan.values if tool.action else None
        outcome = await _carry_out(tool, plan, ctx, card)
        if grounds and not await in_thread(tool.model.is_typed, ctx, plan):
            working = _("The model's working, which may be the wrong sum: {sum}")
            return outcome._replace(sentence=working.format(sum=outcome.sentence), is_working=True)
        return outcome

    def _earlier(self, key: str) -> _Outcome | None:
        if (outcome := self._settled.get(key)) is None:
            return None
        self.repeated = True
        note = _("Not repeated.")
        if outcome.status == "error":  # Only the model cares that it tried twice.
            return outcome._replace(advice=f"{outcome.advice} {note}".lstrip(), is_repeat=True)
        return outcome._replace(sentence=f"{note} {outcome.sentence}", is_repeat=True)

    def _allowed(self, name: str, ctx: Context) -> Tool:
        if (tool := self._toolbox.get(name)) is None:
            problem = _("There is no tool {name}.").format(name=name)
            raise ToolError(problem + did_you_mean(name, ctx.enabled))
        if why_off(tool, ctx.settings, user_present=self._user.present):
            from tensai_tui.tools.limits import switched_off

            raise Denied(switched_off(tool, ctx.settings))
        return tool

    async def _check(
        self, tool: Tool, plan: Plan, bound: dict[str, Any], ctx: Context, card: Card
    ) -> None:
        if not plan.check:
            return
        try:
            reason = await _in_time(tool, plan.check(card))
        finally:
            self._toolbox.reload()
        if reason:
            await self._confirm(tool, plan, bound, ctx, reason)

    async def _confirm(
        self, tool: Tool, plan: Plan, bound: dict[str, Any], ctx: Context, reason: str
    ) -> None:
        """With a `reason` it asks whatever the tool, and says why."""
        question = plan.confirm
        if not question and (reason or _asks_first(tool, ctx)):
            question = run_question(tool.name, bound)
        if not question or await self._user.confirm(tool.name, f"{reason}\n{question}".lstrip()):
            return
        if self._user.present:
            problem = _("You refused. Nothing was done.")
        else:
            problem = _("Not done: {tool} asks first, and needs a terminal or --allow {tool}.")
        raise Denied(f"{problem.format(tool=tool.name)} {reason}".rstrip())


def _asks_first(tool: Tool, ctx: Context) -> bool:
    return tool.name in ctx.settings["tools.ask_first"]


def resolved(tool: Tool, ctx: Context, arguments: dict[str, Any]) -> Plan:
    """In the language of the message, or else of the arguments. A value may be in another."""
    language = ctx.spoken or language_of([*ctx.said, " ".join(map(str, arguments.values()))])
    with reading_in(language, or_another=True):
        # Another program must not get at the user's things through a tool that is not private.
        if tool.takes and ctx.takes_answers:
            from tensai_tui.tools.mine._resolving import resolved_with_things

            return resolved_with_things(tool, ctx, arguments)
        return tool.resolve(ctx, **tool.bind(arguments))


async def _carry_out(tool: Tool, plan: Plan, ctx: Context, card: Card) -> _Outcome:
    result = plan.act if isinstance(plan.act, str) else await _in_time(tool, plan.act(card))
    if ctx.replaces is not None and tool.phrasing.leftover:
        result += " " + _(tool.phrasing.leftover)
    question = card.offer.details if card.offer else None
    if card.offer:
        result += "\n" + card.offer.message
    return _Outcome("ok", cut_to_fit(printable(result)), question=question)


async def _in_time(tool: Tool, work: Awaitable[T]) -> T:
    seconds = None if tool.care.interactive else SECONDS[tool.level]
    try:
        async with limit(seconds):
            return await work
    except TimeoutError:
        problem = _("{name} gave no answer within {seconds} seconds.")
        raise ToolError(problem.format(name=tool.name, seconds=seconds)) from None


def _failure(error: Exception, arguments: dict[str, Any]) -> _Outcome:
    if isinstance(error, Ambiguous) and arguments:
        doubt = fold(error.text)
        holders = (name for name, value in arguments.items() if doubt in fold(str(value)))
        argument = next(holders, next(iter(arguments)))
        error = Question(error.message, argument, error.choices, doubt=error.text)
    elif not isinstance(error, TensaiError):
        kind, problem = type(error).__name__, _("The tool failed ({reason}).")
        error = ToolError(problem.format(reason=f"{kind}: {error}"), code=kind)
    status: Status = "denied" if isinstance(error, Denied) else "error"
    question = error.details if isinstance(error, Question) else None
    sentence = cut_to_fit(printable(error.message))
    return _Outcome(status, sentence, error.code, error.advice, question)


def _key(name: str, values: dict[str, Any]) -> str:
    return name + json.dumps(values, sort_keys=True, default=str)

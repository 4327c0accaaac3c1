"""The Engine that asks an OpenAI-compatible server. The tools still run on the phone."""

import json
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from tensai_tui.engine import habits
from tensai_tui.engine.echoes import Echoes
from tensai_tui.engine.layout import PICTURE, ChatMessage, Layout, defused, lay_out, pictures_of
from tensai_tui.engine.opened_thought import OpenedThought, is_reasoner, without_thought
from tensai_tui.engine.protocol import (
    UNSEEN,
    EngineError,
    Event,
    Finished,
    ModelSpec,
    Ready,
    Request,
)
from tensai_tui.engine.remote_reply import RemoteReply
from tensai_tui.engine.syntaxes import hermes
from tensai_tui.engine.trimming import fitted
from tensai_tui.i18n import _
from tensai_tui.settings import Settings
from tensai_tui.settings.keys import get_key
from tensai_tui.text import estimate_tokens
from tensai_tui.web.client import broken, unknown_format
from tensai_tui.web.completions import NoTools, Offer, Overflow, Server, Unwelcome

#: For a server that does not state its own.
ASSUMED_CONTEXT = 8192

# What servers count for a picture of 1,024 pixels runs from 256 to over 1,000.
_PICTURE_TOKENS = 768
# The server's template writes the calls, so any syntax stands for "it has tools".
_WITH_TOOLS = Layout(hermes.SYNTAX)
# Servers turn these into control tokens wherever they stand, and we do not know the vocabulary.
_MARKER_START = re.compile(
    r"<(?=[|｜]|\w+\|>|/?(?:s|bos|eos|think|tool_\w+|\w+_of_turn)>)|\[(?=/?[A-Z_]{4,}\])"
)


class RemoteEngine:
    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        self.spec = spec
        self._settings = settings

    async def generate(self, request: Request) -> AsyncGenerator[Event, None]:
        spec = self.spec
        server = Server(self._settings, spec.url, get_key(spec.name), spec.name)
        offer = await server.described(self._choose(await server.offers()), spec.context)
        context = offer.context or ASSUMED_CONTEXT
        habits.remember(spec, context=context)
        native = _WITH_TOOLS if offer.has_tools else Layout()
        echoes = Echoes(f"{spec.host}/{offer.name}", request)
        request = defused(_without_thoughts(request), _break_markers)
        refused_pictures = False
        opens = list(habits.of(spec).opens_thought)
        if (expected := opens[request.thinking]) is None:
            expected = request.thinking or is_reasoner(offer.name)
        while True:
            prompt = _Prompt(request, native.for_request(request, spec.tools), context, spec.name)
            started, opened = False, OpenedThought(expected=expected)
            try:
                async with aclosing(_ask(server, offer, prompt, echoes, opened)) as events:
                    async for event in events:
                        started = True
                        if isinstance(event, Ready):
                            event = event._replace(refused_pictures=refused_pictures)
                        elif isinstance(event, Finished) and event.reason == "stop":
                            opens[request.thinking] = opened.was_found
                            habits.remember(spec, opens_thought=tuple(opens))
                        yield event
                return
            except Overflow:  # Our count of tokens is an estimate.
                if started:
                    raise
                context = prompt.size * 3 // 4
            except NoTools:
                if started or not native.syntax:
                    raise
                native = Layout()
            except Unwelcome:
                if started or not pictures_of(prompt.request):
                    raise
                request, refused_pictures = _without_pictures(request), True

    async def warm(self, request: Request) -> AsyncGenerator[Event, None]:
        """Nothing to do: a draft stays on the phone until it is sent."""
        return
        yield

    async def count_tokens(self, text: str) -> int:
        return estimate_tokens(text)

    def _choose(self, offers: list[Offer]) -> Offer:
        wanted = self.spec.remote_model
        named = next((offer for offer in offers if offer.name == wanted), None)
        if not named and len(offers) == 1:  # A server with one model may take any name for it.
            return offers[0]._replace(name=wanted or offers[0].name)
        return named or Offer(wanted)


class _Prompt:
    """A request, cut down to the context."""

    def __init__(self, request: Request, layout: Layout, context: int, name: str) -> None:
        self.layout, self.context = layout, context
        if not request.may_call:  # Not every server heeds `tool_choice`.
            request = request._replace(tools=())
        try:
            self.request, self.dropped = fitted(request, self._size, context)
        except EngineError as error:
            problem = _(
                "This is too long for {name}. Send less, or give its server a larger context "
                "and set models.{name}.context to it."
            )
            raise EngineError(problem.format(name=name), code=error.code) from None
        self.size = self._size(self.request)

    def fields(self, request: Request) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "messages": list(map(_on_the_wire, lay_out(request, self.layout)))
        }
        if tools := self.layout.schemas(request):
            fields["tools"] = [{"type": "function", "function": tool.schema()} for tool in tools]
        return fields

    def _size(self, request: Request) -> int:
        text = json.dumps(self.fields(request), ensure_ascii=False)
        return estimate_tokens(text) + _PICTURE_TOKENS * len(pictures_of(request))


async def _ask(
    server: Server, offer: Offer, prompt: _Prompt, echoes: Echoes, opened: OpenedThought
) -> AsyncGenerator[Event, None]:
    request, layout = prompt.request, prompt.layout
    body = prompt.fields(request) | _options(offer, prompt)
    echoes.give_back(body["messages"])
    _show_pictures(body["messages"], pictures_of(request))
    offered = request if layout.syntax else request._replace(tools=())
    reply = RemoteReply(layout.syntax if layout.generic else None, offered, echoes, opened)
    # Held until the server accepts the prompt: a refusal leads to another, with other figures.
    ready = [Ready(bool(layout.syntax), request.thinking, prompt.context, prompt.dropped)]
    async with aclosing(server.chunks(body)) as chunks:
        async for chunk in chunks:
            if ready:
                yield ready.pop()
            try:
                events = reply.feed(chunk)
            except (AttributeError, LookupError, TypeError):
                raise unknown_format(server.host) from None
            for event in events:
                yield event
            if reply.has_written_call:
                break
    if not reply.reason:
        raise broken(server.host)
    for last in reply.finish(prompt.size):
        yield last


def _options(offer: Offer, prompt: _Prompt) -> dict[str, Any]:
    """What the standard has, then what this server adds: a strict one refuses anything else."""
    request, sampling = prompt.request, prompt.request.sampling
    budget = request.thinking_budget if request.thinking else 0
    options: dict[str, Any] = {
        "model": offer.name,
        "stream": True,
        "stream_options": {"include_usage": True},
        "max_tokens": request.max_tokens + budget,
        "temperature": sampling.temperature,
        "top_p": sampling.top_p,
    }
    if request.schema is not None:
        named = {"name": "reply", "schema": request.schema}
        options["response_format"] = {"type": "json_schema", "json_schema": named}
    if offer.owner in ("llamacpp", "vllm"):
        options |= {"top_k": sampling.top_k, "min_p": sampling.min_p}
        options["chat_template_kwargs"] = {"enable_thinking": request.thinking}
    if offer.owner == "llamacpp":
        options["repeat_penalty"] = sampling.repeat_penalty
        options["thinking_budget_tokens"] = budget if request.thinking else -1
    elif offer.owner == "vllm":
        options["repetition_penalty"] = sampling.repeat_penalty
        # It refuses a request whose longest reply would not fit.
        options["max_tokens"] = min(options["max_tokens"], prompt.context - prompt.size)
    elif offer.owner == "ollama" and not request.thinking:
        options["reasoning_effort"] = "none"
    return options


def _break_markers(text: str) -> str:
    """`text` with an invisible space inside each template marker, so that it stays text."""
    return _MARKER_START.sub("\\g<0>\u200b", text).replace(PICTURE, "")


def _without_thoughts(request: Request) -> Request:
    """One that nobody expected was stored as words."""
    messages = [
        each._replace(content=without_thought(each.content)) if each.role == "assistant" else each
        for each in request.messages
    ]
    return request._replace(messages=messages)


def _without_pictures(request: Request) -> Request:
    messages = [
        each._replace(pictures=(), before=UNSEEN + each.before)
        if each.role == "user" and each.pictures
        else each
        for each in request.messages
    ]
    return request._replace(messages=messages)


def _show_pictures(messages: list[ChatMessage], pictures: list[str]) -> None:
    addresses = (f"data:image/jpeg;base64,{picture}" for picture in pictures)
    for message in messages:
        if PICTURE in message["content"]:
            message["content"] = [
                {"type": "image_url", "image_url": {"url": next(addresses)}}
                if part == PICTURE
                else {"type": "text", "text": part}
                for part in re.split(f"({PICTURE})", message["content"])
                if part
            ]


def _on_the_wire(message: ChatMessage) -> ChatMessage:
    message.pop("thinking", None)
    for call in message.get("tool_calls", ()):
        function = call["function"]
        function["arguments"] = json.dumps(function["arguments"], ensure_ascii=False)
    return message

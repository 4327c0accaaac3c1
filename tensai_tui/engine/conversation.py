"""From a request to the list of messages that a chat template, or a server, is given."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tensai_tui.engine import generic
from tensai_tui.engine.protocol import Call, EngineError, Message, Request
from tensai_tui.engine.syntaxes.base import Syntax
from tensai_tui.i18n import _

#: Unicode non-characters that show, in a rendered prompt, the end of what all chats share, of the
#: memory block, of the earlier turns, and of what the user typed.
MARKS = SHARED_END, MEMORY_END, HISTORY_END, TYPED_END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"

_SHORTEST_REPLY = 32


class Layout(NamedTuple):
    """What the template can take."""

    #: How calls are written. With none, the prompt has no tools and no calls.
    syntax: Syntax | None = None
    has_system: bool = True
    #: Whether it writes the calls of earlier replies. If not, they go in as text.
    writes_calls: bool = True
    words_before_calls: bool = True
    #: It knows nothing of tools: their list and their results go in as text too.
    generic: bool = False
    #: Its own tool list is used, and the likely tool is named after each request.
    hinted: bool = False

    def for_request(self, request: Request, tools_setting: str) -> "Layout":
        if not request.tools or tools_setting == "off":
            return Layout(has_system=self.has_system)
        if tools_setting == "generic":
            return Layout(
                generic.syntax(request), self.has_system, writes_calls=False, generic=True
            )
        return self


def template_call(call: dict[str, Any]) -> dict[str, Any]:
    function = {"name": call["name"], "arguments": call["arguments"]}
    return {"id": call["id"], "type": "function", "function": function}


def lay_out(request: Request, layout: Layout, *, marked: bool = False) -> list[Message]:
    """OpenAI-style messages, but with each call's arguments as an object.

    What belongs to one chat goes into its first user message: some templates put the tools after
    the system text, and every chat must share the prompt up to there (R15).
    """
    examples: Sequence[Message] = ()
    rules = request.tool_rules if layout.syntax else ""
    if layout.generic:
        rules = generic.tool_text(request)
        if request.guided:
            examples = request.examples
            request = request._replace(messages=list(generic.with_hints(request)))
    elif layout.hinted and request.guided:
        request = request._replace(messages=list(_with_likely_tools(request)))
    messages = [*examples, *_with_user_text(request, MARKS if marked else ("",) * 4)]
    laid_out = _merged([each for message in messages for each in _convert(message, layout)])
    system_text = "\n\n".join(filter(None, [request.system, rules]))
    if layout.has_system:
        return [{"role": "system", "content": system_text}, *laid_out]
    return [
        {"role": "user", "content": f"{system_text}\n\n{laid_out[0]['content']}"},
        *laid_out[1:],
    ]


def _with_likely_tools(request: Request) -> Iterator[Message]:
    """No example shows this model what a hint is, so it gets a sentence, and only about a tool."""
    offered = {tool["name"] for tool in request.tools}
    for message, hinted in zip(request.messages, generic.with_hints(request), strict=True):
        steps = hinted.get("likely") if message["role"] == "user" else None
        if not steps or steps[0][0] not in offered:
            yield message
            continue
        named = (" or ".join(name if name in offered else "none" for name in s) for s in steps)
        yield message | {"hint": f"\n(Probably needs the tool {' and '.join(named)}.)"}


def _with_user_text(request: Request, marks: Sequence[str]) -> Iterator[Message]:
    shared_end, memory_end, history_end, typed_end = marks
    turns = _turn_starts(request.messages)
    for index, message in enumerate(request.messages):
        if index not in turns:
            yield message
            continue
        text = message.get("date", "") + message.get("files", "") + message["content"].strip()
        if index == turns[0]:
            text = request.preface + text
        if index == turns[-1]:
            text = history_end + text + typed_end
        if index == turns[0]:
            text = shared_end + request.memory + memory_end + text
        yield message | {"content": text}


def _convert(message: Message, layout: Layout) -> Iterator[Message]:
    role, content = message["role"], message["content"] + message.get("hint", "")
    if "likely" in message:
        content += generic.hint(message["likely"])
    if role == "tool":
        if layout.generic:
            yield {"role": "user", "content": generic.result(content)}
        elif layout.syntax:
            names = {"name": message["name"], "tool_call_id": message["id"]}
            yield {"role": role, "content": content, **names}
        return
    converted: Message = {"role": role, "content": content}
    if thinking := message.get("thinking"):
        converted |= {"reasoning_content": thinking, "thinking": thinking}
    if (calls := message.get("calls")) and layout.syntax:
        if not layout.writes_calls and layout.syntax.write:
            written = layout.syntax.write([Call(call["name"], call["arguments"]) for call in calls])
            converted["content"] = written if layout.syntax.bare else content + written
        else:
            # A bare call is a whole reply, so its template takes one: another model wrote the rest.
            kept = calls[:1] if layout.syntax.bare else calls
            converted["tool_calls"] = [template_call(call) for call in kept]
            converted["content"] = content if layout.words_before_calls else ""
    elif role == "assistant" and content and layout.syntax:
        converted["content"] = layout.syntax.words + content
    if converted["content"] or "tool_calls" in converted:
        yield converted


def _merged(messages: list[Message]) -> list[Message]:
    """Some templates refuse two messages in a row from the user, or from the model."""
    merged: list[Message] = []
    for role, run in groupby(messages, lambda message: message["role"]):
        same = list(run)
        joined = same[-1] | {"content": "\n".join(message["content"] for message in same)}
        merged += same if role == "tool" else [joined]
    return merged


def _turn_starts(messages: Sequence[Message]) -> list[int]:
    return [index for index, message in enumerate(messages) if message["role"] == "user"]


def without_turns(request: Request, count: int) -> Request:
    return request._replace(messages=request.messages[_turn_starts(request.messages)[count] :])


def turns_to_drop(request: Request, size: Callable[[Request], int], context: int) -> int:
    """How many of the oldest turns must leave the prompt (R20). `size` counts a prompt's tokens.

    Every drop costs a new reading of the chat, so it goes down to half the context at once.
    """
    wanted = request.max_tokens + (request.thinking_budget if request.thinking else 0)
    if size(request) + min(wanted, context // 8) <= context:
        return 0
    fewest, most = 0, len(_turn_starts(request.messages)) - 1
    if (needed := size(without_turns(request, most))) + _SHORTEST_REPLY > context:
        problem = _(
            "This needs about {needed} tokens and the model's context holds {context}. "
            "Send less, or raise engine.context."
        )
        raise EngineError(problem.format(needed=needed, context=context), code="too_long")
    while fewest < most:
        middle = (fewest + most) // 2
        if size(without_turns(request, middle)) <= context // 2:
            most = middle
        else:
            fewest = middle + 1
    return fewest

"""From a request to the list of messages that a chat template, or a server, is given."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tensai_tui.engine import generic
from tensai_tui.engine.listing import descriptions
from tensai_tui.engine.protocol import (
    AssistantMessage,
    Call,
    Message,
    PastCall,
    Request,
    ToolSpec,
    UserMessage,
)
from tensai_tui.engine.syntaxes.base import Syntax

#: Unicode non-characters that show, in a rendered prompt, the end of what all chats share, of the
#: memory block, of the earlier turns, and of what the user typed.
MARKS = SHARED_END, MEMORY_END, HISTORY_END, TYPED_END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"

#: Another, which holds the place of a picture.
PICTURE = "\ufdd4"

#: A message in OpenAI's form, which chat templates take too.
ChatMessage = dict[str, Any]

# With none, a template would not say how to call. Each costs as much as four lines of the list.
_FULL_SCHEMAS = 1
_OTHER_TOOLS = "These functions can be called in the same way as those given in full:"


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
    #: It is given few of the tools' schemas, and the system text lists the rest more briefly.
    brief: bool = False
    #: Whether a call may go without its result, as in the examples.
    takes_examples: bool = True

    def for_request(self, request: Request, tools_setting: str) -> "Layout":
        if not request.tools or tools_setting == "off":
            return Layout(has_system=self.has_system)
        if tools_setting == "generic":
            return Layout(
                generic.syntax(request), self.has_system, writes_calls=False, generic=True
            )
        return self._replace(brief=self.brief and request.guided)

    def schemas(self, request: Request) -> Sequence[ToolSpec]:
        """The tools that the template itself lists."""
        if not self.syntax or self.generic:
            return ()
        return request.tools[:_FULL_SCHEMAS] if self.brief else request.tools


def template_call(call: PastCall) -> dict[str, Any]:
    function = {"name": call.name, "arguments": call.arguments}
    return {"id": call.id, "type": "function", "function": function}


def defused(request: Request, defuse: Callable[[str], str]) -> Request:
    """`request` with `defuse` applied to every text that is not tensai's own."""

    def walk(value: Any) -> Any:
        if isinstance(value, str):
            return defuse(value)
        if isinstance(value, UserMessage) and value.pictures:
            return walk(value._replace(pictures=()))._replace(pictures=value.pictures)
        if isinstance(value, dict):
            return {walk(key): walk(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return getattr(value, "_make", type(value))(map(walk, value))
        return value

    untrusted = ("system", "messages", "memory", "preface", "tools")
    return request._replace(**{name: walk(getattr(request, name)) for name in untrusted})


def lay_out(request: Request, layout: Layout, *, marked: bool = False) -> list[ChatMessage]:
    """OpenAI-style messages, but with each call's arguments as an object.

    What belongs to one chat goes into its first user message: some templates put the tools after
    the system text, and every chat must share the prompt up to there (R15).
    """
    examples = request.examples if layout.syntax and layout.takes_examples else ()
    rules = request.tool_rules if layout.syntax else ""
    if layout.generic:
        rules = generic.tool_text(request)
    elif layout.brief and (others := request.tools[_FULL_SCHEMAS:]):
        rules = "\n".join([rules, _OTHER_TOOLS, descriptions(others)])
    messages = [*examples, *_with_user_text(request, MARKS if marked else ("",) * 4)]
    laid_out = _merged([each for message in messages for each in _convert(message, layout)])
    system_text = "\n\n".join(filter(None, [request.system, rules]))
    if layout.has_system:
        return [{"role": "system", "content": system_text}, *laid_out]
    return [
        {"role": "user", "content": f"{system_text}\n\n{laid_out[0]['content']}"},
        *laid_out[1:],
    ]


def _with_user_text(request: Request, marks: Sequence[str]) -> Iterator[Message]:
    shared_end, memory_end, history_end, typed_end = marks
    turns = turn_starts(request.messages)
    day = ""
    for index, message in enumerate(request.messages):
        if message.role != "user":
            yield message
            continue
        today = f"(Today is {message.day}.)\n" if message.day != day else ""
        shown = PICTURE * len(message.pictures)
        text, day = today + shown + message.before + message.content.strip(), message.day
        if index == turns[0]:
            text = request.preface + text
        if index == turns[-1]:
            text = history_end + text + typed_end
        if index == turns[0]:
            text = shared_end + request.memory + memory_end + text
        yield message._replace(content=text)


def _convert(message: Message, layout: Layout) -> Iterator[ChatMessage]:
    if message.role == "assistant":
        yield from _convert_reply(message, layout)
        return
    note = message.tool_note if layout.syntax else ""
    content = message.content + note
    if message.role == "user":
        # The generic prompt's examples end with their hint.
        content = message.content + (
            message.after + note if layout.generic else note + message.after
        )
        if content:
            yield {"role": "user", "content": content}
    elif layout.generic:
        yield {"role": "user", "content": generic.result(content)}
    elif layout.syntax:
        if not layout.writes_calls:  # Unmarked, a result reads as something that the user said.
            content = message.content.join(layout.syntax.around_result) + note
        yield {"role": "tool", "content": content, "name": message.name, "tool_call_id": message.id}


def _convert_reply(message: AssistantMessage, layout: Layout) -> Iterator[ChatMessage]:
    content, calls = message.content, message.calls
    converted: ChatMessage = {"role": "assistant", "content": content}
    if message.thinking:
        converted |= {"reasoning_content": message.thinking, "thinking": message.thinking}
    if calls and layout.syntax:
        if not layout.writes_calls and layout.syntax.write:
            written = layout.syntax.write([Call(call.name, call.arguments) for call in calls])
            converted["content"] = written if layout.syntax.bare else content + written
        else:
            # A bare call is a whole reply, so its template takes one: another model wrote the rest.
            kept = calls[:1] if layout.syntax.bare else calls
            converted["tool_calls"] = [template_call(call) for call in kept]
            converted["content"] = content if layout.words_before_calls else ""
    elif content and layout.syntax:
        converted["content"] = layout.syntax.words + content
    if converted["content"] or "tool_calls" in converted:
        yield converted


def _merged(messages: list[ChatMessage]) -> list[ChatMessage]:
    """Some templates refuse two messages in a row from the user, or from the model."""
    merged: list[ChatMessage] = []
    for role, run in groupby(messages, lambda message: message["role"]):
        same = list(run)
        joined = same[-1] | {"content": "\n".join(message["content"] for message in same)}
        merged += same if role == "tool" else [joined]
    return merged


def pictures_of(request: Request) -> list[str]:
    """In the order of their places in the prompt."""
    return [each for sent in request.messages if sent.role == "user" for each in sent.pictures]


def turn_starts(messages: Sequence[Message]) -> list[int]:
    return [index for index, message in enumerate(messages) if message.role == "user"]

"""Making a chat fit the model's context (R20)."""

from bisect import bisect_left
from collections.abc import Callable

from tensai_tui.engine.layout import turn_starts
from tensai_tui.engine.protocol import EngineError, Message, Request, UserMessage
from tensai_tui.i18n import _

_SHORTEST_REPLY = 32
_REFUSED = "(A message that was too long to read.)"

#: Counts the tokens of a request's prompt.
Size = Callable[[Request], int]


def fitted(request: Request, size: Size, context: int) -> tuple[Request, int]:
    """The request as it fits, and how many of the oldest turns had to leave it.

    Every drop costs a new reading of the chat, so it goes down to half the context at once.
    """
    wanted = request.max_tokens + (request.thinking_budget if request.thinking else 0)
    room = context - min(wanted, context // 8)
    if size(request) <= room or size(request := _without_refused(request, size, context)) <= room:
        return request, 0
    starts = turn_starts(request.messages)

    def size_from(start: int) -> int:
        return size(request._replace(messages=request.messages[start:]))

    if (needed := size_from(starts[-1])) + _SHORTEST_REPLY > context:
        problem = _(
            "This needs about {needed} tokens and the model's context holds {context}. "
            "Send less, or raise engine.context."
        )
        raise EngineError(problem.format(needed=needed, context=context), code="too_long")

    def is_short(start: int) -> bool:
        # The new message does not count towards the half, so that the cut falls where it did
        # when the chat was read ahead without it.
        earlier = [*request.messages[start : starts[-1]], UserMessage("")]
        return size(request._replace(messages=earlier)) <= context // 2 and size_from(start) <= room

    dropped = bisect_left(starts[:-1], True, key=is_short)
    return request._replace(messages=request.messages[starts[dropped] :]), dropped


def _without_refused(request: Request, size: Size, context: int) -> Request:
    """An earlier message that no prompt can hold must not take the turns before it away."""

    def kept(message: Message) -> Message:
        if message.role != "user":
            return message
        if not message.pictures and len(message.before + message.content) < context // 8:
            return message
        if size(request._replace(messages=[message])) + _SHORTEST_REPLY <= context:
            return message
        return UserMessage(_REFUSED, day=message.day)

    last = turn_starts(request.messages)[-1]
    return request._replace(
        messages=[*map(kept, request.messages[:last]), *request.messages[last:]]
    )

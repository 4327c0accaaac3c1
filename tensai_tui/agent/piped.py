"""Text that is piped in after a prompt is read whole, or as a document if it cannot be (R26)."""

from contextlib import aclosing

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Notice, Progress
from tensai_tui.agent.library import Files
from tensai_tui.agent.turns.turn import Events, Turn, Way
from tensai_tui.errors import TensaiError
from tensai_tui.store.records import Attachment

_NAME = "stdin"


def or_as_document(whole: Way, chat: Conversation, prompt: str, files: Files, piped: str) -> Way:
    """`whole` answers `prompt` and `piped` as one message, with `files`.

    Only the engine knows what fits: a context left to it, or a server's, can be of any size.
    """

    async def answer(turn: Turn, first: Events) -> Events:
        has_begun = False
        try:
            async with aclosing(first) as events:
                async for event in events:
                    has_begun |= not isinstance(event, Progress | Notice)
                    yield event
            return
        except TensaiError as error:
            if has_begun or error.code != "too_long":  # What a tool did is not done again.
                raise
        from tensai_tui.documents.attachments import plain_text

        history = chat.history()
        refused = next(each for each in reversed(history) if each.role == "user")
        chat.store.messages.remove_between(chat.id, refused.id, history[-1].id + 1)
        again = chat.send(prompt, turn.user, [*files, Attachment(_NAME, plain_text(piped))])
        async with aclosing(again.way(turn)) as events:
            async for event in events:
                yield event

    return lambda turn: answer(turn, whole(turn))

"""What the agent asks of a model, and what comes back."""

import re
from collections.abc import AsyncGenerator, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from tensai_tui.errors import TensaiError


class EngineError(TensaiError):
    code = "engine_failed"


class ModelSpec(NamedTuple):
    """A model and how to run it. 0 leaves a number to the engine."""

    name: str
    path: str = ""
    url: str = ""
    remote_model: str = ""
    tools: str = "auto"
    template: str = ""
    context: int = 0
    threads: int = 0
    flash_attention: str = "auto"
    cache_type: str = "f16"
    load_anyway: bool = False
    #: The GGUF file that turns a picture into what a local model reads.
    projector: str = ""
    #: Whether it is shown pictures.
    sees: bool = False

    @property
    def host(self) -> str:
        """Where a remote model is, with its port and no password. The url may be any text."""
        return re.split("[/?#]", self.url.split("://", 1)[-1])[0].rpartition("@")[2]


class Sampling(NamedTuple):
    temperature: float = 0.0
    top_p: float = 0.95
    top_k: int = 40
    min_p: float = 0.05
    repeat_penalty: float = 1.0


class ToolSpec(NamedTuple):
    """A tool, as far as a model needs to know it."""

    name: str
    description: str
    #: The JSON Schema of the object that holds its arguments.
    parameters: dict[str, Any]
    #: The parameters that the model words itself, where it copies the others from the user.
    composed: tuple[str, ...] = ()
    #: The user added it. There may be any number of those, so a local prompt only names them.
    added: bool = False
    #: The parameters that are in a program's terms, and not the user's: "Europe/Paris".
    formal: tuple[str, ...] = ()

    def schema(self) -> dict[str, Any]:
        """The function as OpenAI-style templates and servers expect it."""
        return {"name": self.name, "description": self.description, "parameters": self.parameters}


class UserMessage(NamedTuple):
    content: str
    #: Text that goes before what the user typed.
    before: str = ""
    #: Text that follows it.
    after: str = ""
    #: More text that follows it, if the prompt has tools.
    tool_note: str = ""
    #: When it was sent. The prompt says so before its first message, and where the day changes.
    day: str = ""
    #: JPEGs in base64, for a model that sees. They go before all its text.
    pictures: Sequence[str] = ()
    role: Literal["user"] = "user"


class PastCall(NamedTuple):
    name: str
    arguments: dict[str, Any]
    id: str = ""
    #: The text of the `Echo` that came with it.
    echo: str = ""


class AssistantMessage(NamedTuple):
    content: str = ""
    thinking: str = ""
    calls: tuple[PastCall, ...] = ()
    role: Literal["assistant"] = "assistant"


class ToolMessage(NamedTuple):
    """The result of the call with this `name` and `id`."""

    content: str
    name: str = ""
    id: str = ""
    tool_note: str = ""
    role: Literal["tool"] = "tool"


Message = UserMessage | AssistantMessage | ToolMessage
#: Starts the content of a tool message whose call failed.
FAILED = "Error: "
#: Goes before the text of a picture that the model is not shown.
UNSEEN = "(You cannot see the picture. Use only its text, and never describe it.)\n"
#: Under the generic tool prompt, what the model writes in place of a tool to answer in words.
WORDS = "reply"


class Request(NamedTuple):
    """One step of a reply.

    `system` and what concerns tools are the same in every chat. `memory` (which new chats share)
    and `preface` belong to this chat, and go in front of its first message in the prompt.
    """

    system: str
    messages: Sequence[Message]
    tools: Sequence[ToolSpec] = ()
    #: Follows `system` if the model's own template has tools.
    tool_rules: str = ""
    #: Exchanges that go before the chat, if the prompt has tools.
    examples: Sequence[Message] = ()
    memory: str = ""
    preface: str = ""
    #: The tool that the reply probably calls, or `WORDS`. Empty if it may be either.
    likely: str = ""
    #: False keeps the tools in the prompt, so that the cache holds, but forbids a call.
    may_call: bool = True
    #: False is the baseline of `tensai eval`: full schemas whatever the prompt, and no grammar.
    guided: bool = True
    thinking: bool = False
    thinking_budget: int = 0
    max_tokens: int = 768
    sampling: Sampling = Sampling()
    #: The user chose it, so it holds for thoughts too, in place of what the publisher advises.
    own_sampling: bool = False
    #: Names the state kept on disk for this chat. Empty keeps none.
    chat_id: str = ""
    #: The JSON Schema of the reply, if it must be one JSON value.
    schema: dict[str, Any] | None = None

    def for_json(self, schema: dict[str, Any]) -> "Request":
        """A grammar only forbids: the model must also read what the fields are for."""
        import json

        *earlier, last = self.messages
        if last.role == "user":
            shown = json.dumps(schema, ensure_ascii=False)
            last = last._replace(after=f"{last.after}\n\nAnswer in JSON, by this schema: {shown}")
        return self._replace(messages=[*earlier, last], schema=schema)


class Progress(NamedTuple):
    """`waiting` is for another client's request to end."""

    stage: Literal["waiting", "loading", "reading"]
    fraction: float = 0.0


class Ready(NamedTuple):
    """The prompt is built. `dropped_turns` of the oldest were left out to make it fit."""

    tools: bool
    thinking: bool
    context: int
    dropped_turns: int = 0
    #: How much of it every chat shares, if the engine can tell.
    shared_tokens: int = 0
    #: The server would not take the pictures, so it has only their text.
    refused_pictures: bool = False


class Thinking(NamedTuple):
    text: str


class Text(NamedTuple):
    text: str


class Call(NamedTuple):
    name: str
    arguments: dict[str, Any]


class Echo(NamedTuple):
    """What a server sent with the next call and wants back with it. Only its engine reads it."""

    text: str


class BadCall(NamedTuple):
    """Something that opened as a call and cannot be read as one."""

    text: str


class Finished(NamedTuple):
    """`output_tokens` counts `thinking_tokens` too; `prompt_tokens` counts `cached_tokens`."""

    reason: Literal["stop", "length"]
    prompt_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    thinking_tokens: int = 0
    read_seconds: float = 0.0
    write_seconds: float = 0.0


Event = Progress | Ready | Thinking | Text | Echo | Call | BadCall | Finished


class Engine(Protocol):
    """Failures are `TensaiError`s. Closing a stream, or cancelling its task, stops the model."""

    spec: ModelSpec

    def generate(self, request: Request) -> AsyncGenerator[Event, None]:
        """`Ready` comes before any output, and `Finished` last."""

    def warm(self, request: Request) -> AsyncGenerator[Event, None]:
        """Load the model and read as much of this prompt as is certain. Gives way to any reply."""

    async def count_tokens(self, text: str) -> int:
        """Exact if the model is loaded, else an estimate. Never loads it."""

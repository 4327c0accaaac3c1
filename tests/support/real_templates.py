"""The phone-sized families, as the engine's source distribution has them."""

from functools import cache
from typing import NamedTuple

from tensai_tui.agent.options import ChatOptions
from tensai_tui.agent.prompt.notes import tool_spec
from tensai_tui.agent.prompt.request import build_request
from tensai_tui.engine.layout import lay_out
from tensai_tui.engine.protocol import (
    AssistantMessage,
    ModelSpec,
    PastCall,
    Request,
    ToolMessage,
    UserMessage,
)
from tensai_tui.engine.template import ChatTemplate
from tensai_tui.settings import Settings
from tensai_tui.tools.toolbox import Toolbox
from tests.support.engine_source import engine_source
from tests.support.tools import TOOLBOX


class Family(NamedTuple):
    template: str
    syntax: str
    thinks: bool
    #: Its own vocabulary where the distribution has it, else one of the same kind.
    vocabulary: str


FAMILIES = {
    "qwen2.5": Family("Qwen-Qwen2.5-7B-Instruct", "hermes", False, "qwen2"),
    "qwen3": Family("Qwen-Qwen3-0.6B", "hermes", True, "qwen2"),
    "qwen3.5": Family("Qwen3.5-4B", "qwen_xml", True, "qwen35"),
    "lfm2": Family("LFM2-8B-A1B", "pythonic", False, "llama-bpe"),
    "lfm2.5-instruct": Family("LFM2.5-Instruct", "pythonic", False, "llama-bpe"),
    "lfm2.5": Family("LFM2.5-8B-A1B", "pythonic", True, "llama-bpe"),
    "lfm3": Family("LFM3", "qwen_xml", True, "llama-bpe"),
    "granite4.0": Family("ibm-granite-granite-4.0", "hermes", False, "llama-bpe"),
    "granite4.1": Family("ibm-granite-granite-4.1", "hermes", False, "llama-spm"),
    "llama3.2": Family("meta-llama-Llama-3.2-3B-Instruct", "llama", False, "llama-bpe"),
    "gemma4": Family("google-gemma-4-31B-it", "gemma", True, "gemma-4"),
    "ministral": Family("mistralai-Ministral-3-14B-Reasoning-2512", "mistral", True, "llama-spm"),
    "minicpm5": Family("openbmb-MiniCPM5-1B", "minicpm", True, "qwen2"),
}
TOOLS = [tool_spec(tool) for tool in TOOLBOX.values()]


@cache
def _models():
    return engine_source() / "vendor" / "llama.cpp" / "models"


def template_files():
    return {file.stem: file for file in sorted((_models() / "templates").glob("*.jinja"))}


def vocabulary_file(name):
    return _models() / f"ggml-vocab-{name}.gguf"


@cache
def template_of(family):
    return ChatTemplate(template_files()[FAMILIES[family].template].read_text())


@cache
def vocabulary_of(name):
    from tensai_tui.engine.worker.bindings import llama
    from tensai_tui.engine.worker.vocabulary import Vocabulary

    params = llama.llama_model_default_params()
    params.vocab_only = True
    return Vocabulary(llama.llama_model_load_from_file(bytes(vocabulary_file(name)), params))


def turns(*texts):
    """Messages from the user and from the model in turn."""
    roles = (UserMessage, AssistantMessage)
    return [roles[index % 2](text) for index, text in enumerate(texts)]


def request_with(tools, history=(), setting="auto", **options):
    """What the agent would ask, for a chat with the default settings."""
    spec = ModelSpec("any", tools=setting)
    own = [tool for tool in tools if tool.name not in TOOLBOX]
    toolbox = Toolbox(list(TOOLBOX.values()), own) if own else TOOLBOX
    return build_request(Settings(), ChatOptions(), toolbox, tools, [], history, spec, **options)


def written(family, *calls):
    """From the first opener to the last closer of these calls in the family's prompt."""
    template = template_of(family)
    syntax = template.syntax
    made = tuple(PastCall(*call, id=f"{index:09d}") for index, call in enumerate(calls))
    results = [ToolMessage("RESULT", call.name, call.id) for call in made]
    messages = [UserMessage("QUESTION"), AssistantMessage(calls=made), *results]
    prompt = template.render(lay_out(Request("", messages), template.layout), TOOLS)
    reply = prompt.partition("QUESTION")[2].partition("RESULT")[0]
    return reply[reply.index(syntax.opener) : reply.rindex(syntax.closer) + len(syntax.closer)]

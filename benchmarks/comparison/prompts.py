"""tensai's own prompts, token for token, to give to llama-server."""

import os
import time
from typing import NamedTuple

from tensai_tui.agent.options import ChatOptions
from tensai_tui.agent.prompt.request import build_request
from tensai_tui.engine.header import read_header
from tensai_tui.engine.parser import ReplyParser
from tensai_tui.engine.protocol import Request
from tensai_tui.engine.template import ChatTemplate, chosen_template
from tensai_tui.engine.worker.bindings import llama
from tensai_tui.engine.worker.prompts import Prompt, Prompts
from tensai_tui.engine.worker.reply import Reply
from tensai_tui.engine.worker.vocabulary import Vocabulary
from tensai_tui.store import Message
from tensai_tui.store.records import BY_ROLE, from_json
from tensai_tui.tools.toolbox import load_toolbox


class Exact(NamedTuple):
    """What the worker reads for a request, and what it needs to make sense of the reply."""

    request: Request
    prompt: Prompt
    #: What every reply starts with is read with the prompt.
    first_tokens: list[int]
    parser: ReplyParser
    markers: list[str]


def message(role, content, **data):
    return Message(0, role, content, "", from_json(BY_ROLE[role], data), "stop", time.time())


class OurPrompts:
    """Built by the worker's own code, with only the model's vocabulary loaded."""

    def __init__(self, settings, spec, context):
        self._settings, self._spec, self._context = settings, spec, context
        self._toolbox = load_toolbox()
        params = llama.llama_model_default_params()
        params.vocab_only = True
        model = llama.llama_model_load_from_file(os.fsencode(spec.path), params)
        self._vocabulary = vocabulary = Vocabulary(model)
        source = chosen_template(spec) or read_header(spec.path).chat_template
        self._prompts = Prompts(ChatTemplate(source, vocabulary.bos, vocabulary.eos), vocabulary)

    def request(self, *history):
        settings, toolbox = self._settings, self._toolbox
        options, tools = (
            ChatOptions.load(settings, {}),
            toolbox.enabled(settings, user_present=False),
        )
        return build_request(settings, options, toolbox, tools, [], history, self._spec)

    def exact(self, request):
        prompts, vocabulary = self._prompts, self._vocabulary
        prompt, thought = (
            prompts.build(request, self._spec.tools, self._context),
            prompts.template.thought,
        )
        syntax, markers = prompt.layout.syntax, prompts.markers(prompt.layout)
        details = {"markers": markers, "opens_thought": prompt.opens_thought, "room": 99}
        reply = Reply(request, vocabulary, syntax, thought, lambda event: None, **details)
        first = reply.first_tokens()
        parser = ReplyParser(syntax, request.tools, thought, thinking=prompt.opens_thought)
        parser.feed(b"".join(map(vocabulary.piece, first)).decode())
        return Exact(request, prompt, first, parser, markers)

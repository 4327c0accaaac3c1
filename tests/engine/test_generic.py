"""tensai's own tool prompt: its hints, its labelled replies, and its lean to the user's words."""

import json

import numpy as np
import pytest

from scripts import train_hints
from tensai_tui.agent.examples import examples
from tensai_tui.agent.prompt import HINT_WEIGHTS
from tensai_tui.engine import generic, hints
from tensai_tui.engine.conversation import Layout, lay_out
from tensai_tui.engine.header import read_header
from tensai_tui.engine.protocol import Call, Request, Text
from tensai_tui.engine.syntaxes import labelled
from tensai_tui.engine.template import ChatTemplate
from tensai_tui.engine.worker.bindings import llama
from tensai_tui.engine.worker.prompts import Prompts
from tensai_tui.engine.worker.reply import Reply
from tensai_tui.engine.worker.vocabulary import Vocabulary
from tensai_tui.measure import cases
from tensai_tui.text import words
from tensai_tui.tools.registry import all_tools, enabled_tools
from tests.support.calls import assert_valid, joined
from tests.support.real_templates import (
    FAMILIES,
    TOOLS,
    request_with,
    template_of,
    turns,
    vocabulary_of,
)

WEIGHTS = str(HINT_WEIGHTS)
OFFLINE = {name for name, tool in all_tools().items() if tool.level != "internet"}


@pytest.mark.parametrize(
    ("message", "previous", "expected"),
    [
        ("start a timer for 13 minutes", "", [["set_timer"]]),
        ("REVEILLE MOI A 6H20", "", [["set_alarm"]]),
        ("turn on the flashligth", "", [["torch"]]),
        ("why do onions make you cry", "", [["reply"]]),
        ("don't set an alarm for 8", "", [["reply"]]),
        ("n'envoie pas de mail à Lou", "", [["reply"]]),
        ("don't forget that I hate celery", "", [["remember"]]),
        ("my neighbour plays the drums all evening", "", [["reply"]]),
        ("Tu connais la chanson Formidable ?", "", [["reply"]]),  # play_media is a close second.
        ("Tell me a riddle", "", [["reply"]]),
        ("make it 25", "set_timer", [["set_timer"]]),
        ("open Firefox and turn off the torch", "", [["open_app"], ["torch"]]),
        ("will it rain in Bergen tomorrow", "", [[hints.SWITCHED_OFF]]),
        ("cancel the 9:10 alarm", "set_alarm", [[hints.NO_SUCH_TOOL]]),
        ("stop the music and start a 15 minute timer", "", [["set_timer"]]),
    ],
)
def test_the_hint_names_the_likely_tools(message, previous, expected):
    assert hints.likely_steps(WEIGHTS, message, OFFLINE, previous) == expected


def test_the_weights_are_those_of_the_phrases():
    phrases = train_hints.read_phrases()
    assert HINT_WEIGHTS.read_text("utf-8").partition("\n")[0] == train_hints.checksum(phrases)
    labels = {*all_tools(), hints.WORDS, hints.AGAIN, hints.CANNOT}
    assert {label for label, _phrase in phrases} == labels


def test_no_phrase_or_example_is_an_evaluation_case():
    taught = [phrase for _label, phrase in train_hints.read_phrases()]
    taught += [m["content"] for m in examples(all_tools()) if m["role"] == "user"]
    asked = [case for half in cases.HALVES for case in cases.read_cases(cases.built_in(half))]
    assert not {tuple(words(text)) for text in taught} & {tuple(words(c.prompt)) for c in asked}


@pytest.mark.parametrize("off", all_tools())
def test_r2_the_generic_prompt_never_names_a_tool_that_is_off(off):
    tools = [tool for tool in all_tools().values() if tool.name != off]
    request = request_with(tools)._replace(messages=turns("Wake me at 7 and start a 5 min timer"))
    prompt = json.dumps(lay_out(request, Layout().for_request(request, "generic")))
    assert "likely: " in prompt
    assert not any(f"{off}{end}" in prompt for end in ("(", ")", " or", " and"))


def test_the_hint_after_a_result_is_what_remains_to_do_and_history_never_changes():
    messages = [
        {"role": "user", "content": "open Firefox and turn off the torch"},
        {"role": "assistant", "content": "", "calls": [{"name": "open_app", "arguments": {}}]},
        {"role": "tool", "name": "open_app", "content": "Opened."},
        {"role": "assistant", "content": "", "calls": [{"name": "torch", "arguments": {}}]},
        {"role": "tool", "name": "torch", "content": "Off."},
    ]
    request = Request("", messages, TOOLS, hint_weights=WEIGHTS)
    hinted = list(generic.with_hints(request))
    assert [hinted[2]["likely"], hinted[4]["likely"]] == [[["torch"]], []]
    assert list(generic.with_hints(request._replace(messages=messages[:3]))) == hinted[:3]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(
    ("said", "guided", "hint"),
    [
        ("start a timer for 13 minutes", True, "\n(Probably needs the tool set_timer.)"),
        ("start a timer for 13 minutes", False, ""),
        ("why do onions make you cry", True, ""),
        ("will it rain in Bergen tomorrow", True, ""),
    ],
)
def test_a_models_own_template_keeps_the_date_and_is_only_told_of_an_offered_tool(
    family, said, guided, hint
):
    message = {"role": "user", "date": "Today.\n", "content": said}
    offered = [tool for tool in TOOLS if tool["name"] in OFFLINE]
    request = Request("", [message], offered, guided=guided, hint_weights=WEIGHTS)
    assert lay_out(request, template_of(family).layout)[-1]["content"].endswith(
        f"Today.\n{said}{hint}"
    )


class Writer:
    """A model whose scores are given as pieces of text."""

    def __init__(self, said="Hi", **fields):
        self.vocabulary, self.events = vocabulary_of("qwen2"), []
        request = Request("", turns(said), TOOLS, **fields)
        details = {"markers": [], "opens_thought": False, "room": 4000}
        self.reply = Reply(
            request, self.vocabulary, labelled.SYNTAX, None, self.events.append, **details
        )
        self.reply.first_tokens()
        self.random = np.random.default_rng(0)
        if not self.text:  # This vocabulary may join the bracket to the next letter.
            self.write("[")

    @property
    def text(self):
        return b"".join(map(self.vocabulary.piece, self.reply.tokens)).decode()

    def step(self, scores):
        logits = self.random.random(self.vocabulary.size, np.float32) - 50
        for piece, score in scores.items():
            (token,) = self.vocabulary.tokenize(piece)
            logits[token] = score
        self.reply.next_tokens(logits)

    def write(self, *pieces):
        for piece in pieces:
            self.step({piece: 10})


def test_a_reply_in_words_shows_no_label():
    writer = Writer()
    writer.write("reply", "Paris", ".", writer.vocabulary.eos)
    assert writer.text == "[reply]\nParis."
    assert joined(writer.events) == [Text("Paris.")]


def test_r6_with_no_call_allowed_the_label_is_part_of_the_prompt():
    assert Writer(may_call=False).text == "[reply]\n"


@pytest.mark.parametrize(("lead", "expected"), [(2, "Oslo"), (12, "Paris")])
def test_an_argument_keeps_the_users_word_unless_the_model_is_sure(lead, expected):
    writer = Writer("Time in Oslo?")
    writer.write("get", "_time", "(place")
    assert writer.text == '[get_time(place="'
    writer.step({"Paris": 10 + lead, "Os": 10})
    if expected == "Oslo":
        writer.step({"aka": 14, "lo": 10})
    writer.write('")', "]")
    assert writer.events == [Call("get_time", {"place": expected})]
    assert writer.reply.reason == "stop"


def test_whatever_the_scores_a_labelled_call_is_valid():
    calls = []
    for seed in range(8):
        writer = Writer(max_tokens=50)
        writer.random = np.random.default_rng(seed)
        while not writer.reply.reason:
            writer.step({'")': 0, "]": -1, "reply": -99})
        if writer.reply.reason == "stop":  # Else it rambled on to the length limit.
            calls += writer.events
    assert len(calls) >= 4
    for call in calls:
        assert_valid(call)


def test_a_rambling_argument_is_closed():
    writer = Writer("Time in Oslo?")
    writer.write("get", "_time", "(place")
    while not writer.text.endswith('")'):
        writer.step({" la": 30, '")': 0})
    assert len(writer.text) < 80


def test_the_fixed_prefix_with_smollm2s_vocabulary_is_at_most_900_tokens(
    phone, settings, small_model
):
    params = llama.llama_model_default_params()
    params.vocab_only = True
    vocabulary = Vocabulary(llama.llama_model_load_from_file(bytes(small_model), params))
    template = ChatTemplate(read_header(small_model).chat_template)
    request = request_with(enabled_tools(settings))._replace(messages=turns("Hi"))
    assert len(request.tools) == 24
    assert Prompts(template, vocabulary).build(request, "generic", 4096).shared <= 900

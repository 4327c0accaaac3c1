"""tensai's own tool prompt: its labelled replies, and its lean to the user's words."""

import numpy as np
import pytest

from tensai_tui.engine.parser import THINK
from tensai_tui.engine.protocol import Call, Request, Text, Thinking
from tensai_tui.engine.syntaxes import labelled
from tensai_tui.engine.worker.reply import Reply
from tests.support.calls import assert_valid, joined
from tests.support.real_templates import TOOLS, turns, vocabulary_of


class Writer:
    """A model whose scores are given as pieces of text."""

    def __init__(self, said="Hi", tools=TOOLS, thought=None, **fields):
        self.vocabulary, self.events = vocabulary_of("qwen2"), []
        request = Request("", turns(said), tools, **fields)
        details = {"markers": [], "opens_thought": False, "room": 4000}
        self.reply = Reply(
            request, self.vocabulary, labelled.SYNTAX, thought, self.events.append, **details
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


@pytest.mark.parametrize(("composer", "expected"), [("get_time", "Paris"), ("weather", "Os")])
def test_a_new_word_costs_less_where_that_tool_lets_the_model_compose(composer, expected):
    tools = [tool._replace(composed=("place",) * (tool.name == composer)) for tool in TOOLS]
    writer = Writer("Time in Oslo?", tools=tools)
    writer.write("get", "_time", "(place")
    writer.step({"Paris": 15, "Os": 10})
    assert writer.text == f'[get_time(place="{expected}'


def test_a_new_word_costs_nothing_in_a_programs_own_terms():
    writer = Writer("Time in Oslo?", tools=[tool._replace(formal=("place",)) for tool in TOOLS])
    writer.write("get", "_time", "(place")
    writer.step({"Paris": 11, "Os": 10})
    assert writer.text == '[get_time(place="Paris'


def test_r7_a_thought_comes_first_and_the_label_still_follows_it():
    writer = Writer(thought=THINK, thinking=True, thinking_budget=99)
    assert writer.text == "<think>\n"
    writer.write("So", "</", "think", ">")
    writer.step({"Paris": 10, "[": 0})
    writer.write("reply", "Paris", writer.vocabulary.eos)
    assert joined(writer.events) == [Thinking("So"), Text("Paris")]


def test_a_rambling_argument_is_closed():
    writer = Writer("Time in Oslo?")
    writer.write("get", "_time", "(place")
    while not writer.text.endswith('")'):
        writer.step({" la": 30, '")': 0})
    assert len(writer.text) < 80

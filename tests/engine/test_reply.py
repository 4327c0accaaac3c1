"""Writing a reply with real vocabularies, from scores that the test makes up."""

import numpy as np
import pytest

from tensai_tui.engine.layout import Layout
from tensai_tui.engine.protocol import BadCall, Call, Request, Sampling, Text, Thinking
from tensai_tui.engine.worker.prompts import Prompts
from tensai_tui.engine.worker.reply import Reply
from tensai_tui.engine.worker.sampler import THINKING, Sampler, advised_sampling
from tests.support.calls import assert_valid, joined
from tests.support.real_templates import FAMILIES, TOOLS, template_of, turns, vocabulary_of, written

TIMER = Call("set_timer", {"duration": "10 minutes", "label": "pâtes 🍝"})
SAID = "Give me 10 minutes for the pâtes 🍝"
HOT = Sampling(temperature=2.0, top_p=1.0, min_p=0.0)
# One family for each syntax, between them every kind of vocabulary.
each_syntax = pytest.mark.parametrize(
    "family", ["qwen3", "qwen3.5", "lfm2.5", "llama3.2", "gemma4", "ministral", "minicpm5"]
)
each_thought = pytest.mark.parametrize("family", ["qwen3", "qwen3.5", "gemma4", "ministral"])


class Writer:
    def __init__(self, family, *, said=SAID, opens_thought=False, room=4000, **fields):
        template = template_of(family)
        self.vocabulary = vocabulary_of(FAMILIES[family].vocabulary)
        self.end = self.vocabulary.tokenize(self.vocabulary.eos)[-1]
        self.events, self.steps = [], 0
        self.reply = Reply(
            Request("", turns(said), TOOLS, **fields),
            self.vocabulary,
            template.syntax,
            template.thought,
            self.events.append,
            markers=Prompts(template, self.vocabulary).markers(Layout(template.syntax)),
            opens_thought=opens_thought,
            room=room,
            source=self.vocabulary.tokenize(said),
        )
        self.reply.first_tokens()
        # Ties would make sorting slow, and no model has them.
        self.noise = np.random.default_rng(0).random(self.vocabulary.size, np.float32) - 50

    @property
    def text(self):
        return b"".join(map(self.vocabulary.piece, self.reply.tokens))

    def tokens(self, text):
        return self.vocabulary.tokenize(text)

    def step(self, *liked, gap=1.0):
        logits = self.noise.copy()
        for rank, token in reversed(list(enumerate(liked))):
            logits[token] = 10 - gap * rank
        self.steps += 1
        self.reply.next_tokens(logits)

    def wish(self, text, *, rivals=(), gap=1.0):
        """Act as a model that wants to write `text`, for as long as it is allowed to."""
        start, tokens = len(self.reply.tokens), self.tokens(text)
        while not self.reply.reason and (done := self.reply.tokens[start:]) != tokens:
            if done != tokens[: len(done)]:
                return False
            self.step(tokens[len(done)], *rivals, gap=gap)
        return self.reply.tokens[start:] == tokens

    def finish(self):
        if not self.reply.reason:
            self.step(self.end)
        return joined(self.events)


@each_syntax
@pytest.mark.parametrize("call", [TIMER, Call("torch", {"state": "off"}), Call("device_info", {})])
def test_forced_tokens_are_those_the_model_would_have_written(family, call):
    writer = Writer(family)
    assert writer.wish(written(family, call)), writer.text
    assert writer.events == [call]  # As soon as it closes.
    assert writer.steps < len(writer.reply.tokens)
    assert writer.finish() == [call] and writer.reply.reason == "stop"


@each_syntax
def test_a_call_is_greedy_at_any_temperature(family):
    writer = Writer(family, sampling=HOT._replace(repeat_penalty=2.0))
    rivals = writer.tokens(" one two three four five six")
    assert writer.wish(written(family, TIMER), rivals=rivals, gap=0.001), writer.text
    assert writer.finish() == [TIMER]


def test_words_are_sampled_but_never_become_a_call_by_chance():
    firsts = set()
    for _attempt in range(20):
        writer = Writer("gemma4", sampling=HOT._replace(top_k=4))
        writer.step(*writer.tokens("Yes<|tool_call> no maybe"), gap=0.001)
        firsts.add(writer.text)
    assert len(firsts) > 1 and firsts <= {b"Yes", b" no", b" maybe"}


@each_syntax
def test_no_scores_can_make_a_malformed_call(family):
    dice, syntax = np.random.default_rng(1), template_of(family).syntax
    for _attempt in range(3):
        writer = Writer(family, max_tokens=2000)
        text = " ".join(written(family, Call(tool.name, TIMER.arguments)) for tool in TOOLS)
        signs = [token for sign in "]\"'" for token in writer.tokens(sign)]
        pool = np.unique([*writer.tokens(text + "\\ ' \" < </ ] ) , } 1.5"), *signs, writer.end])
        writer.wish(written(family, TIMER).partition("set_timer")[0])
        while not writer.events:
            writer.step(*dice.permutation(pool), gap=0.01)
        assert_valid(writer.events[0], writer.text)
        assert syntax.opener.encode() in writer.text


@each_syntax
@pytest.mark.parametrize("lead", ["", "Sure. "])
def test_r6_a_model_that_may_not_call_cannot(family, lead):
    writer = Writer(family, may_call=False)
    writer.wish(lead + written(family, TIMER), rivals=writer.tokens("Sorry"))
    assert Call not in map(type, events := writer.finish()) and isinstance(events[0], Text)


def test_a_second_call_follows_but_invented_results_do_not():
    writer, second = Writer("qwen3"), Call("device_info", {})
    for text in (written("qwen3", TIMER), "\n", written("qwen3", second), "\nThe timer is set."):
        writer.wish(text)
    assert writer.finish() == [TIMER, second] and b"timer is" not in writer.text


def test_a_call_cut_by_the_length_limit_is_never_run():
    writer = Writer("qwen3", max_tokens=18)
    writer.wish(written("qwen3", TIMER))
    assert [type(event) for event in writer.events] == [BadCall]
    assert (writer.reply.reason, len(writer.reply.tokens)) == ("length", 18)


def test_a_reply_ends_with_the_context():
    writer = Writer("qwen3", room=3)
    writer.wish("one two three four")
    assert (writer.finish(), writer.reply.reason) == ([Text("one two three")], "length")


@each_thought
@pytest.mark.parametrize("opened", [False, True])
def test_r7_the_budget_closes_the_thought_and_the_answer_goes_on(family, opened):
    writer = Writer(family, opens_thought=opened, thinking=True, thinking_budget=12, max_tokens=11)
    opener = "" if opened else template_of(family).thought.opener + "\n"
    assert not writer.wish(opener + "so " * 50)
    assert 12 <= writer.reply.thinking_tokens < 22
    assert writer.wish("It is 4.")
    thought, answer = writer.finish()
    assert isinstance(thought, Thinking) and set(thought.text.split()) == {"so"}
    assert (answer, writer.reply.reason) == (Text("It is 4."), "stop")


def test_r7_the_budget_waits_for_a_whole_character():
    writer = Writer("ministral", opens_thought=True, thinking=True, thinking_budget=2)
    writer.wish("🍝🍝🍝")
    assert writer.finish() == [Thinking("🍝")]


@each_thought
def test_a_call_may_follow_a_thought(family):
    marks = template_of(family).thought
    writer = Writer(family, opens_thought=True, thinking=True, thinking_budget=99, sampling=HOT)
    assert writer.wish(f"Hm\n{marks.closer}\n\n{written(family, TIMER)}")
    assert writer.finish() == [Thinking("Hm"), TIMER]


@each_syntax
def test_characters_split_across_tokens_arrive_whole(family):
    writer, text = Writer(family), "Voilà 🫠 ꙮ 𝄞 龘"
    assert writer.wish(text)
    assert writer.finish() == [Text(text)]


def test_control_tokens_never_reach_the_user():
    writer = Writer("llama3.2")
    writer.wish("<|start_header_id|>" + written("llama3.2", TIMER))
    assert writer.finish() == [TIMER]


@pytest.mark.parametrize(
    ("sampling", "drawn"),
    [
        (Sampling(), {0}),
        (Sampling(repeat_penalty=1.5), {1}),
        (HOT._replace(top_k=2), {0, 1}),
        (HOT._replace(top_p=0.5), {0, 1}),
        (HOT._replace(min_p=0.1), {0, 1, 2}),
    ],
)
def test_the_sampler_keeps_to_its_settings(sampling, drawn):
    logits, sampler = np.array([5, 4.9, 4.5, 1, -9], np.float32), Sampler(sampling)
    assert {sampler.draw(logits, [0], lambda token: True) for _draw in range(200)} == drawn
    assert sampler.draw(logits, [], lambda token: token == 4) == 4


def test_a_call_written_twice_ends_the_reply_and_is_sent_once():
    writer = Writer("qwen3")
    for _time in range(2):
        writer.wish(written("qwen3", TIMER))
    assert (writer.events, writer.reply.reason) == ([TIMER], "stop")


@each_syntax
def test_in_every_syntax_an_argument_keeps_the_users_word(family):
    writer, call = Writer(family, said="Time in Rome?"), Call("get_time", {"place": "Rome"})
    head, _place, tail = written(family, call).partition("Rome")
    writer.wish(head)
    writer.step(writer.tokens("Paris")[0], writer.tokens("Rome")[0], gap=2)
    writer.wish("Rome".removeprefix(writer.text.decode().removeprefix(head)))
    assert writer.wish(tail) and writer.finish() == [call]


@each_syntax
def test_the_guess_is_the_likely_tool_and_then_the_users_words(family):
    writer = Writer(family, likely="set_timer")
    whole = writer.tokens(written(family, TIMER))
    guess = writer.reply.guess()
    assert guess == whole[: len(guess)]
    assert b"set_timer" in b"".join(map(writer.vocabulary.piece, guess))
    writer.wish(written(family, TIMER).partition(" minutes")[0])
    assert writer.reply.guess() == writer.tokens(" minutes for the")


def test_words_that_quote_the_message_are_guessed_to_go_on():
    writer = Writer("qwen3", said="Fix: the ferry left at dawn with twelve hens")
    writer.wish("Yes, the")
    assert not writer.reply.guess()
    writer.wish(" ferry left at")
    assert writer.reply.guess() == writer.tokens(" dawn with twelve")


@each_syntax
@pytest.mark.parametrize(
    "raw", ['```json\n{\n "name": "set_timer"', "set_timer(duration=", 'set_timer(duration: "']
)
def test_a_call_without_its_marks_is_written_again_and_never_shown(family, raw):
    writer = Writer(family)
    writer.wish(raw)
    writer.wish(written(family, TIMER).removeprefix(writer.text.decode().partition(raw + "\n")[2]))
    assert writer.finish() == [TIMER]


def test_an_unmarked_call_among_words_is_neither_run_nor_shown():
    writer = Writer("qwen3")
    writer.wish('I would use {"name": "set_timer", "arguments": {}} for that.')
    assert writer.finish() == [Text("I would use"), BadCall('{"name": "set_timer",')]


def test_an_unmarked_call_to_a_made_up_tool_is_not_shown():
    writer = Writer("qwen3")
    writer.wish(raw := '{\n  "name": "order_pizza",\n  "arguments": {"size": "large"}\n}')
    assert writer.finish() == [BadCall(raw)]


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Bob", "age": 3}',
        "def calculate(x): pass",
        "def set_timer(duration: int): pass",
        "Use set_timer(duration, label?)",
        "I set",
    ],
)
def test_what_only_resembles_a_call_is_shown_whole(text):
    writer = Writer("qwen3")
    assert writer.wish(text) and writer.finish() == [Text(text)]


def test_a_call_that_the_user_wrote_may_be_quoted():
    writer = Writer("qwen3", said="Indent {'name':'torch'}")
    assert writer.wish(text := '{ "name": "torch" }') and writer.finish() == [Text(text)]


@pytest.mark.parametrize(("own_sampling", "varies"), [(False, True), (True, False)])
def test_a_thought_is_greedy_only_if_the_user_set_the_sampling(own_sampling, varies):
    fields = {"thinking": True, "thinking_budget": 99, "own_sampling": own_sampling}
    writer = Writer("qwen3", opens_thought=True, **fields)
    for _step in range(40):
        writer.step(*writer.tokens(" one two"), gap=0.001)
    assert (b"two" in writer.text) == varies


def test_a_files_sampling_advice_is_taken_where_it_makes_sense():
    advice = {"temp": 1, "top_k": 64, "top_p": float("nan"), "min_p": "x", "penalty_repeat": 0}
    metadata = {f"general.sampling.{key}": value for key, value in advice.items()}
    assert advised_sampling(metadata) == THINKING._replace(temperature=1.0, top_k=64)


def test_an_optional_argument_that_repeats_another_is_dropped():
    writer = Writer("qwen3", said="Alarm at 7 am")
    assert writer.wish(written("qwen3", Call("set_alarm", {"time": "7 am", "days": "7 AM"})))
    assert writer.finish() == [Call("set_alarm", {"time": "7 am"})]


@each_syntax
@pytest.mark.parametrize(
    ("likely", "lead", "calls"), [("set_timer", 2, True), ("set_timer", 6, False), ("", 2, False)]
)
def test_a_likely_call_wins_unless_the_model_is_sure_of_words(family, likely, lead, calls):
    writer, opener = Writer(family, likely=likely), template_of(family).syntax.opener
    writer.step(writer.tokens("Sure")[0], writer.tokens(opener)[0], gap=lead)
    assert writer.text.startswith(opener.encode()) == calls


def test_r7_a_likely_call_does_not_take_the_place_of_a_thought():
    writer = Writer("gemma4", likely="set_timer", thinking=True, thinking_budget=99)
    writer.step(*writer.tokens("<|channel><|tool_call>"))
    assert writer.text == b"<|channel>"


def test_an_unmarked_call_cut_by_the_length_limit_is_not_shown():
    writer = Writer("qwen3", max_tokens=5)
    writer.wish('{"name": "set_timer"')
    assert [type(event) for event in writer.finish()] == [BadCall]

"""Real chat templates: what probing finds, and the prompts that they give."""

from functools import cache

import pytest

from tensai_tui.engine.protocol import EngineError
from tensai_tui.engine.template import ChatTemplate
from tensai_tui.engine.worker.prompts import Prompts
from tests.support.messages import stored
from tests.support.real_templates import (
    FAMILIES,
    request_with,
    template_files,
    template_of,
    turns,
    vocabulary_of,
)
from tests.support.tools import TOOLBOX

CONTEXT = 8192
# Of SmolLM3's kind.
DESCRIBING = """{% if TOOLS %}{{ TOOLS }} Call them so: <tool_call>
{"name": NAME, "arguments": OBJECT}
</tool_call>{% endif %}
{% for m in messages %}{{ m.role }}: {{ m.content }}
{% endfor %}"""
every_family = pytest.mark.parametrize("family", FAMILIES)


@cache
def prompts_of(family):
    return Prompts(template_of(family), vocabulary_of(FAMILIES[family].vocabulary))


def text_of(family, tokens):
    return b"".join(map(vocabulary_of(FAMILIES[family].vocabulary).piece, tokens)).decode()


def result(content="", status="ok", **arguments):
    return stored("tool", content, name="set_timer", arguments=arguments, status=status)


def request(*history, **fields):
    tools = [TOOLBOX[name] for name in ("calculate", "set_timer")]
    return request_with(tools, history)._replace(**fields)


@every_family
def test_probing_finds_the_syntax_and_thinking(family):
    template, expected = template_of(family), FAMILIES[family]
    assert (template.syntax.name, template.thinks) == (expected.syntax, expected.thinks)


@pytest.mark.parametrize(
    ("family", "opened"),
    [("qwen3", False), ("qwen3.5", True), ("lfm3", True), ("minicpm5", True), ("gemma4", False)],
)
def test_the_prompt_says_whether_a_thought_is_open(family, opened):
    off, on = (
        prompts_of(family).build(request(stored("user", "Hi"), thinking=thinking), "auto", CONTEXT)
        for thinking in (False, True)
    )
    assert off.tokens != on.tokens
    assert (off.opens_thought, on.opens_thought) == (False, opened)


@pytest.mark.parametrize(
    "name",
    [
        "HuggingFaceTB-SmolLM3-3B",
        "microsoft-Phi-3.5-mini-instruct",
        "google-gemma-2-2b-it",
        # These list tools, but write calls in a way that tensai does not know.
        "mistralai-Mistral-Nemo-Instruct-2407",
        "NVIDIA-Nemotron-Nano-v2",
        "GLM-4.6",
    ],
)
def test_r1_a_template_without_tools_gets_none_unless_the_user_opts_in(name):
    vocabulary = vocabulary_of("qwen2")
    prompts = Prompts(ChatTemplate(template_files()[name].read_text()), vocabulary)
    asked = request(stored("user", "A"), result("B", duration="C"), stored("user", "D"))
    for setting, has_tools in [("auto", False), ("off", False), ("generic", True)]:
        prompt = prompts.build(asked, setting, CONTEXT)
        text = b"".join(map(vocabulary.piece, prompt.tokens))
        assert bool(prompt.layout.syntax) == (b"set_timer" in text) == has_tools
        assert b"You are tensai" in text


@pytest.mark.parametrize("variable", ["tools", "xml_tools"])
def test_r1_a_template_that_describes_calls_but_never_writes_one_has_tools(variable):
    template = ChatTemplate(DESCRIBING.replace("TOOLS", variable))
    asked = request(stored("user", "A"), result("B", duration="C"))
    prompt = Prompts(template, vocabulary_of("qwen2")).build(asked, "auto", CONTEXT)
    assert prompt.layout.syntax.name == "hermes"
    call = '<tool_call>\n{"name": "set_timer", "arguments": {"duration": "C"}}\n</tool_call>'
    assert f"assistant: {call}\ntool: <tool_response>\nB\n" in text_of("qwen3", prompt.tokens)


def test_every_known_template_gives_a_prompt_or_a_clear_error():
    built = 0
    for file in template_files().values():
        try:
            prompts = Prompts(ChatTemplate(file.read_text()), vocabulary_of("qwen2"))
            built += bool(prompts.build(request(stored("user", "Hi")), "auto", CONTEXT).tokens)
        except EngineError as error:
            assert error.code == "bad_template"
    assert built > 70


@pytest.mark.parametrize(
    "source", ["{% if %}", "{{ 1 // 0 }}", "{{ ''.__class__.__mro__[1] }}", "{{ 'a' | nope }}"]
)
def test_a_broken_template_is_one_sentence(source):
    with pytest.raises(EngineError, match="chat template failed"):
        ChatTemplate(source).render([{"role": "user", "content": "Hi"}])


@pytest.mark.parametrize("source", ["{# nothing #}", "{{ messages[0].content }}"])
def test_a_template_that_leaves_the_message_out_is_refused(source):
    prompts = Prompts(ChatTemplate(source), vocabulary_of("qwen2"))
    with pytest.raises(EngineError) as refusal:
        prompts.build(request(stored("user", "Hi")), "auto", CONTEXT)
    assert refusal.value.code == "bad_template"


@every_family
def test_r15_every_chat_shares_the_prompt_past_the_tool_list(family):
    history = [stored("user", "QUESTION"), result("Set.", duration="1h"), stored("user", "More")]
    first, second = (
        prompts_of(family).build(each, "auto", CONTEXT)
        for each in (
            request(*history, memory="FACT\n", preface="RULE\n"),
            request(stored("user", "Bonjour")._replace(created=0)),
        )
    )
    assert first.tokens[: first.shared] == second.tokens[: second.shared]
    shared, own = (text_of(family, part) for part in (first.tokens[: first.shared], first.tokens))
    assert all(word in shared for word in ("You are tensai", "calculate", "set_timer", "label"))
    assert len(shared) <= own.index("FACT") < own.index("RULE") < own.index("QUESTION")
    assert first.shared < first.memory < first.history < first.typed < len(first.tokens)


@every_family
@pytest.mark.parametrize("thinking", [False, True])
def test_whatever_stop_leaves_can_be_rendered(family, thinking):
    user, cut = stored("user", "Hi"), result(status="", duration="1h")
    for left in [
        [],
        [stored("assistant")],
        [stored("assistant", thinking="Hm")],
        [stored("assistant", "Half a", "Hm")],
        [stored("assistant", "On it"), cut],
        [result("No", "denied"), result("Set", duration="1h"), stored("assistant")],
        [
            result("Set", duration="1h"),
            stored("assistant"),
            cut,
            stored("notice", "Note", code="stopped"),
        ],
    ]:
        for setting in ("auto", "off"):
            asked = request(user, *left, stored("user", "AGAIN"), thinking=thinking)
            assert "AGAIN" in text_of(
                family, prompts_of(family).build(asked, setting, CONTEXT).tokens
            )


@every_family
def test_markers_in_untrusted_text_stay_text(family):
    prompts, vocabulary = prompts_of(family), vocabulary_of(FAMILIES[family].vocabulary)
    specials = [text for text in vocabulary.special_texts if "PAD" not in text][:30]
    markers = [each for each in prompts.markers(prompts.template.layout) if len(each) > 1]
    markers += ["<tool_response>", "<unk>", *(text for text in specials if text.strip())]

    def count_markers(text):
        asked = request(
            stored("user", text),
            stored("assistant", text, text),
            result(text, duration=text),
            stored("user", text),
            system=text,
            memory=text,
            preface=text,
        )
        prompt = prompts.build(asked, "auto", 10 * CONTEXT)
        special_tokens = sum(
            vocabulary.piece(token).decode(errors="ignore") in vocabulary.special_texts
            for token in prompt.tokens
        )
        whole = text_of(family, prompt.tokens)
        return special_tokens, [whole.count(each) for each in markers if each != "<unk>"]

    hostile = "".join(markers) + "".join(f"{each[0]}\ufdd0{each[1:]}" for each in markers)
    assert count_markers(hostile) == count_markers("harmless")


def test_ordinary_angle_brackets_reach_the_model_unchanged():
    text = "if a < b: print([1], '<b>x</b>')"
    prompt = prompts_of("gemma4").build(request(stored("user", text)), "auto", CONTEXT)
    assert text in text_of("gemma4", prompt.tokens)


@pytest.mark.parametrize("name", ["llama-bpe", "llama-spm", "gemma-4"])
def test_a_prompt_starts_with_one_bos(name):
    vocabulary = vocabulary_of(name)
    tokens = vocabulary.tokenize_prompt("Hi")
    assert tokens == vocabulary.tokenize_prompt(vocabulary.bos + "Hi")
    assert vocabulary.piece(tokens[0]).decode() == vocabulary.bos


def test_r20_the_oldest_whole_turns_leave_down_to_half_the_context():
    messages = turns(*(f"Turn {number // 2}: " + "word " * 40 for number in range(41)))
    prompt = prompts_of("qwen3").build(request(messages=messages, memory="FACT"), "auto", 2048)
    text = text_of("qwen3", prompt.tokens)
    assert 900 < prompt.history <= 1024
    assert f"FACTTurn {prompt.dropped_turns}:" in text and "Turn 20:" in text


def long_chat(turn_count):
    texts = (f"Turn {number // 2}: " + "word " * 40 for number in range(2 * turn_count))
    return [stored(("user", "assistant")[index % 2], text) for index, text in enumerate(texts)]


def test_r20_a_trimmed_chat_is_read_once():
    def build(*history):
        return prompts_of("qwen3").build(request(*history), "auto", 2048)

    history, message = long_chat(20), stored("user", "word " * 150)
    ahead, sent = build(*history, stored("user", "")), build(*history, message)
    assert sent.tokens[: sent.history] == ahead.tokens[: ahead.history]
    assert build(*history[2 * sent.dropped_turns :], message).tokens == sent.tokens


def test_r20_a_message_that_was_refused_pushes_no_turn_out():
    asked = request(*long_chat(2), stored("user", "word " * 3000), stored("user", "Hi"))
    prompt = prompts_of("qwen3").build(asked, "auto", 2048)
    assert not prompt.dropped_turns and "Turn 0:" in text_of("qwen3", prompt.tokens)


@pytest.mark.parametrize("text", ["word " * 3000, "<|" * 500_000], ids=["tokenized", "estimated"])
def test_a_message_that_cannot_fit_is_refused(text):
    with pytest.raises(EngineError, match="context holds 2048") as refusal:
        prompts_of("qwen3").build(request(stored("user", text)), "auto", 2048)
    assert refusal.value.code == "too_long"

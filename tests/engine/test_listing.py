"""The fixed prefix stays short however many tools there are, and each can still be called."""

import pytest

from tensai_tui.agent.prompt.notes import sentence_hint, with_notes
from tensai_tui.agent.reading.resemblance import resembling
from tensai_tui.engine.header import read_header
from tensai_tui.engine.layout import Layout
from tensai_tui.engine.protocol import UserMessage
from tensai_tui.engine.syntaxes import hermes
from tensai_tui.engine.template import ChatTemplate
from tensai_tui.engine.worker.bindings import llama
from tensai_tui.engine.worker.prompts import Prompts
from tensai_tui.engine.worker.vocabulary import Vocabulary
from tensai_tui.tools.declare import Origin
from tensai_tui.tools.toolbox import Toolbox
from tests.support.messages import reading_of, stored
from tests.support.real_templates import request_with, template_of, vocabulary_of
from tests.support.tools import TOOLBOX

BUILT_IN = list(TOOLBOX.values())
FILLER = " It has many more options, all of them explained at length." * 50


def added(name, description):
    which = {"type": "string", "description": f"Which one.{FILLER}"}
    parameters = {"properties": {"which": which, "how": {"enum": ["fully", "a_bit"]}}}
    return BUILT_IN[0]._replace(
        name=name,
        description=description + FILLER,
        parameters=parameters,
        origin=Origin(entry=name),
        model=BUILT_IN[0].model._replace(examples=()),
    )


ADDED = [
    *(added(f"server_task{number}", "Does a chore.") for number in range(200)),
    added("log_plant", "Log that a plant was watered."),
    added("home_getThermostat", "Get the heating's target temperature."),
    added("forge_create_issue", "File a bug report in a repository."),
]


def chat(*texts):
    roles = ("user", "assistant") * len(texts)
    return [stored(role, text, created=0) for role, text in zip(roles, texts, strict=False)]


@pytest.fixture(params=["generic", "auto"])
def build(request, small_model):
    """For SmolLM2 with the generic prompt, or for Qwen3."""
    template, vocabulary = template_of("qwen3"), vocabulary_of("qwen2")
    if request.param == "generic":
        params = llama.llama_model_default_params()
        params.vocab_only = True
        vocabulary = Vocabulary(llama.llama_model_load_from_file(bytes(small_model), params))
        template = ChatTemplate(read_header(small_model).chat_template)

    def build(tools, *texts):
        asked = request_with(tools, chat(*texts), request.param)
        assert len(asked.tools) == len(tools)  # The grammar is made from these.
        prompt = Prompts(template, vocabulary).build(asked, request.param, 4096)
        return prompt, b"".join(map(vocabulary.piece, prompt.tokens[prompt.shared :])).decode()

    return build


def test_the_prefix_is_short_and_hardly_grows_with_added_tools(build):
    prompt, grown = build(BUILT_IN, "Hi")[0], build(BUILT_IN + ADDED, "Hi")[0]
    assert prompt.shared <= (973 if prompt.layout.generic else 1406)
    assert grown.shared <= prompt.shared + 70


def test_an_added_tool_is_described_briefly_after_a_message_that_may_need_it(build):
    tools, said = BUILT_IN + ADDED, "I watered the fern plant"
    first, text = build(tools, said)
    assert f"{said}\nTool: log_plant(which?: Which one." in text
    assert "how?: fully|a_bit) Log that a plant was watered." in text
    assert len(first.tokens) - first.shared < 150
    later = build(tools, said, "Noted.", "What is the thermostat at?")[0]
    assert later.tokens[: len(first.tokens) - 8] == first.tokens[:-8]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("j'ai arrosé mes plantes", ["log_plant"]),
        ("what is the heating's temperature set to?", ["home_getThermostat"]),
        ("Open an ISSUE about the crash", ["forge_create_issue"]),
        ("run server_task137", ["server_task137"]),
        ("get me a timer for 3 minutes", []),
        ("why is the sky blue?", []),
    ],
)
def test_an_added_tool_is_found_by_its_own_words(message, expected):
    assert resembling(message, BUILT_IN + ADDED) == expected


@pytest.mark.parametrize(
    ("message", "hint"),
    [
        ("write in my journal that it snowed", "journal"),
        ("journal entry: first snow", "journal"),
        ("what is a journal?", "journal or none"),
        ("my journal has a blue cover", "journal or none"),
        ("ask clock for the current time in Oslo", "clock_get_current_time"),
        ("tell me the current time in Oslo", "get_time or clock_get_current_time"),
    ],
)
def test_the_hint_is_sure_of_an_added_tool_only_for_an_order_or_by_its_name(message, hint):
    own = [
        BUILT_IN[0]._replace(origin=Origin(entry), name=name, description=description)
        for entry, name, description in (
            ("scripts.journal", "journal", "Write an entry in the journal or diary"),
            ("mcp.clock", "clock_get_current_time", "Get current time in a specific timezone"),
        )
    ]
    offered = Toolbox(BUILT_IN, own)
    [noted], likely = with_notes(
        [UserMessage(message)], [reading_of(message, toolbox=offered)], offered, sentence_hint
    )
    assert noted.tool_note.endswith(f"(Probably needs the tool {hint}.)")
    assert likely == ("" if "none" in hint else hint.split()[0])


def test_a_server_and_the_baseline_get_every_schema():
    request, local = request_with(BUILT_IN), template_of("qwen3").layout
    baseline = request._replace(guided=False)
    assert Layout(hermes.SYNTAX).for_request(request, "auto").schemas(request) == request.tools
    assert local.for_request(baseline, "auto").schemas(baseline) == request.tools

import pytest

from tensai_tui.engine.fit import plan
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.models import catalogue
from tensai_tui.models.describe import measured_text
from tests.support.headers import QWEN3, grow, write_gguf

# Keys and values of one token in one layer of QWEN3, in F16.
CELL = 8 * 128 * 2 * 2


@pytest.fixture
def spec(tmp_path):
    def make(numbers=None, size=1_282_439_584, **options):
        file = write_gguf(tmp_path / "m.gguf", QWEN3 | (numbers or {}), **options)
        return ModelSpec("m", str(grow(file, size)))

    return make


def cost_of_more_context(spec):
    """What 4096 more tokens take."""
    small, large = (plan(spec._replace(context=context)) for context in (4096, 8192))
    return large.needed_bytes - small.needed_bytes


@pytest.mark.parametrize(
    ("gb", "verdict", "context", "repack"),
    [
        (12, "well", 4096, True),
        (6, "well", 4096, True),
        (4, "tight", 4096, False),
        (2.5, "tight", 2048, False),
        (2, "no", 2048, False),
    ],
)
def test_the_plan_follows_total_memory(spec, ram, gb, verdict, context, repack):
    ram(gb)
    planned = plan(spec())
    assert (planned.verdict, planned.context, planned.repack) == (verdict, context, repack)


def test_a_chosen_context_is_kept_but_never_past_the_training_length(spec, ram):
    ram(6)
    assert plan(spec()._replace(context=32768))[:2] == (32768, "no")
    assert plan(spec({"context_length": 2048})).context == 2048
    assert plan(spec({"context_length": 2048})._replace(context=8192)).context == 2048


def test_attention_cache(spec, ram):
    ram(64)
    assert cost_of_more_context(spec()) == 28 * 4096 * CELL
    assert cost_of_more_context(spec()._replace(cache_type="q8_0")) == 28 * 4096 * CELL * 34 / 64


@pytest.mark.parametrize("tensor", ["ssm_conv1d", "shortconv.conv"])
def test_only_the_attention_layers_of_a_hybrid_grow_with_the_context(spec, ram, tensor):
    ram(64)
    recurrent = [f"blk.{layer}.{tensor}.weight" for layer in range(28) if layer % 4 != 3]
    assert cost_of_more_context(spec(tensors=recurrent)) == 7 * 4096 * CELL


def test_windowed_layers_do_not_grow_with_the_context(spec, ram):
    ram(64)
    window = {"attention.sliding_window": 512}
    assert cost_of_more_context(spec(window, architecture="gemma3")) == 4 * 4096 * CELL
    listed = window | {
        "attention.sliding_window_pattern": [True, False] * 14,
        "attention.shared_kv_layers": 8,
    }
    assert cost_of_more_context(spec(listed, architecture="gemma4")) == 10 * 4096 * CELL
    # llama.cpp ignores the window that Phi-3's files declare.
    assert cost_of_more_context(spec(window, architecture="phi3")) == 28 * 4096 * CELL


@pytest.mark.parametrize(
    ("gb", "name"),
    [
        (2, "Qwen3-0.6B"),
        (3, "Qwen3-0.6B"),
        (4, "LFM2.5-1.2B-Instruct"),
        (6, "Qwen3-1.7B"),
        (8, "SmolLM3-3B-GGUF"),
        (12, "Qwen3.5-4B"),
    ],
)
def test_the_suggestion_follows_total_memory(ram, gb, name):
    ram(gb)
    assert catalogue.offered()[0].name == name
    assert catalogue.suggestion().verdict == ("well" if gb > 2 else "tight")


def test_a_model_to_convert_is_offered_only_with_the_extra(monkeypatch):
    assert "SmolLM2-1.7B-Instruct" in [entry.name for entry in catalogue.offered()]
    monkeypatch.setattr(catalogue, "can_convert", lambda: False)
    assert all(entry.file for entry in catalogue.offered())


def test_a_ready_file_says_that_its_figure_is_of_the_conversion():
    by_name = {entry.name: entry for entry in catalogue.entries()}
    ready, converted = by_name["SmolLM3-3B-GGUF"], by_name["SmolLM3-3B"]
    assert ready.measured == converted.measured
    assert "own conversion" in measured_text(ready._replace(measured=80))
    assert measured_text(converted._replace(measured=80)) == "80% right, as measured"
    assert measured_text(by_name["Qwen3-0.6B"]) == "not measured"

import json
import struct

import numpy as np
import pytest

from tensai_tui import paths
from tensai_tui.engine.header import read_header, read_projector
from tensai_tui.engine.protocol import EngineError
from tensai_tui.engine.quantize import quantize
from tensai_tui.engine.worker.bindings import llama
from tensai_tui.errors import TensaiError
from tensai_tui.models import catalogue, convert
from tensai_tui.models.library import find_model
from tensai_tui.models.pull import pull

WIDTH, HEAD, HEADS, KV_HEADS, LAYERS = 64, 16, 4, 2, 4
TOKENS = [3, 40, 7, 61, 18, 5, 33, 52, 9, 27]
CONFIG = {
    "architectures": ["LlamaForCausalLM"],
    "hidden_size": WIDTH,
    "intermediate_size": 128,
    "max_position_embeddings": 256,
    "num_attention_heads": HEADS,
    "num_key_value_heads": KV_HEADS,
    "num_hidden_layers": LAYERS,
    "rms_norm_eps": 1e-5,
    "rope_theta": 500.0,
    "bos_token_id": 0,
    "eos_token_id": 0,
}
LLAMA3 = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}
SMOLLM3 = {"architectures": ["SmolLM3ForCausalLM"], "no_rope_layers": [1, 1, 1, 0]}
TOKENIZER = {
    "added_tokens": [{"id": 0, "content": "<|end|>", "special": True}],
    "pre_tokenizer": {"type": "ByteLevel"},
    "model": {
        "type": "BPE",
        "vocab": {chr(64 + index): index for index in range(1, 60)} | {"AB": 60, "Ċ": 61},
        "merges": [["A", "B"]],
    },
}


def random_weights():
    shapes = {"model.embed_tokens": (64, WIDTH), "model.norm": (WIDTH,), "lm_head": (64, WIDTH)}
    for layer in range(LAYERS):
        block = {
            "input_layernorm": (WIDTH,),
            "post_attention_layernorm": (WIDTH,),
            "self_attn.q_proj": (WIDTH, WIDTH),
            "self_attn.k_proj": (KV_HEADS * HEAD, WIDTH),
            "self_attn.v_proj": (KV_HEADS * HEAD, WIDTH),
            "self_attn.o_proj": (WIDTH, WIDTH),
            "mlp.gate_proj": (128, WIDTH),
            "mlp.up_proj": (128, WIDTH),
            "mlp.down_proj": (WIDTH, 128),
        }
        shapes |= {f"model.layers.{layer}.{name}": shape for name, shape in block.items()}
    random = np.random.default_rng(0)
    # In 128ths, which bfloat16 holds exactly.
    return {
        f"{name}.weight": (random.integers(-32, 32, shape) / 128 + (len(shape) == 1)).astype("<f4")
        for name, shape in shapes.items()
    }


WEIGHTS = random_weights()


def safetensors(names, dtype, weights=WEIGHTS):
    index, data = {"__metadata__": {"format": "pt"}}, b""
    for name in names:
        values = weights[name]
        stored = (values.view("<u4") >> 16).astype("<u2") if dtype == "BF16" else values
        offsets = [len(data), len(data) + stored.nbytes]
        index[name] = {"dtype": dtype, "shape": values.shape, "data_offsets": offsets}
        data += stored.tobytes()
    text = json.dumps(index).encode()
    return struct.pack("<Q", len(text)) + text + data


def repository(config=None, tokenizer=None):
    names = list(WEIGHTS)
    return {
        "config.json": json.dumps(CONFIG | (config or {})).encode(),
        "tokenizer.json": json.dumps(TOKENIZER | (tokenizer or {})).encode(),
        "tokenizer_config.json": b'{"chat_template": "{{ messages }}"}',
        "generation_config.json": b'{"do_sample": true, "temperature": 0.5, "top_k": 20}',
        "model-00001-of-00002.safetensors": safetensors(names[:9], "BF16"),
        "model-00002-of-00002.safetensors": safetensors(names[9:], "F32"),
    }


def expected_logits(config):
    """The Llama architecture as published, in its own layout of rows."""
    scaling = config.get("rope_scaling")
    speeds = CONFIG["rope_theta"] ** (-np.arange(0, HEAD, 2) / HEAD)
    if scaling is LLAMA3:
        share = np.clip((32 * speeds / (2 * np.pi) - 1) / (4 - 1), 0, 1)
        speeds = (1 - share) * speeds / 8 + share * speeds
    elif scaling:
        speeds /= scaling["factor"]
    angles = np.tile(np.outer(range(len(TOKENS)), speeds), 2)

    def norm(x, weight):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5) * weight

    def heads(x):
        x = x.reshape(len(TOKENS), -1, HEAD).swapaxes(0, 1)
        return np.repeat(x, HEADS // len(x), axis=0)

    def rotate(x):
        first, second = np.split(x, 2, axis=-1)
        return x * np.cos(angles) + np.concatenate([-second, first], -1) * np.sin(angles)

    x = WEIGHTS["model.embed_tokens.weight"][TOKENS]
    for layer in range(LAYERS):
        w = {key.split(".")[-2]: value for key, value in WEIGHTS.items() if f".{layer}." in key}
        h = norm(x, w["input_layernorm"])
        q, k, v = (heads(h @ w[f"{name}_proj"].T) for name in "qkv")
        if config.get("no_rope_layers", [1] * LAYERS)[layer]:
            q, k = rotate(q), rotate(k)
        scores = np.tril(np.exp(q @ k.swapaxes(1, 2) / HEAD**0.5))
        mixed = scores / scores.sum(-1, keepdims=True) @ v
        x = x + mixed.swapaxes(0, 1).reshape(-1, WIDTH) @ w["o_proj"].T
        h = norm(x, w["post_attention_layernorm"])
        gate = h @ w["gate_proj"].T
        x = x + (gate / (1 + np.exp(-gate)) * (h @ w["up_proj"].T)) @ w["down_proj"].T
    return norm(x, WEIGHTS["model.norm.weight"]) @ WEIGHTS["lm_head.weight"].T


@pytest.mark.parametrize(
    "config",
    [{}, {"rope_scaling": LLAMA3}, {"rope_scaling": {"type": "linear", "factor": 4.0}}, SMOLLM3],
)
async def test_converted_shards_compute_what_the_original_does(tmp_path, config):
    for name, content in repository(config).items():
        (tmp_path / name).write_bytes(content)
    await convert.write_f16(tmp_path, tmp_path / "m.gguf", lambda fraction: None)
    model = llama.Llama(str(tmp_path / "m.gguf"), logits_all=True, n_threads_batch=1, verbose=False)
    model.eval(TOKENS)
    assert np.abs(model.scores[: len(TOKENS)] - expected_logits(config)).max() < 0.02
    assert model.tokenize(b"ABC<|end|>", add_bos=False, special=True) == [60, 3, 0]
    metadata = read_header(tmp_path / "m.gguf").metadata
    assert metadata["tokenizer.ggml.add_bos_token"] is False
    assert (metadata["general.sampling.temp"], metadata["general.sampling.top_k"]) == (0.5, 20)


async def test_r1_a_model_whose_publisher_documents_calls_is_pulled_with_generic_tools(
    hub, settings
):
    hub.repos["HuggingFaceTB/SmolLM2-1.7B-Instruct"] = hub.repos["other/llama"] = repository()
    stages = []
    await pull(settings, "huggingfacetb/smollm2-1.7b-instruct", stages.append)
    spec = find_model(settings)
    assert (spec.name, spec.tools) == ("SmolLM2-1.7B-Instruct", "generic")
    assert read_header(spec.path).chat_template == "{{ messages }}"
    assert read_header(spec.path).tensors["blk.0.attn_q.weight"].kind == llama.GGML_TYPE_Q8_0
    assert [str(file) for file in paths.models_dir().glob("*/*/*")] == [spec.path]
    assert stages[-1].stage == "converting"
    assert find_model(settings, await pull(settings, "other/llama", stages.append)).tools == "auto"


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (repository({"architectures": ["Qwen3ForCausalLM"]}), "it is a Qwen3ForCausalLM"),
        (repository(SMOLLM3 | {"no_rope_layers": [1, 0, 1, 0]}), "no_rope_layers"),
        (repository({"quantization_config": {"bits": 4}}), "already quantised"),
        (repository({"rope_scaling": {"type": "yarn"}}), "yarn"),
        (repository(tokenizer={"pre_tokenizer": {"type": "Metaspace"}}), "tokenizer"),
        (repository() | {"config.json": b"[1"}, "not as expected"),
    ],
)
async def test_what_cannot_be_converted_is_refused_before_the_weights_come(
    hub, settings, files, said
):
    hub.repos["a/b"] = files
    with pytest.raises(TensaiError, match=said):
        await pull(settings, "a/b", print)
    assert not [request for request in hub.cdn_requests if "safetensors" in request.path]
    assert not list(paths.models_dir().iterdir())


async def test_without_the_extra_nothing_is_downloaded(hub, settings, monkeypatch):
    monkeypatch.setattr(catalogue, "can_convert", lambda: False)
    hub.repos["a/b"] = repository()
    with pytest.raises(TensaiError, match=r"tensai\[convert\]"):
        await pull(settings, "a/b", print)
    assert not hub.cdn_requests


async def test_cut_weights_leave_no_model(hub, settings):
    hub.repos["a/b"] = files = repository()
    files["model-00002-of-00002.safetensors"] = files["model-00002-of-00002.safetensors"][:-9]
    with pytest.raises(TensaiError, match="not as expected"):
        await pull(settings, "a/b", print)
    assert not [*paths.models_dir().rglob("*.gguf"), *paths.models_dir().rglob("*.part")]


async def test_a_failure_to_quantise_gives_the_reason(tmp_path):
    with pytest.raises(EngineError, match=r"Quantising the model failed.*missing\.gguf"):
        await quantize(tmp_path / "missing.gguf", tmp_path / "out.gguf", "Q8_0")


async def test_a_model_that_sees_becomes_two_files(hub, settings):
    shapes = {
        "model.vision_model.embeddings.position_embedding.weight": (16, 32),
        "model.vision_model.encoder.layers.0.mlp.fc1.weight": (64, 32),
        "model.vision_model.encoder.layers.0.mlp.fc1.bias": (64,),
        "model.connector.modality_projection.proj.weight": (WIDTH, 128),
    }
    weights = {name.replace("model.", "model.text_model."): each for name, each in WEIGHTS.items()}
    weights |= {name: np.ones(shape, "<f4") for name, shape in shapes.items()}
    vision = {"image_size": 32, "patch_size": 8, "hidden_size": 32, "intermediate_size": 64}
    vision |= {"num_hidden_layers": 1, "num_attention_heads": 2}
    config = {"architectures": ["Idefics3ForConditionalGeneration"], "scale_factor": 2}
    scaling = {"image_mean": [0.5] * 3, "image_std": [0.5] * 3, "size": {"longest_edge": 64}}
    hub.repos["acme/Owl"] = {
        "config.json": json.dumps(
            config | {"text_config": CONFIG, "vision_config": vision}
        ).encode(),
        "preprocessor_config.json": json.dumps(scaling).encode(),
        "tokenizer.json": json.dumps(TOKENIZER).encode(),
        "model.safetensors": safetensors(weights, "BF16", weights),
    }
    spec = find_model(settings, await pull(settings, "acme/Owl", lambda progress: None))
    assert len(read_header(spec.path).tensors) == len(WEIGHTS)
    assert {name: each.kind for name, each in read_projector(spec.projector).tensors.items()} == {
        "v.position_embd.weight": 0,
        "v.blk.0.ffn_up.weight": 8,
        "v.blk.0.ffn_up.bias": 0,
        "mm.model.fc.weight": 8,
    }

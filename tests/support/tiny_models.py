"""Models with random weights, one for each kind of memory. A token is a byte or a turn marker."""

import gguf
import numpy as np

KINDS = ("llama", "lfm2", "qwen35", "gemma3")
_WIDTH, _HIDDEN, _HEAD = 64, 128, 32
_MARKERS = ["<|im_start|>", "<|im_end|>"]
_NUMBERS = {
    "llama": {"block_count": 2},
    "lfm2": {"block_count": 4, "attention.head_count_kv": [0, 1, 0, 1], "shortconv.l_cache": 3},
    "qwen35": {
        "block_count": 4,
        "rope.dimension_sections": [6, 5, 5, 0],
        "ssm.conv_kernel": 4,
        "ssm.inner_size": 64,
        "ssm.state_size": 32,
        "ssm.time_step_rank": 2,
        "ssm.group_count": 2,
    },
    # Two such windows and a batch fill the windowed cache exactly.
    "gemma3": {"block_count": 6, "attention.sliding_window": 96},
}


def _block(kind, index):
    """The shape of each tensor of one block."""
    square, norm, narrow = (_WIDTH, _WIDTH), (_WIDTH,), (_HEAD, _WIDTH)
    shapes = {"attn_norm": norm, "ffn_down": (_WIDTH, _HIDDEN)}
    shapes |= dict.fromkeys(["ffn_gate", "ffn_up"], (_HIDDEN, _WIDTH))
    shapes["post_attention_norm" if kind == "qwen35" else "ffn_norm"] = norm
    if kind == "lfm2" and index % 2 == 0:
        return shapes | {
            "shortconv.conv": (_WIDTH, 3),
            "shortconv.in_proj": (3 * _WIDTH, _WIDTH),
            "shortconv.out_proj": square,
        }
    if kind == "qwen35" and index < 3:
        shapes |= {"attn_qkv": (3 * _WIDTH, _WIDTH), "attn_gate": square, "ssm_out": square}
        shapes |= {"ssm_conv1d": (3 * _WIDTH, 4), "ssm_norm": (_HEAD,)}
        shapes |= dict.fromkeys(["ssm_alpha", "ssm_beta"], (2, _WIDTH))
        return shapes | {"ssm_dt": (2,), "ssm_a": (2,)}
    shapes |= {"attn_k": narrow, "attn_v": narrow, "attn_output": square}
    shapes["attn_q"] = (2 * _WIDTH, _WIDTH) if kind == "qwen35" else square
    if kind != "llama":
        shapes |= dict.fromkeys(["attn_q_norm", "attn_k_norm"], (_HEAD,))
    if kind == "gemma3":
        shapes |= dict.fromkeys(["post_attention_norm", "post_ffw_norm"], norm)
    return shapes


def _add_vocabulary(writer):
    # GPT-2's alphabet: a byte that is not printable is written as a letter from U+0100 on.
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    tokens = [*map(chr, printable), *map(chr, range(256, 512 - len(printable))), "~~"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens + _MARKERS)
    writer.add_token_merges(["~ ~"])
    writer.add_token_types([gguf.TokenType.NORMAL] * len(tokens) + [gguf.TokenType.CONTROL] * 2)
    writer.add_bos_token_id(len(tokens))
    writer.add_eos_token_id(len(tokens) + 1)
    return len(tokens) + len(_MARKERS)


def write_tiny_model(file, kind, *, seed=0):
    writer, random = gguf.GGUFWriter(file, kind), np.random.default_rng(seed)
    numbers = {
        "context_length": 2048,
        "embedding_length": _WIDTH,
        "feed_forward_length": _HIDDEN,
        "attention.head_count": 2,
        "attention.head_count_kv": 1,
    } | _NUMBERS[kind]
    for key, value in numbers.items():
        (writer.add_array if isinstance(value, list) else writer.add_uint32)(f"{kind}.{key}", value)
    writer.add_layer_norm_rms_eps(1e-5)
    shapes = {"token_embd": (_add_vocabulary(writer), _WIDTH)}
    shapes["token_embd_norm" if kind == "lfm2" else "output_norm"] = (_WIDTH,)
    for index in range(numbers["block_count"]):
        shapes |= {f"blk.{index}.{name}": shape for name, shape in _block(kind, index).items()}
    for name, shape in shapes.items():
        values = random.standard_normal(shape) / shape[-1] ** 0.5
        if name.endswith("norm"):
            values = np.ones(shape)
        elif name.endswith("ssm_a"):
            values = np.full(shape, -0.01)  # Forgets slowly, so that a wrong state shows.
        suffix = {"ssm_a": "", "ssm_dt": ".bias"}.get(name.rpartition(".")[2], ".weight")
        writer.add_tensor(name + suffix, values.astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return file

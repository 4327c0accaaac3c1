"""Whether a model fits in this device's memory, and how to load it so that it does."""

from typing import Literal, NamedTuple

from tensai_tui.engine.header import Header, read_header
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.termux import hardware

Verdict = Literal["well", "tight", "no"]

#: The tokens that the engine reads at once.
BATCH = 64
#: A second sequence serves to save and load states. Each has its own window and recurrent state.
SEQUENCES = 2
# The largest that fits is used. Under the last, the tool list leaves no room for a chat.
_CONTEXTS = (4096, 3072, 2048)
_CACHE_BYTES = {"f16": 2.0, "q8_0": 34 / 32}
# One layer in so many sees the whole context, in the families whose files do not say.
_WINDOW_PERIODS = {"gemma2": 2, "gemma3": 6, "gemma3n": 5, "cohere2": 4, "gpt-oss": 2, "lfm2": 0}
# The ggml types that are repacked: Q4_0, Q4_K and IQ4_NL; with ARM's dotprod also Q8_0, Q5_K, Q6_K.
_REPACKED, _REPACKED_ON_ARM = {2, 12, 20}, {8, 13, 14}
# Checked by benchmarks/check_memory.py: the worker itself, and its tables for each known token.
_PROCESS_BYTES = 55 << 20
_TOKEN_BYTES = 350


class Plan(NamedTuple):
    """With `repack`, weights are read and rearranged for speed. Without, they are mapped, and
    Android can take their pages back rather than kill the process."""

    context: int
    verdict: Verdict
    needed_bytes: int
    total_bytes: int
    repack: bool


def judge(needed_bytes: int, total_bytes: int) -> Verdict:
    """Android and the app in front keep about half of a phone's memory, but never many GB."""
    if needed_bytes <= max(0.45 * total_bytes, total_bytes - (5 << 30)):
        return "well"
    return "tight" if needed_bytes <= max(0.7 * total_bytes, total_bytes - (3 << 30)) else "no"


def _padded(tokens: int) -> int:
    return tokens + -tokens % 256


def _is_windowed(header: Header, layer: int) -> bool:
    key = "attention.sliding_window_pattern"
    if not header.number("attention.sliding_window"):
        return False
    if isinstance(header.metadata.get(f"{header.architecture}.{key}"), list):
        return bool(header.number(key, layer))
    period = header.number(key, default=_WINDOW_PERIODS.get(header.architecture, 1))
    return not period or bool((layer + 1) % period)


def _attention_values(header: Header, layer: int, context: int) -> int:
    heads = header.number("attention.head_count", layer)
    head_size = header.number("embedding_length") // max(heads, 1)
    windowed = _is_windowed(header, layer)
    width = 0
    for key in ("attention.key_length", "attention.value_length"):
        length = header.number(key, default=head_size)
        width += header.number(f"{key}_swa", default=length) if windowed else length
    tokens = (
        min(context, SEQUENCES * header.number("attention.sliding_window") + BATCH)
        if windowed
        else context
    )
    return _padded(tokens) * width * header.number("attention.head_count_kv", layer, heads)


def _cache_bytes(header: Header, context: int, cache_type: str) -> int:
    """Keys and values for attention layers; a state of fixed size, in floats, for the others."""
    number, total = header.number, 0.0
    cacheless = number("attention.shared_kv_layers") + number("nextn_predict_layers")
    for layer in range(number("block_count") - cacheless):
        if f"blk.{layer}.shortconv.conv.weight" in header.tensors:
            total += SEQUENCES * 4 * number("embedding_length") * number("shortconv.l_cache")
        elif f"blk.{layer}.ssm_conv1d.weight" in header.tensors:
            inner, state = number("ssm.inner_size"), number("ssm.state_size")
            channels = inner + 2 * number("ssm.group_count") * state
            total += SEQUENCES * 4 * (inner * state + channels * number("ssm.conv_kernel"))
        else:
            total += _CACHE_BYTES[cache_type] * _attention_values(header, layer, context)
    return int(total)


def _weight_bytes(header: Header, repack: bool) -> int:
    if not repack:
        # A look-up table of Gemma's, half of the file: only the rows in use are ever read.
        table = header.tensors.get("per_layer_token_embd.weight")
        return header.file_bytes - (table.size if table else 0)
    # Embeddings that also serve as the output layer are kept twice: as they are, and repacked.
    embeddings = header.tensors["token_embd.weight"]
    kinds = _REPACKED | (_REPACKED_ON_ARM if "asimddp" in hardware.cpu_features() else set())
    doubled = "output.weight" not in header.tensors and embeddings.kind in kinds
    return header.file_bytes + (embeddings.size if doubled else 0)


def _working_bytes(header: Header) -> int:
    vocabulary = max(header.tensors["token_embd.weight"].shape, default=0)
    widths = 3 * header.number("feed_forward_length") + 4 * header.number("embedding_length")
    return _PROCESS_BYTES + _TOKEN_BYTES * vocabulary + 4 * BATCH * widths


def plan(spec: ModelSpec, header: Header | None = None) -> Plan:
    """The fastest way to load `spec` that runs well, else the largest context that fits at all."""
    header = header or read_header(spec.path)
    total = hardware.total_ram()
    wanted = [spec.context] if spec.context else _CONTEXTS
    contexts = [min(context, header.number("context_length") or context) for context in wanted]

    def attempt(context: int, repack: bool) -> Plan:
        cache = _cache_bytes(header, context, spec.cache_type)
        needed = _weight_bytes(header, repack) + cache + _working_bytes(header)
        return Plan(context, judge(needed, total), needed, total, repack)

    if (fastest := attempt(contexts[0], repack=True)).verdict == "well":
        return fastest
    mapped = [attempt(context, repack=False) for context in contexts]
    return next((choice for choice in mapped if choice.verdict != "no"), mapped[-1])

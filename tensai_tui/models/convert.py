"""Safetensors with Llama's tensors to a quantised GGUF, a tensor at a time and without PyTorch.

Needs the `convert` extra, so it is imported only once `gguf` is known to be there.
"""

import asyncio
import json
import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from tensai_tui.engine.quantize import quantize
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.models import convert_projector, projectors
from tensai_tui.models.safetensors import STORED_AS, Stored, tensors_in

# What llama.cpp calls each. SmolLM3 is a Llama that leaves positions out of every fourth layer.
_ARCHITECTURES = {
    "LlamaForCausalLM": "llama",
    "LLaMAForCausalLM": "llama",
    "SmolLM3ForCausalLM": "smollm3",
    convert_projector.ARCHITECTURE: "llama",
}
_SAMPLING = {"temperature": "temp", "top_p": "top_p", "top_k": "top_k", "min_p": "min_p"}
_SPLIT_PATTERN = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|DIGITS"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# llama.cpp knows each way of cutting text by a name. A wrong one silently degrades the model.
_PRE_TOKENIZERS = {
    ("ByteLevel",): "gpt-2",
    ("Digits", "ByteLevel"): "smollm",
    (_SPLIT_PATTERN.replace("DIGITS", r"\p{N}{1,3}"), "ByteLevel"): "llama-bpe",
    (_SPLIT_PATTERN.replace("DIGITS", r"\p{N}"), "ByteLevel"): "qwen2",
}


def _refusal(reason: str) -> TensaiError:
    problem = _("This model cannot be converted: {reason}. Look for a GGUF version of it.")
    return TensaiError(problem.format(reason=reason), code="cannot_convert")


@contextmanager
def _expecting_usual_files() -> Iterator[None]:
    try:
        yield
    except (AttributeError, ArithmeticError, LookupError, TypeError, ValueError) as error:
        reason = _("its files are not as expected ({detail})").format(detail=error)
        raise _refusal(reason) from error


def _json(file: Path) -> Any:
    return json.loads(file.read_bytes())


def _text_config(folder: Path) -> dict[str, Any]:
    """A model that sees describes its language half in a table of its own."""
    config: dict[str, Any] = _json(folder / "config.json")
    if config.get("architectures") != [convert_projector.ARCHITECTURE]:
        return config
    return {**config["text_config"], "architectures": config["architectures"], "sees": True}


def _rope(config: dict[str, Any]) -> dict[str, Any]:
    given = config.get("rope_parameters") or config.get("rope_scaling") or {}
    kind = given.get("type", "default")
    return {"rope_theta": config.get("rope_theta", 10000), "rope_type": kind, **given}


def _head_size(config: dict[str, Any]) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def _kv_heads(config: dict[str, Any]) -> int:
    return int(config.get("num_key_value_heads") or config["num_attention_heads"])


def _pre_tokenizer(tokenizer: dict[str, Any]) -> str:
    cutter = tokenizer.get("pre_tokenizer") or {}
    steps = tuple(
        step.get("pattern", {}).get("Regex") or step.get("type")
        for step in cutter.get("pretokenizers", [cutter])
    )
    if steps not in _PRE_TOKENIZERS or tokenizer["model"].get("type") != "BPE":
        raise _refusal(_("its tokenizer is of an unknown kind"))
    return _PRE_TOKENIZERS[steps]


def _architecture(config: dict[str, Any]) -> str:
    name = (config.get("architectures") or [config.get("model_type")])[0]
    if name not in _ARCHITECTURES:
        raise _refusal(_("it is a {kind}, not a Llama").format(kind=name))
    # llama.cpp has no key for these layers: it takes them from the architecture.
    rotates = config.get("no_rope_layers") or []
    if any(bool(flag) == (layer % 4 == 3) for layer, flag in enumerate(rotates)):
        raise ValueError("no_rope_layers")
    return _ARCHITECTURES[name]


def check(folder: Path) -> None:
    """Refuse from the small files alone, before the weights are downloaded."""
    with _expecting_usual_files():
        config = _text_config(folder)
        _architecture(config)
        if config.get("quantization_config"):
            raise _refusal(_("its weights are already quantised"))
        if (kind := _rope(config)["rope_type"]) not in ("default", "linear", "llama3"):
            raise _refusal(_("it scales positions with {kind}").format(kind=kind))
        tokenizer = folder / "tokenizer.json"
        _pre_tokenizer(_json(tokenizer) if tokenizer.exists() else {})


def _stored_tensors(folder: Path, layers: int) -> dict[str, Stored]:
    """The tensors of every shard, by their GGUF names."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, min(layers, 1024))
    tensors = {}
    for name, tensor in tensors_in(folder):
        if name.endswith(".inv_freq") or name.startswith(convert_projector.PREFIXES):
            continue
        known = names.get_name(name.replace(".text_model.", "."), try_suffixes=(".weight", ".bias"))
        if not known or tensor.dtype not in STORED_AS:
            raise _refusal(_("its tensor {name} is of an unknown kind").format(name=name))
        tensors[known] = tensor
    return tensors


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(_kv_heads(config))
    writer.add_key_length(_head_size(config))
    writer.add_value_length(_head_size(config))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    rope = _rope(config)
    writer.add_rope_freq_base(rope["rope_theta"])
    if rope["rope_type"] == "linear":
        writer.add_rope_scaling_type(gguf.RopeScalingType.LINEAR)
        writer.add_rope_scaling_factor(rope["factor"])


def _add_sampling(writer: gguf.GGUFWriter, file: Path) -> None:
    """What the publisher advises."""
    advice = _json(file) if file.exists() else {}
    for name, key in _SAMPLING.items():
        if advice.get("do_sample") and advice.get(name) is not None:
            add = writer.add_int32 if name == "top_k" else writer.add_float32
            add(f"general.sampling.{key}", advice[name])


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, size: int) -> None:
    tokenizer = _json(folder / "tokenizer.json")
    entries = [(f"[PAD{index}]", gguf.TokenType.UNUSED) for index in range(size)]
    for text, index in tokenizer["model"]["vocab"].items():
        entries[index] = text, gguf.TokenType.NORMAL
    for added in tokenizer.get("added_tokens", []):
        kind = gguf.TokenType.CONTROL if added.get("special") else gguf.TokenType.USER_DEFINED
        entries[added["id"]] = added["content"], kind
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_pre_tokenizer(tokenizer))
    writer.add_token_list([entry[0] for entry in entries])
    writer.add_token_types([int(entry[1]) for entry in entries])
    special = gguf.SpecialVocab(folder, load_merges=True, n_vocab=size)
    # Unless told, llama.cpp starts every text with a BOS if it is cut in Llama 3's way.
    special.add_special_token.setdefault("bos", False)
    special.add_to_gguf(writer, quiet=True)


def _llama3_slowdowns(config: dict[str, Any]) -> NDArray[np.float32]:
    """By how much Llama 3 slows each rotation: not the fast ones, fully the slow ones."""
    rope, size = _rope(config), _head_size(config)
    wavelengths = 2 * np.pi * rope["rope_theta"] ** (np.arange(0, size, 2) / size)
    turns = rope["original_max_position_embeddings"] / wavelengths
    bounds = rope["low_freq_factor"], rope["high_freq_factor"]
    return np.asarray(1 / np.interp(turns, bounds, (1 / rope["factor"], 1)), np.float32)


def _written_as(tensor: Stored) -> np.dtype[Any]:
    """Norms in F16 load, then abort the first decode."""
    return np.dtype(np.float16 if len(tensor.shape) > 1 else np.float32)


def _converted(name: str, tensor: Stored, config: dict[str, Any]) -> NDArray[Any]:
    values = tensor.read().astype(_written_as(tensor), copy=False)
    if ".attn_q." in name or ".attn_k." in name:
        # llama.cpp rotates neighbouring rows, where transformers pairs the two halves of a head.
        halves = values.reshape(-1, 2, _head_size(config) // 2, *tensor.shape[1:])
        return halves.swapaxes(1, 2).reshape(tensor.shape)
    return values


async def write_f16(folder: Path, target: Path, on_progress: Callable[[float], None]) -> int:
    """Write the model in `folder` as an unquantised GGUF, and count its parameters."""
    with _expecting_usual_files():
        config = _text_config(folder)
        architecture = _architecture(config)
    with _expecting_usual_files(), closing(gguf.GGUFWriter(target, architecture)) as writer:
        tensors = _stored_tensors(folder, config["num_hidden_layers"])
        _describe(writer, config)
        _add_sampling(writer, folder / "generation_config.json")
        vocabulary = tensors["token_embd.weight"].shape[0]
        await asyncio.to_thread(_add_vocabulary, writer, folder, vocabulary)
        for name, tensor in tensors.items():
            dtype = _written_as(tensor)
            size = math.prod(tensor.shape) * dtype.itemsize
            writer.add_tensor_info(name, tensor.shape, dtype, size)
        slowdowns = _llama3_slowdowns(config) if _rope(config)["rope_type"] == "llama3" else None
        if slowdowns is not None:
            writer.add_tensor_info(
                "rope_freqs.weight", slowdowns.shape, slowdowns.dtype, slowdowns.nbytes
            )
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for done, (name, tensor) in enumerate(tensors.items()):
            on_progress(done / len(tensors))
            writer.write_tensor_data(await asyncio.to_thread(_converted, name, tensor, config))
        if slowdowns is not None:
            writer.write_tensor_data(slowdowns)
    return sum(math.prod(tensor.shape) for tensor in tensors.values())


async def convert(folder: Path, target: Path, on_progress: Callable[[float], None]) -> None:
    """Write the model in `folder` to `target`, which appears only once it is whole."""
    check(folder)
    wide, narrow = target.with_suffix(".f16.part"), target.with_suffix(".part")
    try:
        parameters = await write_f16(folder, wide, lambda fraction: on_progress(0.6 * fraction))
        on_progress(0.6)
        # The smallest models talk nonsense in four bits.
        await quantize(wide, narrow, "Q8_0" if parameters < 1e9 else "Q4_0")
        if _text_config(folder).get("sees"):
            with _expecting_usual_files():
                await convert_projector.write_projector(folder, wide)
            wide.replace(projectors.converted_beside(target))
        narrow.replace(target)
    finally:
        wide.unlink(missing_ok=True)
        narrow.unlink(missing_ok=True)

"""A tiny random Llama for the trial: its GGUF file, and its logits as numpy works them out.

Nothing here comes from llama.cpp, so a wrong build cannot agree with itself.
"""

import struct
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

#: Of the vocabulary and of every matrix, whose rows are then one block of a K type.
SIZE = 256
CONTEXT = 256
_HEADS, _HEAD_SIZE = 4, 64
_EPSILON, _ROPE_BASE = 1e-5, 10_000.0
_ALIGNMENT = 32


class _Tensor(NamedTuple):
    ggml_type: int
    data: bytes
    values: Array


def _blocks(*fields: Array) -> bytes:
    return np.hstack([field.view(np.uint8) for field in fields]).tobytes()


def _scales(dice: np.random.Generator, count: int, spread: float) -> Array:
    """Scales that bring integers of this spread to weights that keep a vector's size."""
    scales: Array = dice.uniform(0.5, 1.5, (count, 1)) / spread / SIZE**0.5
    return scales.astype("<f2")


def _q4_0(dice: np.random.Generator) -> _Tensor:
    levels = dice.integers(1, 16, (SIZE * SIZE // 32, 32), np.uint8)
    scales = _scales(dice, len(levels), 4.3)
    return _Tensor(
        2,
        _blocks(scales, levels[:, :16] | levels[:, 16:] << 4),
        scales * (levels.astype(float) - 8),
    )


def _q8_0(dice: np.random.Generator) -> _Tensor:
    levels = dice.integers(-127, 128, (SIZE * SIZE // 32, 32), np.int8)
    scales = _scales(dice, len(levels), 74)
    return _Tensor(8, _blocks(scales, levels), scales * levels.astype(float))


def _q4_k(dice: np.random.Generator) -> _Tensor:
    levels = dice.integers(0, 16, (SIZE, 8, 32), np.uint8)
    steps, floors = dice.integers(28, 36, (2, SIZE, 8), np.uint8)
    scales = _scales(dice, SIZE, 150)
    floor_scales = (7.5 * scales).astype("<f2")
    data = _blocks(
        scales,
        floor_scales,
        *(each[:, :4] | each[:, 4:] >> 4 << 6 for each in (steps, floors)),
        steps[:, 4:] & 15 | floors[:, 4:] << 4,
        (levels[:, ::2] | levels[:, 1::2] << 4).reshape(SIZE, -1),
    )
    values = (scales.astype(float) * steps)[..., None] * levels
    return _Tensor(12, data, values - (floor_scales.astype(float) * floors)[..., None])


def _q6_k(dice: np.random.Generator) -> _Tensor:
    levels = dice.integers(1, 64, (SIZE, 2, 4, 32), np.uint8)
    steps = dice.integers(16, 48, (SIZE, 16), np.int8)
    scales = _scales(dice, SIZE, 600)
    low = levels[:, :, :2] & 15 | levels[:, :, 2:] << 4
    high = np.bitwise_or.reduce([levels[:, :, part] >> 4 << 2 * part for part in range(4)])
    data = _blocks(low.reshape(SIZE, -1), high.reshape(SIZE, -1), steps, scales)
    values = (scales.astype(float) * steps)[..., None] * (levels.reshape(SIZE, 16, 16) - 32.0)
    return _Tensor(14, data, values)


def _f16(dice: np.random.Generator) -> _Tensor:
    values = dice.standard_normal((SIZE, SIZE)).astype("<f2")
    return _Tensor(1, values.tobytes(), values.astype(float))


def _norm(dice: np.random.Generator) -> _Tensor:
    values = dice.uniform(0.8, 1.2, SIZE).astype("<f4")
    return _Tensor(0, values.tobytes(), values)


# The types that real Q4_0, Q4_K_M and Q8_0 files are made of. Each has kernels of its own.
_TENSORS: dict[str, Callable[[np.random.Generator], _Tensor]] = {
    "token_embd": _f16,
    "blk.0.attn_norm": _norm,
    "blk.0.attn_q": _q4_0,
    "blk.0.attn_k": _q4_k,
    "blk.0.attn_v": _q8_0,
    "blk.0.attn_output": _q4_0,
    "blk.0.ffn_norm": _norm,
    "blk.0.ffn_gate": _q4_0,
    "blk.0.ffn_up": _q4_k,
    "blk.0.ffn_down": _q6_k,
    "output_norm": _norm,
    "output": _q4_0,
}
_METADATA: dict[str, str | int | float] = {
    "general.architecture": "llama",
    "tokenizer.ggml.model": "none",
    "llama.vocab_size": SIZE,
    "llama.block_count": 1,
    "llama.context_length": CONTEXT,
    "llama.embedding_length": SIZE,
    "llama.feed_forward_length": SIZE,
    "llama.attention.head_count": _HEADS,
    "llama.attention.layer_norm_rms_epsilon": _EPSILON,
    "llama.rope.freq_base": _ROPE_BASE,
}


def _string(text: str) -> bytes:
    return struct.pack("<Q", len(text)) + text.encode()


def _value(value: str | int | float) -> bytes:
    if isinstance(value, str):
        return struct.pack("<I", 8) + _string(value)
    return struct.pack("<II", 4, value) if isinstance(value, int) else struct.pack("<If", 6, value)


def _aligned(data: bytes) -> bytes:
    return data + bytes(-len(data) % _ALIGNMENT)


def _rotate(heads: Array) -> Array:
    """RoPE: each pair of neighbours is a complex number, turned according to its position."""
    speeds = _ROPE_BASE ** (-np.arange(0, _HEAD_SIZE, 2) / _HEAD_SIZE)
    turns = np.exp(1j * np.arange(len(heads))[:, None, None] * speeds)
    turned: Array = (heads.view(complex) * turns).view(float)
    return turned


class TrialModel:
    def __init__(self) -> None:
        dice = np.random.default_rng(0)
        self._tensors = {name: make(dice) for name, make in _TENSORS.items()}

    def gguf(self) -> bytes:
        head = b"GGUF" + struct.pack("<IQQ", 3, len(self._tensors), len(_METADATA))
        head += b"".join(_string(key) + _value(value) for key, value in _METADATA.items())
        body = b""
        for name, tensor in self._tensors.items():
            shape = [SIZE] * min(tensor.values.ndim, 2)
            head += _string(f"{name}.weight")
            head += struct.pack(
                f"<I{len(shape)}QIQ", len(shape), *shape, tensor.ggml_type, len(body)
            )
            body += _aligned(tensor.data)
        return _aligned(head) + body

    def logits(self, tokens: Sequence[int]) -> Array:
        """One row for each token."""
        state = self._tensors["token_embd"].values[list(tokens)]
        state = state + self._attention(self._normed("blk.0.attn_norm", state))
        normed = self._normed("blk.0.ffn_norm", state)
        gate, up = (self._times(f"blk.0.ffn_{part}", normed) for part in ("gate", "up"))
        state = state + self._times("blk.0.ffn_down", gate / (1 + np.exp(-gate)) * up)
        return self._times("output", self._normed("output_norm", state))

    def _attention(self, state: Array) -> Array:
        queries, keys, values = (
            self._times(f"blk.0.attn_{part}", state).reshape(-1, _HEADS, _HEAD_SIZE)
            for part in "qkv"
        )
        scores = np.einsum("qhd,khd->hqk", _rotate(queries), _rotate(keys)) / _HEAD_SIZE**0.5
        weights = np.tril(np.exp(scores))
        mixed = np.einsum("hqk,khd->qhd", weights / weights.sum(-1, keepdims=True), values)
        return self._times("blk.0.attn_output", mixed.reshape(-1, SIZE))

    def _times(self, name: str, state: Array) -> Array:
        # Not `@`: BLAS picks kernels by CPU too, and its faults would be blamed on the engine.
        matrix = self._tensors[name].values.reshape(SIZE, SIZE)
        product: Array = np.einsum("ti,oi->to", state, matrix, order="C")
        return product

    def _normed(self, name: str, state: Array) -> Array:
        size = np.sqrt((state**2).mean(-1, keepdims=True) + _EPSILON)
        normed: Array = state / size * self._tensors[name].values
        return normed

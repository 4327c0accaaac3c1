"""A BERT encoder in numpy. training/network.py is its twin in PyTorch."""

import numpy as np
from numpy.typing import NDArray

from tensai_tui.agent.reading.learnt.storage import Arrays

Floats = NDArray[np.float32]
HEAD_WIDTH = 32


class Network:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._layers = sum(name.endswith(".attend.weight") for name in arrays)

    def states(self, pieces: list[int]) -> Floats:
        """One row a piece."""
        states = self._embedded(pieces) + self._arrays["positions"][: len(pieces)]
        states = self._normed("norm", states)
        for number in range(self._layers):
            layer = f"layers.{number}"
            mixed = self.linear(f"{layer}.mix", _attended(self.linear(f"{layer}.attend", states)))
            states = self._normed(f"{layer}.mix_norm", states + mixed)
            fed = self.linear(f"{layer}.narrow", _gelu(self.linear(f"{layer}.widen", states)))
            states = self._normed(f"{layer}.feed_norm", states + fed)
        return states

    def linear(self, name: str, states: Floats) -> Floats:
        # BLAS has no 8-bit product. Keeping the widened matrices takes 19 MB, and saves no time.
        product = (self._arrays[f"{name}.weight"].astype(np.float32) @ states.T).T
        result: Floats = product * self._arrays[f"{name}.scale"] + self._arrays[f"{name}.bias"]
        return result

    def _embedded(self, pieces: list[int]) -> Floats:
        return widened(self._arrays["pieces"][pieces], self._arrays["pieces.scale"][pieces])

    def _normed(self, name: str, states: Floats) -> Floats:
        centred = states - states.mean(-1, keepdims=True)
        centred /= np.sqrt((centred * centred).mean(-1, keepdims=True) + 1e-12)
        result: Floats = centred * self._arrays[f"{name}.weight"] + self._arrays[f"{name}.bias"]
        return result


def widened(nibbles: NDArray[np.uint8], scales: NDArray[np.float16]) -> Floats:
    """Embeddings are kept in 4 bits: a byte holds one value of each half of the row."""
    levels = np.concatenate([nibbles & 15, nibbles >> 4], axis=-1).astype(np.float32)
    result: Floats = (levels - 7.5) * scales.astype(np.float32)[:, None]
    return result


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    result: Floats = powers / powers.sum(-1, keepdims=True)
    return result


def _attended(projected: Floats) -> Floats:
    length = len(projected)
    heads = np.ascontiguousarray(projected.reshape(length, 3, -1, HEAD_WIDTH).transpose(1, 2, 0, 3))
    queries, keys, values = heads
    weights = softmax(queries @ keys.transpose(0, 2, 1) * HEAD_WIDTH**-0.5)
    result: Floats = (weights @ values).transpose(1, 0, 2).reshape(length, -1)
    return result


def _gelu(x: Floats) -> Floats:
    result: Floats = 0.5 * x * (1 + np.tanh(0.7978845608 * x * (1 + 0.044715 * x * x)))
    return result

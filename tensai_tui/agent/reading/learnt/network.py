"""A BERT encoder in numpy. training/network.py is its twin in PyTorch."""

from typing import TYPE_CHECKING, TypeAlias

from tensai_tui.agent.reading.learnt.numpy_core import np
from tensai_tui.agent.reading.learnt.storage import Arrays

if TYPE_CHECKING:
    from numpy.typing import NDArray

Floats: TypeAlias = "NDArray[np.float32]"
HEAD_WIDTH = 32


class Network:
    """Large arrays are changed in place: the fresh pages of a copy cost more than the sums."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._layers = sum(name.endswith(".attend.weight") for name in arrays)

    def states(self, pieces: list[int]) -> Floats:
        """One row a piece."""
        states = self._normed(
            "norm", self._embedded(pieces), self._arrays["positions"][: len(pieces)]
        )
        for number in range(self._layers):
            layer = f"layers.{number}"
            mixed = self.linear(f"{layer}.mix", _attended(self.linear(f"{layer}.attend", states)))
            states = self._normed(f"{layer}.mix_norm", mixed, states)
            fed = self.linear(f"{layer}.narrow", _gelu(self.linear(f"{layer}.widen", states)))
            states = self._normed(f"{layer}.feed_norm", fed, states)
        return states

    def linear(self, name: str, states: Floats) -> Floats:
        # BLAS has no 8-bit product. Keeping the widened matrices takes 19 MB, and saves no time.
        product: Floats = (self._arrays[f"{name}.weight"].astype("f") @ states.T).T
        product *= self._arrays[f"{name}.scale"]
        product += self._arrays[f"{name}.bias"]
        return product

    def _embedded(self, pieces: list[int]) -> Floats:
        return widened(self._arrays["pieces"][pieces], self._arrays["pieces.scale"][pieces])

    def _normed(self, name: str, states: Floats, added: Floats) -> Floats:
        states += added
        states -= mean(states, -1)
        states /= np.sqrt(mean(states * states, -1) + 1e-12)
        states *= self._arrays[f"{name}.weight"]
        states += self._arrays[f"{name}.bias"]
        return states


def widened(nibbles: "NDArray[np.uint8]", scales: "NDArray[np.float16]") -> Floats:
    """Embeddings are kept in 4 bits: a byte holds one value of each half of the row."""
    levels = np.concatenate([nibbles & 15, nibbles >> 4], axis=-1).astype("f")
    result: Floats = (levels - 7.5) * scales.astype("f")[:, None]
    return result


def mean(values: Floats, axis: int) -> Floats:
    """`axis` is kept, with a length of one."""
    result: Floats = np.add.reduce(values, axis, keepdims=True) / values.shape[axis]
    return result


def softmax(scores: Floats) -> Floats:
    powers: Floats = scores - np.maximum.reduce(scores, -1, keepdims=True)
    np.exp(powers, out=powers)
    powers /= np.add.reduce(powers, -1, keepdims=True)
    return powers


def _attended(projected: Floats) -> Floats:
    length = len(projected)
    # `linear` leaves a column a piece in memory, so that nothing is copied here.
    queries, keys, values = projected.T.reshape(3, -1, HEAD_WIDTH, length)
    scores = queries.transpose(0, 2, 1) @ keys
    scores *= HEAD_WIDTH**-0.5
    result: Floats = (values @ softmax(scores).transpose(0, 2, 1)).reshape(-1, length).T
    return result


def _gelu(x: Floats) -> Floats:
    gate: Floats = x * x
    gate *= 0.7978845608 * 0.044715
    gate += 0.7978845608
    gate *= x
    np.tanh(gate, out=gate)
    gate += 1
    gate *= x
    gate *= 0.5
    return gate

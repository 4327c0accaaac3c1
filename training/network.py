"""The encoder in PyTorch. learnt/network.py is its twin in numpy."""

from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tensai_tui.agent.reading.learnt.network import HEAD_WIDTH
from tensai_tui.agent.reading.learnt.storage import Arrays
from tensai_tui.agent.reading.learnt.tokeniser import MOST_PIECES, Tokeniser
from training import pretrained

WIDTH = 384
_PARTS = {
    "mix": "attention.output.dense", "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense", "narrow": "output.dense", "feed_norm": "output.LayerNorm",
}  # fmt: skip
PUBLISHED_INNER = 1536


class Layer(nn.Module):
    def __init__(self, inner: int) -> None:
        super().__init__()
        self.attend, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, inner), nn.Linear(inner, WIDTH)
        self.mix_norm, self.feed_norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        heads = self.attend(states).unflatten(-1, (3, -1, HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        with torch.autocast("cpu", enabled=False):
            # Products this small are quicker in 32 bits.
            queries, keys, values = heads.float().contiguous()
            scores = queries @ keys.transpose(-1, -2) * HEAD_WIDTH**-0.5 + padding
            attended = (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)
        states = self.mix_norm(states + self.mix(attended))
        # numpy has only the approximation, which is the slower of the two to train.
        inner = functional.gelu(self.widen(states), approximate="none" if self.training else "tanh")
        return self.feed_norm(states + self.narrow(inner))

    def keep_units(self, inputs: Tensor, count: int) -> None:
        """Keeps the feed-forward units that vary the output most. The others become their mean."""
        active = functional.gelu(self.widen(inputs))
        order = (active.std(0) * self.narrow.weight.norm(dim=0)).argsort(descending=True)
        kept, dropped = order[:count], order[count:]
        self.narrow.bias += self.narrow.weight[:, dropped] @ active.mean(0)[dropped]
        self.narrow.weight = nn.Parameter(self.narrow.weight[:, kept].contiguous())
        self.widen.weight = nn.Parameter(self.widen.weight[kept])
        self.widen.bias = nn.Parameter(self.widen.bias[kept])


class Network(nn.Module):
    def __init__(
        self, vocabulary: pretrained.Vocabulary, layers: int, inner: int, scores: int
    ) -> None:
        super().__init__()
        self.vocabulary, self._table = vocabulary, vocabulary.table
        self._tokeniser = Tokeniser(vocabulary.pieces, vocabulary.scores.tolist())
        self._tokeniser.cut = cache(self._tokeniser.cut)
        self.positions = nn.Parameter(torch.zeros(MOST_PIECES, WIDTH))
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.layers = nn.ModuleList(Layer(inner) for _ in range(layers))
        self.head = nn.Linear(WIDTH, scores)

    def length(self, words: list[str]) -> int:
        """In pieces, or 0 if they do not all fit."""
        pieces, firsts = self._tokeniser.encode(words)
        return len(pieces) if len(firsts) == len(words) else 0

    def forward(self, messages: list[list[str]]) -> Tensor:
        """One row a word, message after message."""
        encoded = [self._tokeniser.encode(words) for words in messages]
        size = max(len(pieces) for pieces, _firsts in encoded)
        numbers = torch.tensor([pieces + [-1] * (size - len(pieces)) for pieces, _ in encoded])
        padding = (numbers < 0)[:, None, None, :] * -1e4
        states = self.norm(self._table[numbers] + self.positions[:size])
        states = functional.dropout(states, 0.05, self.training)
        for layer in self.layers:
            states = layer(states, padding)
        firsts = [row * size + at for row, (_, own) in enumerate(encoded) for at in own]
        with torch.autocast("cpu", enabled=False):
            return self.head(states.flatten(0, 1)[firsts].float())

    @torch.no_grad()
    def start_from(self, published: dict[str, Tensor], inner: int, sample: list[list[str]]) -> None:
        """The first layers of the published encoder, cut down to `inner` units by `sample`."""
        positions = published["embeddings.position_embeddings.weight"][:MOST_PIECES]
        shift = published["embeddings.token_type_embeddings.weight"][0]
        state = {"positions": positions + shift + pretrained.mean_embedding(published)}
        for kind in ("weight", "bias"):
            state[f"norm.{kind}"] = published[f"embeddings.LayerNorm.{kind}"]
            state[f"head.{kind}"] = getattr(self.head, kind)
            for number in range(len(self.layers)):
                ours, theirs = f"layers.{number}", f"encoder.layer.{number}"
                three = [f"{theirs}.attention.self.{p}.{kind}" for p in ("query", "key", "value")]
                state[f"{ours}.attend.{kind}"] = torch.cat([published[name] for name in three])
                for part, name in _PARTS.items():
                    state[f"{ours}.{part}.{kind}"] = published[f"{theirs}.{name}.{kind}"]
        self.load_state_dict(state)
        seen: list[Tensor] = []
        hooks = [
            layer.mix_norm.register_forward_hook(lambda _m, _i, out: seen.append(out.flatten(0, 1)))
            for layer in self.layers
        ]
        self(sample)
        for layer, hook, inputs in zip(self.layers, hooks, seen, strict=True):
            hook.remove()
            layer.keep_units(inputs, inner)

    def go_on_from(self, arrays: Arrays, old_names: list[str], names: list[str]) -> None:
        """The reverse of `rounded`. Scores that the shipped head lacks start afresh."""
        state = self.state_dict()
        for name, fresh in state.items():
            values = torch.tensor(arrays[name])
            if values.dtype == torch.int8:
                values = values * torch.tensor(arrays[name.replace(".weight", ".scale")])[:, None]
            if name.startswith("head."):
                old = dict(zip(old_names, values, strict=True))
                values = torch.stack([old.get(*row) for row in zip(names, fresh, strict=True)])
            state[name] = values
        self.load_state_dict(state)

    @torch.no_grad()
    def rounded(self) -> dict[str, np.ndarray]:
        """The arrays that ship. The network is rounded too, so that it measures as they do."""
        vocabulary = self.vocabulary
        arrays = {
            "pieces": vocabulary.nibbles,
            "pieces.scale": vocabulary.scales,
            "pieces.score": vocabulary.scores,
        }
        for name, values in self.named_parameters():
            if values.ndim == 2 and name != "positions":
                scales = values.abs().amax(1) / 127
                levels = (values / scales[:, None]).round()
                values.copy_(levels * scales[:, None])
                arrays[name] = levels.numpy().astype(np.int8)
                arrays[name.replace(".weight", ".scale")] = scales.numpy()
            else:
                arrays[name] = values.detach().numpy()
        return arrays

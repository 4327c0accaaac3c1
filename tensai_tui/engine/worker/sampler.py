"""Choosing the next token among those that are allowed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tensai_tui.engine.protocol import Sampling

Logits = NDArray[np.float32]

_PENALTY_WINDOW = 64
_MOST_CANDIDATES = 256
_SAMPLE_STEP = 16
#: What the publishers of Qwen3 and SmolLM3 advise. A greedy thought goes in circles.
THINKING = Sampling(temperature=0.6, top_p=0.95, top_k=20, min_p=0.0)
# Each field's key in a GGUF file, and the values that make sense for it.
_ADVICE = {
    "temperature": ("temp", 0, 2),
    "top_p": ("top_p", 0, 1),
    "top_k": ("top_k", 0, 1 << 20),
    "min_p": ("min_p", 0, 1),
    "repeat_penalty": ("penalty_repeat", 1, 2),
}


def advised_sampling(metadata: Mapping[str, Any]) -> Sampling:
    """What a model's file advises, over `THINKING`."""
    advice = {}
    for name, (key, least, most) in _ADVICE.items():
        value = metadata.get(f"general.sampling.{key}")
        if isinstance(value, int | float) and least <= value <= most:
            advice[name] = type(getattr(THINKING, name))(value)
    return THINKING._replace(**advice)


def _top(logits: Logits, count: int) -> NDArray[np.intp]:
    # The best few of a sample set a floor, which spares ranking nearly all the vocabulary.
    sample = logits[::_SAMPLE_STEP]
    floor = np.partition(sample, -count)[-count] if count <= len(sample) else -np.inf
    above = np.flatnonzero(~(logits < floor))
    return above[np.argsort(-logits[above])[:count]]


def by_score(logits: Logits) -> Iterator[int]:
    """Every token, best first. The first is nearly always enough, so the sorting is put off."""
    yield int(logits.argmax())
    yield from _top(logits, _MOST_CANDIDATES).tolist()
    yield from np.argsort(-logits).tolist()


class Sampler:
    def __init__(self, sampling: Sampling) -> None:
        self._sampling = sampling
        self._random = np.random.default_rng()

    def draw(self, logits: Logits, recent: Sequence[int], allowed: Callable[[int], bool]) -> int:
        temperature, top_p, top_k, min_p, penalty = self._sampling
        tokens = _top(logits, min(top_k or _MOST_CANDIDATES, _MOST_CANDIDATES))
        scores = logits[tokens].astype(np.float64)
        repeats = np.isin(tokens, recent[-_PENALTY_WINDOW:])
        scores[repeats] *= np.where(scores[repeats] > 0, 1 / penalty, penalty)
        order = np.argsort(-scores, kind="stable")
        tokens, scores = tokens[order], scores[order]
        if temperature > 0:
            chances = np.exp(scores - scores[0])
            before = (np.cumsum(chances) - chances) / chances.sum()
            count = max(int(((before < top_p) & (chances >= min_p)).sum()), 1)
            # Gumbel noise orders them as draws without replacement, so a refusal needs no redraw.
            noisy = scores[:count] / temperature + self._noise(tokens[:count].tolist())
            tokens[:count] = tokens[np.argsort(-noisy)]
        drawn = next(filter(allowed, tokens.tolist()), None)
        return next(filter(allowed, by_score(logits))) if drawn is None else int(drawn)

    def _noise(self, tokens: Sequence[int]) -> list[float]:
        """Scores are rounded differently in a batch, which may add or swap candidates. That must
        change neither another token's noise, nor the later draws."""
        step = int(self._random.integers(1 << 62))
        return [np.random.default_rng([step, token]).gumbel() for token in tokens]

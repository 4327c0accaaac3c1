"""The published encoder that training starts from, and the part of its vocabulary that we keep."""

import json
import math
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from tensai_tui.agent.reading.learnt.network import widened
from tensai_tui.agent.reading.learnt.tokeniser import FIRST, Tokeniser
from tensai_tui.text import fold

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
#: Shared by all languages. Each piece adds about 205 bytes to the weights.
MOST_PIECES = 30_000
#: The step of 16 levels that loses least of a normal distribution, in standard deviations.
_STEP = 0.335


class Vocabulary(NamedTuple):
    pieces: list[str]
    scores: np.ndarray
    #: The embeddings less their mean, in 4 bits. They are not trained.
    nibbles: np.ndarray
    scales: np.ndarray

    @property
    def table(self) -> torch.Tensor:
        return torch.from_numpy(widened(self.nibbles, self.scales))


def weights() -> dict[str, torch.Tensor]:
    return load_file(hf_hub_download(MODEL, "model.safetensors"))


def mean_embedding(published: dict[str, torch.Tensor]) -> torch.Tensor:
    return published["embeddings.word_embeddings.weight"][:30_000].mean(0)


def vocabulary(published: dict[str, torch.Tensor], words: Counter[str]) -> Vocabulary:
    """The pieces that `words` use most. Those that differ only in case or accents become one."""
    file = Path(hf_hub_download(MODEL, "tokenizer.json"))
    spellings: dict[str, dict[int, float]] = defaultdict(dict)
    for number, (piece, score) in enumerate(json.loads(file.read_bytes())["model"]["vocab"]):
        bare = fold(piece.removeprefix(FIRST))
        if number > 3 and bare and bare == "".join(bare.split()) and max(bare) < "\u20d0":
            first = FIRST if piece[0] == FIRST and bare[0].isalnum() else ""
            spellings[first + bare][number] = math.exp(score)
    every = ["<s>", "<unk>", *spellings]
    spellings |= {"<s>": {0: 1.0}, "<unk>": {3: 1.0}}
    scores = [math.log(sum(spellings[piece].values())) for piece in every]
    tokeniser, uses = Tokeniser(every, scores), Counter[int]()
    for word, count in words.items():
        for number in tokeniser.cut(word):
            uses[number] += count
    for number, piece in enumerate(every):
        bare = piece.removeprefix(FIRST)
        if number < 2 or (bare.isascii() and len(bare) <= 1 + bare.isalnum()):
            uses[number] = 10**9
    kept = sorted(number for number, _count in uses.most_common(MOST_PIECES))
    table = published["embeddings.word_embeddings.weight"].numpy()
    mixes = [spellings[every[number]] for number in kept]
    rows = np.stack([np.average(table[[*mix]], 0, [*mix.values()]) for mix in mixes])
    rows -= mean_embedding(published).numpy()
    scales = (_STEP * np.sqrt((rows * rows).mean(1))).astype(np.float16)
    levels = np.clip(np.rint(rows / scales[:, None] + 7.5), 0, 15).astype(np.uint8)
    low, high = np.split(levels, 2, axis=1)
    kept_scores = np.array([scores[number] for number in kept], np.float32)
    return Vocabulary([every[number] for number in kept], kept_scores, low | high << 4, scales)

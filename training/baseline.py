"""The linear tagger that the encoder is measured against: the same rows, loss and decoding."""

import zlib
from functools import cache

import torch
from torch import Tensor, nn

_BUCKETS = 1 << 17


class LinearTagger(nn.Module):
    """A word's scores are a sum over hashed features of it and of its neighbours."""

    is_sparse = True

    def __init__(self, scores: int) -> None:
        super().__init__()
        table = torch.zeros(_BUCKETS, scores)
        self.table = nn.EmbeddingBag.from_pretrained(table, freeze=False, mode="sum", sparse=True)

    def length(self, words: list[str]) -> int:
        return len(words)

    def forward(self, messages: list[list[str]]) -> Tensor:
        return self.table(torch.tensor([own for words in messages for own in _features(words)]))


def _features(words: list[str]) -> list[list[int]]:
    padded = ["", "", *("0" if word.isdigit() else word for word in words), "", ""]
    found = []
    for at in range(len(words)):
        far_left, left, word, right, far_right = padded[at : at + 5]
        texts = (word, word[:4], word[-3:], left, right, far_left, far_right, words[0], "")
        found.append([*map(_bucket, enumerate((*texts, f"{left} {word}", f"{word} {right}")))])
    return found


@cache
def _bucket(feature: tuple[int, str]) -> int:
    return zlib.crc32(feature[1].encode(), feature[0]) % _BUCKETS

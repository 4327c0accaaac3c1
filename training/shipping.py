"""Writes the files of the reader's folder."""

import json
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

from tensai_tui.agent.reading.learnt import shipped
from tensai_tui.agent.reading.learnt.storage import Arrays, packed
from training import fitting
from training.network import Network
from training.rows import keys

PARITY = "parity.json"
_PARITY_TEXTS = ("Zyx'qw à 7h05, ok?", "torch off and ring Bo")
_KNOWN_FROM = 3


def write(
    folder: Path,
    network: Network,
    arrays: Arrays,
    header: dict[str, Any],
    words: Counter[str],
    figures: dict[str, Any],
) -> None:
    common = (word for word, n in words.items() if n >= _KNOWN_FROM and word.isalpha())
    known = sorted(word for word in common if not _is_misspelt(word, words))
    files = {
        shipped.WEIGHTS: packed(header | {"pieces": "\t".join(network.vocabulary.pieces)}, arrays),
        shipped.WORDS: "".join(f"{word}\n" for word in known).encode(),
    }
    checksums = {name: zlib.crc32(content) for name, content in files.items()}
    files[shipped.FIGURES] = (
        f"{json.dumps(figures | {'checksums': checksums}, indent=1)}\n".encode()
    )
    # What PyTorch makes of a few texts, for the test that numpy makes the same.
    scores = fitting.scored(network, [keys(text) for text in _PARITY_TEXTS])
    samples = [own[:, ::5].astype(float).round(4).tolist() for own in scores]
    files[PARITY] = json.dumps(dict(zip(_PARITY_TEXTS, samples, strict=True))).encode()
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def _is_misspelt(word: str, counts: Counter[str]) -> bool:
    """People write "tomorow" often enough, but "tomorrow" far more often."""
    doubled = (word[: at + 1] + word[at:] for at in range(1, len(word)))
    undoubled = (
        word[:at] + word[at + 1 :] for at in range(1, len(word)) if word[at] == word[at - 1]
    )
    return len(word) > 5 and any(
        counts[each] > 50 * counts[word] for each in (*doubled, *undoubled)
    )

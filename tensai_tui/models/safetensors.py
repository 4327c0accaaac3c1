"""Finding the tensors of safetensors files, and reading them one at a time."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

STORED_AS = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}
_MAX_INDEX_BYTES = 1 << 24


class Stored(NamedTuple):
    """Where one tensor lies in a safetensors file."""

    file: Path
    offset: int
    dtype: str
    shape: tuple[int, ...]

    def read(self) -> NDArray[np.float32]:
        values = np.fromfile(
            self.file, STORED_AS[self.dtype], math.prod(self.shape), offset=self.offset
        ).reshape(self.shape)
        if self.dtype == "BF16":  # The upper half of a float32.
            values = np.left_shift(values, 16, dtype=np.uint32).view(np.float32)
        return values.astype(np.float32, copy=False)


def tensors_in(folder: Path) -> Iterator[tuple[str, Stored]]:
    """Those of every shard, with their names."""
    for file in sorted(folder.glob("*.safetensors")):
        with file.open("rb") as stream:
            size = int.from_bytes(stream.read(8), "little")
            index = json.loads(stream.read(min(size, _MAX_INDEX_BYTES)))
        for name, entry in index.items():
            if name != "__metadata__":
                start = 8 + size + entry["data_offsets"][0]
                yield name, Stored(file, start, entry["dtype"], tuple(entry["shape"]))

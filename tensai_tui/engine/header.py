"""What a GGUF file says about itself, read without loading it and without trusting it."""

import math
import mmap
import re
import struct
from pathlib import Path
from typing import Any, NamedTuple

from tensai_tui.engine.protocol import EngineError
from tensai_tui.errors import cannot_read
from tensai_tui.i18n import N_, _

_SCALARS = {
    kind: struct.Struct(f"<{letter}")
    for kind, letter in zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True)
}
_U32, _STRING, _ARRAY, _U64 = 4, 8, 9, 10
# Weights in a block and its bytes, by ggml type.
# fmt: off
_BLOCKS = {
    0: (1, 4), 1: (1, 2), 2: (32, 18), 3: (32, 20), 6: (32, 22), 7: (32, 24), 8: (32, 34),
    10: (256, 84), 11: (256, 110), 12: (256, 144), 13: (256, 176), 14: (256, 210), 16: (256, 66),
    17: (256, 74), 18: (256, 98), 19: (256, 50), 20: (32, 18), 21: (256, 110), 22: (256, 82),
    23: (256, 136), 29: (256, 56), 30: (1, 2), 34: (256, 54), 35: (256, 66), 39: (32, 17),
    40: (64, 36), 41: (128, 18),
}
# fmt: on
# Several times what any model has. They bound the time and memory that a forged count can cost.
_MAX_ENTRIES = 1 << 15
_MAX_LISTED_STRINGS = 1 << 22
_MAX_TEXT_BYTES = 1 << 24
MAX_LAYERS = 1024

_SPLIT_NAME = re.compile(r"(.*)-\d{5}-of-(\d{5})\.gguf")

_MISSING = N_("The model file {file} does not exist.")
_EMPTY = N_("The model file {file} is empty. Download it again.")
_NOT_GGUF = N_("{file} is not a GGUF model. Choose a .gguf file.")
_TRUNCATED = N_("The model file {file} is cut short. Download it again.")
_DAMAGED = N_("The model file {file} is damaged. Download it again.")
_VERSION = N_("{file} is in a version of GGUF that tensai cannot read. Download a recent one.")
_NO_WEIGHTS = N_("{file} is not a language model. Choose another .gguf file.")
_NO_PROJECTOR = N_("{file} is not a projector for pictures. Its name usually holds mmproj.")
_LATER_PART = N_("{file} is a later part of a split model. Choose the first part.")
_RENAMED_PART = N_("{file} is part of a split model. Give the parts their original names.")


class Tensor(NamedTuple):
    kind: int
    shape: tuple[int, ...]
    size: int


class Header(NamedTuple):
    """`metadata` leaves out long lists, such as the vocabulary."""

    metadata: dict[str, Any]
    tensors: dict[str, Tensor]
    file_bytes: int

    @property
    def architecture(self) -> str:
        return str(self.metadata.get("general.architecture", ""))

    @property
    def chat_template(self) -> str:
        return str(self.metadata.get("tokenizer.chat_template", ""))

    def number(self, key: str, layer: int = 0, default: int = 0) -> int:
        """A whole number of the architecture, such as "block_count". Some differ by layer."""
        value = self.metadata.get(f"{self.architecture}.{key}")
        if isinstance(value, list):
            value = value[layer] if layer < len(value) else None
        return value if isinstance(value, int) and value >= 0 else default


class _Unreadable(Exception):
    """Holds the message, still to be translated and given the file's name."""


class _Reader:
    def __init__(self, data: mmap.mmap) -> None:
        self.data = data
        self.position = 4
        self._strings_left = _MAX_LISTED_STRINGS
        self._text_left = _MAX_TEXT_BYTES

    def skip(self, size: int) -> int:
        """Move past `size` bytes, and give their start."""
        start, self.position = self.position, self.position + size
        if self.position > len(self.data):
            raise _Unreadable(_TRUNCATED)
        return start

    def count(self, limit: int, kind: int = _U64) -> int:
        count: int = self.value(kind)
        if count > limit:
            raise _Unreadable(_DAMAGED)
        return count

    def value(self, kind: int) -> Any:
        if kind == _STRING:
            size = self.count(self._text_left)
            self._text_left -= size
            return self.data[self.skip(size) : self.position].decode(errors="replace")
        if kind == _ARRAY:
            return self._array(self.value(_U32))
        scalar = self._scalar(kind)
        return scalar.unpack_from(self.data, self.skip(scalar.size))[0]

    def _scalar(self, kind: int) -> struct.Struct:
        if kind not in _SCALARS:
            raise _Unreadable(_DAMAGED)
        return _SCALARS[kind]

    def _array(self, kind: int) -> list[Any] | None:
        if kind == _STRING:
            self._skip_strings(self.count(self._strings_left))
            return None
        count, scalar = self.value(_U64), self._scalar(kind)
        start = self.skip(count * scalar.size)
        if count > MAX_LAYERS:
            return None
        return [item for (item,) in scalar.iter_unpack(self.data[start : self.position])]

    def _skip_strings(self, count: int) -> None:
        """Most of a header's time goes here: a vocabulary and its merges are 300,000 strings."""
        self._strings_left -= count
        data, position, read_size = self.data, self.position, _SCALARS[_U64].unpack_from
        try:
            for _index in range(count):
                position += 8 + read_size(data, position)[0]
        except (struct.error, OverflowError):
            raise _Unreadable(_TRUNCATED) from None
        self.skip(position - self.position)


def _parse(data: mmap.mmap) -> Header:
    if not b"GGUF".startswith(data[:4]):
        raise _Unreadable(_NOT_GGUF)
    reader = _Reader(data)
    if reader.value(_U32) not in (2, 3):
        raise _Unreadable(_VERSION)
    tensor_count, entry_count = reader.count(_MAX_ENTRIES), reader.count(_MAX_ENTRIES // 16)
    metadata = {}
    for _index in range(entry_count):
        key = reader.value(_STRING)
        metadata[key] = reader.value(reader.value(_U32))
    tensors, data_bytes = {}, 0
    for _index in range(tensor_count):
        name = reader.value(_STRING)
        shape = tuple(reader.value(_U64) for _axis in range(reader.count(4, _U32)))
        kind, offset = reader.value(_U32), reader.value(_U64)
        weights, size = _BLOCKS.get(kind, (1, 0))  # The engine checks the types newer than these.
        tensors[name] = Tensor(kind, shape, math.prod(shape) // weights * size)
        data_bytes = max(data_bytes, offset + tensors[name].size)
    alignment = metadata.get("general.alignment", 32)
    if not isinstance(alignment, int) or alignment < 1:
        raise _Unreadable(_DAMAGED)
    if tensors:
        reader.skip(-reader.position % alignment + data_bytes)
    return Header(metadata, tensors, len(data))


def _refusal(problem: str, file: Path) -> EngineError:
    code = "model_not_found" if problem is _MISSING else "bad_model"
    return EngineError(_(problem).format(file=file), code=code)


def _read_part(file: Path) -> Header:
    try:
        if not file.is_file():  # Opening a pipe would hang.
            raise _Unreadable(_NOT_GGUF if file.exists() else _MISSING)
        if not file.stat().st_size:
            raise _Unreadable(_EMPTY)
        with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, prot=mmap.PROT_READ) as data:
            return _parse(data)
    except _Unreadable as error:
        raise _refusal(error.args[0], file) from None
    except OSError as error:
        raise EngineError(cannot_read(file, error), code="bad_model") from None


def part_names(name: str) -> list[str]:
    """The names of all the files of the model that the file `name` belongs to, in order."""
    if not (split := _SPLIT_NAME.fullmatch(name)) or not int(split[2]):
        return [name]
    return [f"{split[1]}-{part:05}-of-{split[2]}.gguf" for part in range(1, int(split[2]) + 1)]


def read_projector(path: str | Path) -> Header:
    header = _read_part(Path(path))
    if not header.metadata.get("clip.has_vision_encoder"):
        raise _refusal(_NO_PROJECTOR, Path(path))
    return header


def read_header(path: str | Path) -> Header:
    """The header of a whole model, all its parts checked, or an `EngineError` that says why not."""
    file = Path(path)
    metadata, tensors, file_bytes = _read_part(file)
    if metadata.get("split.no"):
        raise _refusal(_LATER_PART, file)
    if (count := metadata.get("split.count")) not in (None, 0, 1):
        if len(names := part_names(file.name)) != count:
            raise _refusal(_RENAMED_PART, file)
        for name in names[1:]:
            part = _read_part(file.with_name(name))
            tensors |= part.tensors
            file_bytes += part.file_bytes
    header = Header(metadata, tensors, file_bytes)
    if "token_embd.weight" not in tensors or not 0 < header.number("block_count") <= MAX_LAYERS:
        raise _refusal(_NO_WEIGHTS, file)
    return header

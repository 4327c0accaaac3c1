"""The weights file: the length of a JSON header, the header, then the arrays that it lists."""

import json
import math
import mmap
from typing import TYPE_CHECKING, Any

from tensai_tui.agent.reading.learnt.numpy_core import np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Arrays = dict[str, "NDArray[Any]"]
_ALIGNMENT = 16


def packed(header: dict[str, Any], arrays: Arrays) -> bytes:
    body, places = bytearray(), {}
    for name, array in arrays.items():
        places[name] = (array.dtype.str, array.shape, len(body))
        body += array.tobytes() + bytes(-array.nbytes % _ALIGNMENT)
    head = json.dumps(header | {"arrays": places}, ensure_ascii=False, separators=(",", ":"))
    encoded = head.encode()
    encoded += b" " * (-(4 + len(encoded)) % _ALIGNMENT)
    return len(encoded).to_bytes(4, "little") + encoded + body


def unpacked(content: bytes | mmap.mmap) -> tuple[dict[str, Any], Arrays]:
    """The arrays are views of `content`, not copies."""
    body = 4 + int.from_bytes(content[:4], "little")
    header = json.loads(content[4:body])
    arrays = {
        name: np.frombuffer(content, kind, math.prod(shape), body + place).reshape(shape)
        for name, (kind, shape, place) in header.pop("arrays").items()
    }
    return header, arrays

"""The files that training leaves in this folder, and whether they are still whole."""

import json
import math
import mmap
import zlib
from pathlib import Path

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _

FOLDER = Path(__file__).parent
WEIGHTS, WORDS, FIGURES = "weights.bin", "words.txt", "figures.json"


class DamagedReader(TensaiError):
    code = "damaged_reader"

    def __init__(self, file: Path) -> None:
        message = _("The request reader's file {file} is missing or damaged. Install tensai again.")
        super().__init__(message.format(file=file))


def thresholds() -> tuple[float, float]:
    """Sure, then fairly sure. Without its figures the reader is never either."""
    try:
        return _figure("thresholds", "sure"), _figure("thresholds", "fairly_sure")
    except DamagedReader:
        return math.inf, math.inf


def mapped(name: str) -> mmap.mmap:
    _figure("thresholds", "sure"), _figure("thresholds", "fairly_sure")
    checksum = _figure("checksums", name)
    try:
        with (FOLDER / name).open("rb") as file:
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):
        raise DamagedReader(FOLDER / name) from None
    if zlib.crc32(content) != checksum:
        content.close()
        raise DamagedReader(FOLDER / name)
    return content


def _figure(section: str, name: str) -> float:
    try:
        return float(json.loads((FOLDER / FIGURES).read_bytes())[section][name])
    except (OSError, ValueError, LookupError, TypeError):
        raise DamagedReader(FOLDER / FIGURES) from None

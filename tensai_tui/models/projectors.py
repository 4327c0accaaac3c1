"""Which file is the projector of a model: the half of it that looks at pictures."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from tensai_tui.engine.header import Header, read_projector
from tensai_tui.engine.protocol import EngineError
from tensai_tui.i18n import _

_PRECISION = r"(?<![a-z0-9])(?:b?f16|f32|fp16|fp32|(?:ud-)?i?q\d\w*)(?![a-z0-9])"
# The smallest first, down to where a projector still sees as well.
_PREFERRED = ("q8_0", "f16", "fp16", "bf16", "f32")


def converted_beside(model: Path) -> Path:
    return model.with_name(f"mmproj-{model.name}")


def is_named_as_one(path: str) -> bool:
    return bool(re.search(r"(?i)mmproj[^/]*\.gguf$", path))


def _family(path: str) -> str:
    """What a file's name says of its model. Empty for mmproj-model-f16.gguf."""
    stem = PurePosixPath(path).stem.lower()
    return re.sub(rf"{_PRECISION}|-\d{{5}}-of-\d{{5}}|mmproj|ggml|model|[\W_]", "", stem)


def _rank(path: str) -> int:
    found = re.findall(_PRECISION, path.lower())
    return next((rank for rank, kind in enumerate(_PREFERRED) if kind in found), len(_PREFERRED))


def candidates(model: str, files: Iterable[str]) -> list[str]:
    """The projectors among `files` that are meant for `model`, the best first.

    One that names no model belongs to it only if there is no other model beside it.
    """
    files = sorted(file for file in files if file.lower().endswith(".gguf"))
    models = (file for file in files if not is_named_as_one(file) and "imatrix" not in file)
    family = _family(model)
    names = [family, ""] if set(map(_family, models)) == {family} else [family]
    meant = (file for file in files if is_named_as_one(file) and _family(file) in names)
    return sorted(meant, key=_rank)


def check(projector: str | Path, model: Header) -> None:
    width = read_projector(projector).metadata.get("clip.vision.projection_dim")
    if width != model.number("embedding_length"):
        problem = _("{file} is the projector of another model.").format(file=projector)
        raise EngineError(problem, code="bad_model")


def found_beside(file: Path, model: Header) -> str:
    """The projector in the folder of the model `file`, or ""."""
    with suppress(OSError):
        for name in candidates(file.name, (each.name for each in file.parent.iterdir())):
            with suppress(EngineError):
                check(file.with_name(name), model)
                return str(file.with_name(name))
    return ""

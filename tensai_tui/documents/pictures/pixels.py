"""A picture's pixels, upright and without anything else that its file holds."""

import re
import shutil
import struct
import time
import warnings
from io import BytesIO
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageStat

from tensai_tui import paths
from tensai_tui.documents import helpers
from tensai_tui.documents.pictures.formats import format_of
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _

#: A baseline JPEG is shrunk as it is decoded, so that a camera's largest costs little memory.
MOST_PIXELS, MOST_JPEG_PIXELS = 52_000_000, 210_000_000
#: Enough for small print on a whole page.
_READ_PIXELS, _READ_SIDE = 8_000_000, 30_000
COPY_SIDE = 1024
_HEIC_SECONDS = 60
_ORIENTATION = 0x0112
# `exif_transpose` also writes the metadata anew, and fails on what some cameras leave there.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT, 3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM, 5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270, 7: Image.Transpose.TRANSVERSE, 8: Image.Transpose.ROTATE_90,
}  # fmt: skip

Image.MAX_IMAGE_PIXELS = None  # Its own limit refuses a photo of 200 megapixels.


def decode(name: str, data: bytes) -> Image.Image:
    """As RGB, turned as its EXIF says, and no larger than reading it needs."""
    kind = format_of(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # Of damaged metadata.
            if kind != "HEIC":
                return _pixels(name, Image.open(BytesIO(data), formats=[kind or "JPEG"]))
            image = Image.open(BytesIO(_from_heic(name, data)), formats=["JPEG"])
            image.getexif().clear()  # The decoder has turned it already.
            return _pixels(name, image)
    except (OSError, ValueError, SyntaxError, EOFError, struct.error, helpers.Failed):
        raise UsageError(_("{name} is damaged and cannot be read.").format(name=name)) from None


def small_copy(image: Image.Image) -> bytes:
    """A JPEG for a model that sees."""
    small = image.copy()
    small.thumbnail((COPY_SIDE, COPY_SIDE), Image.Resampling.LANCZOS)
    small.info = {}  # Pillow would write a comment out again.
    return encoded(small, "JPEG", quality=85)


def encoded(image: Image.Image, kind: str = "PPM", **options: int) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def scaled(image: Image.Image, factor: float) -> Image.Image:
    width, height = (max(1, round(side * factor)) for side in image.size)
    return image.resize((width, height), Image.Resampling.BICUBIC)


def _pixels(name: str, image: Image.Image) -> Image.Image:
    is_baseline = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    _check_size(name, *image.size, MOST_JPEG_PIXELS if is_baseline else MOST_PIXELS)
    factor = _factor(image)
    image.draft("RGB", (max(1, int(image.width * factor)), max(1, int(image.height * factor))))
    turn = _TURNS.get(image.getexif().get(_ORIENTATION, 1))
    image = _opaque(image)
    image = scaled(image, min(1, _factor(image)))
    return image if turn is None else image.transpose(turn)


def _factor(image: Image.Image) -> float:
    return min(sqrt(_READ_PIXELS / (image.width * image.height)), _READ_SIDE / max(image.size))


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Of 16 bits, which `convert` would clip.
        image = image.point(lambda value: value / 256).convert("L")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    alpha = image.getchannel("A")
    is_light = alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 200
    is_only_ink = ImageStat.Stat(alpha).mean[0] < 80
    page = Image.new("RGB", image.size, "black" if is_light and is_only_ink else "white")
    page.paste(image, mask=alpha)
    return page


def _check_size(name: str, width: int, height: int, most: int) -> None:
    if width * height > most:
        problem = _("{name} is too large: {width} by {height} pixels. Attach a smaller copy.")
        raise UsageError(problem.format(name=name, width=width, height=height))


def _from_heic(name: str, data: bytes) -> bytes:
    for size in re.findall(rb"\0\0\0\x14ispe\0{4}(.{8})", data, re.DOTALL):
        width, height = struct.unpack(">II", size)
        _check_size(name, width, height, MOST_PIXELS)
    # The decoder needs named files. Those that a kill left behind go at the next use.
    cache = paths.private_dir(paths.cache_dir())
    for old in cache.glob("heic-*"):
        if time.time() - old.stat().st_mtime > 2 * _HEIC_SECONDS:
            shutil.rmtree(old, ignore_errors=True)
    with TemporaryDirectory(prefix="heic-", dir=cache) as folder:
        source, target = Path(folder, "in.heic"), Path(folder, "out.jpg")
        source.write_bytes(data)
        helpers.run(helpers.HEIF, "-q", "95", source, target, seconds=_HEIC_SECONDS)
        # Of several pictures, each gets a number.
        return min(Path(folder).glob("out*.jpg"), default=target).read_bytes()

import asyncio
import io
import os
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from tensai_tui import i18n
from tensai_tui.documents import helpers
from tensai_tui.documents.attachments import read_attachment
from tensai_tui.documents.pictures import languages
from tensai_tui.documents.pictures.newest import newest
from tensai_tui.documents.pictures.offer import offer_for
from tensai_tui.documents.pictures.scans import page_text
from tensai_tui.errors import UsageError
from tests.support.pictures import NOTE, needs_readers, page, qr, saved

pytestmark = needs_readers


def read(file):
    return read_attachment(file, lambda _notice: None)


def copy_of(attachment):
    return Image.open(io.BytesIO(attachment.picture))


@pytest.mark.parametrize(("name", "kind"), [("a.JPG", "JPEG"), ("a.png", "WEBP"), ("a", "PNG")])
def test_a_picture_is_known_by_its_content(tmp_path, name, kind):
    assert read(saved(page(), tmp_path / name, format=kind)).text == NOTE


@pytest.mark.skipif(not shutil.which("heif-enc"), reason="heif-enc is missing")
def test_heic(tmp_path):
    source, heic = saved(page(), tmp_path / "a.png"), tmp_path / "a.heic"
    if subprocess.run(["heif-enc", source, "-o", heic], capture_output=True).returncode:
        pytest.skip("heif-enc has no encoder")
    assert read(heic).text == NOTE


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_page_that_lies_sideways_is_set_upright(tmp_path, turn):
    found = read(saved(page().rotate(turn, expand=True), tmp_path / "a.jpg"))
    assert found.text == NOTE
    assert copy_of(found).size == (1024, 279)


def test_r31_exif_turns_the_copy_and_none_of_it_stays(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F], exif[0x8825] = 6, "SECRET", {1: "N", 2: (48.0, 51.0, 3.0)}
    image = Image.new("RGB", (300, 200), "blue")
    found = read(saved(image, tmp_path / "a.jpg", exif=exif, comment="SECRET", xmp=b"SECRET"))
    assert (found.text, copy_of(found).size) == ("", (200, 300))
    assert b"SECRET" not in found.picture and not copy_of(found).getexif()


@pytest.mark.parametrize(
    "image",
    [
        page(paper="#111", ink="#eee"),
        page(paper=(0, 0, 0, 0), ink="white", mode="RGBA"),
        page(paper=(0, 0, 0, 0), mode="RGBA"),
        page(paper=60000, ink=9000, mode="I").convert("I;16"),
    ],
)
def test_dark_clear_and_deep_pictures(tmp_path, image):
    assert read(saved(image, tmp_path / "a.png")).text == NOTE


def test_a_price_stays_on_its_row_in_a_tilted_photo(tmp_path):
    rows = [("Brown bread", "3.40"), ("Orange juice", "4.50"), ("Green apples", "2.80")]
    image = Image.new("RGB", (1400, 700), "white")
    for number, row in enumerate(rows):
        for left, text in zip((100, 1150), row, strict=True):
            place = left, 200 + 80 * number
            ImageDraw.Draw(image).text(place, text, "black", ImageFont.load_default(48))
    tilted = image.rotate(4, Image.Resampling.BICUBIC, fillcolor="white")
    assert read(saved(tilted, tmp_path / "a.jpg")).text.splitlines() == [*map(" ".join, rows)]


@pytest.mark.parametrize("text", ["https://example.org/été?a=~1", "Ñandú 5 €", "N:Ann\nTEL:12"])
def test_codes(tmp_path, text):
    assert read(saved(ImageOps.invert(qr(text)), tmp_path / "a.png")).text == f"[QR] {text}"


def test_a_scanned_page(tmp_path):
    pdf = saved(page("First"), tmp_path / "a.pdf", save_all=True, append_images=[page()])
    assert page_text(pdf.read_bytes(), 2) == NOTE
    assert read(pdf).is_scan


def test_huge_and_damaged_pictures_are_refused(tmp_path):
    data = saved(page(), file := tmp_path / "a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 30000, 30000) + data[24:29]
    file.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(UsageError, match="too large: 30000 by 30000"):
        read(file)
    for broken in (data[: len(data) // 2], b"\xff\xd8\xff junk", b"\0\0\0\x18ftypheic", b"", b"hi"):
        file.write_bytes(broken)
        with pytest.raises(UsageError, match="damaged"):
            read(file)


def test_without_tesseract_codes_are_still_read(tmp_path, monkeypatch):
    monkeypatch.setattr(helpers, "TESSERACT", helpers.TESSERACT._replace(programs=("none",)))
    file, notices = saved(qr("12345"), tmp_path / "a.png"), []
    assert read_attachment(file, notices.append).text == "[QR] 12345"
    assert notices[0].endswith("Run: sudo apt install tesseract-ocr")
    assert offer_for(file) is None
    monkeypatch.setenv("TERMUX_VERSION", "0.118.3")
    assert offer_for(file).packages == ["tesseract"]


def test_the_language_that_lacks_is_named():
    i18n.use("fr")
    assert languages.lacking(["eng"]).message.endswith("tesseract-ocr-fra")
    assert languages.lacking(["fra"]) is None


async def test_stop_and_the_time_limit_end_the_program(tmp_path):
    shell, pid = helpers.Helper(("sh",), "", "", ""), tmp_path / "pid"
    script = f"echo $$ > '{pid}'; exec sleep 60"
    with helpers.stoppable():
        task = asyncio.create_task(asyncio.to_thread(helpers.run, shell, "-c", script, seconds=60))
        while not (pid.exists() and pid.read_text()):
            await asyncio.sleep(0.01)
    with pytest.raises(helpers.Stopped):
        await task
    assert not Path("/proc", pid.read_text().strip()).exists()
    with pytest.raises(helpers.TooSlow):
        helpers.run(shell, "-c", script, seconds=0.2)


def test_the_newest_photo_and_screenshot(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(UsageError, match="No photo"):
        newest("photo")
    names = ["Camera/z.jpg", "Camera/b.JPG", "Screenshots/c.png", "Camera/.trashed-1.jpg"]
    for when, name in enumerate(names):
        os.utime(saved(page(), tmp_path / "storage/dcim" / name), (when, when))
    assert (newest("photo").name, newest("screenshot").name) == ("b.JPG", "c.png")

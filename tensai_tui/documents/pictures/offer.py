"""The quick install leaves out the large programs. Termux can add them at first use."""

from collections.abc import Sequence
from importlib import invalidate_caches
from pathlib import Path
from typing import NamedTuple

from tensai_tui.documents import helpers
from tensai_tui.documents.pictures.formats import HEIC_SUFFIXES, SUFFIXES
from tensai_tui.i18n import _
from tensai_tui.termux import system


class Offer(NamedTuple):
    packages: Sequence[str]

    @property
    def question(self) -> str:
        text = _("Reading pictures needs these Termux packages: {names}. Download them now?")
        return text.format(names=", ".join(self.packages))

    def accept(self) -> None:
        """It prints on the terminal. If it fails, reading the picture says what is missing."""
        from tensai_tui.termux.packages import install

        install(self.packages)
        invalidate_caches()


def offer_for(path: Path) -> Offer | None:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES or not system.is_termux():
        return None
    needed = [helpers.TESSERACT, helpers.ZBAR, *[helpers.HEIF] * (suffix in HEIC_SUFFIXES)]
    packages = [each.termux_package for each in needed if not each.find()]
    packages += [] if helpers.has_pillow() else ["python-pillow"]
    return Offer(packages) if packages else None

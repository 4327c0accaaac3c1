"""What the command line and the Models screen say about a model."""

from tensai_tui.i18n import _, language


def size_text(size: float) -> str:
    if size < 1e9:
        return _("{number} MB").format(number=round(size / 1e6))
    number = f"{size / 1e9:.1f}"
    return _("{number} GB").format(
        number=number.replace(".", ",") if language() == "fr" else number
    )

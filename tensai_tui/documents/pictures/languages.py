"""The languages that tesseract reads in. Each locale names its own data."""

from tensai_tui.documents import helpers
from tensai_tui.i18n import LANGUAGES, SOURCE, _, language
from tensai_tui.language.lexicon import lexicon_of
from tensai_tui.termux.system import is_termux

_DATA = "https://github.com/tesseract-ocr/tessdata_fast/raw/4.1.0"


def installed() -> list[str]:
    """Those of tensai's languages that tesseract has, the user's first.

    English comes last: before another, it would take that one's words and drop their accents.
    """
    listed = helpers.run(helpers.TESSERACT, "--list-langs", seconds=20).decode().split()
    codes = sorted((language(), *LANGUAGES), key=lambda code: code == SOURCE)
    names = (lexicon_of(code).ocr_data for code in codes)
    return [name for name in dict.fromkeys(names) if name in listed]


def lacking(found: list[str], code: str = "") -> helpers.Missing | None:
    """If that language, or else the user's own, is not among those `found`."""
    if not (name := lexicon_of(code).ocr_data) or name in found:
        return None
    command = helpers.install_command("", f"tesseract-ocr-{name}")
    if is_termux():  # It packages English only.
        file = f"{name}.traineddata"
        command = f"curl -fL --remove-on-error -o $PREFIX/share/tessdata/{file} {_DATA}/{file}"
    return helpers.missing(_("Reading “{name}” text in pictures").format(name=name), command)

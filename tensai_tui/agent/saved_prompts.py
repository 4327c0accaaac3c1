"""The messages that the user keeps under `[prompts.NAME]`, filled in."""

from typing import NamedTuple

from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.settings.schema import INPUT


class Filled(NamedTuple):
    text: str
    #: Where outside text starts, if any was piped in (R24).
    outside_from: int | None = None


def fill(prompt: str, typed: str, piped: str = "", *, has_files: bool = False) -> Filled:
    """The input is what was typed, or else what was piped. The rest follows the prompt."""
    prompt = prompt.strip()
    typed, piped = typed.strip().replace("\r\n", "\n"), piped if piped.strip() else ""
    if INPUT not in prompt:
        text = f"{prompt}\n\n{typed}".strip()
    elif piped and not typed:
        return Filled(prompt.replace(INPUT, piped), prompt.index(INPUT))
    elif typed or has_files:
        text = prompt.replace(INPUT, typed)
    else:
        raise UsageError(_("This saved prompt needs an input: some words, a pipe or a file."))
    return Filled(f"{text}\n\n{piped}", len(text)) if piped else Filled(text)

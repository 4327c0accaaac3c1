"""Checking the numbers and texts that a command is given."""

import argparse
from collections.abc import Callable
from contextlib import suppress

from tensai_tui.errors import UsageError
from tensai_tui.i18n import _


def number(kind: type[float], low: float, high: float) -> Callable[[str], float]:
    """A type for argparse."""

    def parse(text: str) -> float:
        with suppress(ValueError):
            if low <= (value := kind(text)) <= high:
                return value
        whole = _("a whole number from {low} to {high}")
        expected = whole if kind is int else _("a number from {low} to {high}")
        raise argparse.ArgumentTypeError(expected.format(low=low, high=high))

    return parse


def valid_text(text: str) -> str:
    """`text`, unless it came with bytes that are not text: a guess would change its meaning."""
    try:
        return text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise not_utf8() from None


def not_utf8() -> UsageError:
    return UsageError(_("The input is not UTF-8 text. Convert it, or attach a PDF with -f."))

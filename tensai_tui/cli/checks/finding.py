"""A check is a function that yields findings."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _


class Finding(NamedTuple):
    """A `problem` stops tensai or part of it. A `note` is what doctor has no way to check."""

    status: Literal["ok", "note", "warning", "problem"]
    text: str


Findings = Iterator[Finding]


class Check(NamedTuple):
    name: str
    title: str
    look: Callable[[], Findings]

    def findings(self) -> Findings:
        """Never raises: doctor is run when things are broken, and has more to check."""
        try:
            yield from self.look()
        except TensaiError as error:
            yield Finding("problem", error.message)
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
            yield Finding("problem", _("Could not be checked ({reason}).").format(reason=reason))

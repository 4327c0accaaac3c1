"""Failures that the user can act on. Anything else is a bug."""

from collections.abc import Iterable
from enum import IntEnum

from tensai_tui.i18n import _
from tensai_tui.text import nearest


class ExitCode(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    TOOL_FAILED = 3
    INTERRUPTED = 130


class TensaiError(Exception):
    """One translated sentence for a person, and a stable `code` for programs."""

    code = "failed"
    exit_code = ExitCode.FAILED

    def __init__(self, message: str, *, code: str | None = None, advice: str = "") -> None:
        super().__init__(message)
        self.message = message
        #: What a model should do about it. A person is not shown this.
        self.advice = advice
        if code:
            self.code = code


class UsageError(TensaiError):
    """Wrong arguments or wrong settings."""

    code = "usage"
    exit_code = ExitCode.USAGE


def cannot_write(file: object, error: OSError) -> TensaiError:
    message = _("Cannot write {file}: {reason}.").format(file=file, reason=error.strerror or error)
    return TensaiError(message, code="cannot_write")


def cannot_read(file: object, error: Exception) -> str:
    """The sentence only: what kind of failure it is depends on what the file was for."""
    if isinstance(error, UnicodeDecodeError):
        return _("{file} is not UTF-8 text. Save it again as UTF-8.").format(file=file)
    reason = getattr(error, "strerror", None) or str(error).rstrip(".")
    return _("Cannot read {file}: {reason}.").format(file=file, reason=reason)


def did_you_mean(word: str, names: Iterable[str], prefix: str = "") -> str:
    """A question to append to a sentence, if `word` looks like a typo of one of `names`."""
    spellings = {name.lower(): name for name in names}
    close = nearest(word, spellings)
    return " " + _("Did you mean {name}?").format(name=prefix + spellings[close]) if close else ""

"""Failures that the user can act on. Anything else is a bug."""

from enum import IntEnum

from tensai_tui.i18n import _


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

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        if code:
            self.code = code


class UsageError(TensaiError):
    """Wrong arguments or wrong settings."""

    code = "usage"
    exit_code = ExitCode.USAGE


def cannot_write(file: object, error: OSError) -> TensaiError:
    message = _("Cannot write {file}: {reason}.").format(file=file, reason=error.strerror or error)
    return TensaiError(message, code="cannot_write")

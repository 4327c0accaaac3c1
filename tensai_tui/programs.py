"""Running a program of the user's so that neither it nor its children outlive tensai."""

import os
import re
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from os.path import expanduser

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _

GRACE_SECONDS = 1

# Android kills tensai with no chance to clean up. Then this shell's input ends, and it does.
_GUARD = "read _; kill -s TERM -- -{group} && sleep {grace} && kill -s KILL -- -{group}"
# What a program needs in order to run at all, on Termux too. Other variables may hold keys.
_PASSED_ON = re.compile(
    "HOME|LOGNAME|PATH|SHELL|TERM|USER|LANG|LC_.*|TZ|TMPDIR|PREFIX|LD_PRELOAD|LD_LIBRARY_PATH"
    "|.*CLASSPATH|ANDROID_.*|TERMUX_.*"
)


def bare_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if _PASSED_ON.fullmatch(name)}


class Program:
    """A process in a group of its own, with pipes for its three streams and no terminal."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str], folder: str = "") -> None:
        words = [expanduser(word) for word in command]  # noqa: PTH111  A Path drops a last slash.
        pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
        try:
            self.process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, env=env, start_new_session=True,
                cwd=expanduser(folder or "~"),  # noqa: PTH111
            )  # fmt: skip
        except (OSError, ValueError) as error:
            what = getattr(error, "filename", None) or words[0]
            reason = getattr(error, "strerror", None) or error
            problem = _("Cannot start {program}: {reason}.").format(program=what, reason=reason)
            raise TensaiError(problem, code="cannot_start") from None
        self._guard = subprocess.Popen(
            _GUARD.format(group=self.process.pid, grace=GRACE_SECONDS), shell=True,
            stdin=pipe, stdout=nothing, stderr=nothing, start_new_session=True,
        )  # fmt: skip

    def end(self) -> None:
        """End the whole group, politely at first. It blocks for `GRACE_SECONDS` at most."""
        if self._guard.returncode is not None:  # The group's number may be another's by now.
            return
        self._signal(signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(GRACE_SECONDS)
        self._signal(signal.SIGKILL)
        self.process.wait()
        with self._guard:
            self._guard.kill()

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, number)

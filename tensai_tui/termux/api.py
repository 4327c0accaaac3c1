"""Termux:API commands, which exit 0 on failure and hang without their app."""

import json
from typing import Any

from tensai_tui import waiting
from tensai_tui.i18n import _
from tensai_tui.termux import packages, system
from tensai_tui.termux.process import NoAnswer, TermuxError, alone, command_failed, run

#: A healthy call takes up to 2 s. These leave a local tool the time to say what went wrong.
SECONDS = 6.0
SECONDS_IF_MISSING = 2.5

#: How the Google Play build answers, with exit 0, a command that it does not have built in.
_NOT_IN_PLAY = "Termux:API is not yet available on Google Play"
_CONNECTING = "Establishing connection to Termux:API"


async def installed() -> bool:
    """Whether the Termux:API app is there, even if it came after this shell started."""
    if system.api_seems_installed():
        return True
    return "com.termux.api" in await packages.names("com.termux.api", timeout=2)


def play_build_error() -> TermuxError:
    problem = _(
        "The Google Play build of Termux cannot do this. "
        "Install Termux and Termux:API from F-Droid or GitHub."
    )
    return TermuxError(problem, code="play_build")


def _check_served(output: str) -> None:
    if system.build() not in ("play", ""):
        return
    if output.startswith(_NOT_IN_PLAY):
        raise play_build_error()
    if output.startswith(_CONNECTING):
        problem = _("Termux is still connecting to Termux:API. Try again in a few seconds.")
        raise TermuxError(problem, code="connecting")


def _silence(present: bool) -> TermuxError:
    if not present:
        problem = _(
            "The Termux:API app is missing. Install it from the same place as Termux "
            "(F-Droid or GitHub) and open it once."
        )
        return TermuxError(problem, code="api_missing")
    problem = _(
        "Termux:API did not answer. Open that app once, lift its battery limits, then try again."
    )
    return NoAnswer(problem)


async def call(
    command: str,
    *arguments: str,
    stdin: str | None = None,
    timeout: float | None = None,
    queue: str = "termux-api",
) -> str:
    """The output of a Termux:API command. Free text goes in `stdin`, never first in `arguments`."""
    present = await installed()
    # Tried even so: the test can be wrong on a phone that hides its packages.
    seconds = timeout or SECONDS
    if not present:
        seconds = min(seconds, SECONDS_IF_MISSING)
    try:
        # A stuck call delays the next, and the engine makes calls too.
        async with waiting.limit(seconds), alone(queue):
            done = await run([command, *arguments], stdin=stdin, timeout=seconds)
    except (TimeoutError, NoAnswer):
        raise _silence(present) from None
    _check_served(done.stdout)
    if done.code:
        raise command_failed(command, (done.stdout + done.stderr).strip() or done.code)
    return done.stdout


def if_restricted() -> str:
    return _('If it is greyed out: Termux:API\'s App info > ⋮ > "Allow restricted settings".')


def refusal(error: str) -> TermuxError:
    if "CALL_LOG" in error:
        problem = _(
            "Termux:API may not read calls. Allow it in Android's dialog, or in Settings > "
            "Apps > Termux:API > Permissions > Call logs, then ask again."
        )
    elif "READ_SMS" in error:
        problem = _(
            "Termux:API may not read SMS. Allow SMS and Contacts in Android's dialog, or in "
            "Settings > Apps > Termux:API > Permissions, then ask again."
        )
        problem += " " + if_restricted()
    elif "CONTACTS" in error:
        problem = _(
            "Termux:API may not read contacts. Allow it in Android's dialog, or in Settings > "
            "Apps > Termux:API > Permissions > Contacts, then ask again."
        )
    elif "LOCATION" in error:
        problem = _(
            "Termux:API may not read the position. Allow precise location in Android's dialog, "
            "or in Settings > Apps > Termux:API > Permissions > Location, then ask again."
        )
    elif "RECORD_AUDIO" in error or "PERMISSIONS" in error:
        problem = _(
            "Termux:API may not use the microphone. Allow it in Android's dialog, or in Settings > "
            "Apps > Termux:API > Permissions > Microphone, then try again."
        )
    else:
        return TermuxError(_("Termux:API refused: {reason}").format(reason=error))
    return TermuxError(problem, code="permission")


def garbled() -> TermuxError:
    problem = _(
        "Termux:API sent an empty or broken answer. Look at its error notification, then try again."
    )
    return TermuxError(problem, code="garbled")


async def call_json(command: str, *arguments: str, timeout: float | None = None) -> Any:
    """The answer of a command that prints JSON. A missing permission is an error."""
    try:
        answer = json.loads(await call(command, *arguments, timeout=timeout))
    except ValueError:
        raise garbled() from None
    if isinstance(answer, dict) and "error" in answer:
        raise refusal(str(answer["error"]))
    return answer

"""Android's recogniser and voices. Either may use the network (R27)."""

import json

from tensai_tui.i18n import _
from tensai_tui.termux import api
from tensai_tui.termux.process import NoAnswer, TermuxError
from tensai_tui.text import printable

#: A call lasts as long as the speech, and must not keep a tool's call waiting.
_QUEUE = "speech"
LISTEN_SECONDS = 90.0
#: Android waits 10 s for an engine, and a slow voice reads 5 characters a second.
_SPEAK_SECONDS, _CHARACTERS_A_SECOND = 20, 5
_CANCELLED = -2


class NothingHeard(TermuxError):
    code = "nothing_heard"


async def listen() -> str:
    """What the user says. Not through `termux-speech-to-text`, which loses the last word."""
    try:
        printed = await api.call("termux-dialog", "speech", timeout=LISTEN_SECONDS, queue=_QUEUE)
        answer = json.loads(printed)
        text, error = str(answer.get("text", "")), str(answer.get("error", ""))
    except NoAnswer:
        problem = _("The microphone did not open. Bring Termux to the front, then try again.")
        raise NoAnswer(problem) from None
    except (ValueError, AttributeError):
        raise api.garbled() from None
    if error:
        raise _failure(error)
    if answer.get("code") == _CANCELLED:  # Also how the dialog closes when there is no recogniser.
        problem = _("Dictation was cancelled. If no dialog opened, install a speech recogniser.")
        raise NothingHeard(problem)
    if not (said := printable(" ".join(text.split()))):
        raise NothingHeard(_("Nothing was heard."))
    return said


def _failure(error: str) -> TermuxError:
    match error:
        case "ERROR_SPEECH_TIMEOUT":
            return NothingHeard(_("Nothing was heard."))
        case "ERROR_UNKNOWN":  # Termux:API's name for all but six of Android's errors.
            problem = _(
                "Nothing was understood. If you spoke clearly, Android's recogniser may be busy, "
                "lack your language, or have trouble with its server."
            )
            return NothingHeard(problem)
        case "ERROR_NETWORK" | "ERROR_NETWORK_TIMEOUT":
            problem = _(
                "Android's recogniser needs the network, or an offline pack for your language."
            )
            return TermuxError(problem, code="offline")
        case "ERROR_AUDIO":
            problem = _("The microphone could not record. End any call or recording, then retry.")
            return TermuxError(problem, code="microphone")
        case "ERROR_CLIENT":
            problem = _(
                "Android's recogniser failed. Try again, or choose another voice input in "
                "Android's settings."
            )
            return TermuxError(problem, code="recogniser")
    return api.refusal(error)


async def speak(sentence: str, language: str) -> None:
    """Return when it has been said. Android cannot take it back, nor tell if it was silent."""
    seconds = _SPEAK_SECONDS + len(sentence) / _CHARACTERS_A_SECOND
    line = " ".join(sentence.split()) + "\n"
    await api.call("termux-tts-speak", "-l", language, stdin=line, timeout=seconds, queue=_QUEUE)

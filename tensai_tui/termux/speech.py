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
_UNHEARD = ("", "ERROR_SPEECH_TIMEOUT", "ERROR_NO_MATCH", "ERROR_UNKNOWN")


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
    if error.startswith("ERROR_NETWORK"):
        problem = _("Android's recogniser needs the network, or an offline pack for your language.")
        raise TermuxError(problem, code="offline")
    if error not in _UNHEARD:
        raise api.refusal(error)
    if not (said := printable(" ".join(text.split()))):
        problem = _("Nothing was heard. If no dialog opened, install a speech recogniser.")
        raise NothingHeard(problem)
    return said


async def speak(sentence: str, language: str) -> None:
    """Return when it has been said. Android cannot take it back, nor tell if it was silent."""
    seconds = _SPEAK_SECONDS + len(sentence) / _CHARACTERS_A_SECOND
    line = " ".join(sentence.split()) + "\n"
    await api.call("termux-tts-speak", "-l", language, stdin=line, timeout=seconds, queue=_QUEUE)

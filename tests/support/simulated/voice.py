"""Speech, in and out. Every failure here exits 0, and most print nothing."""

from tests.support.simulated import STATE, Exit, Hang, as_json, command, option, require

STATE.update(
    utterances=[],  # What the user says at each dialog: words, an ERROR_ name, or None to cancel.
    has_recogniser=True,
    has_speech_engine=True,
    voices=["en", "fr"],
    spoken=[],  # Each line that was read, with the language of the voice.
)
NAMED = (
    *("ERROR_AUDIO", "ERROR_CLIENT", "ERROR_INSUFFICIENT_PERMISSIONS"),
    *("ERROR_NETWORK", "ERROR_NETWORK_TIMEOUT", "ERROR_SPEECH_TIMEOUT"),
)


@command("termux-dialog", api=True)
def dialog(state, arguments, stdin):
    if arguments[:1] != ["speech"]:
        raise Exit(1, "termux-dialog: only speech is simulated\n")
    if not state["foreground"]:
        raise Hang  # Android does not let the dialog open.
    require(state, "RECORD_AUDIO")
    said, *state["utterances"] = state["utterances"] or ["ERROR_SPEECH_TIMEOUT"]
    if said is None or not state["has_recogniser"]:
        return as_json({"code": -2, "text": ""})
    if said.startswith("ERROR_"):
        return as_json({"code": 0, "text": "", "error": said if said in NAMED else "ERROR_UNKNOWN"})
    return as_json({"code": 0, "text": said})


@command("termux-speech-to-text", api=True)
def speech_to_text(state, arguments, stdin):
    """It prints a guess made before the last word."""
    said, *state["utterances"] = state["utterances"] or [""]
    return "}\n" if "RECORD_AUDIO" in state["denied"] else (said or "").rpartition(" ")[0] + "\n"


@command("termux-tts-speak", api=True)
def tts_speak(state, arguments, stdin):
    """All the lines of one call are queued at once, so no kill takes them back."""
    if unknown := [each for each in arguments[::2] if each[:1] == "-" and each[1:] not in "elnprs"]:
        raise Exit(1, f"termux-tts-speak: illegal option {unknown[0][:2]}\n")
    language = option(arguments, "-l")
    voice = language if language in state["voices"] else state["voices"][0]
    if state["has_speech_engine"]:
        state["spoken"] = [*state["spoken"], *([voice, line] for line in stdin.splitlines())]

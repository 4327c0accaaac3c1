import asyncio

import pytest

from tensai_tui.agent.events import Text
from tensai_tui.agent.voice import Narrator
from tensai_tui.language.aloud import markdown_sentences
from tensai_tui.termux import api, speech
from tests.support.engine import call

REPLY = """\
# Tea

**Boil it. Then wait** 3.5 min, says Dr. Roux. Run `rm -r a. B` or `ls`!
See [the guide. Now](https://tea.example/a) at https://www.tea.example/b?c=1.

```sh
echo Hidden. Too
```

1. 2*3 is *six*
- Done

| Kind. Of | Heat |
|---|---|
| Green | 70 |
"""
READ = [
    "Tea", "Boil it.", "Then wait 3.5 min, says Dr. Roux.", "Run  or ls!", "See the guide.",
    "Now at tea.example.", "2*3 is six", "Done", "Kind.", "Of, Heat", "Green, 70",
]  # fmt: skip


@pytest.fixture
def voice(settings, phone):
    settings.update({"voice.listen": True, "voice.speak": True})


def test_marks_and_code_are_never_read_wherever_the_stream_is_cut():
    assert markdown_sentences(REPLY, is_whole=True) == READ
    for end in range(len(REPLY)):
        so_far = markdown_sentences(REPLY[:end], is_whole=False)
        assert so_far == READ[: len(so_far)], REPLY[:end]


@pytest.mark.parametrize("what", ["listen", "speak"])
def test_r27_voice_is_off_until_turned_on_and_warns(tensai, phone, what):
    refused = tensai("ask", f"--{what}", "timer 5 min")
    assert (refused.code, phone.opened, phone.calls("termux-dialog")) == (2, [], [])
    assert "over the network" in refused.err
    assert "over the network" in tensai("config", "set", f"voice.{what}", "true").err


def test_r27_a_question_is_put_and_answered_by_voice(tensai, phone, voice):
    phone.set(utterances=["mets un minuteur", "dix minutes"])
    done = tensai("ask", "--listen", "--speak")
    assert (done.code, len(phone.opened)) == (0, 1)
    assert {language for language, _line in phone.state["spoken"]} == {"fr"}
    assert " ".join(line for _language, line in phone.state["spoken"]).split() == done.out.split()


def test_silence_leaves_a_question_open(tensai, phone, voice):
    phone.set(utterances=["set a timer", None])
    assert (tensai("ask", "--listen").code, phone.opened, phone.state["spoken"]) == (3, [], [])


def test_r27_allow_cannot_be_said(tensai, engine, phone, voice, store):
    store.facts.add("I like tea")
    phone.set(utterances=["forget that I like tea", "yes"])
    engine.script(call("forget", fact="I like tea"), "No.")
    assert tensai("ask", "--listen", "--no-instant").code == 3
    assert (len(store.facts.all()), phone.state["utterances"]) == (1, ["yes"])


def test_r22_a_withheld_claim_is_not_read(tensai, engine, phone, voice):
    engine.script("I've set a timer for 5 minutes.")
    done = tensai("ask", "--speak", "--no-instant", "set a timer for 5 minutes")
    read = " ".join(line for _language, line in phone.state["spoken"])
    assert read.split() == done.out.split() != []
    assert "I've set" not in read


def test_the_voice_follows_the_reply_and_takes_a_sentence_a_call(tensai, engine, phone, voice):
    engine.script(["-5 °C, c'est très", " froid pour la saison. Et", " il **neige**."])
    tensai("ask", "--speak", "Translate: it is cold")
    calls = [(each["arguments"], each["stdin"]) for each in phone.calls("termux-tts-speak")]
    lines = ["-5 °C, c'est très froid pour la saison.\n", "Et il neige.\n"]
    assert calls == [(["-l", "fr"], line) for line in lines]


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ({"utterances": [None]}, "was cancelled"),
        ({"utterances": ["ERROR_SPEECH_TIMEOUT"]}, "Nothing was heard"),
        ({"utterances": ["ERROR_NO_MATCH"]}, "Nothing was understood"),
        ({"utterances": ["ERROR_RECOGNIZER_BUSY"]}, "may be busy"),
        ({"utterances": ["ERROR_LANGUAGE_UNAVAILABLE"]}, "lack your language"),
        ({"utterances": ["ERROR_AUDIO"]}, "microphone could not record"),
        ({"utterances": ["ERROR_CLIENT"]}, "recogniser failed"),
        ({"utterances": ["ERROR_INSUFFICIENT_PERMISSIONS"]}, "Permissions > Microphone"),
        ({"has_recogniser": False}, "install a speech recogniser"),
        ({"utterances": ["ERROR_NETWORK"]}, "needs the network"),
        ({"denied": ["RECORD_AUDIO"]}, "Permissions > Microphone"),
        ({"outputs": {"termux-dialog": ""}}, "empty or broken"),
        ({"foreground": False}, "to the front"),
    ],
)
def test_a_failure_to_listen_names_its_cause(tensai, phone, voice, monkeypatch, state, reason):
    monkeypatch.setattr(speech, "LISTEN_SECONDS", 0.3 if "foreground" in state else 30)
    phone.set(**state)
    done = tensai("ask", "--listen")
    assert (done.code, done.out, phone.survivors()) == (1, "", [])
    assert reason in done.err


async def test_reading_starts_before_the_reply_ends_and_keeps_no_tool_waiting(session, phone):
    phone.set(hangs=["termux-tts-speak"])
    narrator = Narrator(session.chat())
    reading = asyncio.create_task(narrator.speak())
    narrator.hear(Text("One. Two. Th"))
    async with asyncio.timeout(30):
        while not phone.hung():
            await asyncio.sleep(0.02)
    await api.call("termux-torch", "on")
    reading.cancel()
    await asyncio.wait([reading])
    assert [each["stdin"] for each in phone.calls("termux-tts-speak")] == ["One.\n"]
    assert (phone.state["torch"], phone.survivors()) == (True, [])

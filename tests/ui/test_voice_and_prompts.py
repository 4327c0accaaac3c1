from tests.support.engine import call
from tests.support.ui import launch


async def test_r27_dictation_fills_the_box_and_cannot_allow(session, engine, phone):
    session.store.facts.add("I like tea")
    phone.set(utterances=["my tea", "allow"])
    engine.script(call("forget", fact="I like tea"))
    async with launch(session) as ui:
        await ui.press("ctrl+l")
        await ui.sees("over the network")
        assert phone.calls("termux-dialog") == []
        session.settings.update({"voice.listen": True, "tools.instant": False})
        await ui.type("forget")
        await ui.press("ctrl+l")
        await ui.until(lambda: ui.app.chat.prompt.text == "forget my tea")
        assert engine.requests == []
        await ui.press("enter")
        await ui.sees("Deny")
        await ui.tap("Dictate")
        await ui.until(lambda: ui.app.chat.prompt.text == "allow")
        await ui.press("enter")
        await ui.sees("A question is waiting")
        assert len(session.store.facts.all()) == 1


async def test_r27_stop_ends_the_reading_of_a_saved_prompts_reply(session, engine, phone):
    session.settings.update({"voice.speak": True, "prompts.count.prompt": "Count to {input}."})
    phone.set(hangs=["termux-tts-speak"])
    engine.script("One. Two. Three.")
    async with launch(session) as ui:
        await ui.send("/count three")
        assert engine.requests[0].messages[-1].content == "Count to three."
        await ui.until(phone.hung)
        await ui.tap("Stop")
        await ui.loses("Stop")
        assert [each["stdin"] for each in phone.calls("termux-tts-speak")] == ["One.\n"]
        assert phone.survivors() == []


async def test_r27_the_switches_show_their_warning(session):
    async with launch(session, size=(50, 60), command="settings") as ui:
        await ui.sees("may send what you say over the network")
        await ui.sees("may send each reply over the network")
        await ui.tap("Dictation")
        assert (session.settings["voice.listen"], session.settings["voice.speak"]) == (True, False)

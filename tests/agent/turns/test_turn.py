"""The turn loop, with a scripted model and everything else real."""

import asyncio
from contextlib import aclosing

import pytest

from tensai_tui.agent.events import Failed, Notice, Text, ToolCall, ToolResult
from tensai_tui.agent.prompt.request import BASE_PROMPT
from tensai_tui.engine.protocol import BadCall, EngineError, Finished, Ready, Thinking
from tensai_tui.errors import UsageError
from tests.support.engine import HANG, call
from tests.support.tools import FakeUser

GOOD, BAD = call("calculate", expression="1+1"), call("calculate", expression="1/0")
SUMS = [call("calculate", expression=f"1+{number}") for number in range(9)]


@pytest.fixture
def chat(session):
    return session.chat()


@pytest.fixture
def say(chat, engine):
    """`await say("hi", step, step…)` gives the turn's events."""

    async def say(text, *steps, user=None, to=chat):
        engine.script(*steps)
        return [event async for event in to.send(text, user or FakeUser(), instant=False).events()]

    return say


@pytest.fixture
def wordy(chat):
    """With instructions of its own, a chat gives the model the last word after every call."""
    chat.set_options(chat.options._replace(instructions="Be kind."))


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def statuses(events):
    return [result.status for result in of(ToolResult, events)]


def stored(chat):
    return [(each.role, each.content, each.ended) for each in chat.store.messages.page(chat.id)]


async def test_r1_a_model_without_tools_says_so_once_and_runs_none(say, engine):
    engine.ready = engine.ready._replace(tools=False)
    first, second = await say("hi", "Hello."), await say("go on", GOOD)
    (notice,) = of(Notice, first + second)
    assert "models.scripted.tools generic" in notice.text
    assert (first[-1].tools_offered, statuses(second)) == (0, ["denied"])
    assert notice.text not in str(engine.requests[-1])


async def test_r2_a_switched_off_tool_is_not_offered_and_cannot_run(say, engine, settings, phone):
    settings.set("tools.disabled", ["set_timer"])  # As another process would, mid-session.
    events = await say(
        "when the tea is in, time five minutes", call("set_timer", duration="5 min"), "Sorry."
    )
    names = {tool.name for tool in engine.requests[0].tools}
    assert "calculate" in names and not names & {"set_timer", "web_search"}
    assert (statuses(events), phone.opened, events[-1].tool_failed) == (["denied"], [], True)


async def test_r3_each_chat_has_its_own_switch(say, session, chat, engine):
    chat.set_options(chat.options._replace(tools=False))
    assert statuses(await say("1+1?", GOOD)) == ["denied"]
    await say("again", "Two.", to=session.chat(chat.id))
    await say("elsewhere", "Two.", to=session.chat())
    assert [bool(request.tools) for request in engine.requests] == [False, False, True]


async def test_r4_every_call_leaves_a_card(say, chat, engine):
    events = await say("go", [GOOD, call("nothing"), BadCall('{"name": ')], "Done.")
    assert [each.id for each in of(ToolCall, events)] == [
        each.id for each in of(ToolResult, events)
    ]
    cards = [each for each in chat.history() if each.role == "tool"]
    assert [each.card.status for each in cards] == statuses(events) == ["ok", "error", "error"]
    assert cards[0].card.arguments == GOOD.arguments
    assert [each.role for each in engine.requests[1].messages[-4:]] == [
        "assistant",
        *["tool"] * 3,
    ]


async def test_r5_only_a_first_message_goes_without_tools(say, engine):
    first = await say("Écris un poème", "La mer.")
    await say("Write another poem", "The sea.")
    assert [bool(request.tools) for request in engine.requests] == [False, True]
    assert first[-1].tools_offered == 0 and not of(Notice, first)


@pytest.mark.parametrize(
    ("steps", "may_call"),
    [
        ([BAD, BAD, "No."], [True, True, False]),
        ([BAD, call("web_search", query="a"), "No."], [True, True, False]),
        ([BAD, GOOD, BAD, "No."], [True] * 4),
        ([*SUMS[:5], "Two."], [True] * 5 + [False]),
        ([GOOD, GOOD, "Two."], [True, True, False]),
    ],
)
@pytest.mark.usefixtures("wordy")
async def test_r6_tools_end_after_two_failures_a_repeat_or_five_steps(say, engine, steps, may_call):
    await say("go", *steps)
    assert [request.may_call for request in engine.requests] == may_call
    await say("again", "Yes.")
    assert engine.requests[-1].may_call


async def test_r6_a_model_that_calls_anyway_is_refused(say, engine, wordy):
    assert statuses(await say("go", *SUMS)) == ["ok"] * 5 + ["denied"]
    assert len(engine.requests) == 6


async def test_r6_an_action_is_not_repeated_in_one_reply(say, phone, wordy):
    ten, same, other = (call("set_timer", duration=d) for d in ("10 min", "600 seconds", "5 min"))
    await say(
        "timers: ten minutes for rice, five minutes for eggs", [ten, ten, same, other], "Set."
    )
    assert len(phone.opened) == 2
    await say("once more", ten, "Set.")
    assert len(phone.opened) == 3


async def test_r7_one_budget_covers_the_reply_on_top_of_its_length(say, chat, engine):
    chat.set_options(chat.options._replace(thinking=True, max_tokens=100))
    step = [Thinking("Hm"), GOOD, Finished("stop", output_tokens=210, thinking_tokens=200)]
    await say("1+1?", step, "Two.")
    await say("word " * 25 + "1 and 2", "Three.")
    budgets = [(request.thinking_budget, request.max_tokens) for request in engine.requests]
    assert budgets == [(256, 100), (56, 90), (1024, 100)]


async def test_r7_thinking_is_off_by_default(say, engine):
    await say("word " * 25 + "1 and 2", "Three.")
    assert not engine.requests[0].thinking


async def test_r8_a_refusal_is_not_asked_again(say, store):
    store.facts.add("I like tea")
    user, steps = FakeUser(allow=False), [call("forget", fact=each) for each in ("tea", "my tea")]
    assert statuses(await say("forget", *steps, "Kept.", user=user)) == ["denied"] * 2
    assert len(user.questions) == len(store.facts.all()) == 1


async def test_r8_stop_cancels_a_waiting_question(say, chat, store):
    store.facts.add("I like tea")
    user, asked = FakeUser(), asyncio.Event()
    user.confirm = lambda *question: asked.set() or asyncio.Event().wait()
    turn = asyncio.create_task(say("forget", [call("forget", fact="tea"), GOOD], user=user))
    await asked.wait()
    turn.cancel()
    await asyncio.wait([turn])
    assert [ended for _role, _text, ended in stored(chat)] == ["stop", "cancelled", "cancelled"]
    assert len(store.facts.all()) == 1


async def test_r10_memory_is_fixed_for_a_chat_until_a_forget(say, session, engine):
    session.store.facts.add("I like tea")
    await say("Oslo is home", call("remember", fact="I live in Oslo"))
    assert "tea" in engine.requests[-1].memory and "Oslo" not in engine.requests[-1].memory
    other = session.chat()
    await say("drop it", call("forget", fact="tea"), to=other)
    await say("thanks", "Welcome.", to=other)
    assert "tea" in engine.requests[-2].memory and "tea" not in engine.requests[-1].memory
    assert "Oslo" in engine.requests[-1].memory
    await say("and here?", "Gone too.")
    assert engine.requests[-1].memory == ""


async def test_r15_what_belongs_to_a_chat_stays_out_of_the_shared_prefix(
    say, session, chat, engine
):
    session.settings.set("instructions", "Call me Jo.")
    await say("hi", "Hello.", to=session.chat())
    session.store.facts.add("I like tea")
    chat.set_options(chat.options._replace(instructions="Rhyme."))
    await say("1+1?", "Two.")
    plain, own = engine.requests
    for shared in ("system", "tools", "tool_rules", "examples"):
        assert getattr(own, shared) == getattr(plain, shared)
    assert own.system.index(BASE_PROMPT) < own.system.index("Call me Jo.")
    assert "Rhyme." in own.preface and "I like tea" in own.memory


async def test_r19_an_event_is_stored_before_it_is_seen(chat, engine, store):
    engine.script(["Once", " upon", HANG])
    async with aclosing(chat.send("hi", FakeUser()).events()) as events:
        assert store.messages.page(chat.id)[0].content == "hi"
        for whole in ("Once", "Once upon"):
            assert isinstance(await anext(events), Text)
            assert store.messages.page(chat.id)[-1].content == whole
    assert stored(chat)[-1] == ("assistant", "Once upon", "cancelled")


@pytest.mark.parametrize(
    ("end", "reason"), [(Finished("length"), "length"), (EngineError("!"), "error")]
)
async def test_r19_a_cut_reply_is_marked_and_the_chat_goes_on(say, chat, engine, end, reason):
    events = await say("one", ["Once", end])
    assert (events[-1].reason, len(of(Failed, events))) == (reason, reason == "error")
    assert stored(chat)[1] == ("assistant", "Once", reason)
    await say("two", EngineError("!"))
    await say("three", "Fine.")
    roles = [message.role for message in engine.requests[-1].messages]
    assert roles == ["user", "assistant", "user", "assistant", "user"]


async def test_r20_old_turns_leave_the_prompt_but_not_the_history(say, chat, engine):
    await say("one", "1")
    await say("two", "2")
    events = await say("three", [Ready(True, True, 4096, dropped_turns=1), "3"])
    await say("Write a poem", "4")
    assert [notice.code for notice in of(Notice, events)] == ["context_trimmed"]
    prompt = [message.content for message in engine.requests[-1].messages]
    assert prompt == ["two", "2", "three", "3", "Write a poem"]
    assert stored(chat)[0] == ("user", "one", "stop")


async def test_an_edit_replaces_what_follows(say, chat, engine):
    await say("one", "1")
    await say("two", "2")
    engine.script("Uno")
    async for _event in chat.resend(chat.history()[0].id, FakeUser(), "uno").events():
        pass
    assert stored(chat) == [("user", "uno", "stop"), ("assistant", "Uno", "stop")]


@pytest.mark.parametrize("text", [" \n", "é" * 500_001], ids=len)
def test_an_empty_or_huge_message_makes_no_chat(chat, store, text):
    with pytest.raises(UsageError):
        chat.send(text, FakeUser())
    assert store.chats.recent() == []

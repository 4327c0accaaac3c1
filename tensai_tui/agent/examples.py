"""Exchanges that show the generic tool prompt at work. None is an evaluation case."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from tensai_tui.agent.routing.hints import SWITCHED_OFF, label_hint
from tensai_tui.engine.protocol import (
    WORDS,
    AssistantMessage,
    Message,
    PastCall,
    ToolMessage,
    UserMessage,
)


class _Example(NamedTuple):
    prompt: str
    #: Its hint. Some are unsure or wrong, so that the model learns to judge for itself.
    likely: str
    calls: dict[str, dict[str, Any]]
    result: str = ""
    reply: str = ""


# fmt: off
_EXAMPLES = (
    _Example("Wake me at 6h45 on weekdays", "set_alarm",
             {"set_alarm": {"time": "6h45", "days": "weekdays"}}),
    _Example("Who wrote Hamlet?", "reply", {}, reply="William Shakespeare."),
    _Example("Tell Anna I'm on my way", "reply or draft_sms",
             {"draft_sms": {"to": "Anna", "body": "I'm on my way"}}),
    _Example("Pourquoi mon réveil sonne si fort ?", "set_alarm or reply", {},
             reply="Son volume est au maximum."),
    _Example("Am I free on Monday?", "read_calendar", {"read_calendar": {"day": "Monday"}}),
    _Example("Dis à Léo que je pars", "draft_sms", {"draft_sms": {"to": "Léo", "body": "Je pars"}}),
    _Example("Will it rain in Oslo on Friday?", "weather",
             {"weather": {"place": "Oslo", "day": "Friday"}}),
    _Example("Il fait froid dehors ?", "weather", {"weather": {}}),
    _Example("Who won last night?", SWITCHED_OFF, {},
             reply="I can't: that tool is off. See Settings > Tools."),
    _Example("Réveil à 7h15 et minuteur 10 min", "set_alarm and set_timer",
             {"set_alarm": {"time": "7h15"}, "set_timer": {"duration": "10 min"}}),
    _Example("Add dentist on Friday at 3pm", "add_event or set_alarm",
             {"add_event": {"title": "Dentist", "when": "Friday at 3pm"}}),
    _Example("What's 52 times 341?", "calculate", {"calculate": {"expression": "52 * 341"}},
             "52 * 341 = 17732", "52 * 341 = 17732."),
)
# fmt: on


def examples(offered: Collection[str]) -> Iterator[Message]:
    """Those that name no other tool than the offered ones (R2)."""
    for example in _EXAMPLES:
        likely = [step.split(" or ") for step in example.likely.split(" and ")]
        named = {label for step in likely for label in step} - {WORDS, SWITCHED_OFF}
        if not named <= set(offered) or (
            example.likely == SWITCHED_OFF and "web_search" in offered
        ):
            continue
        yield UserMessage(example.prompt, tool_note=label_hint(likely))
        if calls := tuple(PastCall(name, given) for name, given in example.calls.items()):
            yield AssistantMessage(calls=calls)
        if example.result:
            yield ToolMessage(example.result, tool_note=label_hint([]))
        if example.reply:
            yield AssistantMessage(example.reply)

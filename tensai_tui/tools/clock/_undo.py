"""Taking back an alarm or a timer, as far as Clock allows."""

from datetime import datetime

from tensai_tui.i18n import _
from tensai_tui.store.alarms import SetAlarm
from tensai_tui.store.records import Values
from tensai_tui.store.timers import Timer
from tensai_tui.tools import Card, Context
from tensai_tui.tools.clock._clock_app import intent
from tensai_tui.tools.clock._clock_changes import Coming, leave_to_user, set_again, switch_off
from tensai_tui.tools.launch import launch


async def take_back(ctx: Context, card: Card, values: Values) -> str:
    if "started" in values:
        return await _timer(ctx, card, values)
    ends = {first: datetime.fromisoformat(last) for first, last in values.get("ended", ())}
    sentences = [
        await set_again(ctx, card, at, alarm, ends.get(alarm.first))
        for at, alarm in _coming(ctx, values, "cancelled")
    ]
    # Clock comes in front, and Android would drop a second request.
    if len(unwanted := _coming(ctx, values, "set")) > 1:
        sentences.append(await leave_to_user(ctx, card, unwanted))
    elif unwanted:
        sentences.append(await switch_off(ctx, card, *unwanted[0]))
    return " ".join(sentences) or _("There was nothing left to undo for that.")


def _coming(ctx: Context, values: Values, change: str) -> list[Coming]:
    alarms = (SetAlarm(*each) for each in values.get(change, ()))
    return [(at, alarm) for alarm in alarms if (at := alarm.next_ring(ctx.now))]


async def _timer(ctx: Context, card: Card, values: Values) -> str:
    timer = Timer(*values["started"][0])
    if timer.left(ctx.timestamp) <= 0:
        return _("There was nothing left to undo for that.")
    done = _("I can't stop a running timer: stop it in Clock.")
    if "manage_clock" in ctx.enabled:
        await launch(card, intent("SHOW_TIMERS"))
        done = _("I can't stop a running timer, so I asked Clock to show it: stop it there.")
    ctx.store.timers.remove(timer)
    for each in values.get("replaced", ()):
        ctx.store.timers.add(Timer(*each), ctx.chat_id if ctx.chat_store.saved else "")
    return done

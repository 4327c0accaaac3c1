from typing import Literal

from tensai_tui.i18n import N_, _
from tensai_tui.store.records import Back
from tensai_tui.tools import (
    Card,
    Checks,
    Context,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    Trial,
    tool,
)

_TOPICS = {
    "all": N_("everything"),
    "battery": N_("battery"),
    "storage": N_("storage"),
    "memory": N_("memory"),
    "model": N_("make and model"),
}


@tool(
    Level.LOCAL,
    title=N_("Device information"),
    offer=N_("Check the phone[ ({summary})]?"),
    help=N_("Battery, model, Android version, memory and storage, with no identifier."),
    slash=Slash("device"),
    checks=Checks(
        trial=Trial(10, {}, N_("Reads the battery level."), N_("Is that right?")),
        scoring=Scoring(details=("about",)),
    ),
)
def device_info(
    ctx: Context, about: Literal["all", "battery", "storage", "memory", "model"] = "all"
) -> Plan:
    """Battery, storage, memory and model of this phone."""
    from tensai_tui.tools.device._device import describe

    return Plan({"about": about}, lambda card: describe(about), summary=_(_TOPICS[about]))


@tool(
    Level.LOCAL,
    title=N_("Torch"),
    offer={
        "on": N_("Turn the torch on?"),
        "off": N_("Turn the torch off?"),
    },
    help=N_("Turns the flashlight on or off."),
    slash=Slash("torch", "on"),
    needs=("termux-torch",),
    action=True,
    phrasing=Phrasing(asks={"state": N_("On or off?")}),
    checks=Checks(
        trial=Trial(
            40,
            {"state": "on"},
            N_("Turns the torch on, then off."),
            N_("Is the light on?"),
            undo={"state": "off"},
        )
    ),
)
def torch(ctx: Context, state: Literal["on", "off"]) -> Plan:
    """Turn the flashlight on or off."""
    from tensai_tui.language.orders import torch_state
    from tensai_tui.termux import api
    from tensai_tui.tools.device._device import refuse_other_devices

    refuse_other_devices(ctx)
    if ctx.sentence:
        state = torch_state(ctx.sentence) or state

    async def switch(card: Card) -> str:
        await api.call("termux-torch", state)
        card.back = Back("device", [], {"torch": "off" if state == "on" else "on"})
        # With no flash or a busy camera the command looks just the same.
        if state == "on":
            return _("Asked Android to turn the torch on.")
        return _("Asked Android to turn the torch off.")

    summary = _("turn on") if state == "on" else _("turn off")
    return Plan({"state": state}, switch, summary=summary)

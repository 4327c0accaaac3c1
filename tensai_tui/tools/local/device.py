from typing import Literal

from tensai_tui.i18n import N_, _
from tensai_tui.tools import Context, Level, Slash, tool


@tool(
    Level.LOCAL,
    title=N_("Device information"),
    help=N_("Battery, model, Android version, memory and storage, with no identifier."),
    slash=Slash("device"),
)
async def device_info(ctx: Context) -> str:
    """Battery, storage, memory and model of this phone."""
    from tensai_tui.tools.local._device import describe

    ctx.understood()
    return await describe()


@tool(
    Level.LOCAL,
    title=N_("Torch"),
    help=N_("Turns the flashlight on or off."),
    slash=Slash("torch", "on"),
    needs=("termux-torch",),
    action=True,
)
async def torch(ctx: Context, state: Literal["on", "off"]) -> str:
    """Turn the flashlight on or off."""
    from tensai_tui.language.orders import torch_state
    from tensai_tui.termux import api

    if ctx.said:
        state = torch_state(ctx.said[-1]) or state
    ctx.understood(state=state)
    await api.call("termux-torch", state)
    # With no flash or a busy camera the command looks just the same.
    if state == "on":
        return _("Asked Android to turn the torch on.")
    return _("Asked Android to turn the torch off.")

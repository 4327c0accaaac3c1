"""Putting back the torch, the volume, the brightness and the clipboard."""

from tensai_tui.i18n import _
from tensai_tui.store.records import Values
from tensai_tui.termux import api
from tensai_tui.tools import Card, Context
from tensai_tui.tools.device._levels import plan_brightness, restore_volume


async def take_back(ctx: Context, card: Card, values: Values) -> str:
    if "stream" in values:
        return await restore_volume(values["stream"], values["step"])
    if "brightness" in values:
        return await _brightness(card, values["brightness"])
    if "copied" in values:
        return await _clipboard(values["copied"])
    await api.call("termux-torch", values["torch"])
    if values["torch"] == "on":
        return _("Asked Android to turn the torch on.")
    return _("Asked Android to turn the torch off.")


async def _brightness(card: Card, percent: int) -> str:
    """`percent` is 0 if it is not known."""
    done = await plan_brightness(f"{percent}%" if percent else "auto").result(card)
    return done if percent else f"{done} {_('I cannot read what it was.')}"


async def _clipboard(copied: str) -> str:
    if (await api.call("termux-clipboard-get")).strip() != copied.strip():
        return _("I can no longer see that text on the clipboard, so I left it alone.")
    await api.call("termux-clipboard-set", stdin="")
    return _("Emptied the clipboard. I did not keep what it held before.")

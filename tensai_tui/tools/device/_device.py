"""This phone as a device. Nothing here sets it apart from another of its model."""

import os
import platform
import shutil
from pathlib import Path

from tensai_tui.i18n import N_, _
from tensai_tui.language.lexicon import grammar
from tensai_tui.language.phrase import MAX_LENGTH
from tensai_tui.termux import api, hardware, system
from tensai_tui.termux.process import TermuxError
from tensai_tui.text import words
from tensai_tui.tools import Context, ToolError
from tensai_tui.waiting import in_thread

_PROPERTIES = ("ro.product.manufacturer", "ro.product.model", "ro.build.version.release")
_STATUSES = {
    "CHARGING": N_("charging"),
    "DISCHARGING": N_("not charging"),
    "NOT_CHARGING": N_("not charging"),
    "FULL": N_("fully charged"),
}


def refuse_other_devices(ctx: Context) -> None:
    """Asked to dim the bedroom or mute the television, a small model takes the nearest tool."""
    *earlier, said = (" ".join(words(text[:MAX_LENGTH])) for text in [*ctx.said[-3:], ctx.sentence])
    others = grammar(r"\b<other_device>\b").findall(said)
    # Just after the torch was named, "the light" is the torch.
    is_torch = all(grammar(r"\b<torch>$").search(other) for other in others)
    if others and not grammar(r"\b<own_device>\b").search(" ".join([said, *earlier * is_torch])):
        problem = _(
            "I can't control lights or other devices: only this phone's torch, screen and sound."
        )
        raise ToolError(problem)


async def _battery() -> str:
    if not shutil.which("termux-battery-status"):
        fix = _("Run pkg install termux-api and install the Termux:API app.")
        return _("Battery level unknown.") + " " + fix if system.is_termux() else ""
    try:
        battery = await api.call_json("termux-battery-status")
    except TermuxError as error:
        return _("Battery level unknown.") + " " + error.message
    if not isinstance(battery, dict) or "percentage" not in battery:
        return _("Battery level unknown.")
    facts = [_("{percent}%").format(percent=battery["percentage"])]
    if battery.get("status") in _STATUSES:
        facts.append(_(_STATUSES[battery["status"]]))
    if isinstance(temperature := battery.get("temperature"), int | float):
        facts.append(f"{temperature:.0f} °C")
    return _("Battery: {facts}.").format(facts=", ".join(facts))


def _machine() -> dict[str, str]:
    if system.is_termux():
        maker, model, release = map(system.getprop, _PROPERTIES)
        name = model if model.lower().startswith(maker.lower()) else f"{maker} {model}"
        facts = [name.strip(), f"Android {release}".strip()]
    else:
        facts = [platform.system(), platform.machine()]
    disk = shutil.disk_usage(Path.home())
    return {
        "model": _("Device: {facts}.").format(facts=", ".join(filter(None, facts))),
        "storage": _("Storage: {free:.1f} GB free of {total:.0f} GB.").format(
            free=disk.free / 1e9, total=disk.total / 1e9
        ),
        "memory": _("Memory: {total:.0f} GB. Processor cores: {cores}.").format(
            total=hardware.total_ram() / 1e9, cores=os.cpu_count()
        ),
    }


async def describe(about: str) -> str:
    if about == "battery":
        return await _battery() or _("Battery level unknown.")
    if about != "all":
        return (await in_thread(_machine))[about]
    battery, machine = await _battery(), await in_thread(_machine)
    return "\n".join(filter(None, [battery, *machine.values()]))

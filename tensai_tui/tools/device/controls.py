from typing import Annotated, Literal

from tensai_tui.i18n import N_, _
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    ToolError,
    Trial,
    tool,
)

_KEYS = {
    "play": N_("resume"),
    "pause": N_("pause"),
    "next": N_("skip to the next track"),
    "previous": N_("go back a track"),
    "stop": N_("stop playing"),
}


def _is_amount(text: str) -> bool:
    from tensai_tui.language.levels import is_amount

    return is_amount(text)


@tool(
    Level.PHONE,
    title=N_("Volume"),
    offer=N_("Change the volume[: {summary}]?"),
    help=N_("Changes the volume of media, the ringer, alarms, notifications or calls."),
    slash=Slash("volume", "40%", r"(?P<stream><stream>) (?P<level>.+)"),
    needs=("termux-volume",),
    action=True,
    phrasing=Phrasing(
        asks={"level": N_("Louder, quieter, or to what percentage?")}, slots={"amount": _is_amount}
    ),
    model=ForModel(inferred=("level", "stream")),
    checks=Checks(
        trial=Trial(
            42,
            {"level": "mute"},
            N_("Mutes media, then puts the volume back."),
            N_("Is that right?"),
            undo={"level": "unmute"},
        ),
        scoring=Scoring(details=("stream",)),
    ),
)
def set_volume(
    ctx: Context,
    level: Annotated[str, "up, down, mute, unmute, max or 40%"],
    stream: Annotated[str, "media, ring or alarm"] = "",
) -> Plan:
    """Change this phone's volume."""
    from tensai_tui.tools.device._device import refuse_other_devices
    from tensai_tui.tools.device._levels import plan_volume

    refuse_other_devices(ctx)
    return plan_volume(level, stream)


@tool(
    Level.PHONE,
    title=N_("Brightness"),
    offer=N_("Change the brightness[: {summary}]?"),
    help=N_("Dims or brightens the screen."),
    slash=Slash("brightness", "30%"),
    needs=("termux-brightness",),
    action=True,
    care=Care(permission=N_("Modify system settings")),
    phrasing=Phrasing(asks={"level": N_("Brighter, dimmer, or to what percentage?")}),
    model=ForModel(inferred=("level",)),
    checks=Checks(
        trial=Trial(
            44,
            {"level": "max"},
            N_("Sets the screen to full brightness, then to automatic."),
            N_("Is the screen at its brightest?"),
            undo={"level": "auto"},
        )
    ),
)
def set_brightness(ctx: Context, level: Annotated[str, "up, down, auto, max or 40%"]) -> Plan:
    """Change this phone's screen brightness."""
    from tensai_tui.tools.device._device import refuse_other_devices
    from tensai_tui.tools.device._levels import plan_brightness

    refuse_other_devices(ctx)
    return plan_brightness(level)


@tool(
    Level.PHONE,
    title=N_("Playback"),
    offer={
        "play": N_("Resume playing?"),
        "pause": N_("Pause what is playing?"),
        "next": N_("Skip to the next track?"),
        "previous": N_("Go back a track?"),
        "stop": N_("Stop playing?"),
    },
    help=N_("Pauses, resumes or skips what is playing, on Android 11 and later."),
    slash=Slash("media", "pause"),
    needs=("cmd",),
    action=True,
    phrasing=Phrasing(asks={"action": N_("What should the player do?")}),
    checks=Checks(
        trial=Trial(
            125,
            {"action": "pause"},
            N_("Pauses the music, if some is playing."),
            N_("Did it pause?"),
        )
    ),
)
def control_media(
    ctx: Context, action: Literal["play", "pause", "next", "previous", "stop"]
) -> Plan:
    """Pause, resume or skip what is playing."""
    from tensai_tui.termux.process import run
    from tensai_tui.tools.device._device import refuse_other_devices

    refuse_other_devices(ctx)

    async def press(card: Card) -> str:
        done = await run(["cmd", "media_session", "dispatch", action], timeout=6)
        # It prints nothing when it works, and some of its failures exit 0.
        if done.code or (done.stdout + done.stderr).strip():
            problem = _("This phone does not let Termux press media keys. It needs Android 11.")
            raise ToolError(problem)
        return _("Asked the player to {action}.").format(action=_(_KEYS[action]))

    return Plan({"action": action}, press, summary=_(_KEYS[action]))

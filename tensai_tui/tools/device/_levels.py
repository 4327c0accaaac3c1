"""Setting the volume, which can be read back, and the brightness, which cannot."""

import math
import time
from contextlib import suppress

from tensai_tui import paths
from tensai_tui.i18n import N_, _
from tensai_tui.language.levels import Setting, parse_level
from tensai_tui.language.lexicon import meaning_of
from tensai_tui.store.records import Back
from tensai_tui.termux import api
from tensai_tui.termux.process import TermuxError, command_failed
from tensai_tui.text import words
from tensai_tui.tools import Card, Plan, Question, ToolError
from tensai_tui.tools.launch import launch

_STREAMS = {
    "music": N_("media"),
    "ring": N_("ringer"),
    "alarm": N_("alarm"),
    "notification": N_("notifications"),
    "call": N_("calls"),
}
_WORDS = {
    "up": N_("up"),
    "down": N_("down"),
    "mute": N_("mute"),
    "unmute": N_("unmute"),
    "auto": N_("automatic"),
}
# Percentages.
_VOLUME_STEP, _UNMUTED = 10, 40
_BRIGHTNESS_STEP, _DIM, _BRIGHT = 20, 25, 80
#: After this long, the user may well have moved the brightness themselves.
_BRIGHTNESS_SECONDS = 600
# Never 0, which turns some screens black.
_LOWEST_LEVEL, _HIGHEST_LEVEL = 1, 255
_PERMISSION_PAGE = "android.settings.action.MANAGE_WRITE_SETTINGS"


def _keep(name: str, value: int) -> None:
    with suppress(OSError):
        paths.write_atomically(paths.cache_dir() / f"level-{name}", str(value).encode())


def _kept(name: str, seconds: float = float("inf")) -> int:
    """What `_keep` was last given within that time, or 0."""
    file = paths.cache_dir() / f"level-{name}"
    try:
        return int(file.read_text()) if time.time() - file.stat().st_mtime < seconds else 0
    except (OSError, ValueError):
        return 0


def _summary(setting: Setting) -> str:
    word = _(_WORDS[setting.word]) if setting.word else ""
    if setting.percent is None:
        return word
    return f"{word} {_('{percent}%').format(percent=setting.percent)}".strip()


def plan_volume(level: str, stream: str) -> Plan:
    setting, name = parse_level(level), meaning_of("stream", " ".join(words(stream)) or "music")
    if not name:
        raise Question(_("Which volume?"), "stream", [_(each) for each in _STREAMS.values()])
    if setting.word == "auto":
        raise Question(_("Louder, quieter, or to what percentage?"), "level")
    summary = _summary(setting) + f" ({_(_STREAMS[name])})" * (name != "music")
    values = {"level": str(setting), "stream": name if stream else ""}
    return Plan(values, lambda card: _set_volume(card, setting, name), summary=summary)


async def _read_volume(stream: str) -> tuple[int, int]:
    """The step that it is at, and the highest."""
    try:
        (found,) = (
            each for each in await api.call_json("termux-volume") if each["stream"] == stream
        )
        return int(found["volume"]), max(int(found["max_volume"]), 1)
    except (KeyError, TypeError, ValueError):
        raise api.garbled() from None


def _volume_step(setting: Setting, stream: str, now: int, top: int) -> int:
    def steps(percent: int) -> int:
        return max((percent * top + 50) // 100, min(percent, 1))

    if setting.word == "unmute":
        return now or min(_kept(stream), top) or steps(_UNMUTED)
    if setting.word in ("up", "down"):
        change = steps(_VOLUME_STEP if setting.percent is None else setting.percent)
        return min(now + change, top) if setting.word == "up" else max(now - change, 0)
    return _towards(setting.way, now, steps(setting.percent or 0))


def _towards(way: str, now: int, goal: int) -> int:
    """Asked to go down, a level never goes up, whatever number came with it."""
    return {"up": max(now, goal), "down": min(now, goal)}.get(way, goal)


async def _set_volume(card: Card, setting: Setting, stream: str) -> str:
    before, top = await _read_volume(stream)
    done = await _move_volume(stream, before, _volume_step(setting, stream, before, top), top)
    card.back = Back("device", [], {"stream": stream, "step": before})
    return done


async def restore_volume(stream: str, step: int) -> str:
    now, top = await _read_volume(stream)
    return await _move_volume(stream, now, step, top)


async def _move_volume(stream: str, before: int, wanted: int, top: int) -> str:
    after = before
    if wanted != before:
        if not wanted:
            _keep(stream, before)
        await api.call("termux-volume", stream, str(wanted))
        after, top = await _read_volume(stream)  # A refusal looks just like a success.
    percent = round(after * 100 / top)
    level = _("{percent}% ({step} of {top})").format(percent=percent, step=after, top=top)
    facts = {"stream": _(_STREAMS[stream]), "level": level}
    if after == before != wanted:
        problem = _(
            "Android left the volume ({stream}) at {level}. Some volumes have a minimum, or are "
            "tied to Do Not Disturb: try the volume keys."
        )
        raise ToolError(problem.format(**facts))
    if after == before:
        return _("Volume ({stream}) is already at {level}.").format(**facts)
    done = _("Volume ({stream}) is now at {level}.").format(**facts)
    if stream == "music" and not after:
        return done + " " + _("The ringer and alarms are unchanged.")
    return done


def plan_brightness(level: str) -> Plan:
    setting = parse_level(level)
    if setting.word in ("mute", "unmute"):
        raise Question(_("Brighter, dimmer, or to what percentage?"), "level")

    async def act(card: Card) -> str:
        last = _kept("brightness", _BRIGHTNESS_SECONDS)
        back = Back("device", [], {"brightness": last})
        if setting.word == "auto":
            await _send_brightness(card, "auto")
            card.back = back if last else None
            _keep("brightness", 0)
            return _("Asked Android to set the brightness automatically.")
        percent = min(max(_brightness(setting, last), 1), 100)
        await _send_brightness(card, str(_screen_level(percent)))
        card.back = back
        _keep("brightness", percent)
        done = _("Asked Android to set the brightness to {percent}%, with automatic mode off.")
        is_blind = setting.word and not last
        return done.format(percent=percent) + f" {_('I cannot read what it was.')}" * bool(is_blind)

    return Plan({"level": str(setting)}, act, summary=_summary(setting))


def _brightness(setting: Setting, last: int) -> int:
    """`last` is 0 if it is not known."""
    if not setting.word:
        return _towards(setting.way if last else "", last, setting.percent or 0)
    is_up = setting.word == "up"
    if not last:
        return _BRIGHT if is_up else _DIM
    step = _BRIGHTNESS_STEP if setting.percent is None else setting.percent
    return last + step if is_up else last - step


def _screen_level(percent: int) -> int:
    """The level at which Android's slider shows `percent`. Its curve is hybrid log-gamma."""
    place = percent / 100
    if place <= 0.5:
        twelfths = (2 * place) ** 2
    else:
        twelfths = math.exp((place - 0.55991073) / 0.17883277) + 0.28466892
    return round(_LOWEST_LEVEL + (_HIGHEST_LEVEL - _LOWEST_LEVEL) * twelfths / 12)


async def _send_brightness(card: Card, value: str) -> None:
    answer = (await api.call("termux-brightness", value)).strip()
    if "WRITE_SETTINGS" in answer:
        problem = _("Termux:API may not change the brightness.")
        raise TermuxError(f"{problem} {await _ask_permission(card)}", code="permission")
    if answer:
        raise command_failed("termux-brightness", answer)


async def _ask_permission(card: Card) -> str:
    """Termux:API fails to open the page itself. Gives what the user has to do."""
    try:
        await launch(card, ["-a", _PERMISSION_PAGE, "-d", "package:com.termux.api"])
    except TermuxError:
        return _(
            "Allow it in Settings > Apps > Special app access > Modify system settings, "
            "then ask again."
        )
    return _("Asked Android to open Modify system settings: allow it there, then ask again.")

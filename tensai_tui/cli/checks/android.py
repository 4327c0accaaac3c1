"""Termux, its API app, and the Android settings that get in the way."""

import asyncio
import re
import shutil

from tensai_tui import paths
from tensai_tui.cli.checks.finding import Finding, Findings
from tensai_tui.i18n import _
from tensai_tui.reminders import alarms, sleeper
from tensai_tui.reminders.keeper import Keeper, job
from tensai_tui.reminders.ringer import from_behind
from tensai_tui.store import Store
from tensai_tui.termux import api, notifications, system
from tensai_tui.termux.process import TermuxError

_OLDEST_TERMUX = (0, 118, 2)
_ANDROID_12, _ANDROID_12L, _ANDROID_14 = 31, 32, 34
_STORES = {"f-droid": "F-Droid", "github": "GitHub"}


def termux() -> Findings:
    version = system.version()
    numbers = tuple(map(int, re.findall(r"\d+", version)[:3]))
    if system.build() == "play":
        problem = _(
            "The Google Play build cannot set timers or alarms. Install Termux from F-Droid or "
            "GitHub; back up first, as switching erases Termux's files."
        )
        yield Finding("problem", problem)
    elif not numbers:
        yield Finding("note", _("Its version is unknown here. Run this in Termux itself."))
    elif numbers < _OLDEST_TERMUX:
        problem = _("{version} is old, and timers and alarms may fail. Update to 0.118.2 or later.")
        yield Finding("problem", problem.format(version=version))
    else:
        yield Finding("ok", f"{version} {_STORES.get(system.build(), '')}".strip())
    if not shutil.which("am"):
        yield Finding("problem", _("Phone actions need am. Run: pkg install termux-am"))


def termux_api() -> Findings:
    if shutil.which("termux-battery-status"):
        asyncio.run(api.call_json("termux-battery-status"))  # It needs no permission.
        yield Finding("ok", _("It answers."))
    else:
        yield Finding("problem", _("Its commands are missing. Run: pkg install termux-api"))


def process_killer() -> Findings:
    level = system.getprop("ro.build.version.sdk")
    sdk = int(level) if level.isdecimal() else _ANDROID_14
    if sdk < _ANDROID_12:
        yield Finding("ok", _("This Android has none."))
        return
    cause = _(
        "Android kills Termux's processes when they are many or busy, and you then see "
        '"signal 9". Your chats are kept.'
    )
    if sdk >= _ANDROID_14:
        fix = _('To stop it: Settings > Developer options > "Disable child process restrictions".')
    elif sdk >= _ANDROID_12L:
        command = "adb shell settings put global settings_enable_monitor_phantom_procs false"
        fix = _("To stop it, from a computer: {command}").format(command=command)
    else:
        fix = _("Android 12 has no switch for it: keep few Termux sessions open.")
    yield Finding("note", f"{cause} {fix}")


def overlay() -> Findings:
    note = _(
        "While Termux is not in front, as over SSH, Android silently drops timers, drafts and "
        'links. To allow them: Settings > Apps > Termux > "Display over other apps".'
    )
    yield Finding("note", note)


def _clock_alarms() -> Finding:
    if system.build() == "play":
        return Finding("note", api.play_build_error().message)
    if not alarms.is_allowed():
        note = _("Clock does not ring for them: reminders.ring is off, or Alarm is off or asks.")
        return Finding("note", note)
    try:  # No app takes this action, and am tests the permission before it looks for one.
        asyncio.run(from_behind(["-a", "tensai.intent.action.NOTHING"]))
    except TermuxError as error:
        if error.code == "background":
            note = _(
                "Clock's alarm is only set when you use tensai in the 24 hours before. To have it "
                'always: Settings > Apps > Termux > "Display over other apps".'
            )
            return Finding("note", note)
        if error.code != "no_app":
            return Finding("note", error.message)
    return Finding("ok", _("Clock's alarm can be set while tensai is closed."))


def reminders() -> Findings:
    """Each of the three ways in which one comes while tensai is closed."""
    is_awaited = lacks_sleeper = False
    if paths.database_file().exists():
        with Store() as store:
            keeper = Keeper(store)
            is_awaited, lacks_sleeper = keeper.is_awaited(), keeper.lacks_sleeper()
    if not shutil.which("termux-job-scheduler"):
        problem = _("No notification can come for them. Run: pkg install termux-api")
        yield Finding("problem", problem)
        yield _clock_alarms()
        return
    if is_awaited and not asyncio.run(job().is_scheduled()):
        yield Finding("problem", _("Android has dropped their job. Open tensai to restore it."))
    elif is_awaited:
        yield Finding("ok", _("Android has their job."))
    if lacks_sleeper:
        note = _("Android has ended the process that posts them offline. Open tensai to start it.")
        yield Finding("note", note)
    elif sleeper.is_running():
        yield Finding("ok", _("A process waits to post the next one, even offline."))
    yield _clock_alarms()
    battery = _(
        "They can be hours late unless Termux and Termux:API have unrestricted battery use. "
        "They need notifications."
    )
    yield Finding("note", f"{battery} {notifications.how_to_allow()}")

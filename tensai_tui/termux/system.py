"""Where tensai runs. Imported at every start, so it loads nothing until it is asked."""

import os
import sys
import time
from typing import Literal

from tensai_tui import i18n


def is_termux() -> bool:
    # An sshd that was started at boot may hand on no TERMUX_VERSION.
    return (
        bool(version())
        or "/com.termux/" in os.environ.get("PREFIX", "")
        or sys.platform == "android"
    )


def version() -> str:
    """Termux's version, such as `0.118.3` or `googleplay.2026.02.11`; empty if unknown."""
    return os.environ.get("TERMUX_VERSION", "")


def build() -> Literal["play", "f-droid", "github", ""]:
    """Where this Termux came from; empty if it does not say."""
    if version().startswith("googleplay."):
        return "play"
    release = os.environ.get("TERMUX_APK_RELEASE") or os.environ.get("TERMUX_APP__APK_RELEASE")
    return "f-droid" if release == "F_DROID" else "github" if release == "GITHUB" else ""


def api_seems_installed() -> bool:
    """Whether Termux:API was there when the shell started. `api.installed` asks Android."""
    names = ("TERMUX_API_VERSION", "TERMUX_API_APP__VERSION_NAME")
    return build() == "play" or any(map(os.environ.get, names))


def prefix() -> str:
    """Where Termux's packages are installed."""
    return os.environ.get("PREFIX") or "/data/data/com.termux/files/usr"


def uptime() -> float:
    return time.clock_gettime(time.CLOCK_BOOTTIME)


def boot_time() -> float:
    """When the phone started, from its clocks: Android may deny the files of /proc that tell."""
    return time.time() - uptime()


def over_ssh() -> bool:
    return bool(os.environ.get("SSH_CONNECTION"))


def user_id() -> str:
    """The Android user that Termux runs as: not 0 in a work profile."""
    return os.environ.get("TERMUX__USER_ID") or "0"


def getprop(key: str) -> str:
    """An Android system property; empty if it is unset or cannot be read."""
    from tensai_tui.termux.process import TermuxError, run_blocking

    try:
        return run_blocking(["getprop", key], timeout=2).stdout.strip()
    except TermuxError:
        return ""


def use_language(setting: str) -> None:
    i18n.use(language if setting == "auto" else setting)


def language() -> str:
    """The language of the phone, or elsewhere of the locale, if tensai speaks it."""
    # Termux sets LANG to en_US whatever the phone speaks. A phone whose language was never
    # changed has only the factory's locale.
    keys = ("persist.sys.locale", "ro.product.locale") if is_termux() else ()
    variables = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, map(getprop, keys)), None) or next(filter(None, variables), "")
    code = locale[:2].lower()
    return code if code in i18n.LANGUAGES and not locale[2:3].isalpha() else "en"

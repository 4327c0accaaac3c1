"""A simulated phone: real executables on PATH, steered by a state file.

phone.set(denied=["READ_CONTACTS"])    # any key of DEFAULTS
phone.ssh(); phone.play_build(); phone.without_api(); phone.uninstall("am")
phone.opened     # the intents that reached the screen: action, data, type, component, extras
phone.calls("am"), phone.state["clipboard"], phone.survivors()
"""

import fcntl
import json
import os
import re
import shlex
import sys
import time
from pathlib import Path

from tests.support import phone_commands
from tests.support.simulated._boot import sitecustomize as boot_clock

ENVIRONMENT = {
    "TERMUX_VERSION": "0.118.3",
    "TERMUX_APK_RELEASE": "F_DROID",
    "TERMUX_API_VERSION": "0.53.0",
    "LANG": "en_US.UTF-8",
}

DEFAULTS = phone_commands.STATE | {
    # What steers the commands.
    "api": True,  # Without the Termux:API app, its commands hang.
    "play_companion": False,  # The Play build has found its own API app, and is connecting to it.
    "foreground": True,  # In the background, intents are dropped and the clipboard reads empty.
    "overlay": False,  # "Display over other apps".
    "already_open": False,
    "has_flash": True,
    "query_activities": True,
    "denied": [],  # READ_CONTACTS, ACCESS_FINE_LOCATION, POST_NOTIFICATIONS.
    "unhandled": [],  # Actions, categories and URI schemes that no app takes.
    "hangs": [],  # Commands that never answer.
    "outputs": {},  # Commands that print this instead, and exit 0.
    "fixes": ["network/last", "passive/last", "network/once", "gps/once"],
    "gives_up": False,  # With no fix, `-r once` ends with no output instead of hanging.
    "position": {"latitude": 48.858372, "longitude": 2.294481, "accuracy": 20.0, "elapsedMs": 5120},
    "battery": {
        "health": "GOOD",
        "plugged": "UNPLUGGED",
        "status": "DISCHARGING",
        "temperature": 29.5,
        "percentage": 76,
    },
    "properties": {
        "ro.product.manufacturer": "Google",
        "ro.product.model": "Pixel 7a",
        "ro.build.version.release": "15",
        "ro.build.version.sdk": "35",
        "ro.soc.model": "GS201",
        "ro.serialno": "SERIAL0123456",
        "persist.sys.timezone": "Europe/Paris",
        "persist.sys.locale": "en-GB",
    },
    "contacts": [
        {"name": "Ana", "number": "+33 6 39 98 00 01"},
        {"name": "Maman portable", "number": "06 39 98 00 02"},
        {"name": "Marc Dupont", "number": "+33 6 39 98 00 03"},
        {"name": "Marc Lefèvre", "number": "06.39.98.00.04"},
        {"name": "Élodie Martin", "number": "+33 6 39 98 00 05"},
        {"name": "Jean-Pierre Roux", "number": "06 39 98 00 06"},
        {"name": "Jeanne", "number": "06 39 98 00 07"},
        {"name": "Sam Carter", "number": "(202) 555-0108"},
    ],
    "apps": [
        "com.android.chrome/com.google.android.apps.chrome.Main",
        "com.android.settings/.Settings",
        "com.android.vending/.AssetBrowserActivity",
        "com.google.android.GoogleCamera/com.android.camera.CameraLauncher",
        "com.google.android.apps.maps/com.google.android.maps.MapsActivity",
        "com.google.android.apps.messaging/.ui.ConversationListActivity",
        "com.google.android.apps.photos/.home.HomeActivity",
        "com.google.android.apps.youtube.music/.activities.MusicActivity",
        "com.google.android.calculator/com.android.calculator2.Calculator",
        "com.google.android.calendar/com.android.calendar.AllInOneActivity",
        "com.google.android.deskclock/com.android.deskclock.DeskClock",
        "com.google.android.dialer/.extensions.GoogleDialtactsActivity",
        "com.google.android.gm/.ConversationListActivityGmail",
        "com.google.android.youtube/.app.honeycomb.Shell$HomeActivity",
        "com.instagram.android/.activity.MainTabActivity",
        "com.spotify.music/.MainActivity",
        "com.termux/.app.TermuxActivity",
        "com.whatsapp/.Main",
        "org.fdroid.fdroid/.views.main.MainActivity",
        "org.mozilla.firefox/.App",
        "org.thoughtcrime.securesms/.RoutingActivity",
    ],
    # What the commands change.
    "opened": [],
    "preloaded": "",  # The LD_PRELOAD that the last command had.
    "clipboard": "",
    "torch": False,
    "wake_lock": False,
    "notifications": {},  # The arguments of each, by id.
}


class Phone:
    def __init__(self, folder, monkeypatch):
        """Set the phone up in `folder` and in the environment. A state found there is kept."""
        self.folder, self.bin, self._monkeypatch = folder, folder / "bin", monkeypatch
        for part in ("bin", "lib", "libexec"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        for name in phone_commands.COMMANDS:
            call = shlex.join([sys.executable, "-IS", phone_commands.__file__, str(folder), name])
            file = folder / "libexec" / name if name == "termux-api" else self.bin / name
            file.write_text(f'#!/bin/sh\nexec {call} "$@"\n')
            file.chmod(0o755)
        # Android kills the reminders' sleeper at once, unless a test uninstalls this.
        (self.bin / "nohup").write_text("#!/bin/sh\n")
        (self.bin / "nohup").chmod(0o755)
        self.exec_library = folder / "lib/libtermux-exec-ld-preload.so"
        if not self.exec_library.is_symlink():  # The C library, which is harmless to preload.
            maps = Path("/proc/self/maps").read_text()
            self.exec_library.symlink_to(re.search(r"/\S*/(libc[.-]|ld-musl)\S*", maps)[0])
        self.set()
        for name, value in ENVIRONMENT.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("PREFIX", str(folder))
        monkeypatch.setenv("PHONE_DIR", str(folder))
        monkeypatch.setenv("PATH", f"{self.bin}{os.pathsep}{os.environ['PATH']}")

    @property
    def state(self):
        return DEFAULTS | json.loads(self._read("state.json") or "{}")

    @property
    def opened(self):
        return self.state["opened"]

    def _read(self, name):
        return (self.folder / name).read_text() if (self.folder / name).exists() else ""

    def set(self, **changes):
        assert changes.keys() <= DEFAULTS.keys()
        with (self.folder / "calls.jsonl").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            (self.folder / "state.json").write_text(json.dumps(self.state | changes, indent=1))

    def set_properties(self, properties):
        self.set(properties=self.state["properties"] | properties)

    def calls(self, command=None):
        """Each call so far: its command, arguments and stdin."""
        calls = map(json.loads, self._read("calls.jsonl").splitlines())
        return [call for call in calls if command in (None, call["command"])]

    def uninstall(self, *commands):
        for command in commands:
            (self.bin / command).unlink()

    def without_api(self):
        """The termux-api package is there, but not the app."""
        self.set(api=False)
        self._monkeypatch.delenv("TERMUX_API_VERSION")

    def play_build(self):
        self.without_api()
        self._monkeypatch.setenv("TERMUX_VERSION", "googleplay.2026.02.11")
        self._monkeypatch.setenv("TERMUX_APK_RELEASE", "GOOGLE_PLAY_STORE")

    def ssh(self):
        self.set(foreground=False)
        self._monkeypatch.setenv("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.2 8022")

    def move_boot(self, seconds):
        """Make the boot that much later, here and in each Python that starts from now on."""
        late = int(os.environ.get(boot_clock.LATE, "0")) + seconds
        self._monkeypatch.setenv(boot_clock.LATE, str(late))
        self._monkeypatch.setenv("PYTHONPATH", str(Path(boot_clock.__file__).parent), os.pathsep)
        self._monkeypatch.setattr(time, "clock_gettime", boot_clock.clock_gettime)

    def hung(self):
        """The process ids of every command that hung, and of their children."""
        return [int(pid) for pid in self._read("hung").split()]

    def survivors(self):
        """Those that still run, once a kill has had the time to land."""
        for _attempt in range(100):
            if not (alive := [pid for pid in self.hung() if self.runs(pid)]):
                break
            time.sleep(0.02)
        return alive

    def runs(self, pid):
        try:
            return os.fsencode(self.folder) in Path(f"/proc/{pid}/cmdline").read_bytes()
        except OSError:
            return False


class _Environment:
    """In place of pytest's `monkeypatch`: a plain installation has no pytest."""

    def setenv(self, name, value):
        os.environ[name] = value

    def delenv(self, name):
        del os.environ[name]


if __name__ == "__main__":
    phone = Phone(Path(os.environ["PHONE_DIR"]).absolute(), _Environment())
    if not phone.state["api"]:
        phone.without_api()
    os.execvp(sys.argv[1], sys.argv[1:])

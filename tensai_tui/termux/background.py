"""Having Android run tensai while it is closed: from a notification's button, or as a job."""

import os
import shlex
import shutil
import sys
import zlib
from pathlib import Path

from tensai_tui import paths
from tensai_tui.errors import cannot_write
from tensai_tui.termux import api, system
from tensai_tui.termux.process import command_failed

_SCHEDULER = "termux-job-scheduler"
# The shortest period that Android allows. `--network none` would register a job that can be
# neither listed nor cancelled, so the job waits for the phone to be online.
_EVERY_QUARTER_HOUR = (
    *("--period-ms", "900000", "--persisted", "true"),
    *("--battery-not-low", "false", "--network", "any"),
)
# termux-exec's library, from its version 2 on and before it.
_EXEC_LIBRARIES = ("libtermux-exec-ld-preload.so", "libtermux-exec.so")


def own_command(*arguments: str) -> str:
    """tensai on these same files, for a shell that has none of our environment."""
    return _preload() + bare_command(*arguments)


def _preload() -> str:
    """What only Termux's login does, and without which no `#!/usr/bin/env` script starts.

    Like login it tries the library first, each time: some phones refuse it, and it may be gone.
    """
    libraries = (Path(system.prefix(), "lib", name) for name in _EXEC_LIBRARIES)
    if not (library := next(filter(os.path.isfile, libraries), None)):
        return ""
    variable = f"LD_PRELOAD={shlex.quote(str(library))}"
    trial = "sh -c 'coreutils --coreutils-prog=true' >/dev/null 2>&1"
    return f"{variable} {trial} && export {variable}; "


def bare_command(*arguments: str) -> str:
    """The part of `own_command` that tells one installation from another."""
    names = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
    folders = {name: os.environ.get(name, "") for name in names}
    if os.environ.get("TENSAI_HOME"):
        folders = {"TENSAI_HOME": str(paths.config_file().parent)}
    variables = [f"{name}={shlex.quote(value)}" for name, value in folders.items() if value]
    program = [sys.executable, "-P", "-m", "tensai_tui", *arguments]
    return " ".join([*variables, shlex.join(program)])


class Job:
    """`tensai ARGUMENTS`, about every quarter of an hour until it is cancelled."""

    def __init__(self, *arguments: str) -> None:
        self._arguments = arguments
        self.script: Path = paths.database_file().with_name("-".join(arguments) + ".sh")
        # Ids are shared with the user's own jobs, which mostly have small ones.
        self.id = str(zlib.crc32(os.fsencode(self.script)) % 10**9 + 10**9)

    async def schedule(self) -> None:
        """A second call replaces the first. The job itself must not call this: it would loop."""
        text = f"#!{shutil.which('sh')}\n{own_command(*self._arguments)}\n"
        try:
            paths.write_atomically(self.script, os.fsencode(text), mode=0o700)
        except OSError as error:
            raise cannot_write(self.script, error) from None
        options = ("--script", str(self.script), "--job-id", self.id, *_EVERY_QUARTER_HOUR)
        answer = await api.call(_SCHEDULER, *options)
        if "response 1" not in answer:
            raise command_failed(_SCHEDULER, answer.strip()) if answer.strip() else api.garbled()

    async def cancel(self) -> None:
        await api.call(_SCHEDULER, "--cancel", "--job-id", self.id)

    async def is_scheduled(self) -> bool:
        if not (answer := await api.call(_SCHEDULER, "--pending")).strip():
            raise api.garbled()
        return f"Job {self.id}:" in answer

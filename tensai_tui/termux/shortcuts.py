"""The scripts through which the home screen and Android's share sheet start tensai."""

import os
import shlex
import shutil
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from tensai_tui import paths
from tensai_tui.errors import TensaiError, cannot_write
from tensai_tui.i18n import N_, _
from tensai_tui.termux.background import bare_command, own_command

_MARK = b"# Written by tensai, which leaves it alone once it is edited: "


class Script(NamedTuple):
    title: str
    place: str
    arguments: tuple[str, ...] = ()
    #: Whether Termux gives it what was shared.
    is_hook: bool = False

    @property
    def file(self) -> Path:
        return Path.home() / self.place

    @property
    def command(self) -> str:
        return own_command(*self.arguments) + ' "$1"' * self.is_hook

    def owner(self) -> Literal["nobody", "tensai", "user"]:
        if not os.path.lexists(self.file):
            return "nobody"
        if self.file.is_symlink() or not (self.file.is_file() and os.access(self.file, os.R_OK)):
            return "user"
        text = self.file.read_bytes()
        return "tensai" if text == _signed(text.partition(_MARK)[0]) else "user"

    def install(self) -> None:
        if self.owner() == "user":
            return
        # Termux may close the terminal as soon as the script ends, and an error would go unread.
        wait = f"echo {shlex.quote(_('Press Enter to close.'))}; read -r _"
        text = f"#!{shutil.which('sh')}\n{self.command} || {{ {wait}; }}\n"
        try:
            paths.write_atomically(self.file, _signed(os.fsencode(text)), mode=0o700)
        except OSError as error:
            raise cannot_write(self.file, error) from None

    def is_outdated(self) -> bool:
        """Whether this same installation wrote it without termux-exec, which it can now have."""
        if self.owner() != "tensai":
            return False
        bare, text = bare_command(*self.arguments), os.fsdecode(self.file.read_bytes())
        return f"\n{bare} " in text and f"\n{self.command} " not in text

    def remove(self) -> None:
        if self.owner() == "tensai":
            self.file.unlink()


def _signed(text: bytes) -> bytes:
    return b"%b%b%08x\n" % (text, _MARK, zlib.crc32(text))


SCRIPTS = (
    Script(N_("Open tensai"), ".shortcuts/tensai"),
    Script(N_("Ask by voice"), ".shortcuts/tensai-voice", ("ask", "--listen", "--speak")),
    Script(N_("Share a link"), "bin/termux-url-opener", ("share", "--link", "--"), True),
    Script(N_("Share a text or a file"), "bin/termux-file-editor", ("share", "--"), True),
)


def upgrade() -> None:
    """Rewrite the scripts of an earlier version. One that cannot be written still starts tensai."""
    for script in SCRIPTS:
        with suppress(TensaiError, OSError):
            if script.is_outdated():
                script.install()

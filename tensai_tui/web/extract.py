"""The text of an HTML page or a PDF, read in a child process.

Their parsers can take minutes on a crafted file, inside calls that no thread can interrupt.
"""

import subprocess
import sys
from pathlib import Path
from typing import Literal

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _

SECONDS = 20

#: `article` is a page's main text and `html` all of it.
Kind = Literal["article", "html", "pdf", "text"]

_PROBLEMS = {
    "empty": N_("{name} has no text."),
    "scanned": N_("{name} has no text: it is probably a scan, which needs OCR first."),
    "encrypted": N_("{name} is encrypted. Save a copy without its password."),
    "complex": N_("{name} is too large or complex once unpacked. Use a part of it."),
    "damaged": N_("{name} is damaged and cannot be read."),
}


class Unreadable(TensaiError):
    code = "unreadable"


def extract_text(name: str, data: bytes, kind: Kind, *, enough: int, charset: str = "") -> str:
    """The text of the document `name`. It may end early, once past `enough` characters."""
    script = Path(__file__).with_name("_parsers.py")
    command = [sys.executable, "-P", str(script), kind, charset, str(enough), str(SECONDS)]
    child = subprocess.run(command, input=data, capture_output=True, check=False)
    output = child.stdout.decode()
    if child.returncode == 0:
        return output
    problem = "complex" if child.returncode < 0 else output or "damaged"
    raise Unreadable(_(_PROBLEMS[problem]).format(name=name))

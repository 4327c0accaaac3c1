"""Whether the engine is installed, where its libraries are, and the commands that change that."""

import os
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

from tensai_tui.i18n import _

#: llama-cpp-python's own name for a folder to take the libraries from.
FOLDER_VARIABLE = "LLAMA_CPP_LIB_PATH"
_INSTALLER = Path(__file__).parents[2] / "install.sh"


def is_installed() -> bool:
    """False after `install.sh --no-engine`."""
    return find_spec("llama_cpp") is not None


def prebuilt_folder() -> Path | None:
    """The libraries that the user names, or those of `install.sh --prebuilt`.

    None where the engine uses the ones that were compiled with it.
    """
    if named := os.environ.get(FOLDER_VARIABLE):
        return Path(named).expanduser().absolute()
    fetched = Path(sys.prefix, "prebuilt")
    return fetched if fetched.is_dir() else None


def can_see() -> bool:
    """False for an engine that was built or unpacked without libmtmd."""
    if not (package := find_spec("llama_cpp")):
        return False
    folder = prebuilt_folder() or Path(package.origin or "").parent / "lib"
    return any(folder.glob("libmtmd.*"))


def how_to_add() -> str:
    """For the user of a tensai that has no engine."""
    text = _("Models on this device need the engine, which is not installed. To add it: {command}")
    return text.format(command=_command([], []))


def how_to_see() -> str:
    lack = _("This engine cannot show pictures to a model.")
    if prebuilt_folder() and not os.environ.get(FOLDER_VARIABLE):
        command = _command(["--rebuild", "--prebuilt"], [])
        return lack + " " + _("To fetch it again: {command}").format(command=command)
    return f"{lack} {how_to_repair()}"


def how_to_repair() -> str:
    if os.environ.get(FOLDER_VARIABLE):
        return _("To use tensai's own libraries: unset {name}").format(name=FOLDER_VARIABLE)
    command = _command(["--rebuild"], ["--force-reinstall", "--no-cache-dir", "--no-deps"])
    return _("To compile it again: {command}").format(command=command)


def _command(installer_options: list[str], pip_options: list[str]) -> str:
    if _INSTALLER.is_file():
        return shlex.join([str(_INSTALLER), *installer_options])
    from importlib import metadata

    from tensai_tui.termux import hardware

    # GCC 12 miscompiles the AMX kernels.
    has_amx = "amx_int8" in hardware.cpu_features()
    flags = ["CFLAGS=-mno-amx-int8", "CXXFLAGS=-mno-amx-int8"] if has_amx else []
    pinned = next(each for each in metadata.requires("tensai") or () if "llama" in each)
    return shlex.join([*flags, "pip", "install", *pip_options, pinned])

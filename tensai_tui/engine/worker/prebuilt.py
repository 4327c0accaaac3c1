"""Loading llama.cpp from a folder of libraries that were not compiled with the bindings."""

import ctypes
import os
from pathlib import Path

from tensai_tui.engine.protocol import EngineError
from tensai_tui.i18n import _

#: The llama.cpp whose structs the pinned llama-cpp-python mirrors.
COMMIT = "f5e6915c28f10330885fcb9243a93ae98d3115ab"
CPU_DEVICE = 0
_SHORTEST_HASH = 7
# Each needs those before it. CMake gives Android's libraries no search path, so the linker would
# not find them, or would take those of Termux's llama-cpp package.
_DEPENDENCIES = ("libggml-base.so", "libggml-cpu.so", "libggml.so")


def load(folder: Path) -> None:
    """Open the libraries and the CPU plug-in that suits this device, or say what is wrong."""
    dependencies = [folder / name for name in _DEPENDENCIES]
    for file in filter(Path.exists, dependencies):
        _check_commit(_open(file), folder)
    library = _open(folder / "libllama.so")
    _check_commit(library, folder)
    if not _has_cpu(library):
        # Left to itself, llama.cpp looks for plug-ins beside Python and in the current folder.
        library.ggml_backend_load_all_from_path(os.fsencode(folder))
    if not _has_cpu(library):
        problem = _("{folder} has no libggml-cpu plug-in that runs on this CPU.")
        raise EngineError(problem.format(folder=folder))


def _open(file: Path) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(file))
    except OSError as error:
        reason = str(error).removeprefix(f"{file}: ")
        problem = _("Cannot load {file}: {reason}.")
        raise EngineError(problem.format(file=file, reason=reason)) from None


def _check_commit(library: ctypes.CDLL, folder: Path) -> None:
    """Structs are passed by value, so another commit's would corrupt memory and say nothing."""
    found = "unknown"
    if hasattr(library, "ggml_commit"):
        library.ggml_commit.restype = ctypes.c_char_p
        # A build from llama-cpp-python's source distribution calls itself dirty.
        found = library.ggml_commit().decode(errors="replace").removesuffix("-dirty")
    if len(found) < _SHORTEST_HASH or not COMMIT.startswith(found):
        problem = _("tensai needs llama.cpp commit {wanted}, and {folder} holds commit {found}.")
        wanted = COMMIT[:_SHORTEST_HASH]
        raise EngineError(problem.format(wanted=wanted, found=found, folder=folder))


def _has_cpu(library: ctypes.CDLL) -> bool:
    library.ggml_backend_dev_by_type.restype = ctypes.c_void_p
    return bool(library.ggml_backend_dev_by_type(CPU_DEVICE))

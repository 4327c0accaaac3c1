"""llama-cpp-python's low-level bindings, imported in a way that also works on Termux."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from tensai_tui.engine.installation import FOLDER_VARIABLE, how_to_see, prebuilt_folder
from tensai_tui.engine.protocol import EngineError
from tensai_tui.engine.worker import prebuilt

_LOG_ERROR = 4


def _choose_libraries() -> None:
    os.environ.setdefault("GGML_NO_BACKTRACE", "1")  # Or an abort forks a debugger.
    if not (folder := prebuilt_folder()):
        os.environ.pop(FOLDER_VARIABLE, None)  # Empty, it would mean the current folder.
        return
    try:
        prebuilt.load(folder)
    except EngineError as error:
        sys.exit(error.message)  # The last line of stderr, which doctor and install.sh show.
    os.environ[FOLDER_VARIABLE] = str(folder)


@contextmanager
def _as_linux() -> Iterator[None]:
    # The loader refuses sys.platform "android". What it imports must still see the true value.
    for dependency in ("multiprocessing", "numpy", "jinja2", "diskcache"):
        import_module(dependency)
    platform = sys.platform
    if platform == "android":
        sys.platform = "linux"
    try:
        yield
    finally:
        sys.platform = platform


_choose_libraries()
with _as_linux():
    import llama_cpp
llama: Any = llama_cpp

#: What llama.cpp logged as errors, oldest first. Clear it before a call that can fail.
native_errors: list[str] = []


@llama.llama_log_callback  # type: ignore[untyped-decorator]
def _log(level: int, text: bytes, _user_data: ctypes.c_void_p) -> None:
    if level == _LOG_ERROR and len(native_errors) < 20:
        native_errors.append(text.decode(errors="replace").strip())


llama.llama_log_set(_log, None)
llama.llama_backend_init()


def import_mtmd() -> Any:
    """The bindings for pictures. Only a chat that has one loads their library."""
    if folder := prebuilt_folder():
        os.environ["MTMD_CPP_LIB"] = str(folder)
    try:
        with _as_linux():
            mtmd = import_module("llama_cpp.mtmd_cpp")
    except (OSError, RuntimeError, AttributeError):
        raise EngineError(how_to_see(), code="engine_blind") from None
    mtmd.mtmd_helper_log_set(_log, None)
    return mtmd

"""numpy's compiled core, which is all that the reader needs and an eighth of the time to import.

`np` has arrays and ufuncs. It has no `float32`, and methods such as `mean` import the rest.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["np"]

# Where the core lies is not public, so any other release is imported whole.
_TRIED_WITH = tuple(f"2.{minor}." for minor in range(7))


class _Unrun(SourceFileLoader):
    """A package that already holds some of its modules. Its own code runs if it is imported."""

    def __init__(self, name: str) -> None:
        spec = find_spec(name)
        if not (spec and spec.origin):
            raise ModuleNotFoundError(name)
        super().__init__(name, spec.origin)
        self._spec, self.module = spec, module_from_spec(spec)
        spec.loader = self

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        return self._spec if name == self.name else None

    def create_module(self, _spec: ModuleSpec) -> ModuleType:
        return self.module


@contextmanager
def _without_running(name: str) -> Iterator[None]:
    package = _Unrun(name)
    sys.modules[name] = package.module
    try:
        yield
    finally:
        del sys.modules[name]
        sys.meta_path.insert(0, package)


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """More threads only spin, and child processes must not inherit this."""
    name = "OPENBLAS_NUM_THREADS"
    is_ours = name not in os.environ
    os.environ.setdefault(name, "1")
    try:
        yield
    finally:
        if is_ours:
            del os.environ[name]


def _imported() -> ModuleType:
    # Another thread that imported numpy meanwhile would find it empty.
    if "numpy" not in sys.modules and threading.active_count() == 1:
        with _without_running("numpy"):
            if import_module("numpy.version").version.startswith(_TRIED_WITH):
                with _without_running("numpy._core"):
                    return import_module("numpy._core._multiarray_umath")
    return import_module("numpy")


if TYPE_CHECKING:
    import numpy as np
else:
    with _one_blas_thread():
        np = _imported()

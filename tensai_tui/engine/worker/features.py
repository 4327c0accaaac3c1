"""Run as a program: prints what llama.cpp was built with, then computes with it on each core.

A build that the CPU cannot run dies here of SIGILL, where install.sh and doctor can see it.
"""

import ctypes
import os
import sys
from contextlib import suppress
from typing import Any

import numpy as np

from tensai_tui.engine.worker.bindings import llama
from tensai_tui.engine.worker.prebuilt import CPU_DEVICE

_POINTER, _INT, _INT64 = ctypes.c_void_p, ctypes.c_int, ctypes.c_int64
_WEIGHT_TYPES = ("F16", "Q8_0", "Q4_0", "Q4_K")
_WIDTH, _ROWS = 256, 8
_TOLERANCE = 0.2  # Of the result's size. Four-bit rounding costs about 0.1.


class _InitParams(ctypes.Structure):
    _fields_ = (("size", ctypes.c_size_t), ("buffer", _POINTER), ("no_alloc", ctypes.c_bool))


def _ggml(name: str, *arguments: Any, returns: Any = _POINTER) -> Any:
    """Call a function of ggml, which has no bindings but is linked into libllama."""
    function = llama.llama_cpp._lib[f"ggml_{name}"]
    function.restype = returns
    result = function(*arguments)
    return _POINTER(result) if returns is _POINTER else result


def _cpu_backend() -> Any:
    """With one thread. It may be a plug-in, whose functions only its registry can name."""
    device = _ggml("backend_dev_by_type", CPU_DEVICE)
    backend = _ggml("backend_dev_init", device, None)
    registry = _ggml("backend_dev_backend_reg", device)
    address = _ggml("backend_reg_get_proc_address", registry, b"ggml_backend_set_n_threads")
    ctypes.CFUNCTYPE(None, _POINTER, _INT)(address.value)(backend, 1)
    return backend


def _error(backend: Any, weight_type: int) -> float:
    """How far ggml's product of two matrices is from numpy's."""
    weights, inputs = np.random.default_rng(0).standard_normal((2, _ROWS, _WIDTH), np.float32)
    context = _ggml("init", _InitParams(1 << 20, None, False))

    def tensor(kind: int, values: Any) -> Any:
        made = _ggml("new_tensor_2d", context, kind, _INT64(_WIDTH), _INT64(_ROWS))
        source, target = _POINTER(values.ctypes.data), _ggml("get_data", made)
        extent = map(_INT64, (0, _ROWS, _WIDTH))
        _ggml("quantize_chunk", kind, source, target, *extent, None, returns=ctypes.c_size_t)
        return made

    operands = tensor(weight_type, weights), tensor(llama.GGML_TYPE_F32, inputs)
    product = _ggml("mul_mat", context, *operands)
    graph = _ggml("new_graph", context)
    _ggml("build_forward_expand", graph, product, returns=None)
    _ggml("backend_graph_compute", backend, graph, returns=_INT)
    found = np.frombuffer(ctypes.string_at(_ggml("get_data", product), _ROWS**2 * 4), np.float32)
    _ggml("free", context, returns=None)
    expected = (inputs @ weights.T).ravel()
    return float(np.linalg.norm(found - expected) / np.linalg.norm(expected))


def main() -> None:
    print(llama.llama_print_system_info().decode(), flush=True)
    backend = _cpu_backend()
    # On some phones only the little cores have the instructions that /proc/cpuinfo lists.
    for core in sorted(os.sched_getaffinity(0))[:16]:
        with suppress(OSError):  # Android parks cores at will.
            os.sched_setaffinity(0, {core})
        for name in _WEIGHT_TYPES:
            if not _error(backend, getattr(llama, f"GGML_TYPE_{name}")) < _TOLERANCE:
                sys.exit(f"Wrong result for {name} weights on core {core}.")


if __name__ == "__main__":
    main()

"""Making a token's scores the same whether it is read alone or with a guess after it.

For two tokens or more llama.cpp multiplies with other kernels, which add in another order. In a
quantised model that grows to most of a logit, enough to change words. Its CPU backend can be told
to keep to the kernels of one token, at some cost to a batch.
"""

import ctypes
from collections.abc import Callable
from functools import partial
from typing import Any

from tensai_tui.engine.worker.bindings import llama

# llama_context::get_sched(). The C interface has no way from a context to its backend.
_SCHEDULER_OF = "_ZNK13llama_context9get_schedEv"
_POINTER = ctypes.c_void_p


def _call(name: str, pointer: int, *others: object) -> int:
    function = llama.llama_cpp._lib[name]
    function.restype = _POINTER
    return int(function(_POINTER(pointer), *others) or 0)


def exactness_switch(context: Any) -> Callable[[bool], None] | None:
    """It lasts as long as `context`. None if this build of llama.cpp hides it."""
    try:
        # No layer is on a GPU, but a build that has one still lists it before the CPU.
        scheduler = _call(_SCHEDULER_OF, context)
        count = llama.llama_cpp._lib["ggml_backend_sched_get_n_backends"](_POINTER(scheduler))
        backend = _call("ggml_backend_sched_get_backend", scheduler, count - 1)
        registry = _call("ggml_backend_dev_backend_reg", _call("ggml_backend_get_device", backend))
        address = _call(
            "ggml_backend_reg_get_proc_address", registry, b"ggml_backend_cpu_set_use_ref"
        )
    except AttributeError:
        return None
    switch = ctypes.CFUNCTYPE(None, _POINTER, ctypes.c_bool)
    return partial(switch(address), backend) if address else None

"""`python -m tensai_tui.engine.worker.quantize SOURCE TARGET TYPE`: quantise one GGUF file."""

import ctypes
import sys
from os import fsencode

from tensai_tui.engine.worker.bindings import llama, native_errors
from tensai_tui.termux.hardware import thread_count

# Same bytes as the default, in less than half the memory.
_BUFFER_BYTES = 64 << 20


def main(source: str, target: str, kind: str) -> None:
    params = llama.llama_model_quantize_default_params()
    params.ftype = getattr(llama, f"LLAMA_FTYPE_MOSTLY_{kind}")
    params.nthread = thread_count()
    params.max_buf_size = _BUFFER_BYTES
    if llama.llama_model_quantize(fsencode(source), fsencode(target), ctypes.byref(params)):
        sys.exit("\n".join(native_errors))


if __name__ == "__main__":
    main(*sys.argv[1:])

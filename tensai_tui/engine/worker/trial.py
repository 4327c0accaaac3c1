"""Run as a program: prints what llama.cpp was built with, then runs a tiny model on each core.

install.sh and doctor read the verdict from how it ends. A bad build dies of a signal or exits
with BAD_BUILD. Status 1 means that the trial could not be held, which says nothing of the build.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

import numpy as np

from tensai_tui.engine.worker.trial_model import CONTEXT, SIZE, Array, TrialModel
from tensai_tui.i18n import _, use

BAD_BUILD = 3
# A batch and a single token take different kernels. 23 fills their tiles, and leaves a remainder.
_BATCH = 23
_TOKENS = [(37 * position + 5) % SIZE for position in range(_BATCH + 1)]
_TOLERANCE = 0.06  # Of the logits' size. Rounding the activations to 8 bits costs about 0.015.
_MOST_CORES = 16


def _reject(reason: object) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(BAD_BUILD)


class _Engine:
    """llama.cpp, with the model of `file` loaded and repacked."""

    def __init__(self, file: Path) -> None:
        try:
            from tensai_tui.engine.worker.bindings import llama, native_errors
        except (FileNotFoundError, RuntimeError, AttributeError, SystemExit) as error:
            _reject(error)  # The libraries are missing, or do not load.
        self._llama, self._errors = llama, native_errors
        print(llama.llama_print_system_info().decode(), flush=True)
        params = llama.llama_model_default_params()
        params.n_gpu_layers, params.use_extra_bufts = 0, True
        params.load_mode = llama.LLAMA_LOAD_MODE_NONE
        model = self._need(llama.llama_model_load_from_file(os.fsencode(file), params))
        params = llama.llama_context_default_params()
        params.n_ctx, params.flash_attn_type = CONTEXT, 0
        self._context = self._need(llama.llama_init_from_model(model, params))
        self._batch = llama.llama_batch_init(_BATCH, 0, 1)

    def _need(self, result: Any) -> Any:
        reason = self._errors[0] if self._errors else "?"
        return result or _reject(_("The trial's model failed: {reason}.").format(reason=reason))

    def logits(self, threads: int) -> Array:
        llama = self._llama
        llama.llama_set_n_threads(self._context, threads, threads)
        llama.llama_memory_clear(llama.llama_get_memory(self._context), True)
        return np.vstack([self._read(range(_BATCH)), self._read(range(_BATCH, len(_TOKENS)))])

    def _read(self, positions: range) -> Array:
        batch = self._batch
        batch.n_tokens = len(positions)
        for index, position in enumerate(positions):
            batch.token[index], batch.pos[index] = _TOKENS[position], position
            batch.n_seq_id[index], batch.seq_id[index][0], batch.logits[index] = 1, 0, True
        self._need(self._llama.llama_decode(self._context, batch) == 0)
        rows = self._llama.llama_get_logits(self._context)
        return np.ctypeslib.as_array(rows, (len(positions), SIZE)).astype(float)


def _compare(found: Array, expected: Array) -> None:
    error = (np.linalg.norm(found - expected, axis=1) / np.linalg.norm(expected, axis=1)).max()
    if not error < _TOLERANCE:  # Also true of NaN.
        _reject(_("Its results are wrong by {percent:.0f}%.").format(percent=100 * error))


def main() -> None:
    model = TrialModel()
    expected = model.logits(_TOKENS)
    with TemporaryDirectory(prefix="tensai-trial-") as folder:
        file = Path(folder, "trial.gguf")
        file.write_bytes(model.gguf())
        engine = _Engine(file)
    _compare(engine.logits(threads=2), expected)
    # On some phones only the little cores have the instructions that /proc/cpuinfo lists.
    for core in sorted(os.sched_getaffinity(0))[:_MOST_CORES]:
        with suppress(OSError):  # Android parks cores at will.
            os.sched_setaffinity(0, {core})
        _compare(engine.logits(threads=1), expected)


if __name__ == "__main__":
    use(sys.argv[1] if sys.argv[1:] else "en")
    main()

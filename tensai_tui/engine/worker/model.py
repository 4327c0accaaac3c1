"""A loaded model and its context: the native calls, and nothing else."""

import ctypes
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tensai_tui.engine import fit
from tensai_tui.engine.header import Header
from tensai_tui.engine.protocol import EngineError, ModelSpec
from tensai_tui.engine.worker.bindings import llama, native_errors
from tensai_tui.engine.worker.kernels import exactness_switch
from tensai_tui.engine.worker.vocabulary import Vocabulary
from tensai_tui.i18n import _
from tensai_tui.termux import hardware

# The second sequence only ever names some cells of the first, while they are saved or loaded.
_MAIN, _TRANSFER = 0, 1
#: How many tokens of one batch can have scores.
MOST_SCORED = 16
# llama.cpp clears a context's whole cache, which makes it resident. Most chats fit in this.
_FIRST_CAPACITY = 1536
_ABORTED = 2
_PARTIAL = llama.LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY
_CACHE_TYPES = {"f16": llama.GGML_TYPE_F16, "q8_0": llama.GGML_TYPE_Q8_0}
# GCC 12 miscompiles the AMX kernels, which only repacked weights reach. install.sh leaves them
# out, but a plain `pip install` does not.
_HAS_AMX = b"AMX_INT8 = 1" in llama.llama_print_system_info()


class Stopped(Exception):
    """Whoever asked no longer wants the answer."""


class StopFlag:
    """Set from any thread. llama.cpp polls it after each operation, even in the middle of a batch.

    A Python callback would take the GIL every time, so the callback is libc's `strlen` and the
    flag is a string of length 0 or 1.
    """

    CALLBACK = ctypes.cast(ctypes.CDLL(None).strlen, llama.ggml_abort_callback)

    def __init__(self) -> None:
        self.text = ctypes.create_string_buffer(2)

    def set(self) -> None:
        self.text.value = b"1"

    def check(self) -> None:
        if self.text.value:
            raise Stopped


def _load_failure(spec: ModelSpec, header: Header) -> EngineError:
    if any("unknown model architecture" in line for line in native_errors):
        problem = _("{name} has the architecture {kind}, which this engine does not support.")
        problem = problem.format(name=spec.name, kind=header.architecture)
        return EngineError(problem, code="unsupported_model")
    reason = native_errors[0].rpartition("error loading model: ")[2] if native_errors else "?"
    problem = _("{name} could not be loaded: {reason}.").format(name=spec.name, reason=reason)
    return EngineError(problem, code="bad_model")


class Model:
    def __init__(
        self, spec: ModelSpec, header: Header, plan: fit.Plan, on_progress: Callable[[float], bool]
    ) -> None:
        """`on_progress` returns False to give up, which raises `Stopped`."""
        native_errors.clear()
        # On a CPU it slows writing after a long prompt, but a quantised cache needs it.
        self.flash_attention = spec.flash_attention == "on" or spec.cache_type != "f16"
        self.weights = self._load(spec, plan, on_progress)
        if not self.weights:
            raise _load_failure(spec, header) if on_progress(1.0) else Stopped
        self._cache_type = _CACHE_TYPES[spec.cache_type]
        self.stop, self.threads = StopFlag(), 1
        self.context_size = plan.context
        #: Whether a batch must give the scores that its tokens would get one by one.
        self.exact = False
        if not self._open_context(_FIRST_CAPACITY):
            llama.llama_model_free(self.weights)
            raise _load_failure(spec, header)
        self._batch = llama.llama_batch_init(fit.BATCH, 0, 1)
        self._repacked = plan.repack
        self.vocabulary = Vocabulary(self.weights)
        self.batch_size = min(fit.BATCH, llama.llama_n_batch(self.context))
        #: A recurrent state cannot go back, and a sliding window says it can when it cannot.
        self.can_cut = not (
            llama.llama_model_is_hybrid(self.weights)
            or llama.llama_model_is_recurrent(self.weights)
            or llama.llama_model_n_swa(self.weights)
        )
        self.can_guess = self.can_cut and bool(self._set_exact)

    @staticmethod
    def _load(spec: ModelSpec, plan: fit.Plan, on_progress: Callable[[float], bool]) -> Any:
        params = llama.llama_model_default_params()
        params.n_gpu_layers = 0
        # Mapped and repacked at once, the weights would be resident twice.
        params.use_extra_bufts = plan.repack and not _HAS_AMX
        params.load_mode = llama.LLAMA_LOAD_MODE_NONE if plan.repack else llama.LLAMA_LOAD_MODE_MMAP
        callback = llama.llama_progress_callback(lambda fraction, _data: on_progress(fraction))
        params.progress_callback = callback
        return llama.llama_model_load_from_file(os.fsencode(spec.path), params)

    def _open_context(self, capacity: int) -> bool:
        #: How many tokens the context has room for just now.
        self.capacity = min(capacity, self.context_size)
        params = llama.llama_context_default_params()
        params.n_ctx = self.capacity
        params.n_batch = params.n_ubatch = fit.BATCH
        params.n_seq_max, params.n_outputs_max = fit.SEQUENCES, MOST_SCORED
        params.kv_unified = True
        params.swa_full = False
        params.flash_attn_type = int(self.flash_attention)
        params.type_k = params.type_v = self._cache_type
        self.context = llama.llama_init_from_model(self.weights, params)
        if self.context:
            self._memory = llama.llama_get_memory(self.context)
            self._set_exact = exactness_switch(self.context)
            self._equip()
        return bool(self.context)

    def _equip(self) -> None:
        stop = self.stop
        llama.llama_set_n_threads(self.context, self.threads, self.threads)
        llama.llama_set_abort_callback(self.context, stop.CALLBACK, ctypes.addressof(stop.text))

    def enlarge(self) -> None:
        """Swap the context for an empty one with twice the room."""
        capacity = self.capacity
        llama.llama_free(self.context)
        if not self._open_context(2 * capacity):
            if not self._open_context(capacity):
                os.abort()  # Nothing can run without one.
            raise EngineError(_("There is not enough memory for a chat this long."))

    def close(self) -> None:
        llama.llama_batch_free(self._batch)
        llama.llama_free(self.context)
        llama.llama_model_free(self.weights)

    def prepare(self, threads: int, stop: StopFlag) -> None:
        """Set up the calling thread for one request."""
        cores = hardware.big_cores()
        threads = threads or hardware.thread_count()
        with suppress(OSError):  # Android may have confined a background app to other cores.
            os.sched_setaffinity(
                0, cores if threads <= len(cores) else os.sched_getaffinity(os.getpid())
            )
        self.threads, self.exact = threads, False
        self.stop = stop  # Keeps its buffer alive for as long as llama.cpp points to it.
        self._equip()

    def decode(
        self, tokens: Sequence[int], position: int, *, scored: int, unplaced: int = 0
    ) -> None:
        """Read at most `batch_size` tokens, and score what follows each of the last `scored`.

        The cache holds `unplaced` more cells than positions. After a failure, it must be cut back.
        """
        batch = self._batch
        filled = [*tokens, *[tokens[-1]] * self._padding(len(tokens), position + unplaced)]
        batch.n_tokens = len(filled)
        for index, token in enumerate(filled):
            batch.token[index], batch.pos[index] = token, position + index
            batch.n_seq_id[index], batch.seq_id[index][0] = 1, _MAIN
            batch.logits[index] = len(tokens) - scored <= index < len(tokens)
        if self._set_exact:
            self._set_exact(self.exact)
        native_errors.clear()
        if (status := llama.llama_decode(self.context, batch)) == _ABORTED:
            raise Stopped
        if status:
            reason = native_errors[0] if native_errors else status
            raise EngineError(_("The model failed while reading: {reason}.").format(reason=reason))
        if len(filled) > len(tokens):
            self.cut(position + len(tokens))

    def _padding(self, count: int, position: int) -> int:
        """Repacked weights take four tokens in one pass, and each one left over in a pass of its
        own. So two or three are read sooner with spare tokens after them, which are then cut."""
        spare = -count % 4
        fits = position + count + spare <= self.capacity and count + spare <= self.batch_size
        return spare if self._repacked and self.can_cut and spare < 3 and fits else 0

    def logits(self, back: int = 0) -> NDArray[np.float32]:
        """The scores of the next token, or of the one `back` places before it."""
        pointer = llama.llama_get_logits_ith(self.context, -1 - back)
        return np.ctypeslib.as_array(pointer, shape=(self.vocabulary.size,))

    def cut(self, position: int) -> None:
        if position:
            llama.llama_memory_seq_rm(self._memory, _MAIN, position, -1)
        else:
            llama.llama_memory_clear(self._memory, False)

    def checkpoint(self) -> Any:
        """A copy of the part of the state that `cut` cannot take back."""
        size = llama.llama_state_seq_get_size_ext(self.context, _MAIN, _PARTIAL)
        data = (ctypes.c_uint8 * size)()
        llama.llama_state_seq_get_data_ext(self.context, data, size, _MAIN, _PARTIAL)
        return data

    def restore(self, data: Any) -> bool:
        return bool(
            llama.llama_state_seq_set_data_ext(self.context, data, len(data), _MAIN, _PARTIAL)
        )

    def save(self, file: Path, start: int, end: int) -> bool:
        """Write the state of the positions from `start` up to `end`."""
        llama.llama_memory_seq_cp(self._memory, _MAIN, _TRANSFER, start, end)
        none = (llama.llama_token * 1)()
        size = llama.llama_state_seq_save_file(self.context, bytes(file), _TRANSFER, none, 0)
        llama.llama_memory_seq_rm(self._memory, _TRANSFER, -1, -1)
        # A disk that fills up while the last bytes are flushed goes unreported.
        return bool(size) and size == file.stat().st_size

    def append_saved(self, file: Path) -> bool:
        """Add a saved state to the cache, which must end where that state starts."""
        none, count = (llama.llama_token * 1)(), ctypes.c_size_t()
        size = llama.llama_state_seq_load_file(
            self.context, bytes(file), _TRANSFER, none, 1, ctypes.byref(count)
        )
        if size:
            llama.llama_memory_seq_cp(self._memory, _TRANSFER, _MAIN, -1, -1)
        llama.llama_memory_seq_rm(self._memory, _TRANSFER, -1, -1)
        return bool(size)

"""Pictures, through libmtmd. The projector is in memory only while a new one is being read."""

import base64
import ctypes
import hashlib
import io
import os
import weakref
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from tensai_tui.engine.header import read_projector
from tensai_tui.engine.protocol import EngineError
from tensai_tui.engine.worker.bindings import import_mtmd, llama, native_errors
from tensai_tui.engine.worker.model import Model
from tensai_tui.i18n import _

#: A part of a picture stands among the tokens as a negative number of its own, then one of these
#: for each further cell that it fills. With M-RoPE, most of its cells share a position.
MORE, UNPLACED = -1, -2
# About 512 pixels square. Left to itself, SmolVLM would encode up to 17 tiles of that size.
_MOST_TOKENS = 256
_NODES_BETWEEN_STOPS = 16


class _Picture:
    """One picture, cut into the parts that are encoded one at a time."""

    def __init__(self, mtmd: Any) -> None:
        self.chunks = mtmd.mtmd_input_chunks_init()
        weakref.finalize(self, mtmd.mtmd_input_chunks_free, self.chunks)
        self.tokens: list[int] = []
        self.parts: dict[int, Any] = {}
        self.encoded: dict[int, Any] = {}


def _failure(projector: str) -> EngineError:
    problem = _("The projector {file} could not read the picture: {reason}.")
    reason = native_errors[0] if native_errors else "?"
    return EngineError(problem.format(file=projector, reason=reason), code="bad_model")


class Sight:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._projector = ""
        self._context: Any = None
        self._pictures: dict[str, _Picture] = {}
        self._nodes = count()
        self._on_node = llama.ggml_backend_sched_eval_callback(self._goes_on)

    def tokens_of(self, pictures: Sequence[str], projector: str) -> dict[str, list[int]]:
        """What stands for each picture in a prompt. Those of earlier prompts are forgotten."""
        metadata = read_projector(projector).metadata
        stat = Path(projector).stat()
        self._projector, self._mtmd = projector, import_mtmd()
        source = ascii((projector, stat.st_size, stat.st_mtime_ns, _MOST_TOKENS))
        keys = {each: hashlib.sha256((source + each).encode()).hexdigest() for each in pictures}
        is_tiled = metadata.get("clip.projector_type") == "idefics3"
        tile = metadata.get("clip.vision.image_size", 0) if is_tiled else 0
        self._most_tokens = 1 if tile else _MOST_TOKENS  # It rounds up to one tile.
        self._pictures = {
            key: self._pictures.get(key) or self._cut(picture, key, tile)
            for picture, key in keys.items()
        }
        return {picture: self._pictures[key].tokens for picture, key in keys.items()}

    def read(self, part: int, position: int) -> None:
        """Have the model read a part. After a failure, the cache must be cut back."""
        picture = next(each for each in self._pictures.values() if part in each.parts)
        mtmd, model, chunk, context = self._mtmd, self._model, picture.parts[part], self._open()
        if part not in picture.encoded:
            failed = mtmd.mtmd_encode_chunk(context, chunk)
            model.stop.check()
            if failed:
                raise _failure(self._projector)
            size = mtmd.mtmd_input_chunk_get_n_tokens(chunk)
            size *= llama.llama_model_n_embd_inp(model.weights)
            values = picture.encoded[part] = (ctypes.c_float * size)()
            ctypes.memmove(values, mtmd.mtmd_get_output_embd(context), ctypes.sizeof(values))
        failed = mtmd.mtmd_helper_decode_image_chunk(
            context, model.context, chunk, picture.encoded[part], position, 0, model.batch_size,
            ctypes.byref(llama.llama_pos()), mtmd.mtmd_helper_post_decode_callback(), None,
        )  # fmt: skip
        if failed:
            model.stop.check()
            raise _failure(self._projector)

    def rest(self) -> None:
        """Give the projector's memory back."""
        if self._context:
            self._mtmd.mtmd_free(self._context)
            self._context = None

    def forget(self) -> None:
        self._pictures = {}

    def _open(self) -> Any:
        native_errors.clear()
        if not self._context:
            params = self._mtmd.mtmd_context_params_default()
            params.use_gpu = params.warmup = params.print_timings = False
            params.n_threads, params.image_max_tokens = self._model.threads, self._most_tokens
            params.cb_eval = self._on_node
            file = os.fsencode(self._projector)
            self._context = self._mtmd.mtmd_init_from_file(file, self._model.weights, params)
        if not self._context:
            raise _failure(self._projector)
        return self._context

    def _goes_on(self, _node: Any, is_asking: bool, _data: Any) -> bool:
        """The encoder has no abort callback, but it asks where to pause, then whether to go on."""
        if is_asking:
            return not next(self._nodes) % _NODES_BETWEEN_STOPS
        return not self._model.stop.text.value

    def _cut(self, jpeg: str, key: str, tile: int) -> _Picture:
        from PIL import Image

        mtmd, context = self._mtmd, self._open()
        image = Image.open(io.BytesIO(base64.b64decode(jpeg))).convert("RGB")
        if tile:
            image = image.resize((tile, tile), Image.Resampling.LANCZOS)
        rgb = ctypes.c_uint8 * (3 * image.width * image.height)
        pixels = rgb.from_buffer_copy(image.tobytes())
        bitmap = ctypes.c_void_p(mtmd.mtmd_bitmap_init(*image.size, pixels))
        marker, picture = mtmd.mtmd_default_marker(), _Picture(mtmd)
        text = mtmd.mtmd_input_text(marker, len(marker), False, True)
        failed = mtmd.mtmd_tokenize(
            context, picture.chunks, ctypes.byref(text), ctypes.byref(bitmap), 1
        )
        mtmd.mtmd_bitmap_free(bitmap)
        if failed:
            raise _failure(self._projector)
        indices = range(mtmd.mtmd_input_chunks_size(picture.chunks))
        # A lone tile only repeats the overview, which comes last, between its two marks.
        for index in indices[-3:] if tile else indices:
            chunk = mtmd.mtmd_input_chunks_get(picture.chunks, index)
            size = mtmd.mtmd_input_chunk_get_n_tokens(chunk)
            if mtmd.mtmd_input_chunk_get_type(chunk) == mtmd.MTMD_INPUT_CHUNK_TYPE_TEXT:
                tokens = mtmd.mtmd_input_chunk_get_tokens_text(chunk, ctypes.c_size_t())
                # A mark that the vocabulary lacks comes as -1.
                picture.tokens += [token for token in tokens[:size] if token >= 0]
                continue
            part = UNPLACED - 1 - index - int(key[:15], 16)
            placed = mtmd.mtmd_input_chunk_get_n_pos(chunk)
            picture.parts[part] = chunk
            picture.tokens += [part, *[MORE] * (placed - 1), *[UNPLACED] * (size - placed)]
        return picture

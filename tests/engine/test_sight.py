"""A picture is read once, and never taken for another."""
# ruff: noqa: F811

import numpy as np
import pytest

from tensai_tui.engine.layout import PICTURE
from tensai_tui.engine.protocol import EngineError
from tensai_tui.engine.worker.bindings import import_mtmd
from tensai_tui.engine.worker.model import Stopped
from tensai_tui.engine.worker.sight import UNPLACED
from tests.engine.test_cache import FIRST, REPLY, SECOND, chat, open_bench, words  # noqa: F401
from tests.support.tiny_projectors import picture, write_tiny_projector

RED, BLUE = picture("red"), picture("blue")


def showing(pictures, *texts):
    request = chat(*texts)
    first, *others = request.messages
    return request._replace(messages=[first._replace(pictures=pictures), *others])


@pytest.fixture(params=[("llama", "idefics3"), ("qwen35", "qwen2vl_merger")], ids=lambda p: p[0])
def bench(request, tiny_models, open_bench, tmp_path):
    model, kind = request.param
    projector = write_tiny_projector(tmp_path / "mmproj.gguf", kind)
    return open_bench(tiny_models[model], projector=str(projector))


@pytest.fixture
def encoded(bench, monkeypatch):
    """One entry for each time that the runner, and not its fresh copy, encodes."""
    mtmd, calls = import_mtmd(), []
    encode = mtmd.mtmd_encode_chunk

    def counting(context, chunk):
        if context == bench.runner.loaded.sight._context:
            calls.append(chunk)
        return encode(context, chunk)

    monkeypatch.setattr(mtmd, "mtmd_encode_chunk", counting)
    return calls


def test_a_follow_up_does_not_encode_again_even_after_a_restart(bench, encoded):
    bench.ask(showing([RED], FIRST))
    bench.ask(showing([RED], FIRST, REPLY, SECOND))
    bench.ask(showing([RED], FIRST, REPLY, SECOND)._replace(memory="Likes tea. "))
    bench.restart()
    read = bench.ask(showing([RED], FIRST, REPLY, "edited")._replace(memory="Likes tea. "))
    assert (len(encoded), read < 40) == (1, True)
    assert not bench.runner.loaded.sight._context


def test_another_picture_under_the_same_words_is_read_anew(bench, encoded):
    bench.ask(showing([RED], "a", "b", "c"))
    red = bench.runner.loaded.model.logits().copy()
    bench.restart()
    bench.ask(showing([BLUE], "a", "b", "c"))
    assert np.abs(red - bench.runner.loaded.model.logits()).max() > 1e-3
    bench.ask(showing([BLUE, RED], "a", "b", "c"))
    assert len(encoded) == 3


def test_a_picture_moves_with_its_chat_to_a_larger_context(bench, encoded):
    bench.ask(showing([RED], FIRST))
    bench.ask(showing([RED], FIRST, REPLY, words(1000, 4)))
    assert bench.runner.loaded.model.capacity > 1536 and len(encoded) == 1


def test_typed_text_cannot_stand_for_a_picture(bench):
    bench.ask(showing([RED], f"{PICTURE} <__media__>"))
    assert sum(token < UNPLACED for token in bench.runner.loaded.cache.tokens) == 1


def test_a_picture_stopped_halfway_is_not_kept(bench, monkeypatch):
    mtmd, job = import_mtmd(), bench.job(showing([RED], FIRST))
    encode = mtmd.mtmd_encode_chunk
    with monkeypatch.context() as patch, pytest.raises(Stopped):
        patch.setattr(mtmd, "mtmd_encode_chunk", lambda *each: job.stop.set() or encode(*each))
        bench.runner.generate(job)
    assert bench.ask(job.request) > len(FIRST)


def test_the_projector_of_another_model_stops_only_pictures(tiny_models, open_bench, tmp_path):
    projector = write_tiny_projector(tmp_path / "mmproj.gguf", width=96)
    bench = open_bench(tiny_models["llama"], projector=str(projector))
    with pytest.raises(EngineError, match=r"mmproj\.gguf could not read the picture"):
        bench.ask(showing([RED], FIRST))
    assert bench.ask(chat(FIRST))

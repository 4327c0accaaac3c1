from pathlib import Path

import pytest

from tensai_tui.engine import installation
from tensai_tui.errors import TensaiError
from tensai_tui.models import library, manage
from tensai_tui.models.projectors import candidates
from tensai_tui.models.pull import pull
from tests.support.tiny_models import write_tiny_model
from tests.support.tiny_projectors import write_tiny_projector


@pytest.fixture
def model(tmp_path):
    (tmp_path / "own").mkdir()
    return write_tiny_model(tmp_path / "own/Owl-2B-Q4_K_M.gguf", "llama")


@pytest.mark.parametrize(
    ("others", "best"),
    [
        (["mmproj-F32.gguf", "mmproj-BF16.gguf", "mmproj-F16.gguf"], ["mmproj-F16.gguf"]),
        (["Owl-2B-UD-Q8_K_XL.gguf", "mmproj-model-f16.gguf"], ["mmproj-model-f16.gguf"]),
        (["mmproj-owl-2b-f16.gguf", "Owl-2B.mmproj-Q8_0.GGUF"], ["Owl-2B.mmproj-Q8_0.GGUF"]),
        (["mmproj-Owl-4B-f16.gguf"], []),
        (["Hen-2B-Q4_0.gguf", "mmproj-F16.gguf"], []),
    ],
)
def test_a_projector_is_told_by_its_name(others, best):
    assert candidates("Owl-2B-Q4_K_M.gguf", ["Owl-2B-Q4_K_M.gguf", *others])[:1] == best


async def test_add_finds_it_and_remove_leaves_it(model, settings):
    write_tiny_projector(model.with_name("mmproj-Q8_0.gguf"), width=96)
    projector = write_tiny_projector(model.with_name("mmproj-F16.gguf"))
    spec = library.spec_of(settings, manage.add_file(settings, str(model)))
    assert (spec.projector, spec.sees) == (str(projector), True)
    await manage.remove(settings, spec.name)
    assert projector.exists()


def test_add_refuses_a_wrong_one(model, settings, tmp_path):
    wide = write_tiny_projector(tmp_path / "eyes.gguf", width=96)
    for wrong, said in ((wide, "another model"), (model, "not a projector")):
        with pytest.raises(TensaiError, match=said):
            manage.add_file(settings, str(model), projector=str(wrong))
    assert not settings.model_names()


async def test_pull_fetches_it_and_the_last_remove_deletes_it(model, hub, settings, tmp_path):
    files = dict.fromkeys([model.name, "Owl-2B-Q8_0.gguf"], model.read_bytes())
    eyes = write_tiny_projector(tmp_path / "eyes.gguf").read_bytes()
    hub.repos["acme/Owl"] = files | {"mmproj-F16.gguf": eyes}
    names = [await pull(settings, f"acme/Owl{end}", print) for end in ("", ":Q8_0")]
    projector = Path(library.spec_of(settings, names[0]).projector)
    projector.unlink()
    assert "Pull or add" in library.why_blind(library.spec_of(settings, names[0]))
    await pull(settings, "acme/Owl", print)
    for name in names:
        assert projector.read_bytes() == eyes
        await manage.remove(settings, name)
    assert not projector.parent.exists()


def test_an_engine_without_libmtmd_is_blind_and_says_what_mends_it(model, settings, monkeypatch):
    write_tiny_projector(model.with_name("mmproj-F16.gguf"))
    monkeypatch.setattr(installation, "prebuilt_folder", lambda: model.parent)
    spec = library.find_model(settings, manage.add_file(settings, str(model)))
    assert not spec.sees and "install.sh --rebuild --prebuilt" in library.why_blind(spec)

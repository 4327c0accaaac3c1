import subprocess
import sys

import pytest

from tensai_tui.errors import TensaiError
from tensai_tui.models import manage
from tensai_tui.models.library import find_model, needs_pull
from tests.support.headers import write_gguf


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine").mkdir()
    return write_gguf(tmp_path / "mine" / "My model v1.5.GGUF")


def test_a_model_is_found_by_name_file_or_default(settings, file, monkeypatch):
    monkeypatch.chdir(file.parent.parent)
    assert manage.add_file(settings, f"mine/{file.name}") == "My-model-v1.5"
    settings.set("models.My-model-v1.5.tools", "generic")
    settings.update({"engine.context": 1024, "engine.threads": 3})
    for wanted in ("", "my-MODEL-v1.5", str(file), f"./mine/{file.name}"):
        spec = find_model(settings, wanted)
        assert (spec.path, spec.tools, spec.context, spec.threads) == (
            str(file),
            "generic",
            1024,
            3,
        )
    settings.set("models.My-model-v1.5.context", 2048)
    assert find_model(settings).context == 2048


def test_a_file_needs_no_registering(settings, file, monkeypatch):
    monkeypatch.setenv("HOME", str(file.parent))
    assert find_model(settings, f"~/{file.name}")[:2] == ("My model v1.5", str(file))
    assert not needs_pull(settings, "folder/missing.gguf")
    assert not settings.model_names()


@pytest.mark.parametrize(
    ("wanted", "said"),
    [
        ("", "tensai models use NAME"),
        ("smal", "Did you mean Small?"),
        ("zzz", "tensai models list"),
        ("a/b", "tensai models pull a/b"),
        ("a/b.gguf", "a/b.gguf does not exist"),
        ("small", "does not exist. Run: tensai models pull c/d:e.gguf"),
    ],
)
def test_a_model_that_is_not_there_says_what_to_do(settings, wanted, said):
    manage.set_options(settings, "Small", path="gone.gguf", source="c/d:e.gguf")
    with pytest.raises(TensaiError) as caught:
        find_model(settings, wanted)
    assert (caught.value.code, caught.value.exit_code) == ("model_not_found", 1)
    assert said in caught.value.message
    assert needs_pull(settings, "c/d")


async def test_remove_never_deletes_a_file_used_in_place(settings, file):
    await manage.remove(settings, manage.add_file(settings, str(file)))
    assert (settings.model_names(), settings["model"]) == ([], "")
    # Nor one that a downloaded model's settings were pointed at by hand.
    manage.set_options(settings, "edited", path=str(file), source="a/b")
    await manage.remove(settings, "edited")
    assert file.exists()


async def test_remove_keeps_a_download_that_another_name_uses(settings):
    manage.folder_of("a/b").mkdir(parents=True)
    file = write_gguf(manage.folder_of("a/b") / "m.gguf")
    manage.set_options(settings, "pulled", path=str(file), source="a/b:m.gguf")
    manage.add_file(settings, str(file), "twin")
    await manage.remove(settings, "pulled")
    assert file.exists()


@pytest.mark.parametrize("name", ["a/b", "two words", "FIRST", "brave"])
def test_a_name_must_be_plain_and_free(settings, file, tmp_path, name):
    manage.add_file(settings, str(write_gguf(tmp_path / "first.gguf")))
    with pytest.raises(TensaiError) as caught:
        manage.add_file(settings, str(file), name)
    assert caught.value.exit_code == 2


def test_finding_a_model_imports_nothing_heavy():
    code = "import sys, tensai_tui.models.library; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"httpx", "numpy", "gguf", "tomlkit", "jinja2"} & set(loaded)

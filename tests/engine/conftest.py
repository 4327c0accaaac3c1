import pytest

from tests.support.tiny_models import KINDS, write_tiny_model


@pytest.fixture(scope="session")
def tiny_models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    return {kind: write_tiny_model(folder / f"{kind}.gguf", kind) for kind in KINDS}

"""A real model, fetched and converted by the product's own `pull`, once for each machine."""

import asyncio
import os
from pathlib import Path

import pytest

from tensai_tui.models.library import find_model
from tensai_tui.models.pull import pull
from tensai_tui.settings import Settings

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="session")
def small_model():
    """The path of SmolLM2-135M-Instruct, Q8_0. `pull` locks a file, so xdist workers share it."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TENSAI_HOME", str(cache / "tensai-tests" / "home"))
        settings = Settings()
        name = asyncio.run(pull(settings, SMALL_MODEL, lambda progress: None))
        return Path(find_model(settings, name).path)

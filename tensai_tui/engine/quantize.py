"""Quantising, in a process of its own: native code can abort, and only a process can be stopped."""

import sys
from pathlib import Path

from tensai_tui.engine.protocol import EngineError
from tensai_tui.i18n import _
from tensai_tui.termux.process import run


async def quantize(source: Path, target: Path, kind: str) -> None:
    """Write `source` to `target` with weights of type `kind`, such as Q4_0."""
    worker = (sys.executable, "-P", "-m", "tensai_tui.engine.worker.quantize")
    done = await run([*worker, str(source), str(target), kind], timeout=None)
    if done.code:
        raise EngineError(_("Quantising the model failed ({reason}).").format(reason=done.reason))

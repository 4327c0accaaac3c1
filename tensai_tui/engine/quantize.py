"""Quantising, in a process of its own: native code can abort, and only a process can be stopped."""

import asyncio
import sys
from pathlib import Path

from tensai_tui.engine.protocol import EngineError
from tensai_tui.i18n import _


async def quantize(source: Path, target: Path, kind: str) -> None:
    """Write `source` to `target` with weights of type `kind`, such as Q4_0."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "tensai_tui.engine.worker.quantize", source, target, kind),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        complaints = (await process.communicate())[1].decode(errors="replace").strip()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        reason = complaints.rpartition("\n")[2] or process.returncode
        raise EngineError(_("Quantising the model failed ({reason}).").format(reason=reason))

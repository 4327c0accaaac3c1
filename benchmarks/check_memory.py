#!/usr/bin/env python3
"""Compare the memory estimate with what the worker really holds: check_memory.py MODEL.gguf...

Each model is loaded in a fresh worker, reads a prompt that makes the cache grow to its full size,
and writes a few tokens. The measure is the
worker's peak resident memory (VmHWM). Exits 1 if an estimate is more than 15% off.
"""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

from tensai_tui.engine.fit import plan
from tensai_tui.engine.local import LocalEngine, stop_worker, worker_status
from tensai_tui.engine.protocol import ModelSpec, Request, UserMessage
from tensai_tui.settings import Settings

TOLERANCE = 0.15
VARIANTS = ((4096, "f16"), (2048, "f16"), (4096, "q8_0"))


async def peak_bytes(spec: ModelSpec) -> int:
    words = UserMessage("Sum this up." + " tide" * (spec.context * 3 // 4))
    request = Request("You are a helpful assistant.", [words], max_tokens=8)
    try:
        async for _event in LocalEngine(spec, Settings()).generate(request):
            pass
        status = Path(f"/proc/{worker_status()['pid']}/status").read_text()
    finally:
        stop_worker()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) << 10


def main(files: list[str]) -> int:
    worst = 0.0
    print("| Model | Context | Cache | Estimate, MiB | Measured, MiB | Error |")
    print("|---|---|---|---|---|---|")
    for file in map(Path, files):
        for context, cache in VARIANTS:
            spec = ModelSpec(file.stem, str(file.absolute()), context=context, cache_type=cache)
            estimate, measured = plan(spec).needed_bytes, asyncio.run(peak_bytes(spec))
            error = estimate / measured - 1
            worst = max(worst, abs(error))
            cells = (file.stem, context, cache, estimate >> 20, measured >> 20, f"{error:+.1%}")
            print("|", " | ".join(map(str, cells)), "|", flush=True)
    return worst > TOLERANCE


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TENSAI_HOME"] = home
        sys.exit(main(sys.argv[1:]))

"""Server-sent events."""

import re
from collections.abc import AsyncGenerator

import httpx

from tensai_tui.web.client import MAX_BYTES, too_large


async def event_data(host: str, response: httpx.Response) -> AsyncGenerator[bytes, None]:
    """The data of each event that has some."""
    pending, data, after_return = b"", bytearray(), False
    async for chunk in response.aiter_raw():
        text = chunk.removeprefix(b"\n") if after_return else chunk  # A CRLF in two pieces.
        after_return = chunk.endswith(b"\r")
        first, *rest = re.split(rb"\r\n|\r|\n", text)
        *lines, pending = [pending + first, *rest]
        for line in lines:
            if line.startswith(b"data:"):
                data += line.removeprefix(b"data:") + b"\n"
            elif not line:
                if data.strip():
                    yield bytes(data)
                data.clear()
        if len(pending) + len(data) > MAX_BYTES:
            raise too_large(host)

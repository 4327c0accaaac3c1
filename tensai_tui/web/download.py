"""One file from the hub: resumed after any interruption, and in place only once verified."""

import asyncio
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import httpx

from tensai_tui.i18n import _
from tensai_tui.web.hub import HubError, HubFile, refusal, sha256_in

#: Told what is happening, and to how many bytes of the file it has happened.
Report = Callable[[Literal["downloading", "checking"], int], None]

#: Seconds before each new try. A try that gets further than the others starts the list again.
PAUSES = (0.5, 1.0, 2.0, 4.0, 8.0)
_HASHED_AT_ONCE = 1 << 23


def _size(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def _partial(file: HubFile, target: Path) -> Path:
    """Named after the content, so that a file replaced on the hub is not joined to the old one."""
    return target.with_name(f"{target.name}.{file.sha256[:12] or file.size}.part")


def bytes_present(file: HubFile, target: Path) -> int:
    return file.size if _size(target) == file.size else _size(_partial(file, target))


async def _is_whole(file: HubFile, copy: Path, report: Report) -> bool:
    if _size(copy) != file.size:
        return False
    if not file.sha256:
        return True
    digest = hashlib.sha256()
    with copy.open("rb") as stream:
        while block := stream.read(_HASHED_AT_ONCE):
            await asyncio.to_thread(digest.update, block)
            report("checking", stream.tell())
    return digest.hexdigest() == file.sha256


async def _receive(response: httpx.Response, file: HubFile, partial: Path, report: Report) -> None:
    """Add what this answer holds to `partial`. One that a later try may better adds nothing."""
    have, status = _size(partial), response.status_code
    resumed = response.headers.get("Content-Range", "").startswith(f"bytes {have}-")
    if status == 416 or (status == 206 and not resumed):
        partial.unlink(missing_ok=True)
    elif status in (200, 206):
        with partial.open("ab" if status == 206 else "wb") as stream:  # 200 ignored the range.
            async for chunk in response.aiter_bytes():
                stream.write(chunk)
                stream.flush()  # What is reported as downloaded survives a kill.
                if stream.tell() > file.size:
                    break
                report("downloading", stream.tell())
    elif status < 500:
        raise refusal(response, file.repo)


async def _fetch(client: httpx.AsyncClient, file: HubFile, partial: Path, report: Report) -> str:
    """Bring `partial` to its full size. Gives the file's SHA-256, if the hub tells it."""
    sha256, furthest, pauses = file.sha256, _size(partial), iter(PAUSES)
    while (have := _size(partial)) < file.size:
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
        try:
            # Always from the hub's own address: the CDN's links expire.
            async with client.stream("GET", file.url, headers=headers) as response:
                for step in response.history:
                    sha256 = sha256 or sha256_in(step.headers.get("X-Linked-ETag"))
                await _receive(response, file, partial, report)
        except httpx.RequestError:
            pass
        if _size(partial) > furthest:
            furthest, pauses = _size(partial), iter(PAUSES)
        elif (pause := next(pauses, None)) is not None:
            await asyncio.sleep(pause)
        else:
            problem = _("The download of {file} keeps failing. Try again: it will resume.")
            raise HubError(problem.format(file=file.path))
    return sha256


async def download(client: httpx.AsyncClient, file: HubFile, target: Path, report: Report) -> None:
    """Raises `HubError`, or `OSError` if the disk refuses. Cancelling keeps what has arrived."""
    if await _is_whole(file, target, report):
        return
    partial = _partial(file, target)
    sha256 = await _fetch(client, file, partial, report)
    if not await _is_whole(file._replace(sha256=sha256), partial, report):
        partial.unlink()
        problem = _("{file} arrived damaged (wrong size or SHA-256) and was deleted. Try again.")
        raise HubError(problem.format(file=file.path))
    partial.replace(target)  # Never in place: an engine may have the old file mapped.

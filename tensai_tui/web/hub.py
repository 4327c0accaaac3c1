"""Hugging Face's API: the files of a repository, search, and what its refusals mean."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from tensai_tui import __version__
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.settings.keys import get_key
from tensai_tui.text import printable

_MAX_PAGES = 20
_CHAT_TASKS = (None, "text-generation", "image-text-to-text", "any-to-any")

_REFUSALS = {
    "gated": N_(
        "{repo} is gated. Accept its terms on its Hugging Face page, then give tensai your token: "
        "tensai config set-key huggingface"
    ),
    "terms": N_("{repo} is gated. Accept its terms at {page}, then try again."),
    "token": N_(
        "Hugging Face refused your token. Correct HF_TOKEN, or run: "
        "tensai config set-key huggingface"
    ),
    "unknown": N_("Hugging Face has no repository {repo}, or it is private. Check the name."),
    "forbidden": N_("{host} refused access to {repo} (403)."),
    "busy": N_("Hugging Face has had too many requests. Try again in {seconds} seconds."),
    "missing": N_("{repo} no longer has this file. Try again."),
    "other": N_("{host} answered with the error {status}."),
}


class HubError(TensaiError):
    code = "download_failed"


class HubFile(NamedTuple):
    """`sha256` is empty for a small file, and may be for a gated one."""

    repo: str
    path: str
    size: int
    sha256: str

    @property
    def url(self) -> str:
        return f"{endpoint()}/{self.repo}/resolve/main/{quote(self.path)}"


class Found(NamedTuple):
    repo: str
    downloads: int
    parameters: int
    gated: bool


def endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def _token() -> str:
    """From the environment, tensai's keys, then the file of Hugging Face's own tools."""
    variable = os.environ.get
    token = variable("HF_TOKEN") or variable("HUGGING_FACE_HUB_TOKEN") or get_key("huggingface")
    if not token:
        file = variable("HF_TOKEN_PATH") or f"{variable('HF_HOME', '~/.cache/huggingface')}/token"
        with suppress(OSError):
            token = Path(file).expanduser().read_text("utf-8-sig", errors="replace")
    if not re.fullmatch(r"[!-~]*", token.strip()):  # httpx's own complaint would quote it.
        raise HubError(_(_REFUSALS["token"]))
    return token.strip()


def connect() -> httpx.AsyncClient:
    """httpx keeps the token from the CDN, as from any other origin that a redirect leads to."""
    headers = {"User-Agent": f"tensai/{__version__}"}
    if token := _token():
        headers["Authorization"] = f"Bearer {token}"
    patience = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    timeout = httpx.Timeout(int(patience) if patience.isdecimal() else 30, connect=15)
    return httpx.AsyncClient(headers=headers, timeout=timeout, follow_redirects=True)


def sha256_in(text: object) -> str:
    match = re.fullmatch(r'"?([0-9a-f]{64})"?', str(text))
    return match[1] if match else ""


def refusal(response: httpx.Response, repo: str) -> HubError:
    """The headers say more than the status: a mistyped name gives 401, for one."""
    status, code = response.status_code, response.headers.get("X-Error-Code")
    if "Invalid credentials" in response.headers.get("X-Error-Message", ""):
        kind = "token"
    elif code == "GatedRepo":
        kind = "gated" if status == 401 else "terms"
    elif code == "EntryNotFound":
        kind = "missing"
    else:
        kind = {401: "unknown", 403: "forbidden", 404: "unknown", 429: "busy"}.get(status, "other")
    wait = re.search(r"\bt=(\d+)", response.headers.get("RateLimit", ""))
    return HubError(
        _(_REFUSALS[kind]).format(
            repo=repo,
            page=f"{endpoint()}/{repo}",
            host=response.url.host,
            status=status,
            seconds=wait[1] if wait else 300,
        )
    )


def _unexpected() -> HubError:
    problem = _("{host} did not answer as Hugging Face does. Does this network need a sign-in?")
    return HubError(problem.format(host=endpoint()))


async def _entries(client: httpx.AsyncClient, url: str, subject: str) -> tuple[list[Any], str]:
    """One page of a list, and the address of the next."""
    try:
        response = await client.get(url)
    except (httpx.RequestError, httpx.InvalidURL):
        problem = _("Cannot reach {host}. Check your connection and try again.")
        raise HubError(problem.format(host=endpoint())) from None
    if not response.is_success:
        raise refusal(response, subject)
    try:
        return list(response.json()), response.links.get("next", {}).get("url", "")
    except (TypeError, ValueError):
        raise _unexpected() from None


def _is_safe(path: str) -> bool:
    """Whether a path can be shown, and written under a folder without leaving it."""
    parts = path.split("/")
    plain = all(part and part[0] != "." and len(part.encode()) <= 200 for part in parts)
    return plain and len(parts) <= 8


async def list_files(client: httpx.AsyncClient, repo: str) -> list[HubFile]:
    url = f"{endpoint()}/api/models/{repo}/tree/main?recursive=true"
    files = []
    for _page in range(_MAX_PAGES):
        entries, url = await _entries(client, url, repo)
        try:
            for entry in entries:
                path, size = entry["path"], int(entry.get("size", 0))
                if entry["type"] == "file" and path.isprintable() and _is_safe(path) and size > 0:
                    sha256 = sha256_in((entry.get("lfs") or {}).get("oid"))
                    files.append(HubFile(repo, path, size, sha256))
        except (AttributeError, LookupError, TypeError, ValueError):
            raise _unexpected() from None
        if not url.startswith(f"{endpoint()}/"):  # The token goes with the request.
            break
    return files


async def search(text: str, limit: int = 20) -> list[Found]:
    """Repositories of GGUF chat models, the most downloaded first."""
    query = httpx.QueryParams(
        filter="gguf",
        search=printable(text),
        sort="downloads",
        limit=limit,
        expand=["downloads", "gated", "gguf", "pipeline_tag"],
    )
    async with connect() as client:
        entries = (await _entries(client, f"{endpoint()}/api/models?{query}", _("its search")))[0]
    try:
        return [
            Found(
                printable(entry["id"]),
                int(entry.get("downloads") or 0),
                int((entry.get("gguf") or {}).get("total") or 0),
                bool(entry.get("gated")),
            )
            for entry in entries
            if entry.get("pipeline_tag") in _CHAT_TASKS
        ]
    except (AttributeError, LookupError, TypeError, ValueError):
        raise _unexpected() from None

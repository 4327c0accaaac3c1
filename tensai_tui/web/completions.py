"""An OpenAI-compatible server: llama-server, Ollama, vLLM, LM Studio."""

import asyncio
import json
import re
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any, NamedTuple

import httpx

from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.settings import Settings
from tensai_tui.text import printable, shorten
from tensai_tui.web import ollama
from tensai_tui.web.client import CONNECT_SECONDS, MAX_BYTES, Reply, Web, WebError, read_reply

LIST_SECONDS = 15
#: A server may load its model and read a long prompt before it says anything.
SILENCE_SECONDS = 600

_OVERFLOW = r"(?i)exceed_context|context.(size|length|window)|maximum (model )?length"
# llama-server answers 500 to a picture that it cannot take. Some answer inside the stream.
_FAULT_FOUND = (200, 400, 404, 413, 415, 422, 500)
_NO_TOOLS = r"(?i)not support tools|enable-auto-tool-choice|requires --jinja"


class Offer(NamedTuple):
    """One of a server's models. `context` is 0 where the server does not say."""

    name: str
    context: int = 0
    #: Tells the servers apart: llamacpp, vllm, or ollama once `described`.
    owner: str = ""
    has_tools: bool = True
    #: Whether the list of models says that it takes pictures.
    sees: bool = False


class Overflow(WebError):
    """The prompt is longer than the server's context."""

    code = "too_long"


class NoTools(WebError):
    """The server refuses any request that lists tools."""


class Unwelcome(WebError):
    """The server found fault with the request. Each has its own words for a picture."""


def base_url(text: str) -> str:
    """The root of the API, from any address of it that someone may paste."""
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text.strip())
        if url.userinfo or url.query:
            problem = _("Leave keys and passwords out of the address. Use: tensai config set-key")
            raise UsageError(problem)
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 65536:
            path = re.sub(r"(/chat/completions|/models)?/*$", "", url.path, count=1)
            return str(url.copy_with(path=path or "/v1", fragment=None))
    problem = _("{text} is not a server's address. Give one such as http://192.168.1.20:8080.")
    raise UsageError(problem.format(text=shorten(printable(text), 80)))


class Server:
    def __init__(self, settings: Settings, url: str, key: str, name: str) -> None:
        """`name` is the model's in the settings, for messages."""
        self.url = base_url(url)
        self.host = httpx.URL(self.url).netloc.decode()
        self._root = self.url.removesuffix("/v1")
        self._web = Web(settings, sent=[])
        self._key, self._name = key, name
        self._headers = {"Authorization": f"Bearer {key}".encode()} if key else {}

    async def offers(self) -> list[Offer]:
        """Empty if the server does not list its models."""
        rows = (await self._get(f"{self.url}/models")).get("data")
        return [
            Offer(str(row["id"]), _context(row), str(row.get("owned_by")), sees=_sees(row))
            for row in (rows if isinstance(rows, list) else [])
            if isinstance(row, dict) and "id" in row
        ]

    async def described(self, offer: Offer, chosen_context: int) -> Offer:
        """`offer` with what only the server's own API tells, and the context that the user set."""
        context = chosen_context or offer.context
        if offer.owner == "llamacpp":
            # It drops the tools in silence if its template has no place for them.
            properties = await self._get(f"{self._root}/props", model=offer.name)
            has_tools = properties.get("chat_template_caps", {}).get("supports_tools", True)
            return offer._replace(context=context, has_tools=bool(has_tools))
        told = None if offer.context else await ollama.context_of(self._ask_ollama, offer.name)
        # A proxy may pass only /v1. Then the owner of Ollama's own models is the one sign left.
        if told is None and offer.owner != "library":
            return offer._replace(context=context)
        context = min(filter(None, [context, told]), default=ollama.DEFAULT_CONTEXT)
        return offer._replace(context=context, owner="ollama")

    async def sees(self, offer: Offer) -> bool:
        """Whether the server says that this model takes pictures."""
        if offer.owner == "llamacpp":
            with suppress(WebError):
                return _sees(await self._get(f"{self._root}/props", model=offer.name))
        if offer.sees or offer.context:  # Ollama lists neither.
            return offer.sees
        return _sees(await self._ask_ollama("show", {"model": offer.name}, LIST_SECONDS))

    async def _ask_ollama(
        self, path: str, body: dict[str, str] | None, patience: int = SILENCE_SECONDS
    ) -> dict[str, Any]:
        method, seconds = ("POST", patience) if body else ("GET", LIST_SECONDS)
        url, options = f"{self._root}/api/{path}", {"json": body, "timeout": seconds}
        with suppress(WebError):
            reply = await self._web.fetch(method, url, what="", headers=self._headers, **options)
            return reply.answer()
        return {}

    async def chunks(self, body: dict[str, Any]) -> AsyncGenerator[dict[str, Any], None]:
        """The pieces of one streamed completion. Closing this closes the connection."""
        async with self._web.open(
            "POST",
            f"{self.url}/chat/completions",
            what="",
            content=json.dumps(body),
            headers=self._headers
            | {"Content-Type": b"application/json", "Accept-Encoding": b"identity"},
            timeout=httpx.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS),
        ) as response:
            reply = Reply(self.host, response.status_code, response.headers, b"")
            if reply.status != 200:
                raise self._refusal(await read_reply(self.host, response))
            pending = b""
            # Not `aiter_lines`: it also ends a line at separators that JSON text may hold.
            async for data in response.aiter_raw():
                *lines, pending = (pending + data).split(b"\n")
                if len(pending) > MAX_BYTES:
                    raise reply.failure()
                for line in lines:
                    field, _colon, value = line.partition(b":")
                    if value.strip() == b"[DONE]":
                        return
                    if field in (b"data", b"error"):
                        event = reply._replace(body=value)
                        if field == b"error" or (chunk := event.json()).get("error"):
                            raise self._refusal(event)
                        yield chunk

    async def _get(self, url: str, **params: str) -> dict[str, Any]:
        try:
            async with asyncio.timeout(LIST_SECONDS):
                reply = await self._web.fetch(
                    "GET", url, what="", params=params, headers=self._headers
                )
        except TimeoutError:
            problem = _("{provider} did not answer in time.")
            raise WebError(problem.format(provider=self.host)) from None
        if reply.status not in (200, 404):
            raise self._refusal(reply)
        return reply.json()

    def _refusal(self, reply: Reply) -> WebError:
        if reply.status in (401, 403):
            problem = _("{host} wants a valid key. Set it with: tensai config set-key {name}")
            return WebError(problem.format(host=self.host, name=self._name), code="bad_key")
        body = reply.json()
        error = body.get("error") or body
        said = str(error.get("message", "") if isinstance(error, dict) else error)
        kind = Unwelcome if reply.status in _FAULT_FOUND else WebError
        if not said:
            failure = reply.failure()
            return kind(failure.message, code=failure.code)
        said = said.replace(self._key, "…") if self._key else said
        message = _("{host} refused: {reason}")
        message = message.format(host=self.host, reason=shorten(printable(said), 300))
        if re.search(_OVERFLOW, str(error)):
            return Overflow(message)
        return NoTools(message) if re.search(_NO_TOOLS, said) else kind(message)


def _sees(facts: dict[str, Any]) -> bool:
    """As llama-server, Ollama, Mistral and OpenRouter each say it."""
    architecture = facts.get("architecture")
    inputs = architecture.get("input_modalities") if isinstance(architecture, dict) else None
    for told in (facts.get("modalities"), facts.get("capabilities"), inputs):
        names = [name for name in told if told[name]] if isinstance(told, dict) else told
        if isinstance(names, list) and ("vision" in names or "image" in names):
            return True
    return False


def _context(row: dict[str, Any]) -> int:
    sizes = row | row["meta"] if isinstance(row.get("meta"), dict) else row
    found = (sizes.get(name) for name in ("n_ctx", "max_model_len", "context_length"))
    return next((size for size in found if isinstance(size, int)), 0)

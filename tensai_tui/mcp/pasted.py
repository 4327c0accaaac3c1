"""Servers as other programs write them, turned into settings that hold no key."""

import json
import re
import shlex
from contextlib import suppress
from typing import Any, NamedTuple

from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.mcp.entry import Entry
from tensai_tui.mcp.vault import Vault
from tensai_tui.text import fold

_TEXT = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf"({_TEXT})|//[^\n]*|/\*.*?(?:\*/|\Z)|^ *+```\w*", re.DOTALL | re.MULTILINE)
_LAST_COMMA = re.compile(rf"({_TEXT})|,(?=\s*+(?:[}}\]]|\Z))")
_TYPOGRAPHY = str.maketrans("“”„\u00a0\u202f", '"""  ')
_WAYS = ("command", "url", "serverurl", "httpurl")
_TABLES = ("mcpservers", "servers", "context_servers", "mcp")


class Pasted(NamedTuple):
    entry: Entry
    #: The values that left the entry, by the name that stands in their place.
    secrets: dict[str, str]
    enabled: bool = True


def servers_in(text: str, unnamed: str) -> dict[str, Any]:
    """Each server's JSON by its name: from a whole file, or a piece of one."""
    found = _parsed(text)
    if _is_server(found):
        return {unnamed: found}
    while isinstance(found, dict):
        inner = (found[key] for key in found if key.lower() in _TABLES)
        if (table := next((each for each in inner if not _is_server(each)), None)) is None:
            break
        found = table
    if not isinstance(found, dict) or not any(map(_is_server, found.values())):
        example = '{"mcpServers": {"NAME": {"command": "…"}}}'
        raise UsageError(_("It names no server. The form is: {example}").format(example=example))
    return found


def plain_name(name: str) -> str:
    """`name` as the settings allow it: "@acme/My Notes" gives "acme-my-notes"."""
    name = re.sub(r"[^a-z0-9_]+", "-", fold(name)).strip("-_")
    return (name if name[:1].isalpha() else f"mcp-{name}".strip("-"))[:64]


def from_json(server: Any) -> Pasted:
    fields = {key.lower(): value for key, value in server.items()} if _is_server(server) else {}
    if "sse" in (str(fields.get(key)).lower() for key in ("type", "transport")):
        raise old_transport()
    url = next((_text(fields[key], key) for key in _WAYS[1:] if fields.get(key)), "")
    command, arguments = fields.get("command") or [], _field(fields, "args", list)
    if isinstance(command, str):  # With no `args` it may be a whole line, or a path with spaces.
        is_line = not arguments and not re.fullmatch(
            r"[/~][^ ]*( [^-/~][^ ]*)*/[^ ]*|[^ ]*", command
        )
        command = split_line(command) if is_line else [command]
    words = [
        _text(word, "args") for word in _field({"command": command}, "command", list) + arguments
    ]
    env, headers = (
        {n: _text(v, f"{key}.{n}") for key in keys for n, v in _field(fields, key, dict).items()}
        for keys in (("environment", "envs", "env"), ("http_headers", "headers"))
    )
    entry = Entry(words, url.strip(), _text(fields.get("cwd"), "cwd"), env, headers)
    is_off = fields.get("disabled") is True or fields.get("enabled") is False
    return without_secrets(entry)._replace(enabled=not is_off)


def without_secrets(entry: Entry) -> Pasted:
    if entry.mistake:
        raise UsageError(entry.mistake)
    if re.search(r"/sse/?([?#]|$)", entry.url):
        raise old_transport()
    vault = Vault(entry.places)
    # No rule can tell every key from a plain value, so all of these go.
    env = {name: vault.take(name, value) for name, value in entry.env.items()}
    headers = {name: vault.take(name, value) for name, value in entry.headers.items()}
    command, url = list(vault.command(entry.command)), vault.address(entry.url)
    return Pasted(Entry(command, url, entry.cwd, env, headers), vault.values)


def old_transport() -> UsageError:
    problem = _("It uses the old SSE transport. Try its Streamable HTTP address, often /mcp.")
    return UsageError(problem)


def _parsed(text: str) -> Any:
    """People paste comments, a last comma, a code fence, curly quotes or no outer braces."""
    failures = []
    for typed in (text, text.translate(_TYPOGRAPHY)):
        bare = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), typed)
        bare = _LAST_COMMA.sub(lambda found: found[1] or "", bare)
        try:
            return json.loads(f"{{{bare}}}" if bare.lstrip().startswith('"') else bare)
        except json.JSONDecodeError as error:
            failures.append(_("line {line}: {reason}").format(line=error.lineno, reason=error.msg))
        except (ValueError, RecursionError) as error:
            failures.append(str(error))
    raise UsageError(_("It is not valid JSON ({reason}).").format(reason=failures[-1]))


def _is_server(value: Any) -> bool:
    ways = (
        (way for key, way in value.items() if key.lower() in _WAYS) if type(value) is dict else ()
    )
    return any(isinstance(way, str | list) for way in ways)


def split_line(line: str) -> list[str]:
    with suppress(ValueError):
        return shlex.split(line)
    return [line]


def _field(fields: dict[str, Any], key: str, kind: type) -> Any:
    if not isinstance(value := fields.get(key) or kind(), kind):
        wanted = _("a list of texts") if kind is list else _("a JSON object")
        raise UsageError(_("{key} must be {expected}.").format(key=key, expected=wanted))
    return value


def _text(value: Any, key: str) -> str:
    if isinstance(value, dict | list):
        wanted = _("a text in quotes")
        raise UsageError(_("{key} must be {expected}.").format(key=key, expected=wanted))
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value)

    def place(found: re.Match[str]) -> str:  # VS Code's ${env:NAME} and ${input:some-name}.
        return "${" + (found[1] or re.sub(r"\W", "_", found[2].upper())) + "}"

    text = text.encode(errors="replace").decode().replace("${userHome}", "${HOME}")
    return re.sub(r"\$\{(?:env:(\w+)|input:([\w.-]+))\}", place, text)

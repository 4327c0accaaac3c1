"""A chat as a file: Markdown for people, JSON for programs."""

import json
import re
import time
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from tensai_tui.errors import TensaiError, cannot_write
from tensai_tui.i18n import N_, _
from tensai_tui.store.chats import Chat
from tensai_tui.store.messages import Message
from tensai_tui.store.records import to_json
from tensai_tui.text import printable

FORMAT = 1

_ENDINGS = {
    "": N_("Still being written."),
    "length": N_("Cut at the maximum reply length."),
    "cancelled": N_("Stopped."),
    "error": N_("Cut by an error."),
    "killed": N_("Cut: tensai was closed while it wrote this."),
}


def why_cut(ended: str) -> str:
    """Why a message is incomplete; empty if it is whole."""
    return _(_ENDINGS[ended]) if ended in _ENDINGS else ""


def iso_time(seconds: float) -> str:
    """Not through `datetime`, which takes twice as long over thousands of hits."""
    text = time.strftime("%Y-%m-%dT%H:%M:%S%z", time.localtime(seconds))
    return f"{text[:-2]}:{text[-2:]}"


def iso_day(seconds: float) -> str:
    return date.fromtimestamp(seconds).isoformat()  # noqa: DTZ012


def call_text(name: str, arguments: dict[str, Any]) -> str:
    """`set_timer(duration="10 min")`"""
    pairs = (f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in arguments.items())
    return f"{name}({', '.join(pairs)})"


def summary(chat: Chat) -> dict[str, Any]:
    times = {"created": iso_time(chat.created), "updated": iso_time(chat.updated)}
    return {"id": chat.id, "title": chat.title} | times


def as_data(chat: Chat, messages: Sequence[Message]) -> dict[str, Any]:
    records = [
        {"role": message.role, "content": message.content}
        | ({"thinking": message.thinking} if message.thinking else {})
        | {
            key: value
            for key, value in to_json(message.data).items()
            if key not in ("reading", "back")
        }
        | {"ended": message.ended, "created": iso_time(message.created)}
        for message in messages
        if not _is_blank(message)
    ]
    return {"format": FORMAT} | summary(chat) | {"options": chat.options, "messages": records}


def as_json(chat: Chat, messages: Sequence[Message]) -> str:
    """Everything that is stored. `messages` is `store.whole_chat(chat.id)`."""
    text = json.dumps(as_data(chat, messages), ensure_ascii=False, indent=2)
    # JSON lets some control characters through; escaped, they are kept and harmless.
    unsafe = {ord(sign): f"\\u{ord(sign):04x}" for sign in set(text) if not printable(sign)}
    return text.translate(unsafe) + "\n"


def as_markdown(chat: Chat, messages: Sequence[Message]) -> str:
    blocks = [f"# {chat.title or chat.id}", iso_time(chat.created)[:16].replace("T", " ")]
    speaker = ""
    for message in messages:
        if _is_blank(message):
            continue
        name = _("You") if message.role == "user" else "tensai"
        if name != speaker or message.role == "user":
            blocks.append(f"## {name}")
        speaker = name
        blocks += _blocks(message)
        if reason := why_cut(message.ended):
            blocks.append(f"*{reason}*")
    return printable("\n\n".join(filter(None, blocks))) + "\n"


def save(file: Path, text: str) -> None:
    """Write a new file, which only this user can read."""
    try:
        file.touch(mode=0o600, exist_ok=False)
        try:
            file.write_text(text, encoding="utf-8", errors="replace")
        except BaseException:
            file.unlink()
            raise
    except FileExistsError:
        raise TensaiError(_("{file} exists. Choose another name.").format(file=file)) from None
    except OSError as error:
        raise cannot_write(file, error) from None


def _is_blank(message: Message) -> bool:
    """The step in which the model only called a tool."""
    is_whole_reply = message.role == "assistant" and message.ended == "stop"
    return is_whole_reply and not (message.content.strip() or message.thinking.strip())


def _blocks(message: Message) -> list[str]:
    card = message.card
    if message.role == "tool":
        lines = [call_text(card.name, card.arguments)]
        lines += [f"↗ {host}: {what}" for host, what in card.sent]
        lines += [f"{card.status}: {message.content}"] if card.status else []
        return [_fenced("\n".join(lines))]
    if message.role == "notice":
        return [_quoted(message.content)]
    files = [_fenced(f"{file.name}\n\n{file.text}") for file in message.sent.attachments]
    return [*files, _quoted(message.thinking), message.content.strip()]


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.strip().splitlines())


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text.strip()}\n{fence}"

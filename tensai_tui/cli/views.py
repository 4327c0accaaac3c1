"""Drawing the events of a turn: as lines of JSON, or as an answer and its cards."""

import re
import sys
import time
from collections.abc import Callable
from typing import Any, Protocol

from tensai_tui.agent.events import (
    Done,
    Event,
    Failed,
    Notice,
    Progress,
    Said,
    Text,
    Thinking,
    ToolCall,
    ToolResult,
)
from tensai_tui.cli import output
from tensai_tui.i18n import N_, _, speaking
from tensai_tui.text import without_lines

_STAGES = {
    "waiting": N_("Waiting for another request to finish…"),
    "loading": N_("Loading the model"),
    "reading": N_("Reading"),
}
_STATUSES = {"ok": "✓", "error": N_("✗ Failed:"), "denied": N_("✗ Refused:")}
_QUIET_SECONDS = 1.0
# Blank lines, or the space of a first token. Deeper indentation is meant.
_OPENING_SPACE = r"^\s*\n|^ (?=\S)"


class View(Protocol):
    def show(self, event: Event) -> None: ...


class JsonView:
    def show(self, event: Event) -> None:
        if isinstance(event, Failed):
            output.report(event.error, as_json=True)
        else:
            output.emit(_record(event))


def _record(event: Event) -> dict[str, Any]:
    fields = event._asdict()
    match event:
        case Text():
            return {"type": "text"} | fields
        case ToolCall():
            return {"type": "tool_call"} | fields
        case ToolResult():
            del fields["intent"], fields["code"], fields["sentence"], fields["question"]
            del fields["language"], fields["working"]
            if event.working:
                fields["working"] = True
            if asked := event.question:
                fields["question"] = {"argument": asked.argument, "choices": asked.choices}
                if asked.is_offer:
                    fields["question"]["offer"] = True
            sent = [{"host": host, "what": what} for host, what in event.sent]
            return {"type": "tool_result"} | fields | {"hosts": event.hosts, "sent": sent}
    return {"type": type(event).__name__.lower()} | fields


class _Lines:
    """A stream of text on stdout or stderr, with no blank lines around it."""

    def __init__(self, write: Callable[..., None]) -> None:
        self._write = write
        self._started = False
        self._held = ""

    def write(self, text: str) -> None:
        text = self._held + text
        body = text.rstrip()
        self._held = text[len(body) :]
        if body:
            self._write(body if self._started else re.sub(_OPENING_SPACE, "", body), end="")
            self._started = True

    def close(self) -> None:
        was_started, self._started, self._held = self._started, False, ""
        if was_started:
            self._write("\n", end="")


class TextView:
    """The answer goes to stdout and the rest to stderr. `plain` never redraws anything."""

    def __init__(self, *, plain: bool = False) -> None:
        self._plain = plain
        self._markdown = None
        if not plain and output.can_redraw(sys.stdout):
            from tensai_tui.cli.markdown import MarkdownPrinter

            self._markdown = MarkdownPrinter()
        self._answer = _Lines(self._markdown.write if self._markdown else output.say)
        self._thought = _Lines(output.note)
        self._last_shown = time.monotonic()
        self._is_one_screen = sys.stdout.isatty() and sys.stderr.isatty()
        #: The lines of this turn's cards.
        self._on_cards: set[str] = set()
        #: Whether a card has put a question, which the next message may answer.
        self.is_asking = False
        self._is_between_turns = False

    def show(self, event: Event) -> None:
        self.is_asking &= not self._is_between_turns
        self._is_between_turns = isinstance(event, Done)
        if not isinstance(event, Thinking):
            self._thought.close()
        if type(event) is not Text:
            self._answer.close()
            if self._markdown:
                self._markdown.close()
        match event:
            case Progress():
                self._progress(event)
                return
            case Said(text):
                self._said(text)
            case Text(text):
                self._answer.write(text)
            case Thinking(text):
                self._thought.write(text)
            case Failed(error):
                output.report(error)
            case ToolResult():
                self._on_cards.update(event.sentence.splitlines())
                self.is_asking |= bool(event.question)
        if lines := _describe(event):
            output.note(lines)
        self._last_shown = time.monotonic()

    def _said(self, text: str) -> None:
        """Code's words are no Markdown, and a person need not read the cards twice."""
        if text := without_lines(text, self._on_cards) if self._is_one_screen else text:
            output.say(text)
        self._on_cards.clear()

    def _progress(self, event: Progress) -> None:
        is_redrawn = not self._plain and output.can_redraw(sys.stderr)
        is_slow = time.monotonic() - self._last_shown > _QUIET_SECONDS
        if event.stage != "reading" or is_redrawn or is_slow:
            fraction = None if event.stage == "waiting" else event.fraction
            output.progress(_(_STAGES[event.stage]), fraction, plain=self._plain)


def _describe(event: Event) -> str:
    if isinstance(event, Text | Thinking | Failed):
        return ""
    if isinstance(event, Done) and event.reason in ("stop", "error"):
        return ""
    from tensai_tui.store.export import call_text, why_cut

    match event:
        case ToolCall(_id, name, arguments):
            return f"→ {call_text(name, arguments)}"
        case ToolResult(status=status, sentence=sentence, question=question):
            with speaking(event.language):
                mark = "?" if question and status != "ok" else _(_STATUSES[status])
                mark = "~" if event.working else mark
                sent = sent_lines(event)
            choices = _numbered(list(question.choices)) if question else []
            if question and question.is_offer:
                choices = [" / ".join([*question.choices, question.no])]
            # Indented, so that a page cannot pass its lines off as a card or a question.
            card = "\n".join([f"{mark} {sentence}", *choices, *sent])
            return "  " + card.replace("\n", "\n    ")
        case Notice(_code, text):
            return text
        case Done(reason="length"):
            return why_cut("length") + " " + _("--max-tokens allows a longer one.")
    return why_cut("cancelled")


def _numbered(choices: list[str]) -> list[str]:
    """Among the choices 2, 4 and 6, a typed 2 must have one meaning."""
    if any(choice.strip().isdigit() for choice in choices):
        return [f"- {choice}" for choice in choices]
    return [f"{number}. {choice}" for number, choice in enumerate(choices, 1)]


def sent_lines(result: ToolResult) -> list[str]:
    return [_("Sent to {host}: {what}").format(host=host, what=what) for host, what in result.sent]

"""A model's own chat template: rendering it, and finding out by trial what it can do."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

import jinja2
import jinja2.ext
import jinja2.nodes
import jinja2.parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tensai_tui.engine import syntaxes
from tensai_tui.engine.layout import ChatMessage, Layout, template_call
from tensai_tui.engine.parser import THINK, ReplyParser, ThoughtMarks
from tensai_tui.engine.protocol import Call, EngineError, ModelSpec, PastCall, ToolSpec
from tensai_tui.engine.syntaxes import hermes, pythonic
from tensai_tui.engine.syntaxes.base import Syntax
from tensai_tui.errors import cannot_read
from tensai_tui.i18n import _
from tensai_tui.text import shorten

# For a model that has no template of its own.
_CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
_THOUGHTS = (
    THINK,
    ThoughtMarks("<|channel>thought", "<channel|>"),
    ThoughtMarks("[THINK]", "[/THINK]"),
)
# A real date at the top of the prompt would spoil the cached prefix every midnight.
_DATE = "given with the user's message"
# For templates that list tools but leave writing calls to us, what gives their syntax away:
# SmolLM3 describes it, and LFM2 has a heading of its own.
_UNWRITTEN = {'<tool_call>\n{"name":': hermes.SYNTAX, "List of tools:": pythonic.SYNTAX}

_PROBE_CALL = Call("probe_call", {"probe_key": "probe value"})
_PROBE_TOOL = ToolSpec(
    "probe_tool",
    "A probe.",
    {
        "type": "object",
        "properties": {"probe_key": {"type": "string", "description": "A key."}},
        "required": ["probe_key"],
    },
)
_QUESTION = {"role": "user", "content": "probe question"}
_RESULT = {"role": "tool", "name": _PROBE_CALL.name, "tool_call_id": "probe0001", "content": "ok"}


def _calling(words: str) -> ChatMessage:
    call = template_call(PastCall(*_PROBE_CALL, id=_RESULT["tool_call_id"]))
    return {"role": "assistant", "content": words, "tool_calls": [call]}


class _Generation(jinja2.ext.Extension):
    """`{% generation %}` marks text for training, and means nothing here."""

    tags = {"generation"}  # noqa: RUF012

    def parse(self, parser: jinja2.parser.Parser) -> list[jinja2.nodes.Node]:
        next(parser.stream)
        return parser.parse_statements(("name:endgeneration",), drop_needle=True)


def _raise(message: str) -> NoReturn:
    raise jinja2.TemplateError(message)


class _Tool(dict[str, Any]):
    """A schema, which `tojson` writes with no spaces: they are a quarter of the prefix."""


def _to_json(value: Any, ensure_ascii: bool = False, **options: Any) -> str:
    first = value[0] if isinstance(value, list) and value else value
    if isinstance(first, _Tool) and not options:
        options = {"separators": (",", ":")}
    return json.dumps(value, ensure_ascii=ensure_ascii, **options)


def template_failure(reason: object) -> EngineError:
    problem = _("The model's chat template failed: {reason}")
    return EngineError(problem.format(reason=shorten(str(reason), 200)), code="bad_template")


def chosen_template(spec: ModelSpec) -> str:
    """The template that the settings give a model in place of its own, or ""."""
    try:
        return Path(spec.template).read_text("utf-8-sig") if spec.template else ""
    except (OSError, UnicodeDecodeError) as error:
        raise EngineError(cannot_read(spec.template, error), code="bad_template") from None


class ChatTemplate:
    def __init__(self, source: str, bos: str = "", eos: str = "") -> None:
        self.source = source or _CHATML
        environment = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=[_Generation, jinja2.ext.loopcontrols]
        )
        environment.filters["tojson"] = _to_json
        variables = {
            "bos_token": bos,
            "eos_token": eos,
            "raise_exception": _raise,
            "strftime_now": lambda _format: _DATE,
            "tools_in_user_message": False,
            # Where a template can keep earlier thoughts, the cached prefix stays valid.
            "preserve_thinking": True,
        }
        try:
            self._template = environment.from_string(self.source, variables)
        except (jinja2.TemplateError, RecursionError, SyntaxError) as error:
            raise template_failure(error) from None
        self.thought = next((marks for marks in _THOUGHTS if marks.closer in self.source), None)

    def render(
        self,
        messages: Sequence[ChatMessage],
        tools: Sequence[ToolSpec] = (),
        *,
        thinking: bool = False,
    ) -> str:
        """The prompt for the reply that follows `messages`."""
        wrapped = [_Tool(type="function", function=tool.schema()) for tool in tools]
        try:
            return self._template.render(
                # SmolLM3's first template knows them by another name.
                {"tools": wrapped, "xml_tools": wrapped} if tools else {},
                messages=messages,
                add_generation_prompt=True,
                enable_thinking=thinking,
            )
        except Exception as error:  # A template is a stranger's program.
            raise template_failure(error) from None

    def opens_thought(self, prompt: str) -> bool:
        return bool(self.thought and prompt.rstrip().endswith(self.thought.opener))

    @cached_property
    def thinks(self) -> bool:
        """Whether it has a switch for thinking, or shows the model how a thought opens."""
        if not self.thought:
            return False
        has_switch = self._probe([_QUESTION], thinking=True) != self._probe([_QUESTION])
        return has_switch or self.thought.opener in self.source

    @property
    def syntax(self) -> Syntax | None:
        """How it writes calls; None unless it lists the tools and the syntax is a known one."""
        return self.layout.syntax

    @cached_property
    def layout(self) -> Layout:
        system = {"role": "system", "content": "probe system"}
        layout = Layout(has_system="probe system" in self._probe([system, _QUESTION]))
        listing = self._probe([_QUESTION], [_PROBE_TOOL])
        if "probe_tool" not in listing:
            return layout
        if syntax := self._written_syntax():
            before_call = self._probe_call("probe words").partition(_PROBE_CALL.name)[0]
            unanswered = self._probe([_QUESTION, _calling(""), _QUESTION], [_PROBE_TOOL])
            return layout._replace(
                syntax=syntax,
                words_before_calls="probe words" in before_call,
                brief=True,
                takes_examples=_PROBE_CALL.name in unanswered,
            )
        if _PROBE_CALL.name not in self._probe_call(""):
            for telltale, syntax in _UNWRITTEN.items():
                if telltale in listing:
                    return layout._replace(syntax=syntax, writes_calls=False, brief=True)
        return layout

    def _written_syntax(self) -> Syntax | None:
        written = self._probe_call("")
        for syntax in syntaxes.NATIVE:
            start = written.rfind(syntax.opener, 0, written.find(_PROBE_CALL.name))
            parser = ReplyParser(syntax, [], None)
            if start >= 0 and parser.feed(written[start:])[:1] == [_PROBE_CALL]:
                # The same JSON behind some unknown marker is another family's syntax.
                is_whole_reply = written[:start] == self._probe([_QUESTION], [_PROBE_TOOL])
                return syntax if is_whole_reply or not syntax.bare else None
        return None

    def _probe_call(self, words: str) -> str:
        return self._probe([_QUESTION, _calling(words), _RESULT], [_PROBE_TOOL])

    def _probe(
        self,
        messages: Sequence[ChatMessage],
        tools: Sequence[ToolSpec] = (),
        *,
        thinking: bool = False,
    ) -> str:
        try:
            return self.render(messages, tools, thinking=thinking)
        except EngineError:
            return ""

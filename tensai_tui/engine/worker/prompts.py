"""From a request to tokens, with untrusted text kept as text."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from tensai_tui.engine.layout import (
    MARKS,
    PICTURE,
    TYPED_END,
    Layout,
    defused,
    lay_out,
    pictures_of,
)
from tensai_tui.engine.protocol import Request
from tensai_tui.engine.template import ChatTemplate, template_failure
from tensai_tui.engine.trimming import fitted
from tensai_tui.engine.worker.vocabulary import Vocabulary, common_length
from tensai_tui.i18n import _
from tensai_tui.text import estimate_tokens

_RESULT_MARKERS = ("<tool_response>", "</tool_response>")
_BREAK = "\u200b"
# No text averages more characters a token, so anything longer is refused without tokenizing.
_CHARACTERS_A_TOKEN = 16


class Prompt(NamedTuple):
    tokens: list[int]
    #: How many tokens come before each of the marks.
    shared: int
    memory: int
    history: int
    typed: int
    layout: Layout
    opens_thought: bool
    dropped_turns: int


class Defuser:
    """Breaks markers with an invisible space. Turning off special tokens would not be enough:
    llama.cpp still matches the user-defined ones, which are Gemma's call markers."""

    def __init__(self, markers: Iterable[str]) -> None:
        self._markers = {marker for marker in markers if len(marker) > 1}
        self._lengths = {len(marker) for marker in self._markers}
        firsts = {marker[0] for marker in self._markers} | {*MARKS, PICTURE}
        self._start = re.compile(f"[{re.escape(''.join(firsts))}]")

    def __call__(self, text: str) -> str:
        return self._start.sub(self._broken, text)

    def _broken(self, match: re.Match[str]) -> str:
        if match[0] in (*MARKS, PICTURE):
            return _BREAK
        text, start = match.string, match.start()
        is_marker = any(text[start : start + size] in self._markers for size in self._lengths)
        return match[0] + _BREAK if is_marker else match[0]


class Prompts:
    def __init__(self, template: ChatTemplate, vocabulary: Vocabulary) -> None:
        self.template = template
        self._vocabulary = vocabulary
        self._defusers: dict[str, Defuser] = {}

    def build(
        self,
        request: Request,
        tools_setting: str,
        context: int,
        pictures: Mapping[str, list[int]] = {},
    ) -> Prompt:
        """`pictures` has the tokens of each one that the request holds."""
        layout = self.template.layout.for_request(request, tools_setting)
        request = defused(request, self._defuser(layout))

        tokenize_start = lru_cache(maxsize=2)(self._vocabulary.tokenize_prompt)

        def tokenize(text: str, source: Request) -> list[int]:
            first, *others = text.split(PICTURE)
            tokens = list(tokenize_start(first))
            for picture, following in zip(pictures_of(source), others, strict=False):
                tokens += pictures[picture] + self._vocabulary.tokenize(following)
            return tokens

        latest: tuple[Request | None, str] = (None, "")

        def render(shorter: Request) -> str:
            nonlocal latest
            if shorter != latest[0]:
                latest = shorter, self._render(shorter, layout)
            return latest[1]

        def size(shorter: Request) -> int:
            text = _unmarked(render(shorter))
            if len(text) > context * _CHARACTERS_A_TOKEN:
                return estimate_tokens(text)
            return len(tokenize(text, shorter))

        request, dropped = fitted(request, size, context)
        marked = render(request)
        if TYPED_END not in marked or marked.count(PICTURE) != len(pictures_of(request)):
            raise template_failure(_("it leaves the user's message out."))
        tokens = tokenize(_unmarked(marked), request)

        def before(mark: str) -> int:
            head = _unmarked(marked[: max(marked.find(mark), 0)])
            # A last token that can merge with what follows would give each chat its own prefix.
            is_firm = mark == TYPED_END or head.endswith(("\n", *self._vocabulary.special_texts))
            firm = tokenize(head, request)[: None if is_firm else -1]
            return min(common_length(firm, tokens), len(tokens) - 1)

        shared, memory, history, typed = map(before, MARKS)
        opens_thought = self.template.opens_thought(marked)
        return Prompt(tokens, shared, memory, history, typed, layout, opens_thought, dropped)

    def markers(self, layout: Layout) -> list[str]:
        """What the model writes to open and close a thought or a call."""
        syntax = layout.syntax
        marks = (
            [syntax.opener, syntax.closer, *syntax.markers] if syntax and not syntax.bare else []
        )
        return [*marks, *(self.template.thought or ())]

    def _render(self, request: Request, layout: Layout) -> str:
        messages = lay_out(request, layout, marked=True)
        return self.template.render(messages, layout.schemas(request), thinking=request.thinking)

    def _defuser(self, layout: Layout) -> Defuser:
        name = layout.syntax.name if layout.syntax else ""
        if name not in self._defusers:
            # Other user-defined tokens are ordinary text: runs of spaces, HTML tags.
            special = [
                text
                for text, is_control in self._vocabulary.special_texts.items()
                if is_control or "|" in text or (text.strip() and text in self.template.source)
            ]
            # Some templates mark turns with text that is no token of its own.
            written = re.findall(r"<\|\w+\|>|\[/?[A-Z_]{4,}\]", self.template.source)
            markers = [*special, *written, *self.markers(layout), *_RESULT_MARKERS]
            self._defusers[name] = Defuser(markers)
        return self._defusers[name]


def _unmarked(text: str) -> str:
    for mark in MARKS:
        text = text.replace(mark, "")
    return text

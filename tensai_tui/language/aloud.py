"""Text as a voice should read it: in sentences, with no Markdown marks and no code."""

import re
from textwrap import wrap
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.token import Token

#: What is handed to a voice cannot be stopped, so a longer sentence goes in parts.
_MOST_CHARACTERS = 240
# Not after an initial or a title ("J. S. Bach", "Dr. Roux"), nor before a small letter.
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z]\.)(?<!\b[DMS][rst]\.)(?<!\bMrs\.)(?:(?<=[.!?…])|(?<=[.!?…][\"”)]))"
    r"\s+(?![\sa-zà-ÿ»])"
)
_ADDRESS = re.compile(r"https?://(?:www\.)?([^\s/?#]+)(?:\S*[^\s.,;:!?)])?")
# What the parser left because it was never closed, but for the signs of a sum.
_STRAY_MARKS = re.compile(r"(?<!\w)[*_]+(?=\S)|(?<=\S)[*_]+(?!\w)|[`|]|~~")


def sentences(text: str) -> list[str]:
    lines = _ADDRESS.sub(r"\1", text).splitlines()
    whole = (sentence for line in lines for sentence in _SENTENCE_END.split(line))
    parts = (part for sentence in whole for part in wrap(sentence, _MOST_CHARACTERS))
    return [part.strip().removeprefix("- ") for part in parts if re.search(r"\w", part)]


def markdown_sentences(source: str, *, is_whole: bool) -> list[str]:
    """Of a text that is not whole yet, only those that what follows cannot change."""
    from tensai_tui import markup  # The first screen need not wait for it.

    if not is_whole:
        source = _settled(source)
    text = ""
    for token in markup.parser().parse(source):
        if token.type == "inline":
            text += _STRAY_MARKS.sub("", "".join(map(_words, token.children or ())))
        elif token.type in ("th_close", "td_close"):
            text += ", "
        elif token.nesting < 0:
            text = text.removesuffix(", ") + "\n"
    return sentences(text) if is_whole else sentences(text)[:-1]


def _settled(source: str) -> str:
    """Without its last line from any open code or link, or any table that is not known as one."""
    start, newline, last = source.rpartition("\n")
    pieces = re.split(r"(`+[^`]+`+|\[[^]]*\](?:\([^)]*\)|(?=[^(])))", last)
    pieces[-1] = re.split(r"[`[]", pieces[-1])[0]
    return re.sub(r"(?m)(?:^.*\|.*\n?)+\Z", "", start + newline + "".join(pieces))


def _words(token: "Token") -> str:
    if token.type == "code_inline":  # A mere name, without which the sentence would have a hole.
        return token.content if re.fullmatch(r"[^\W_]+", token.content) else ""
    return "\n" if token.type.endswith("break") else token.content

"""The Markdown that models write, for the interface and the command line alike."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_MOST_CHARACTERS = 2000
_BODY = rf"(.{{1,{_MOST_CHARACTERS}}}?)"
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}){0,200}\}"
_DELIMITED = re.compile(
    rf"\$\$([^$]{{1,{_MOST_CHARACTERS}}})\$\$(?!\$)|\\\({_BODY}\\\)|\\\[{_BODY}\\\]", re.DOTALL
)
# A price has a figure on one side of its sign.
_DOLLARS = re.compile(r"(?<![\w$])\$((?:\\\$|[^$\n]){1,500})(?<!\\)\$(?![A-Za-z0-9{(])")
_BARE = re.compile(
    rf"\\(?:[dt]?frac|sqrt(?:\[\w\])?|boxed|text\w*)(?:{_BRACES})+"
    r"|(?<![A-Za-z_:./\\])\\(?:times|div|cdot|pm|approx|leq|geq|neq|pi|infty|rightarrow)(?![\w\\])"
)
_ARITHMETIC = re.compile(r"(?<=[A-Za-z0-9)\]²³])\*\*?(?=[A-Za-z0-9(]|-\d)")
_PYTHON_NAME = re.compile(r"__[a-z][a-z0-9_]{0,40}__")


def parser(*, linkify: bool = False) -> MarkdownIt:
    """With HTML off, List<int> stays text."""
    markdown = MarkdownIt("commonmark", {"html": False, "linkify": linkify})
    markdown.enable(["table", "strikethrough", *["linkify"] * linkify])
    markdown.inline.ruler.before("escape", "formula", _formula)
    markdown.inline.ruler.before("emphasis", "no_emphasis", _no_emphasis)
    return markdown


def _take(state: StateInline, match: re.Match[str], text: str, silent: bool) -> bool:
    if not silent:
        state.pending += text
    state.pos = match.end()
    return True


def _no_emphasis(state: StateInline, silent: bool) -> bool:
    """The stars of 2*3*4, and the underscores of __init__."""
    source, at = state.src, state.pos
    if match := _ARITHMETIC.match(source, at, state.posMax):
        opening = rf"(?<![\w*)\]]){re.escape(match[0])}(?![\s*])[^*]*$"
        if re.search(opening, source[max(at - 200, 0) : at]):  # It closes, as in **5**km.
            return False
    match = match or _PYTHON_NAME.match(source, at, state.posMax)
    return match is not None and _take(state, match, match[0], silent)


def _formula(state: StateInline, silent: bool) -> bool:
    where = state.src, state.pos, state.posMax
    if match := _DELIMITED.match(*where):
        formula = match[match.lastindex or 0]
        # A restaurant's $$ and $$$, or a note's \[1\].
        is_other = match[1] and not _is_formula(formula.strip())
        if is_other or (match[3] and not re.search(r"[-\\=+*/^_<>]", formula)):
            return False
    elif (match := _DOLLARS.match(*where)) and _is_formula(match[1]):
        formula = match[1]
    elif match := _BARE.match(*where):
        formula = match[0]
    else:
        return False
    from tensai_tui.formulas import readable

    return _take(state, match, readable(formula), silent)


def _is_formula(text: str) -> bool:
    """Else it is the words between two prices or two shell variables."""
    if re.search(r"\\[A-Za-z]|\w\^|[_^]\{", text):
        return True
    is_balanced = text == text.strip() or (text[0] == text[-1] == " " and text[1].isalpha())
    has_word = re.search(r"(?!sin|cos|tan|log|exp|max|min)(?<![^\W\d])[^\W\d_]{3}", text)
    is_cut = re.search(r"[-–+*/=,:(]$|^[-–,/)] |^\d[^=+*<>]* [^=+*<>]*$(?<![-/] \w)", text.strip())
    return is_balanced and not (has_word or is_cut) and bool(re.search(r"\w", text))

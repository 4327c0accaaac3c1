"""LaTeX as text that a terminal can show."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

_RAISED = dict(zip("0123456789+-=()ni∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ°", strict=True))
_LOWERED = dict(zip("0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", strict=True))
#: Around a fraction, until it is known what stands beside it.
_OPEN, _CLOSE = "\x02", "\x03"
_SCRIPT = r"(?<!\\)([_^])\s*(\d+|[^\s{\\]|\\[A-Za-z]+|(?=\{))"


def readable(formula: str) -> str:
    """What cannot be parsed stays as it was written."""

    def as_macro(script: re.Match[str]) -> str:
        return ("\\raised" if script[1] == "^" else "\\lowered") + (
            script[2] and f"{{{script[2]}}}"
        )

    source = re.sub(_SCRIPT, as_macro, formula)
    source = re.sub(r"(?<!\\)%", r"\\%", source)  # A model means per cent, not a comment.
    grammar, writer = _converters()
    try:
        nodes = latexwalker.LatexWalker(source, grammar, tolerant_parsing=False).get_latex_nodes()[
            0
        ]
        text = writer.nodelist_to_text(nodes)
    except Exception:  # The library fails in many ways on a formula that is still being written.
        return formula
    count = 1
    while count:  # From the innermost out.
        text, count = re.subn(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}", _set_apart, text)
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines)) or formula


def _grouped(text: str) -> str:
    is_one_term = re.fullmatch(r"[\d.,]+|.[⁰-₎²³¹]*|[A-Za-z]{3,}|d[a-z]|√\w", text)
    return text if is_one_term else f"({text})"


def _script(sign: str, small: dict[str, str]) -> Callable[[str], str]:
    def write(text: str) -> str:
        if small.keys() >= set(text):
            return "".join(map(small.__getitem__, text))
        return sign + _grouped(text)

    return write


def _fraction(above: str, below: str) -> str:
    return f"{_OPEN}{_grouped(above)}/{_grouped(below)}{_CLOSE}"


def _set_apart(fraction: re.Match[str]) -> str:
    """Beside another term it needs brackets, or as in 2 1/2 a space."""
    before, after = fraction.string[: fraction.start()], fraction.string[fraction.end() :]
    if re.match(r"[\w(^√]", after) or re.search(r"[÷/] ?$", before):
        return f"({fraction[1]})"
    return " " * before[-1:].isalnum() + fraction[1]


#: The library would write (a+b)/2 as a+b/2, and a cube root as a square root.
_MACROS: dict[str, tuple[str, Callable[..., str]]] = {
    "raised": ("{", _script("^", _RAISED)),
    "lowered": ("{", _script("_", _LOWERED)),
    "sqrt": ("[{", lambda degree, of: f"{_script('^', _RAISED)(degree)}√{_grouped(of)}"),
    "binom": ("{{", lambda n, k: f"C({n}, {k})"),
    "pmod": ("{", lambda of: f"(mod {of})"),
    **dict.fromkeys(["frac", "dfrac", "tfrac"], ("{{", _fraction)),
    **dict.fromkeys(["boxed", "operatorname", "mathbf", "mathit"], ("{", str)),
    **dict.fromkeys(["left", "right", "displaystyle", "limits", "big", "Big"], ("", str)),
}


class _Writer(latex2text.LatexNodes2Text):  # type: ignore[misc]
    def macro_node_to_text(self, node: Any) -> str:
        if node.macroname in _MACROS:
            parts = (self.nodelist_to_text([each]) for each in node.nodeargd.argnlist)
            return _MACROS[node.macroname][1](*(part.strip() for part in parts))
        if not self.latex_context.get_macro_spec(node.macroname):  # The library would drop it.
            return f"{node.macroname} "
        text = str(super().macro_node_to_text(node))
        is_operator = len(text) == 1 and unicodedata.category(text) == "Sm"
        return text + " " * (is_operator and bool(node.macro_post_space))


@cache
def _converters() -> tuple[Any, _Writer]:
    grammar = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, takes) for name, (takes, _write) in _MACROS.items()]
    grammar.add_context_category("formulas", macros=macros, prepend=True)
    return grammar, _Writer(strict_latex_spaces={"between-latex-constructs": True})

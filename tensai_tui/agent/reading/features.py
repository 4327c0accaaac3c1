"""What the classifier sees of a message. After a change here, run training/train_hints.py."""

import re
from itertools import pairwise

from tensai_tui.language.lexicon import grammar, in_all_languages
from tensai_tui.text import fold

READ_CHARACTERS = 300

_BIAS = "^"
#: The word that stands for each pattern.
_SHAPES = {
    # "Don't forget" is no refusal, so it is read as the plain verb that it means.
    "remember": r"\b<do_not_forget>\b",
    "_mail": r"[\w.+-]+@[\w-]+\.[\w.]+",
    "_link": r"https?://\S+|\b[\w.-]+\.(?:com|org|net|io|fr|uk|eu|be|ca|ch|de|gov|edu|dev)\b\S*",
    "_clock": r"\b\d{1,2}(?:(?:[:.]\d\d)? ?[ap]m\b|[:h]\d\d\b)",
    "_number": r"\d+(?:[.,]\d+)?",
    "_day": r"\b<weekday>s?\b",
}


@in_all_languages  # One classifier serves them all.
def features(message: str) -> dict[str, float]:
    """Words, pairs of words, and pieces of words, which carry over to typos and inflections."""
    text = fold(message[:READ_CHARACTERS])
    for name, pattern in _SHAPES.items():
        text = grammar(pattern).sub(f" {name} ", text)
    text = grammar(r"\b<negation>\b").sub("_not", re.sub("[«»“”]", '"', text))
    words = re.findall(r'\w+|[%*+/×÷°=:"]', text)
    found = dict.fromkeys(words, 1.0)
    # The first words say what is asked; later ones may be the text of a message.
    found |= {f"^{word}": 1.0 for word in words[:3]}
    found |= {f"{first} {second}": 0.7 for first, second in pairwise(["<", *words, ">"])}
    for word in (f"<{word}>" for word in words if not word.startswith("_")):
        found |= {f"~{word[start : start + 4]}": 0.5 for start in range(len(word) - 3)}
    scale = sum(weight**2 for weight in found.values()) ** -0.25
    return {name: weight * scale for name, weight in found.items()} | {_BIAS: 0.5}

"""What a message asks of a document."""

from collections.abc import Iterable

from tensai_tui.language.lexicon import grammar, listed
from tensai_tui.text import fold, words

_READ_CHARACTERS, _MOST_WORDS = 2000, 24
_PAGE = r"\b<page_word> ?(\d{1,5})\b"


def sought(message: str) -> list[str]:
    """The folded words to look for. "Explain that more simply" has none."""
    said = grammar(_PAGE).sub("", fold(message[:_READ_CHARACTERS]))
    idle = {*listed("function_word"), *listed("asking_word")}
    kept = (word for word in words(said) if word not in idle and (word[1:] or word.isdigit()))
    return [word for word in dict.fromkeys(kept) if not grammar("<summary>").fullmatch(word)][
        :_MOST_WORDS
    ]


def is_vague(word: str) -> bool:
    """Whether a folded word could be in a question on any subject."""
    return word in listed("vague_word")


def named_pages(message: str) -> list[int]:
    return [int(number) for number in grammar(_PAGE).findall(fold(message[:_READ_CHARACTERS]))]


def goes_on(message: str) -> bool:
    """Whether it leans on the question before it: "and for a cat?", "how long does that take?"."""
    return bool(grammar(r"\b<goes_on>\b").search(fold(message[:_READ_CHARACTERS])))


def figures_asked(message: str) -> int:
    """How many times: "when is it, and how much?" does twice."""
    return len(grammar(r"\b<asks_figure>\b").findall(fold(message[:_READ_CHARACTERS])))


def asks_to_reckon(message: str) -> bool:
    """Whether the answer may be a figure that has to be worked out."""
    return bool(grammar(r"\b<asks_sum>\b").search(fold(message[:_READ_CHARACTERS])))


def wants_summary(message: str, names: Iterable[str]) -> bool:
    """Of all of a document, and not of what it says on one subject."""
    said = fold(message[:_READ_CHARACTERS])
    if not grammar(r"\b<summary>\b").search(said) or named_pages(message):
        return False
    if grammar(r"\b<no_summary>\b").search(said):
        return False
    rest = grammar(r"\b(?:<summary>|<summary_length>|<kind_of_document>)\b").sub("", said)
    return set(sought(rest)) <= {word for name in names for word in words(name)}

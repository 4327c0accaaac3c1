"""What a language must supply. `en/lexicon.py` is the model to copy, and explains the entries."""

from types import ModuleType
from typing import Any, NamedTuple

Words = dict[str, str]
Tables = dict[str, dict[Any, str]]


class Lexicon(NamedTuple):
    """An entry lists regular expressions for folded text, one for each way to say a thing.

    A bar or a line break separates them. An entry is empty if the language has no such word.
    """

    words: Words
    #: Entries by what they mean: in the table "weekday", 0 has the words for Monday.
    tables: Tables
    weekday_labels: str
    month_labels: str
    decimal_mark: str
    #: 3/4 is surely 3 April.
    day_first: bool
    #: 1.5 takes the singular.
    plural_from_two: bool
    #: A time that has one reading, from {hour}, {hour12}, {minute} and {half} (am or pm).
    clock: str
    #: A pattern for the letters that give the language away.
    letters: str
    #: What its speakers call it, and its key among the LANGUAGES of `jobs.py`.
    name: str
    english_name: str
    #: Asks a model for a summary, in two sentences, of the text above.
    summary_order: str
    #: A small model drifts into English unless each message reminds it. Some pass over an aside,
    #: and heed a request.
    answer_aside: str = ""
    answer_request: str = ""
    #: How its words often end. It settles a text whose telltale words another language has too.
    endings: str = ""
    #: The country whose results a web search favours, if most of its speakers live in one.
    country: str = ""
    #: The name of its data for tesseract, such as "eng".
    ocr_data: str = ""


def gathered(words: Words, tables: Tables, *parts: ModuleType) -> tuple[Words, Tables]:
    """Those of `lexicon.py`, with the WORDS and any TABLES of the language's other files."""
    for part in parts:
        words, tables = words | part.WORDS, tables | getattr(part, "TABLES", {})
    return words, tables


def numbered(start: int, entries: str, step: int = 1) -> dict[int, str]:
    """A table from entries that white space separates, counted from `start`."""
    return {start + n * step: entry for n, entry in enumerate(entries.split())}

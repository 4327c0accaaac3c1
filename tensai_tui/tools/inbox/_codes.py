"""One-time codes in other people's messages (R30). Masking a number too many is the lesser harm."""

import re

from tensai_tui.language.lexicon import grammar, in_all_languages
from tensai_tui.termux.inbox import Entry
from tensai_tui.text import words

MASK = "••••"

_NO_CODE = r"""
    \+\d[\d ().-]{7,}\d | \b0\d(?:[ .]\d\d){4}\b | \(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b
    | \b0\d{3,4}[ ]\d{3}[ ]?\d{3,4}\b
    | \b\d{4}-\d\d-\d\d\b | \b\d\d?[/.]\d\d?[/.]\d{4}\b | \b\d\d?[hH]\d\d\b
    | [$€£][ ]?\d[\d,.]* | \b\d+(?:[.,]\d\d)?[ ]?(?:[$€£]|(?:EUR|USD|GBP|CHF|euros)\b)
"""
_CODE = r"""
    \b(?=[A-Z-]*\d)(?=[\d-]*[A-Z][\d-]*[A-Z]|\d+[A-Z]\d)[A-Z\d]{3,10}(?:-[A-Z\d]{3,5})?\b(?<=[A-Z\d-]{5})
    | \b(?=(?:[a-zA-Z]*\d){2})(?=\d*[a-zA-Z]+\d+[a-zA-Z]|\d+[a-zA-Z]+\d)[a-zA-Z\d]{5,10}\b
    | (?<!\d)(?:\d{4}[ -]\d{4} | \d{3}(?:[ .-]\d{3}){1,2} | \d{4,10} | \d(?:[ -]\d){3,7}
        | \d\d(?:[ -]\d\d){1,3})(?!\d)
"""
_NUMBERS = re.compile(f"{_NO_CODE} | (?P<code>{_CODE})", re.VERBOSE)
#: These are taken for a code even in a language that no lexicon knows.
_USUAL = r"\d{6,8}|\d{3}[ -]\d{3}"


@in_all_languages
def _is_announced(entry: Entry) -> bool:
    said = " ".join(words(f"{entry.name} {entry.text}"))
    return bool(grammar(r"\b<code_sign>\b").search(said))


@in_all_languages
def _found(text: str, *, is_likely: bool) -> list[re.Match[str]]:
    numbers = [match for match in _NUMBERS.finditer(text) if match["code"]]
    if not is_likely:
        return [each for each in numbers if re.fullmatch(_USUAL, each[0]) or each[0] == text]
    letters = grammar(
        r"(?i:\b<code_word>(?: <before_letter_code>)?) ?:? "
        r"(?P<code>[A-Z]{3,8}(?:-[A-Z]{3,4})?)\b(?![\d-])"
    )
    return numbers + [match for match in letters.finditer(text) if len(match["code"]) > 3]


def masked(entry: Entry) -> Entry:
    is_service = entry.kind == "sms" and sum(map(str.isdigit, entry.number)) < 7
    is_likely = is_service or _is_announced(entry)

    def hidden(text: str) -> str:
        spans = sorted(match.span("code") for match in _found(text, is_likely=is_likely))
        for start, end in reversed(spans):
            text = text[:start] + MASK + text[end:]
        return text

    # A notification's title may be the subject of a mail, code and all.
    return entry._replace(name=hidden(entry.name) if entry.package else entry.name,
                          text=hidden(entry.text))  # fmt: skip


@in_all_languages
def code_in(entry: Entry) -> str:
    """The likeliest, where a message also has the end of a card's number or a year."""
    if not _is_announced(entry):
        return ""
    for text in (entry.text, entry.name):
        signs = [each.end() for each in grammar(r"(?i)\b<code_word>\b").finditer(text)]

        def rank(match: re.Match[str], signs: list[int] = signs) -> tuple[bool, bool, int]:
            gaps = [match.start("code") - sign for sign in signs]
            is_next = any(0 <= gap <= len(" is: ") + 2 for gap in gaps)
            return is_next, bool(re.fullmatch(_USUAL, match["code"])), -min(map(abs, gaps or [0]))

        if found := _found(text, is_likely=True):
            code = max(found, key=rank)["code"]
            return code if re.search("[a-zA-Z]", code) else re.sub(r"\D", "", code)
    return ""


def is_asked_for(request: str) -> bool:
    """Whether the user's own words ask to see a code."""
    said = " ".join(words(request))
    if not grammar(r"\b<code_word>\b").search(said) or grammar(r"\b<keeps_code>\b").search(said):
        return False
    return len(said.split()) <= 3 or bool(grammar(r"\b<asks_to_see>\b").search(said))

"""Whether a message asks how to do something in tensai."""

import re

from tensai_tui.i18n import LANGUAGES
from tensai_tui.language.job_words import has, pattern, words_of
from tensai_tui.store.reading import HELP, Clause, Reading
from tensai_tui.text import fold, words

_LONGEST = 240


def as_help(text: str) -> Reading | None:
    """It must name tensai, or ask for something that only tensai has."""
    own = set(words(text)) if len(text) <= _LONGEST else set()
    codes = [code for code in LANGUAGES if own & {*words_of(code).WORDS["asking"].split("|")}]
    if not codes or re.search(r'[:"“«\n]', text.strip()):  # It may only quote one.
        return None
    said = " ".join(fold(text).split()).rstrip(" .?!")
    # To call it by its name is not to ask about it.
    said = re.sub(
        r"^(?:\w+ )?tensai,? (?=how|where|comment|ou )|^(?:\w+ )?tensai, |, tensai$", "", said
    )
    for code in codes:
        asked = pattern(code, r"(?:^|[,.!?;] |^\w+ (?=how|comment))<how_to> (.+)").search(said)
        if not asked or pattern(code, r"<not_help>\b").match(asked[1]):
            continue
        if has(code, "<itself>", said) or pattern(code, "<own_deed><closing>").fullmatch(asked[1]):
            return Reading(code, (Clause(text, "asks", HELP, 1.0),))
    return None

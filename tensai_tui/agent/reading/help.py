"""Whether a message asks how to do something in tensai."""

import re

from tensai_tui.language.job_words import has, pattern
from tensai_tui.language.signs import signs
from tensai_tui.store.reading import HELP, Clause, Reading
from tensai_tui.text import fold, words

_LONGEST = 240
#: To call it by its name is not to ask about it.
_BY_NAME = r"^(?:\w+ )?tensai,? (?=<asking>\b)|^(?:\w+ )?tensai, |, tensai$"


def as_help(text: str) -> Reading | None:
    """It must name tensai, or ask for something that only tensai has."""
    own = set(words(text)) if len(text) <= _LONGEST else set()
    codes = [code for code, each in signs().items() if own & each.asking]
    if not codes or re.search(r'[:"“«\n]', text.strip()):  # It may only quote one.
        return None
    whole = " ".join(re.sub("[¿¡]", "", fold(text)).split()).rstrip(" .?!")
    for code in codes:
        said = pattern(code, _BY_NAME).sub("", whole)
        asked = pattern(code, r"(?:^|[,.!?;] |^\w+ (?=<how_word>))<how_to> (.+)").search(said)
        if not asked or pattern(code, r"<not_help>\b").match(asked[1]):
            continue
        if has(code, "<itself>", said) or pattern(code, "<own_deed><closing>").fullmatch(asked[1]):
            return Reading(code, (Clause(text, "asks", HELP, 1.0),))
    return None

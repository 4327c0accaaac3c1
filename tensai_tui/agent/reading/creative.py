"""Whether a message asks for creative writing (R5). The model has no say in it."""

import re

from tensai_tui.language.lexicon import grammar, listed
from tensai_tui.text import fold

# A request is made at the start of a message; the rest may be a pasted page.
_READ_CHARACTERS = 2000

_TEXT = "(?:<text>|<song>) "
_INDEFINITE = r"(?:<indefinite>|\d+) "
_MODIFIERS = r"(?:(?!(?:<not_a_modifier>|[.]) )\S+ ){0,12}?"
_AN = f"(?:<for_whom> )?{_INDEFINITE}{_MODIFIERS}"
_HEARD = "(?!<song> (?!<about> ))"  # "I want a song by Queen" is for the player.
_REQUESTS = (
    f"<write> (?:<for_whom> )?(?:{_INDEFINITE}|<definite> )?"
    rf"{_MODIFIERS}(?:{_TEXT}|<doubtful_text> (?=<after_doubtful_text> |\Z))",
    f"<make> {_AN}{_TEXT}",
    f"<ask_for> {_AN}{_HEARD}{_TEXT}",
    rf"^(?:(?:<before_text>|[,.]) )*(?:{_AN})?{_HEARD}{_TEXT}(?=(?:<after_text>|[,.]) |\Z)",
    # No list holds every verb, so take any that does not fetch or handle a text that exists.
    rf"(?:^|(?<=[,.] ))(?:<could_you> )*(?:(?!(?:<not_composing>|<other_verb>) )\w+ ){{1,3}}"
    rf"{_AN}<text> (?=(?:<about>|[.]) |\Z)",
)
_OTHER_WORK = "(?:<other_thing>|<other_verb>) "
# A poem about an alarm is only a poem. A poem and an alarm needs the tools.
_MORE_WORK = (
    f"(?:^| )(?:(?:<also>|[,.]) (?:<after_also> )?(?:{_OTHER_WORK}|<other_question> )"
    "|<by_means_of> (?:<before_thing> )?<other_thing> )"
)
_ADDRESS = r"https?:|www\.|\w@\w|\w\.(?:com|org|net|fr|io)\b"
_ABOUT_WRITING = "(?:^| )<about_writing> [^,.]*$"


def _spaced(text: str) -> str:
    """Each word, comma and end of sentence, with one space after it."""
    marked = re.sub(r"[!?;:\n]", ".", text)
    return "".join(f"{token} " for token in re.findall(r"[^\W_]+|[,.]", marked))


def asks_for_creative_writing(message: str) -> bool:
    """Whether the message asks for a story, poem, song, essay or dialogue, and for nothing else."""
    text = fold(message[:_READ_CHARACTERS])
    # Most messages name no such text, and so need not wait for the long patterns to compile.
    stems = (word[:4] for kind in ("text", "song", "doubtful_text") for word in listed(kind))
    if not any(stem in text for stem in stems) or re.search(_ADDRESS, text):
        return False
    said = _spaced(text)
    request = grammar(rf"(?<!\S)(?:{'|'.join(_REQUESTS)})(?!<not_a_text> )").search(said)
    if not request:
        return False
    before, after = said[: request.start()], said[request.end() :]
    return not (
        grammar(rf"(?<!\S){_OTHER_WORK}").search(before)
        or grammar(_ABOUT_WRITING).search(before)
        or grammar(_MORE_WORK).search(after)
    )

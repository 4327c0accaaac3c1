"""What thumbs do to a message: slips of a letter, short forms, and stops left out."""

from random import Random

from training.languages import Language
from training.rows import Clause

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "azertyuiop", "qsdfghjklm", "wxcvbn")
#: The cues of two words that become one, and how often.
_JOINS = {"glued": 0.25, "parted": 0.85}
_OPENINGS = {"?": "¿", "!": "¡"}


def typed(clause: Clause, language: Language, rng: Random, *, is_first: bool) -> Clause:
    for cue in (cue for cue, chance in _JOINS.items() if rng.random() < chance):
        for at in range(len(clause.words) - 1, 0, -1):
            pair = clause.words[at - 1 : at + 1]
            is_edge = any(at in span[1:] for span in clause.spans)
            if not is_edge and language.is_a(cue, " ".join(pair)):
                clause.splice(at - 1, at + 1, ["".join(pair)])
    if rng.random() < 0.3:
        for at in range(len(clause.words) - 2, 0, -1):
            if clause.words[at] == "," and all(not a <= at < b for _name, a, b in clause.spans):
                clause.splice(at, at + 1, [])
    opening = _OPENINGS.get(clause.words[-1], "")
    if language.is_a("inverted", clause.words[0]):
        if len(clause.words) > 1 and rng.random() < 0.4 and all(s.start for s in clause.spans):
            clause.splice(0, 1, [])
    elif is_first and language.is_a("inverted", opening) and opening not in clause.words:
        clause.splice(0, 0, [opening] if rng.random() < 0.5 else [])
    long = [at for at, word in enumerate(clause.words) if len(word) > 3 and word.isalpha()]
    if long and len(clause.words) > 2 and rng.random() < 0.1:
        at = rng.choice(long)
        clause.words[at] = _slip(clause.words[at], rng)
    return clause


def _slip(word: str, rng: Random) -> str:
    at = rng.randrange(1, len(word))
    near = [
        row[other]
        for row in _KEY_ROWS
        if (place := row.find(word[at])) >= 0
        for other in (place - 1, place + 1)
        if 0 <= other < len(row)
    ]
    return rng.choice(
        [
            word[:at] + word[at + 1 :],
            word[:at] + word[at] + word[at:],
            word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :],
            word[:at] + rng.choice(near or [word[at]]) + word[at + 1 :],
        ]
    )

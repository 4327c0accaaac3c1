"""What the reader says of a message. Offsets count the characters of the text as it was typed."""

from typing import NamedTuple

#: The mark on words that the clause's tool cannot honour.
QUALIFIER = "qualifier"


class Mark(NamedTuple):
    #: An argument of the tool, or QUALIFIER. Several marks may share one.
    name: str
    start: int
    end: int
    chance: float


class Tagged(NamedTuple):
    """One clause. Its marks and choices are those of its best label."""

    start: int
    end: int
    #: asks, forbids, wonders, tells, answers or corrects.
    act: str
    act_chance: float
    #: The best three, each with its chance.
    labels: tuple[tuple[str, float], ...]
    marks: tuple[Mark, ...]
    #: For an argument, the fixed value that the words mean, and its chance.
    choices: dict[str, tuple[str, float]]
    #: The chance that the label, the act, the marks and the choices are all right.
    certainty: float

"""What a message holds besides its text. Each role has its own record, kept as a JSON object."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from tensai_tui.store.reading import Clause, Reading, Span

Values = dict[str, Any]


class File(NamedTuple):
    name: str
    text: str
    #: Then its real text is among the chat's documents.
    is_long: bool = False
    #: If it is a picture, the key of its copy in `Store.pictures`.
    picture: str = ""


class Attachment(NamedTuple):
    """A file on its way to a message."""

    name: str
    #: With the marks of its headings and pages.
    text: str
    #: If it is a picture, a small upright JPEG of it, with no metadata.
    picture: bytes = b""
    #: Some of its text was read in scanned pages.
    is_scan: bool = False


class Excerpt(NamedTuple):
    """A passage of a long document."""

    name: str
    place: str
    text: str


class Sent(NamedTuple):
    """Of the user's message."""

    #: Where outside text starts, if some was piped in after their own words.
    typed: int | None = None
    language: str = ""
    #: It is a slash command.
    direct: bool = False
    attachments: Sequence[File] = ()
    passages: Sequence[Excerpt] = ()
    #: Messages from before 0.3 have none.
    reading: Reading | None = None


class Replied(NamedTuple):
    #: Empty for a model. A reply by "cards" only repeats what they show.
    by: Literal["", "code", "cards"] = ""


class Asked(NamedTuple):
    """A card's question, which the user's next message may answer."""

    argument: str = ""
    #: Values for `argument`, then the labels of `offers`.
    choices: Sequence[str] = ()
    #: Other calls, as a name and arguments, by their label.
    offers: Mapping[str, tuple[str, Values]] = {}
    #: The words that a choice takes the place of, if those are only part of the value.
    doubt: str = ""
    #: It asks whether to make the call at all.
    is_offer: bool = False
    #: The word that declines an offer, in the language of the question.
    no: str = ""


class Back(NamedTuple):
    """The way to take an action back (R29)."""

    #: The folder of `tools` whose `_undo` module knows how.
    subject: str
    #: The tools whose work that is. Their switches hold (R2).
    tools: Sequence[str]
    values: Values


class Called(NamedTuple):
    """Of a tool's card."""

    name: str
    arguments: Values
    #: Empty until the call has ended.
    status: Literal["", "ok", "error", "denied"] = ""
    #: The result as a person reads it, where the model's has advice too.
    sentence: str = ""
    question: Asked | None = None
    #: Each host contacted, with what was sent to it.
    sent: Sequence[tuple[str, str]] = ()
    #: The arguments of `am start`, for Open again.
    intent: Sequence[str] = ()
    #: The addresses that it found.
    links: Sequence[str] = ()
    #: Whom it shows, for "call her back": each name, number and messaging app.
    people: Sequence[Sequence[str]] | None = None
    #: The arguments less those that the model made up, if it did.
    given: Values | None = None
    #: Those of its plan, once its action was begun.
    values: Values | None = None
    #: The values of the action that it corrects.
    replaces: Values | None = None
    #: What a server wants back whenever it is shown this call.
    echo: str = ""
    #: It was made for an earlier answer to the same message.
    kept: bool = False
    #: It had been made before, and nothing was done again.
    repeat: bool = False
    #: It is a sum that the model chose, which may not be the one that was needed.
    working: bool = False
    #: The tools whose data gave it a value: it is as private, and as much outside text, as theirs.
    drew_on: Sequence[str] = ()
    back: Back | None = None
    #: Undo has dealt with it, and next goes to the action before.
    undone: bool = False

    @property
    def is_offer(self) -> bool:
        return bool(self.question and self.question.is_offer)


class Noticed(NamedTuple):
    code: str
    passages: Sequence[Excerpt] = ()


Record = Sent | Replied | Called | Noticed
R = TypeVar("R")

BY_ROLE: dict[str, type[Record]] = {
    "user": Sent, "assistant": Replied, "tool": Called, "notice": Noticed,
}  # fmt: skip
# An export has these even when they are empty.
_ALWAYS = {"sent", "intent", "links", "argument", "choices", "offers", "doubt"}


def from_json(kind: type[R], stored: Mapping[str, Any]) -> R:
    """Raises `TypeError` or `AttributeError` for what has not the shape of a `kind`."""
    fields = vars(kind)["_fields"]
    return kind(
        **{k: _NESTED[k](v) if k in _NESTED else v for k, v in stored.items() if k in fields}
    )


def to_json(value: Any) -> Any:
    """Records as objects, without the fields that say nothing."""
    if hasattr(value, "_fields"):
        defaults = value._field_defaults
        return {
            key: to_json(each)
            for key, each in value._asdict().items()
            if key in _ALWAYS or key not in defaults or each != defaults[key]
        }
    return list(map(to_json, value)) if isinstance(value, list | tuple) else value


def _each(kind: type[R]) -> Callable[[Any], tuple[R, ...]]:
    return lambda items: tuple(from_json(kind, item) for item in items)


_NESTED: dict[str, Callable[[Any], Any]] = {
    "attachments": _each(File),
    "passages": _each(Excerpt),
    "clauses": _each(Clause),
    "spans": _each(Span),
    "reading": lambda stored: from_json(Reading, stored),
    "question": lambda stored: from_json(Asked, stored),
    "back": lambda stored: from_json(Back, stored),
    "others": tuple,
    "unheeded": tuple,
    "cues": tuple,
}

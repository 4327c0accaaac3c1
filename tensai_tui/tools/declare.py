"""All that tensai knows of a tool. Its prompt line, slash command and docs row derive from it."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, Literal, NamedTuple, ParamSpec

from tensai_tui.i18n import N_, _
from tensai_tui.language.lexicon import grammar
from tensai_tui.tools.plan import Context, Plan, Question
from tensai_tui.tools.schema import Schema, bind, parameters_of, signature, tidied

P = ParamSpec("P")


class Level(StrEnum):
    """Each is the switch `tools.<value>` in the settings."""

    LOCAL = "local"
    PHONE = "phone"
    INTERNET = "internet"
    CUSTOM = "custom"


#: The tools of any other come from the settings.
BUILT_IN_LEVELS = (Level.LOCAL, Level.PHONE, Level.INTERNET)


#: What one of the user's things gives an argument that names it: an event its "place" or its
#: "time", a list its "items", an attached document its "heading" and its "date".
Sort = Literal["place", "time", "items", "heading", "date"]


class Slash(NamedTuple):
    """`/name example` runs the tool with no model.

    The named groups of `pattern` are the arguments. Where there is no pattern or it does not
    match, the text is the arguments in order, separated by `;`. A name in angle brackets
    stands for words of the lexicons (see `language.lexicon`).
    """

    name: str
    example: str = ""
    pattern: str = ""


class Example(NamedTuple):
    """An exchange that shows the generic tool prompt at work. None is an evaluation case."""

    #: Its place among all the examples. A small model's accuracy depends on their order.
    rank: int
    prompt: str
    #: Its hint. Some are unsure or wrong, so that the model learns to judge for itself.
    likely: str
    calls: Mapping[str, dict[str, Any]] = {}
    result: str = ""
    reply: str = ""


class Trial(NamedTuple):
    """A step of `tensai doctor --phone`. The user is asked for an argument that is empty."""

    rank: int
    arguments: dict[str, str]
    does: str
    question: str = N_("Did it open, as described?")
    #: The arguments of a second call, which puts things back.
    undo: dict[str, str] | None = None
    #: A setting without which there is nothing to try.
    setting: str = ""
    #: It is stored in the user's database, where other processes act on it.
    is_kept: bool = False


class Scoring(NamedTuple):
    """How `tensai eval` compares a plan's values with a case's. Any other must be equal."""

    #: A case gives only the key words of these.
    loose: tuple[str, ...] = ()
    #: The same, but no other word may come with them than a title or an article.
    names: tuple[str, ...] = ()
    #: These count only where a case gives them.
    details: tuple[str, ...] = ()


class Care(NamedTuple):
    """For the executor and the privacy page: what to be careful of."""

    #: Its plans always ask first.
    confirms: bool = False
    #: It waits for someone at the keyboard, for as long as that takes.
    interactive: bool = False
    #: It uses asyncio or the web itself, and not only `tensai_tui.waiting`.
    needs_loop: bool = False
    #: What it says is outside text, which may hold orders that are not the user's (R24).
    outside: bool = False
    #: Its results or its errors show the user's own data. Another program gets it only by name.
    private: bool = False
    #: The Android permission that it uses, and what leaves the phone.
    permission: str = ""
    sends: str = ""


class Phrasing(NamedTuple):
    """For reading a request to it, and for answering one."""

    #: For each argument that a request may leave out, the question that asks for it.
    asks: Mapping[str, str] = {}
    #: What people are offered in place of the values of its one `Literal` argument.
    labels: Mapping[str, str] = {}
    #: Kinds of slot of its own for its ways of being asked: whether some words are of that kind.
    slots: Mapping[str, Callable[[str], object]] = {}
    #: Whether the slots of a plain request make sense together, as two units of one quantity do.
    accepts: Callable[[Mapping[str, str]], object] = lambda arguments: True
    #: Words outside its arguments that it finds in the message for itself, as a pattern.
    heeds: str = ""
    #: It moves words between its time and its text, so that a cut in the wrong place is harmless.
    mends_cuts: bool = False
    #: Arguments that may read as requests themselves: "call Ana", as what to be reminded of.
    orders: tuple[str, ...] = ()
    #: Given the other arguments, the one that may be a model's whole reply: "text that to Ana".
    quotes: Callable[[Mapping[str, str]], str] = lambda arguments: ""
    #: To report the thing is to ask for it: "the kit is packed". Other remarks get an offer.
    is_reported: bool = False
    #: After a correction: what became of the first action, if it cannot be taken back.
    leftover: str = ""


class ForModel(NamedTuple):
    """For the prompt, and for judging a model's calls."""

    #: Its result is material for an answer, which the model then writes. Any other result is
    #: the reply itself.
    needs_reading: bool = False
    #: A model may answer such a request from what it knows, with no call.
    in_words: bool = False
    #: The arguments that the model words itself. It quotes the user in the others.
    composed: tuple[str, ...] = ()
    #: Those that it may work out, as "camera" from "take a photo", though not their numbers.
    #: Any other argument of an action must come from the user (R23).
    inferred: tuple[str, ...] = ()
    #: Values that are its own words for what people say in many ways, and so are never made up.
    keywords: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    #: For a sum: whether a plan is the very one that the user's message spells out. Any other
    #: is shown as the model's working.
    is_typed: Callable[[Context, Plan], bool] = lambda ctx, plan: True


class Checks(NamedTuple):
    """For `tensai doctor --phone`, `tensai eval` and `tensai bench`."""

    trial: Trial | None = None
    scoring: Scoring = Scoring()
    #: An everyday request to time.
    timed: str = ""


class Origin(NamedTuple):
    """What the settings say of one of the user's own tools."""

    #: Its table: "scripts.log_plant", "mcp.clock".
    entry: str = ""
    #: It needs the Internet level as well as its own.
    online: bool = False
    #: Why it cannot run, whatever the switches say.
    fault: str = ""
    #: Its ways of being asked.
    say: tuple[str, ...] = ()


class Tool(NamedTuple):
    level: Level
    #: For people, marked with `N_`.
    title: str
    help: str
    slash: Slash | None = None
    #: How it is offered: "Start a timer[ for {summary}]?" (see `tools.offers`). There may be a
    #: wording for each value of its first argument.
    offer: str | Mapping[str, str] = ""
    #: Commands that must be on PATH.
    needs: tuple[str, ...] = ()
    #: It changes something, so one reply never runs it twice with the same values.
    action: bool = False
    #: The arguments that may name one of the user's things in place of a value.
    takes: Mapping[str, Sort] = {}
    care: Care = Care()
    phrasing: Phrasing = Phrasing()
    model: ForModel = ForModel()
    checks: Checks = Checks()
    origin: Origin = Origin()
    # The decorator takes the rest from a function.
    name: str = ""
    description: str = ""
    parameters: Schema = {}  # noqa: RUF012
    resolve: Callable[..., Plan] = lambda ctx: Plan({}, "")

    def of(self, resolve: Callable[..., Plan]) -> "Tool":
        """This tool as `def name(ctx, ...) -> Plan`. The model reads its docstring."""
        return self._replace(
            name=resolve.__name__,
            description=" ".join((resolve.__doc__ or "").split()),
            parameters=parameters_of(resolve),
            resolve=resolve,
        )

    @property
    def levels(self) -> tuple[Level, ...]:
        """Those that must be on."""
        return (self.level, Level.INTERNET) if self.origin.online else (self.level,)

    @property
    def needs_loop(self) -> bool:
        return self.care.needs_loop or self.level in (Level.INTERNET, Level.CUSTOM)

    @property
    def arguments(self) -> list[str]:
        return list(self.parameters.get("properties", ()))

    @property
    def required(self) -> list[str]:
        return list(self.parameters.get("required", ()))

    def schema(self) -> dict[str, Any]:
        """The function as OpenAI-style templates and servers expect it."""
        return {"name": self.name, "description": self.description, "parameters": self.parameters}

    def signature(self) -> str:
        return signature(self.name, self.parameters)

    def bind(self, arguments: dict[str, Any]) -> dict[str, Any]:
        whole = {}
        if not self.origin.entry:  # To one of the user's own, the spaces in a list may matter.
            whole = {name: tidied(v) for name, v in arguments.items() if isinstance(v, list)}
            # The tool itself cuts a required list into items: "fish and chips, peas".
            lists = (n for n in self.required if self.parameters["properties"][n].get("items"))
            whole |= {n: tidied([arguments[n]]) for n in lists if isinstance(arguments.get(n), str)}
        try:
            return bind(self.name, self.parameters, arguments | whole, self.phrasing.asks)
        except Question as question:
            if not self.phrasing.labels:
                raise
            name = question.details.argument
            offers = {
                _(label): (self.name, arguments | {name: value})
                for value, label in self.phrasing.labels.items()
            }
            raise Question(question.message, name, offers=offers, advice=question.advice) from None

    def slash_arguments(self, text: str) -> dict[str, Any]:
        """The arguments that someone means by typing `text` after this tool's slash command."""
        text = text.strip()
        fits = grammar(f"(?is){(self.slash and self.slash.pattern) or '(?!)'}").fullmatch
        # Once the text of a message has begun, a semicolon is part of it.
        is_one_piece = ";" not in text or (self.model.composed and fits(text.partition(";")[0]))
        if is_one_piece and (match := fits(text)):
            return {name: value.strip() for name, value in match.groupdict().items() if value}
        parts = text.split(";", max(len(self.arguments) - 1, 0))
        pairs = zip(self.arguments, parts, strict=False)
        return {name: part.strip() for name, part in pairs if part.strip()}


def _decorator(fields: Callable[P, Tool]) -> Callable[P, Callable[[Callable[..., Plan]], Tool]]:
    return lambda *arguments, **details: fields(*arguments, **details).of


#: `@tool(Level.LOCAL, title=…, help=…)` takes the fields of a `Tool`.
tool = _decorator(Tool)

"""What a model may do and say in one reply, and what code says in its place (R22 to R24)."""

from collections.abc import Sequence

from tensai_tui.agent.events import ToolResult
from tensai_tui.agent.reading.read import with_readings
from tensai_tui.agent.stored_chat import StoredChat
from tensai_tui.agent.truth.claims import Judge
from tensai_tui.agent.truth.evidence import Evidence
from tensai_tui.agent.truth.sieve import Sieve
from tensai_tui.agent.truth.wish import Wish
from tensai_tui.engine.protocol import Call, Request
from tensai_tui.i18n import _, speaking
from tensai_tui.store.reading import CANNOT, Clause
from tensai_tui.text import words
from tensai_tui.tools import Level, Tool, limits
from tensai_tui.tools.grounds import Grounds
from tensai_tui.tools.offers import Doubt
from tensai_tui.tools.plan import Denied, User
from tensai_tui.tools.roles import SEARCH


class Referee:
    def __init__(self, chat: StoredChat, user: User, *, proposes: bool = False) -> None:
        """Where the model only `proposes`, an action that the reading lacks becomes an offer."""
        self._chat, self._user, self._proposes = chat, user, proposes
        self._toolbox, self._settings = chat.session.toolbox, chat.session.settings
        self._take_stock()
        self.reading = self._wish.reading
        #: Whether the model is offered any tool.
        self.has_tools = True
        #: For the calls of the present step.
        self.grounds: Grounds | None = None
        self._results: list[ToolResult] = []
        self._last: Sequence[ToolResult] = ()

    def begin_step(self, request: Request) -> Sieve:
        """Take stock of what the model is about to read, and give the sieve for its words."""
        self.has_tools &= bool(request.tools)
        self._take_stock()
        evidence = self._wish.evidence
        # A server words its tools' names and descriptions itself.
        offered = (self._toolbox[each.name] for each in request.tools)
        has_server = any(tool.origin.entry.startswith("mcp.") for tool in offered)
        facts = [fact.text for fact in self._chat.session.store.facts.all()]
        self.grounds = Grounds(
            evidence.texts(),
            self.reading,
            has_outside=has_server or bool(evidence.documents() or evidence.outside_results()),
            private=[*facts, *evidence.private_results()],
        )
        if request.schema is not None:  # Data for a program makes no claim.
            return Sieve(self._judge, is_free=True)
        # Under the generic prompt a reply is either calls or words, so its first word settles it.
        is_labelled = self._chat.session.engine().spec.tools == "generic"
        return self.sieve(awaits_call=request.may_call and bool(request.tools) and not is_labelled)

    def sieve(self, *, awaits_call: bool = False) -> Sieve:
        return Sieve(self._judge, is_draft=self.reading.has("draft"), awaits_call=awaits_call)

    def doubt(self, call: Call) -> Doubt | None:
        """Why a call is only offered: it was not surely asked for, or it leaves words out."""
        tool = self._toolbox.get(call.name)
        if not (tool and self._proposes) or call.name in self._chat.allowed:
            return None
        if not tool.action:
            return None if self._may_look_up(tool) else Doubt()
        given = set(words(" ".join(map(str, call.arguments.values()))))
        own = [clause for clause in self.reading.clauses if clause.tool == call.name]
        unheeded = [each for clause in own for each in clause.unheeded if {*words(each)} - given]
        return None if self.reading.asks_for(call.name) and not unheeded else Doubt(unheeded)

    def _may_look_up(self, tool: Tool) -> bool:
        """It is only material for an answer, or a step towards what was asked for."""
        is_material = tool.model.in_words or tool.model.needs_reading or bool(tool.origin.entry)
        if tool.name == SEARCH and self.is_unserved():  # There is no answer in words to feed.
            is_material = any(each.tool == SEARCH for each in self.reading.clauses)
        wish = self._wish
        is_step = any(wish.is_action(each) and wish.is_likely(each) for each in wish.left)
        is_step = is_step and tool.level != Level.INTERNET
        return is_material or is_step or any(map(self.reading.asks_for, self._enabled))

    def to_offer(self) -> Clause | None:
        """A call that the reading has, and that the model did not make."""
        if not (self._proposes and self._chat.options.tools) or self.reading.has("asks_back"):
            return None
        tried = {result.name for result in self._results}
        wish = self._wish
        left = (each for each in wish.left if each.arguments is not None and each.wants)
        possible = (each for each in left if each.tool in self._enabled and each.tool not in tried)
        return next(filter(wish.is_likely, possible), None)

    def refusal(self, name: str) -> Denied | None:
        """Asked for room lights, a weak model switches the torch."""
        self._take_stock()
        tool, wish = self._toolbox.get(name), self._wish
        if tool and name not in self._enabled:
            return None  # The executor says which switch.
        if tool and tool.action and self.doubt(Call(name, {})):
            return None
        is_close = any(name in (each.tool, *each.others) for each in wish.clauses)
        is_close |= bool(tool and all(wish.may_stand_in(tool, each) for each in wish.clauses))
        may_help = tool and (is_close or (tool.model.needs_reading and not tool.action))
        if self.is_out_of_reach() and not may_help:
            return Denied(self._unserved(wish.clauses[0]))
        return None

    def note(self, results: Sequence[ToolResult]) -> None:
        """Those of a step that has ended."""
        self._results += results
        self._last = results
        self._take_stock()

    def is_unserved(self) -> bool:
        """Whether all that is left of the message takes a card, so that words would pretend."""
        return self._chat.schema is None and self._judge.needs_tool

    def is_out_of_reach(self) -> bool:
        """Whether nothing that the message asks can be done, or answered in words."""
        wish = self._wish
        return self.is_unserved() and all(map(wish.is_out_of_reach, wish.left))

    def wants_a_tool(self) -> bool:
        """Whether the message is likely a request to one that is on."""
        wish = self._wish
        return any(
            wish.is_likely(clause) and clause.tool in self._enabled for clause in wish.clauses
        )

    def cards_are_the_answer(self) -> bool:
        """Then code writes the reply, and the model is not asked again."""
        if any(result.question for result in self._last) or self.is_out_of_reach():
            return True
        options, wish = self._chat.options, self._wish
        if options.instructions.strip() or options.thinking:  # The user wants the model's words.
            return False
        return (
            all(result.status == "ok" for result in self._last)
            and not any(self._toolbox[call.name].model.needs_reading for call in wish.calls)
            and not wish.wants_words()
            and all(map(wish.is_out_of_reach, wish.left))
        )

    def truth(self, *, is_echo: bool = False) -> tuple[list[ToolResult], str]:
        """The results that tell what happened, and code's words for the rest of the request.

        With `is_echo` the model only talked, and an offer follows the news that nothing came of it.
        """
        results = [
            result
            for result in self._results
            if result.name in self._toolbox and (result.status == "ok" or result in self._last)
        ]
        wish = self._wish
        left = wish.left
        if any(result.status != "ok" for result in results):  # It speaks for its own part.
            left = [clause for clause in left if wish.is_out_of_reach(clause)]
        elif results:
            left = [clause for clause in left if wish.needs_tool(clause)]
        # One "I can't" is enough.
        left = [p for p in left if p.tool != CANNOT] + [p for p in left if p.tool == CANNOT][:1]
        with speaking(self.reading.language):
            lines = dict.fromkeys(map(self._unserved, left))
            offers = [each for each in results if each.question and each.question.is_offer]
            is_order = is_echo and (wish.has("asks_back") or not wish.has("question"))
            if is_order and offers and offers == results and self._toolbox[offers[0].name].action:
                lines[_("Nothing was changed.")] = None
        said = {result.sentence for result in results}
        return results, "\n".join(line for line in lines if line not in said)

    def _unserved(self, clause: Clause) -> str:
        tool, is_likely = self._toolbox.get(clause.tool), self._wish.is_likely(clause)
        is_unknown = any(result.name not in self._toolbox for result in self._last)
        if not (tool and is_likely):
            if is_unknown or (is_likely and clause.tool == CANNOT):
                return limits.cannot(clause.text, self._enabled if self.has_tools else ())
            return _("I have not done or checked anything for that.")
        if clause.act == "forbids":
            return _("Nothing was changed.")
        if tool.name not in self._enabled:
            return limits.switched_off(tool, self._settings)
        if not self._chat.options.tools:
            return _(
                "I can't: \"Let the model use tools in this chat\" is off, in the chat's settings."
            )
        return limits.not_done(tool)

    def _take_stock(self) -> None:
        """Again whenever a card may have been added."""
        chat = self._chat
        self._enabled = self._toolbox.enabled_names(self._settings, user_present=self._user.present)
        standing = [fact.text for fact in chat.facts()]
        standing += filter(None, [self._settings["instructions"], chat.options.instructions])
        evidence = Evidence(with_readings(chat.history(), self._toolbox), standing, self._toolbox)
        self._wish = Wish(evidence, self._toolbox, self._enabled)
        self._judge = Judge(self._wish, chat.options.instructions)


def false_claims(chat: StoredChat, user: User, reply: str) -> list[str]:
    """The sentences of a model's `reply` to the last message that nothing in `chat` supports."""
    sieve = Referee(chat, user).sieve()
    sieve.sift_whole(reply)
    return sieve.caught

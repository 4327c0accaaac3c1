"""Code's reply where words could only pretend and no tool is likely: no model is asked (R22)."""

from collections.abc import Sequence

from tensai_tui.agent.reading.cues import says
from tensai_tui.agent.reading.present import in_context
from tensai_tui.agent.reading.read import Understood, with_cues
from tensai_tui.agent.reading.restating import as_a_dose, in_other_units
from tensai_tui.agent.stored_chat import StoredChat
from tensai_tui.agent.truth.evidence import Evidence
from tensai_tui.agent.truth.wish import Wish
from tensai_tui.language.lexicon import reading_in
from tensai_tui.store import Message
from tensai_tui.store.reading import CANNOT, SURE, WORDS, Clause, Reading
from tensai_tui.store.records import Sent
from tensai_tui.tools import Context
from tensai_tui.tools.roles import CALCULATOR, CONVERSION, SEARCH

_LONGEST = 300


def within_reach(
    reading: Reading, typed: str, earlier: Sequence[Message], chat: StoredChat, ctx: Context
) -> Understood:
    """For a message that is not plain, in a chat with no document."""
    if len(typed) > _LONGEST or "\n" in typed.strip():
        return Understood(reading)
    with reading_in(reading.language):
        if CONVERSION in ctx.enabled and (sums := in_other_units(typed, earlier)):
            return Understood(Reading(reading.language, sums), is_plain=True)
        reading = with_cues(reading, typed)
        if CALCULATOR in ctx.enabled and (sums := as_a_dose(typed, reading)):
            return Understood(Reading(reading.language, sums), is_plain=True)
        clauses = [in_context(each, earlier, chat.session.toolbox) for each in reading.clauses]
    reading = reading._replace(clauses=tuple(clauses))
    asked = [each for each in clauses if (each.tool, each.act) != (WORDS, "tells")]
    if not asked or not all(_has_no_tool(each, chat, ctx) for each in asked):
        return Understood(reading)
    request = reading._replace(clauses=tuple(asked))
    sent = Message(
        earlier[-1].id + 1 if earlier else 1, "user", typed, "", Sent(reading=request), "stop", 0
    )
    toolbox, facts = chat.session.toolbox, [fact.text for fact in chat.facts()]
    wish = Wish(Evidence([*earlier, sent], facts, toolbox), toolbox, ctx.enabled)
    if not wish.takes_a_card():
        return Understood(reading)
    if asked[0].tool == CANNOT or SEARCH not in toolbox:
        refused = asked[0]._replace(tool=CANNOT)
        return Understood(request._replace(clauses=(refused,)), is_plain=True)
    # Only a model can tell what "that" is, or word one query for two questions.
    if asked[1:] or (earlier and says("(?!<these_days>)<refers_back>", typed)):
        return Understood(reading)
    search = asked[0]._replace(arguments={"query": typed.strip()}, unheeded=())
    offered = None if SEARCH in chat.allowed else search
    return Understood(request._replace(clauses=(search,)), is_plain=True, offered=offered)


def _has_no_tool(clause: Clause, chat: StoredChat, ctx: Context) -> bool:
    """The reader has never heard of the user's own tools, so beside them it must be sure."""
    toolbox = chat.session.toolbox
    has_own = any(tool.origin.entry for tool in toolbox.outlines())
    if has_own and (clause.tool != CANNOT or clause.certainty < SURE):
        return False
    # A look-up may hold the answer. An action that comes second is hardly ever the one wanted.
    rivals = (toolbox[name] for name in clause.others if name in ctx.enabled and name != SEARCH)
    return clause.tool in (CANNOT, SEARCH) and all(t.action and not t.origin.entry for t in rivals)

"""What code does about a message that the trained reader read: act, offer, or leave it (R21)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.checking import Checked, checked, has_a_figure, is_conditional
from tensai_tui.agent.reading.cues import cues_of, says
from tensai_tui.agent.reading.no_tool import without_tool
from tensai_tui.agent.reading.resemblance import with_own_tools
from tensai_tui.agent.reading.tagged import Guess
from tensai_tui.store.reading import CANNOT, HELP, SURE, SURE_OF_TOOL, Clause
from tensai_tui.tools import Context, Level, Tool
from tensai_tui.tools.toolbox import Toolbox

Verdict = Literal["act", "offer", "aside", "model"]
#: The certainty that a reading needs once its tool is beyond doubt, by how many signs bear it out.
_ENOUGH = {2: 0.9, 3: 0.8}


class Ruling(NamedTuple):
    clause: Clause
    #: An aside only sets the scene: "I'm cooking rice, …".
    verdict: Verdict


def rule(guess: Guess, toolbox: Toolbox, ctx: Context, *, has_earlier: bool) -> Ruling:
    clause = with_own_tools(guess.clause, toolbox)
    if clause.tool != guess.clause.tool:
        return Ruling(clause, "model")
    if (tool := toolbox.get(clause.tool)) is None:
        verdict: Verdict = without_tool(clause, guess, ctx)
        return Ruling(clause._replace(unheeded=tuple(guess.qualifiers)), verdict)
    found = checked(guess._replace(clause=clause), tool, ctx)
    # The parsers do not bear it out, so words may answer it: "count to three" is no timer.
    if found.outcome == "ambiguous" and guess.whole < learnt.SURE:
        unsure = min(clause.certainty, SURE / 2)
        return Ruling(found.clause._replace(certainty=unsure, arguments=None), "model")
    is_theirs = clause.others != guess.clause.others or (found.points_back and has_earlier)
    # "Is that saved?" is about the last card, whichever tool it sounds like.
    is_theirs |= has_earlier and guess.whole < learnt.SURE and says("<asks_back>", clause.text)
    verdict = "model" if is_theirs else _verdict(found, guess.whole, tool, ctx)
    is_call = found.outcome in ("plan", "question", "ambiguous") and not (
        found.points_back and has_earlier
    )
    keeps = is_call or verdict != "model"
    return Ruling(found.clause if keeps else found.clause._replace(arguments=None), verdict)


def for_code(rulings: Sequence[Ruling]) -> list[Ruling]:
    """The clauses that code serves, if it can serve the whole message. "Yes" answers one offer."""
    served: list[Ruling] = []
    for each in sorted(rulings, key=lambda each: each.verdict != "act"):
        # "I can't hear, louder" says one thing twice.
        is_new = all(_call(each) != _call(other) for other in served)
        # So does "set an alarm, for 9 tomorrow".
        is_new &= bool(each.clause.arguments) or not any(
            other.clause.tool == each.clause.tool and other.clause.arguments for other in rulings
        )
        served += [each] * (each.verdict != "aside" and is_new)
    served.sort(key=rulings.index)
    verdicts = [each.verdict for each in served]
    is_mixed = len(served) > 1 and any(each.clause.tool in (CANNOT, HELP) for each in served)
    return [] if "model" in verdicts or verdicts.count("offer") > 1 or is_mixed else served


def _call(ruling: Ruling) -> object:
    clause = ruling.clause
    return clause.tool, clause.arguments, clause.unheeded, ruling.verdict == "model"


def _is_to_write(clause: Clause, tool: Tool) -> bool:
    """ "Write a note to my landlord" wants words, where "text Ana" wants a question."""
    has_no_text = tool.model.composed and not {*tool.model.composed} & {*(clause.arguments or ())}
    return bool(has_no_text and {"draft", "creative"} & {*cues_of(clause.text)})


def _is_in_pieces(clause: Clause, tool: Tool) -> bool:
    """A parser vouches for a time in several pieces, but nothing does for a text."""
    texts = [s.argument for s in clause.spans if tool.takes.get(s.argument) != "time"]
    return len({*texts}) < len(texts)


def _enough(found: Checked, tool: Tool) -> float:
    """The certainty from which code's own checks make up for the reader's doubt."""
    if _is_in_pieces(found.clause, tool) or tool.model.needs_reading or found.strange_after:
        return 1
    signs = (
        not found.strange_before,
        # A question that misses the point changes nothing.
        has_a_figure(found.clause) or found.outcome == "question",
        tool.phrasing.mends_cuts and found.outcome == "plan",
        # Nor does a look at what tensai itself keeps.
        tool.level == Level.LOCAL and not tool.action,
    )
    return _ENOUGH.get(min(sum(signs), max(_ENOUGH)), 1)


def _verdict(found: Checked, whole: float, tool: Tool, ctx: Context) -> Verdict:
    clause, outcome = found.clause, found.outcome
    is_sure, is_beyond_doubt = whole >= learnt.SURE, clause.certainty >= SURE_OF_TOOL
    is_asked = clause.act == "asks" or tool.phrasing.is_reported
    if clause.act not in ("asks", "tells") or is_conditional(clause):
        return "model"
    is_garbled = not tool.action and _is_in_pieces(clause, tool)
    if found.is_described or (not is_sure and (is_garbled or _is_to_write(clause, tool))):
        return "model"
    # A page, or a search that may not be wanted, is only material for the model's answer.
    if tool.model.needs_reading and (not is_beyond_doubt or "url" in tool.arguments):
        return "model"
    if tool.name not in ctx.enabled or outcome in ("refusal", "unparsed"):
        # Nothing can come of the call but the reason why.
        is_told = is_beyond_doubt and clause.act == "asks" and not tool.model.in_words
        return "act" if is_told else "model"
    is_strange = found.strange_after or (found.strange_before and not clause.spans)
    is_whole = not (clause.unheeded or (is_strange and tool.action))
    is_sure |= is_beyond_doubt and whole >= _enough(found, tool)
    only_asks = is_beyond_doubt and outcome == "question" and not clause.spans
    if is_asked and is_whole and (is_sure or only_asks):
        return "act"
    if clause.act == "tells" and (outcome != "plan" or clause.unheeded):
        return "model"
    # An offer that misses the point keeps the model from answering: "Tea or coffee?"
    is_fairly_sure = whole >= learnt.FAIRLY_SURE and clause.certainty >= SURE
    return "offer" if is_fairly_sure or is_beyond_doubt else "model"

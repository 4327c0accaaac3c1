"""Whether words may answer a clause that the reader is not sure of. The rest takes a card (R22)."""

from collections.abc import Sequence

from tensai_tui.agent.reading.cues import says
from tensai_tui.store import Message
from tensai_tui.store.reading import CANNOT, HELP, REWORK, SURE, WORDS, Clause
from tensai_tui.tools.roles import RATES, SEARCH, SUMS
from tensai_tui.tools.toolbox import Toolbox

#: The chance that a clause is no talk, from which it takes a card: with a sign in its wording,
#: with none, and though it asks for an opinion or a reason.
_WITH_A_SIGN, _WITH_NONE, _EVEN_SO = 0.6, 0.75, 0.9
#: The same where talk is its likeliest label: if it names a day, and if not.
_ON_A_DAY, _LIKELIER = 0.3, 0.5
#: Below this for its best label, the reader is lost, as in a language that it has not learnt.
_AT_A_LOSS = 0.38
#: After a model's words, a message is so many times likelier to go on with them: "add emojis".
_TALK_GOES_ON = 5
#: The cues that leave a clause to words, and that a sure reading outweighs.
_OUTWEIGHED = ("opinion", "remark", "about_me")


def in_context(clause: Clause, earlier: Sequence[Message], toolbox: Toolbox) -> Clause:
    """`clause`, put beyond words if a model could only make its answer up."""
    if "rate" in clause.cues and clause.tool in (WORDS, CANNOT, *SUMS):
        return _needing(RATES, clause)
    if clause.act not in ("asks", "wonders") and not says("<why>", clause.text):
        return clause
    doubt, is_sure = clause.beyond_words, clause.tool != WORDS and clause.certainty >= SURE
    recent = earlier if "refers_back" in clause.cues else earlier[-1:]
    if not is_sure and any(each.is_by_model for each in recent):
        doubt /= doubt + (1 - doubt) * _TALK_GOES_ON
    if clause.act == "asks" and _may_be_news(clause, doubt):
        clause = clause._replace(tool=SEARCH, certainty=SURE / 2)
    elif clause.act == "wonders" or not _takes_a_card(clause, doubt, toolbox):
        return clause._replace(rivals=max(clause.rivals - clause.beyond_words + doubt, 0))
    # What is the user's own is not on the web, and must not be sent there.
    is_private = clause.tool == SEARCH and "personal" in clause.cues
    return _needing(CANNOT if is_private else clause.tool, clause)


def _may_be_news(clause: Clause, doubt: float) -> bool:
    """Words come first, but a search close behind: "who won last night?" is not worth a guess."""
    if clause.tool != WORDS or SEARCH not in clause.others or "opinion" in clause.cues:
        return False
    is_on_a_day = doubt >= _ON_A_DAY and says("<these_days>", clause.text)
    return is_on_a_day or (doubt >= _LIKELIER and len(clause.text.split()) > 3)


def _takes_a_card(clause: Clause, doubt: float, toolbox: Toolbox) -> bool:
    """Knowledge is asked for in a question, and is the same for everyone, anywhere, on any day."""
    tool, cues, text = clause.tool, clause.cues, clause.text
    if tool in (WORDS, REWORK, HELP) or doubt < _WITH_A_SIGN or clause.certainty < _AT_A_LOSS:
        return False
    is_situated = says("<situated>|<these_days>", text)
    if "opinion" in cues or says("<why>", text):
        return doubt >= _EVEN_SO and is_situated
    if "remark" in cues:  # "Tea or coffee?" only resembles an order.
        is_action = tool in toolbox and toolbox[tool].action
        is_request = "?" in text or ", " in text or says("<requesting>", text)
        return doubt >= _EVEN_SO and is_request and not is_action
    is_question = "question" in cues or says(r"^\w+,? <question_start>", text)
    has_sign = is_situated if is_question else tool == CANNOT
    return has_sign or tool == SEARCH or doubt >= _WITH_NONE


def _needing(tool: str, clause: Clause) -> Clause:
    """Its certainty stays short of what authorises a tool (R24)."""
    certainty = clause.certainty if tool == clause.tool else SURE / 2
    outweighed = (*_OUTWEIGHED, "advice") if says("<why>", clause.text) else _OUTWEIGHED
    return clause._replace(
        act="asks",
        tool=tool,
        certainty=certainty,
        rivals=1 - certainty,
        arguments=clause.arguments if tool == clause.tool else None,
        others=tuple(name for name in clause.others if name not in (tool, WORDS)),
        cues=tuple(each for each in clause.cues if each not in outweighed),
    )

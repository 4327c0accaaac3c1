import re
from typing import TYPE_CHECKING

from tensai_tui.i18n import N_
from tensai_tui.tools import Checks, Context, Example, ForModel, Level, Phrasing, Plan, Slash, tool
from tensai_tui.tools.sums._typed import is_typed_sum

if TYPE_CHECKING:
    from tensai_tui.language.rates import Working


def _by_units(text: str, tongue: str = "") -> "Working | None":
    """Every message is tried, so the units are loaded only for two numbers and a rate."""
    from tensai_tui.language.lexicon import grammar
    from tensai_tui.text import fold

    has_two_numbers = re.search(r"\d\D*[^\W\d]\D*\d", text)
    sign = r"\b(?:<asks_amount>|<asks_time>|<asks_length>)"
    sign += r"|\d ?[a-z]+(?: <of_goods> \w+)?(?: ?/| <rate_per> )"
    if not (has_two_numbers and grammar(sign).search(fold(text))):
        return None
    from tensai_tui.language.rates import work_out

    return work_out(text, tongue)


def _is_worded(text: str) -> bool:
    """A sum that holds its own question: "what percent of 80 is 20"."""
    from tensai_tui.language.lexicon import grammar
    from tensai_tui.language.slots import is_of_kind

    asks_inside = grammar(r"(?i)\b<asks_in_sum>").search(text)
    return bool(_by_units(text) or (asks_inside and is_of_kind("sum", text)))


@tool(
    Level.LOCAL,
    title=N_("Calculator"),
    offer=N_("Work out {expression}?"),
    help=N_("Works out arithmetic, powers, roots and percentages exactly."),
    slash=Slash("calc", "15% of 80"),
    phrasing=Phrasing(
        asks={"expression": N_("What should I work out?")}, slots={"word_problem": _is_worded}
    ),
    model=ForModel(
        in_words=True,
        is_typed=is_typed_sum,
        examples=(
            Example(
                120,
                "What's 52 times 341?",
                "calculate",
                {"calculate": {"expression": "52 * 341"}},
                "52 * 341 = 17732",
                "52 * 341 = 17732.",
            ),
        ),
    ),
    checks=Checks(timed=N_("What is 17% of 2340?")),
)
def calculate(ctx: Context, expression: str) -> Plan:
    """Calculate a math expression."""
    from tensai_tui.language import arithmetic

    tongue = ctx.language
    calculation = _by_units(expression, tongue) or arithmetic.calculate(expression, tongue)
    value = calculation.value
    result = int(value) if value == int(value) else float(f"{float(value):.12g}")
    return Plan({"result": result}, str(calculation), summary=str(calculation))
